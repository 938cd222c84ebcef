// Tells the simulator what is held down and since when, so a press lasts as long as the finger did.
import { send } from './connection.js';
import { swallowed } from './stillness.js';

const STAY_MS = 40;

const held = new Set();
let staying;

export function push(control, at) {
  if (held.has(control)) return;
  held.add(control);
  send({ do: 'push', control, at });
  staying ??= setInterval(() => send({ do: 'stay', at: performance.now() }), STAY_MS);
}

export function release(control, at) {
  if (!held.delete(control)) return;
  send({ do: 'release', control, at });
  if (held.size) return;
  clearInterval(staying);
  staying = null;
}

export function releaseAll() {
  for (const control of held) release(control, performance.now());
}

export function turn(detents, side) {
  if (detents) send({ do: 'turn', detents, side });
}

export const isPlainPress = (event) => event.button === 0 && !event.ctrlKey;

export function controlButton(control, label) {
  const element = document.createElement('button');
  element.dataset.control = control;
  element.ariaLabel = label;
  element.oncontextmenu = (event) => event.preventDefault(); // a long touch is a hold
  element.onclick = (event) => {
    // A screen reader clicks with no pointer.
    if (event.detail || event.pointerType || swallowed(event)) return;
    push(control, event.timeStamp);
    release(control, event.timeStamp);
  };
  return element;
}
