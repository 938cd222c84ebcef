// Every control from the keyboard. One table gives both the bindings and the list that is shown.
import { focusQuestion } from './caption.js';
import { send } from './connection.js';
import { push, release, releaseAll, turn } from './fingers.js';
import { swallowed } from './stillness.js';

const LEAVE = 'leave the menu'; // No control does this in one press, so the simulator holds OK.

let bindings = {}; // a key's control, or its [detents, side]
const down = new Map(); // by each key's place: what it took hold of, or null if it was swallowed

function rows(board, hasMenu) {
  const has = (control) => board.controls.includes(control);
  const knobs = board.parts.filter((part) => part.kind === 'knob').length;
  const arrows = (less, more) => ({ arrowleft: less, arrowdown: less, arrowright: more, arrowup: more });
  const ranks = Object.fromEntries([...'a23456789jqk'].map((key) => [key, key.toUpperCase()]));
  const sides = [...(has('go') ? 'ZXC' : '123')]
    .map((key, at) => [key, `side${at + 1}`])
    .filter(([, control]) => has(control));
  const [less, more] = has('go') ? '[]' : 'AD';
  return [
    knobs === 1 && [['←', '→'], 'Turn the knob', arrows([-1, 1], [1, 1])],
    knobs === 2 && [[less, more], 'Turn side 1’s knob', { [less]: [-1, 1], [more]: [1, 1] }],
    knobs === 2 && [['←', '→'], 'Turn side 2’s knob', arrows([-1, 2], [1, 2])],
    !knobs && has('up') && [['←', '→'], 'Down, Up', arrows('down', 'up')],
    has('go') && [['A', '2–9', 'T', 'J', 'Q', 'K'], 'Ranks', { ...ranks, 1: 'A', 0: '10', t: '10' }],
    has('go') && [['G'], 'Go', { g: 'go' }],
    sides.length && [
      sides.map(([key]) => key),
      knobs === 2 ? 'Push a side’s knob' : 'Side buttons',
      Object.fromEntries(sides),
    ],
    [['Enter'], hasMenu ? 'OK; hold for the menu' : 'OK', { enter: 'ok', ' ': 'ok' }],
    has('undo') && [['U'], 'Undo', { u: 'undo', backspace: 'undo' }],
    hasMenu && [['Esc'], 'Leave the menu', { escape: LEAVE }],
  ].filter(Boolean);
}

// Returns rows of [keys as shown, what they do].
export function bindKeyboard(board, hasMenu) {
  const table = rows(board, hasMenu);
  const pairs = table.flatMap((row) => Object.entries(row[2]));
  bindings = Object.fromEntries(pairs.map(([key, bound]) => [key.toLowerCase(), bound]));
  return table;
}

function boundTo(event) {
  const { target } = event;
  if (target.closest('#command, select, dialog') || event.ctrlKey || event.metaKey || event.altKey) return null;
  const bound = bindings[event.key.toLowerCase()];
  // Enter and Space belong to whatever was reached with Tab, unless the dial is on it already.
  return bound === 'ok' && target.matches('a, button:not([aria-current]), input, summary') ? target.dataset.control : bound;
}

addEventListener('keydown', (event) => {
  const bound = boundTo(event);
  if (!bound) return;
  event.preventDefault();
  if (event.target.dataset.option) focusQuestion();
  if (!event.repeat) down.set(event.code, swallowed(event) ? null : bound);
  if (!down.get(event.code)) return;
  if (Array.isArray(bound)) turn(...bound);
  else if (!event.repeat) bound === LEAVE ? send({ do: LEAVE }) : push(bound, event.timeStamp);
});

addEventListener('keyup', (event) => {
  if (!down.has(event.code)) return;
  event.preventDefault();
  release(down.get(event.code), event.timeStamp);
  down.delete(event.code);
});

addEventListener('blur', releaseAll);

// A click leaves the focus behind it, where it would take the Enter meant for OK.
addEventListener('click', (event) => {
  if (event.detail && !event.target.closest('#command, select, dialog')) document.activeElement.blur();
});
