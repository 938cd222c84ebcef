// The board in words, for everyone: it is also all that a screen reader has.
import { card } from './card.js';
import { send, state } from './connection.js';
import { $, make, write } from './dom.js';
import { swallowed } from './stillness.js';

function dot(colour) {
  const element = make('i', { className: 'dot' });
  element.dataset.colour = colour;
  return element;
}

const shown = new WeakMap();

// Only the rows that have changed are replaced, since a screen reader reads out each new one.
function fill(element, rows, draw) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.option;
  const old = [...element.children];
  rows.forEach((row, at) => {
    const now = JSON.stringify(row);
    if (old[at] && shown.get(old[at]) === now) return;
    const fresh = draw(row);
    shown.set(fresh, now);
    if (old[at]) old[at].replaceWith(fresh);
    else element.append(fresh);
  });
  for (const gone of old.slice(rows.length)) gone.remove();
  if (focused) [...element.querySelectorAll('button')].find(({ dataset }) => dataset.option === focused)?.focus();
}

// A card, or a choice in words. A click dials to one that has an option.
function part(given) {
  if (typeof given === 'string') return given;
  const { option, chosen, faded, place, words } = given;
  const element = words ? make('button', { className: 'choice' }, words) : card(given.card, option ? 'button' : 'span');
  element.classList.toggle('faded', Boolean(faded));
  if (chosen) element.ariaCurrent = true;
  if (place) element.prepend(make('small', {}, place), ' ');
  if (option) {
    element.dataset.option = option;
    element.onclick = (click) => swallowed(click) || send({ do: 'dial', option });
  }
  return element;
}

function line(cells) {
  const hand = cells.length === 1 && cells[0].some((each) => each.chosen !== undefined);
  const spaced = (parts) => parts.flatMap((each) => (hand ? [part(each), ' '] : part(each)));
  const className = hand ? 'hand' : cells.length > 2 ? 'figures' : '';
  return make('p', { className }, ...cells.flatMap((parts) => [make('span', {}, ...spaced(parts)), ' ']));
}

export function showCaption({ sides, asking, lines, dial, notice, choices, signs }) {
  fill($('#scores'), sides, ([name, score, colour]) =>
    make('span', {}, dot(colour), `${name} `, make('b', {}, score), ' '),
  );
  write($('#asking'), asking);
  fill($('#lines'), lines, line);
  const where = state.board.controls.includes('go') ? 'Keyed in: ' : 'On the dial: ';
  fill($('#dial'), dial.length ? [[where, ...dial]] : [], (parts) => make('span', {}, ...parts.map(part)));
  write($('#notice'), notice);
  fill($('#choices'), choices, (choice) => make('li', {}, part(choice)));
  fill($('#signs'), signs, ([colour, sign, meaning]) =>
    make('li', {}, dot(colour), make('b', {}, `${sign}: `), meaning),
  );
}
