// A knob: dragged round or scrolled over to turn it, and clicked or held to push it.
import { state } from './connection.js';
import { make } from './dom.js';
import { controlButton, isPlainPress, push, release, turn } from './fingers.js';
import { swallowed } from './stillness.js';

const DETENT_DEGREES = 18;
const DRAG_PIXELS = 6;
const HOLD_MARGIN_MS = 50; // This is added to the firmware's hold, so that a rest is sure to be one.
const WHEEL_A_DETENT = 50;

function angleOf(element, event) {
  const box = element.getBoundingClientRect();
  const [x, y] = [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2];
  return Math.hypot(x, y) < element.offsetWidth / 8 ? null : (Math.atan2(y, x) * 180) / Math.PI;
}

// A finger at rest may yet drag. So the board hears of a push, dated from its start, only once the
// finger has lifted or has stayed for a whole hold.
function followPointer(element, control, side) {
  let grip = null;
  const stopResting = () => {
    clearTimeout(grip.timer);
    element.classList.remove('resting');
  };
  element.onpointerdown = (event) => {
    if (grip || !isPlainPress(event) || swallowed(event)) return;
    element.setPointerCapture(event.pointerId);
    element.style.setProperty('--hold', `${state.holdMs + HOLD_MARGIN_MS}ms`);
    element.classList.add('resting');
    const hold = () => {
      stopResting();
      grip.pushed = true;
      if (element.isConnected && control) push(control, grip.since);
    };
    const timer = setTimeout(hold, state.holdMs + HOLD_MARGIN_MS);
    grip = { from: event, since: event.timeStamp, angle: angleOf(element, event), timer };
  };
  element.onpointermove = (event) => {
    if (event.pointerId !== grip?.from.pointerId) return;
    const moved = Math.hypot(event.clientX - grip.from.clientX, event.clientY - grip.from.clientY);
    if (!grip.turning && moved > DRAG_PIXELS) {
      grip.turning = true;
      stopResting();
      if (grip.pushed) release(control, event.timeStamp);
    }
    const now = angleOf(element, event);
    if (!grip.turning || now === null) return;
    grip.angle ??= now;
    const detents = Math.trunc((((now - grip.angle + 900) % 360) - 180) / DETENT_DEGREES);
    grip.angle = (grip.angle + detents * DETENT_DEGREES) % 360;
    turn(detents, side);
  };
  element.onpointerup = element.onpointercancel = (event) => {
    if (event.pointerId !== grip?.from.pointerId) return;
    stopResting();
    const clicked = event.type === 'pointerup' && !grip.turning && !grip.pushed;
    if (clicked && control) push(control, grip.since);
    if (clicked || grip.pushed) release(control, event.timeStamp);
    grip = null;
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
  element.append(make('span'));
  followPointer(element, control, side);
  followWheel(element, side);
  const nudge = (detents, sign, way) => {
    const title = `${owner} Turn ${way}`.trim();
    const onclick = (event) => swallowed(event) || turn(detents, side);
    return make('button', { className: 'nudge', title, ariaLabel: title, onclick }, sign);
  };
  return [nudge(-1, '−', 'down'), element, nudge(1, '+', 'up')];
}
