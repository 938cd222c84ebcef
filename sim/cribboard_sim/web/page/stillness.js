// Keeps a touch that was meant for something else away from the visitor's game.
import { send, state } from './connection.js';

const STILL_MS = 700;
const DOUBLE_CLICK_MS = 500;

const resting = new Set(); // These fingers and keys were swallowed, and are still down.
let stillAt = 0;
let clickableAt = 0;

const nameOf = (event) => event.code ?? event.pointerId;

// From now on, swallow everything until the controls have been still for a moment.
export function awaitStillness() {
  stillAt = performance.now() + STILL_MS;
}

// Returns true if the caller must ignore this gesture. During the demonstration, it ends that.
export function swallowed(event) {
  if (!state.demo && !resting.size && performance.now() >= stillAt) return false;
  if (state.demo) send({ do: 'demo', on: false });
  if (event.type.endsWith('down')) resting.add(nameOf(event));
  awaitStillness();
  return true;
}

for (const type of ['pointerup', 'pointercancel', 'keyup']) {
  addEventListener(type, (event) => resting.delete(nameOf(event)) && awaitStillness(), true);
}
addEventListener('blur', () => resting.clear());

// The second half of a double click would undo the first, or land on whatever that has uncovered.
export function ignoreSecondClick(click) {
  if (click.detail) clickableAt = performance.now() + DOUBLE_CLICK_MS;
}

let lifted = { at: -Infinity }; // This is where the last finger left the page, and what was there.
let ignoring = false; // This lasts from a finger's coming down to its click.

const controlAt = ({ x, y }) => document.elementFromPoint(x, y)?.closest('a, button, input, label, select, summary');

addEventListener('pointerup', ({ x, y }) => (lifted = { x, y, control: controlAt({ x, y }), at: performance.now() }), true);

// True if the last tap has only just brought this control to where the finger is.
function hasJustArrived(event) {
  if (performance.now() - lifted.at > DOUBLE_CLICK_MS) return false;
  return controlAt(event) !== lifted.control && controlAt(event) === controlAt(lifted);
}

function ignore(event) {
  if (event.type === 'pointerdown') ignoring = performance.now() < clickableAt || hasJustArrived(event);
  if (!ignoring || (event.type === 'click' && !event.detail)) return;
  ignoring = event.type !== 'click';
  event.stopPropagation();
  event.preventDefault();
}

for (const type of ['pointerdown', 'click']) addEventListener(type, ignore, true);
