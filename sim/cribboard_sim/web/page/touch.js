// Tells a press from the start of a scroll or a drag, which a finger at rest may yet become.
import { state } from './connection.js';
import { isPlainPress, push, release } from './fingers.js';
import { swallowed } from './stillness.js';

const SHAKE_PIXELS = 16; // A finger that strays further than this is not pressing.
const HOLD_MARGIN_MS = 50; // This is added to the firmware's hold, so that a rest is sure to be one.
const REPEAT_AFTER_MS = 450;

const undecided = new Set(); // These fingers are down, and the board has not been told.

// After this long, a resting finger is a hold. Holding any other control does nothing in itself.
function holdMs(control) {
  if (/^(ok|side)/.test(control)) return state.holdMs + HOLD_MARGIN_MS;
  return ['up', 'down'].includes(control) ? REPEAT_AFTER_MS : null;
}

function decide(finger) {
  clearTimeout(finger.timer);
  finger.element.classList.remove('resting');
  undecided.delete(finger);
}

// The push is dated from when the finger came down. Undo and another control make one gesture.
function press(finger) {
  const together = (other) => other === finger || [other.control, finger.control].includes('undo');
  for (const each of [...undecided].filter(together)) {
    decide(each);
    each.pushed = each.control && each.element.isConnected;
    if (each.pushed) push(each.control, each.since);
  }
}

// The board hears of a push only once the finger has lifted, or has stayed for a whole hold.
// `grip` is for a control that can be dragged: given the event that begins a drag, it returns a
// function to follow that drag, or nothing.
export function pressable(element, control, grip) {
  let finger = null;
  const isOurs = (event) => event.pointerId === finger?.from.pointerId;

  function move(point, at) {
    const { from } = finger;
    finger.strayed ||= Math.hypot(point.clientX - from.clientX, point.clientY - from.clientY) > SHAKE_PIXELS;
    if (!finger.strayed || (!grip && from.pointerType === 'mouse')) return;
    decide(finger);
    if (!finger.drag) return;
    if (finger.pushed) release(control, at);
    finger.drag(point);
  }

  function end(at, lifted) {
    if (lifted && undecided.has(finger)) press(finger);
    decide(finger);
    if (finger.pushed) release(control, at);
    finger = null;
  }

  element.onpointerdown = (event) => {
    if (finger || !isPlainPress(event) || swallowed(event)) return;
    element.setPointerCapture(event.pointerId);
    finger = { element, control, from: event, since: event.timeStamp, drag: grip?.(event) };
    undecided.add(finger);
    if (event.pointerType === 'mouse' && !grip) return press(finger); // A mouse cannot be scrolling.
    const ms = holdMs(control);
    if (!ms) return;
    finger.timer = setTimeout(press, ms, finger);
    element.style.setProperty('--hold', `${ms}ms`);
    element.classList.add('resting');
  };
  element.onpointermove = (event) => isOurs(event) && move(event, event.timeStamp);
  element.onpointerup = (event) => isOurs(event) && end(event.timeStamp, true);

  // A browser takes a touch for a scroll after as little as 8 pixels, and cancels its pointer.
  // The touch events go on, and show whether it was only a shake.
  element.onpointercancel = (event) => isOurs(event) && !finger.hasTouchEvents && end(event.timeStamp, false);
  const followTouch = (event) => {
    if (!finger) return;
    move(event.changedTouches[0], event.timeStamp);
    if (!event.targetTouches.length) end(event.timeStamp, event.type === 'touchend');
  };
  for (const type of ['touchmove', 'touchend', 'touchcancel']) element.addEventListener(type, followTouch, { passive: true });
  const beginTouch = (event) => {
    if (!finger) return;
    finger.hasTouchEvents = true;
    if (!event.cancelable) decide(finger); // This touch only stops the page from coasting.
  };
  element.addEventListener('touchstart', beginTouch, { passive: false });
}
