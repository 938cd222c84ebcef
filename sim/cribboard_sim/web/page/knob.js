// A knob: dragged round or scrolled over to turn it, and clicked or held to push it.
import { make } from './dom.js';
import { controlButton, turn } from './fingers.js';
import { swallowed } from './stillness.js';
import { pressable } from './touch.js';

const DETENT_DEGREES = 18;
const WHEEL_A_DETENT = 50;

// Near the centre there is no angle, so that a drag straight across does not count as half a turn.
function angleOf(element, point) {
  const box = element.getBoundingClientRect();
  const [x, y] = [point.clientX - box.x - box.width / 2, point.clientY - box.y - box.height / 2];
  return Math.hypot(x, y) < element.offsetWidth / 5 ? null : (Math.atan2(y, x) * 180) / Math.PI;
}

// Returns the function that turns the knob as the pointer goes round it.
function grip(element, side, event) {
  if (event.pointerType === 'touch' && event.target.matches('.hub')) return null; // A swipe from there scrolls.
  let angle = angleOf(element, event);
  return (point) => {
    const now = angleOf(element, point);
    angle = now === null ? null : (angle ?? now);
    if (angle === null) return;
    const detents = Math.trunc((((now - angle + 900) % 360) - 180) / DETENT_DEGREES);
    angle = (angle + detents * DETENT_DEGREES) % 360;
    turn(detents, side);
  };
}

function followWheel(element, side) {
  let scrolled = 0;
  const scroll = (event) => {
    event.preventDefault();
    if (swallowed(event)) return;
    // A mouse's notch is one detent, however large; a touchpad's small steps add up.
    const notch = event.deltaMode || Math.abs(event.deltaY) >= WHEEL_A_DETENT;
    scrolled -= notch ? Math.sign(event.deltaY) * WHEEL_A_DETENT : event.deltaY;
    const detents = Math.trunc(scrolled / WHEEL_A_DETENT);
    scrolled -= detents * WHEEL_A_DETENT;
    turn(detents, side);
  };
  element.addEventListener('wheel', scroll, { passive: false });
}

// The knob, between the − and + that turn it a click at a time. `owner` names a side, or is empty.
export function knob(control, side, owner) {
  const pushing = owner ? 'click to peg' : 'click for OK';
  const element = controlButton(control, `${owner} Knob: drag or scroll to turn, ${pushing}`.trim());
  element.className = 'knob';
  element.dataset.side = side;
  element.append(make('span'), make('i', { className: 'hub' }));
  pressable(element, control, (event) => grip(element, side, event));
  followWheel(element, side);
  const nudge = (detents, sign, way) => {
    const title = `${owner} Turn ${way}`.trim();
    const onclick = (event) => swallowed(event) || turn(detents, side);
    return make('button', { className: 'nudge', title, ariaLabel: title, onclick }, sign);
  };
  return [nudge(-1, '−', 'down'), element, nudge(1, '+', 'up')];
}
