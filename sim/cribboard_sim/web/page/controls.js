// The knob, the buttons and the keypad: by mouse, wheel, touch and keyboard.
import { act } from './server.js';

const DETENT_DEGREES = 18;
const WHEEL_A_DETENT = 50;
const PUSH_AFTER_MS = 350; // a finger that has not begun to turn the knob by then is pushing it

const held = new Set();

function setDown(control, down) {
  if (held.has(control) === down) return;
  held[down ? 'add' : 'delete'](control);
  act({ do: down ? 'push' : 'release', control });
}

function turn(detents) {
  if (detents) act({ do: 'turn', detents });
}

function button(control, label) {
  const element = document.createElement('button');
  element.dataset.control = control;
  element.setAttribute('aria-label', label);
  element.oncontextmenu = (event) => event.preventDefault();
  return element;
}

function pushButton(control, label) {
  const element = button(control, label);
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    setDown(control, true);
  };
  element.onlostpointercapture = () => setDown(control, false);
  return element;
}

function knob() {
  const element = button('ok', 'Knob: drag or scroll to turn, click for OK');
  let angle, timer, turned, pressedAt;
  const angleOf = (event) => {
    const box = element.getBoundingClientRect();
    const [x, y] = [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2];
    return Math.hypot(x, y) < box.width / 8 ? null : (Math.atan2(y, x) * 180) / Math.PI;
  };
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    [angle, turned, pressedAt] = [angleOf(event), false, event];
    timer = setTimeout(() => setDown('ok', true), PUSH_AFTER_MS);
  };
  element.onpointermove = (event) => {
    if (!element.hasPointerCapture(event.pointerId) || held.has('ok')) return;
    if (Math.hypot(event.clientX - pressedAt.clientX, event.clientY - pressedAt.clientY) > 6) {
      clearTimeout(timer);
      turned = true;
    }
    const now = angleOf(event);
    if (!turned || now === null) return;
    angle ??= now;
    const detents = Math.trunc((((now - angle + 540) % 360) - 180) / DETENT_DEGREES);
    angle = (angle + detents * DETENT_DEGREES) % 360;
    turn(detents);
  };
  element.onlostpointercapture = () => {
    clearTimeout(timer);
    if (!turned) setDown('ok', true);
    setDown('ok', false);
  };
  let scrolled = 0;
  element.addEventListener('wheel', (event) => {
    event.preventDefault();
    // A mouse's notch is one detent, however large; a touchpad's small steps add up.
    const notch = event.deltaMode || Math.abs(event.deltaY) >= WHEEL_A_DETENT;
    scrolled -= notch ? Math.sign(event.deltaY) * WHEEL_A_DETENT : event.deltaY;
    const detents = Math.trunc(scrolled / WHEEL_A_DETENT);
    scrolled -= detents * WHEEL_A_DETENT;
    turn(detents);
  }, { passive: false });
  return element;
}

export function addParts(holder, board) {
  const place = (element, kind, [x, y], [width, height]) => {
    element.classList.add('part', kind);
    const mm = { left: x, top: y, width, height };
    for (const side in mm) element.style[side] = `calc(${mm[side]} * var(--mm))`;
    holder.append(element);
  };
  for (const { kind, name, at, size } of board.parts) {
    let element;
    if (kind === 'screen') {
      element = Object.assign(document.createElement('canvas'), { width: 512, height: 256, id: 'oled' });
    } else if (kind === 'knob') {
      element = knob();
      for (const [detents, sign, label] of [[-1, '−', 'Turn down'], [1, '+', 'Turn up']]) {
        const nudge = Object.assign(document.createElement('button'), { textContent: sign, title: label });
        nudge.onclick = () => turn(detents);
        place(nudge, 'nudge', [at[0] + detents * 21.5, at[1]], [11, 11]);
      }
    } else if (kind === 'keypad') {
      element = document.createElement('div');
      for (const key of board.keypad) {
        const label = board.labels[key] ?? key;
        element.append(Object.assign(pushButton(key, label), { textContent: label }));
      }
    } else {
      element = pushButton(name, board.labels[name]);
    }
    place(element, kind, at, size);
  }
}

// Rows of [keys as shown, what they do].
export function bindKeyboard(board) {
  const has = (control) => board.controls.includes(control);
  const hasKnob = board.parts.some((part) => part.kind === 'knob');
  const keypad = has('go');
  const sideKeys = keypad ? ['z', 'x', 'c'] : ['1', '2', '3'];
  const sides = sideKeys.filter((_, at) => has(`side${at + 1}`));
  const controlFor = { enter: 'ok', ' ': 'ok', backspace: 'undo', u: 'undo', g: 'go', 0: '10', t: '10' };
  Object.assign(controlFor, { arrowup: 'up', arrowright: 'up', arrowdown: 'down', arrowleft: 'down' });
  for (const key of 'a23456789jqk') controlFor[key] = key.toUpperCase();
  controlFor[1] = 'A';
  sideKeys.forEach((key, at) => (controlFor[key] = `side${at + 1}`));

  const listen = (down) => (event) => {
    const control = controlFor[event.key.toLowerCase()];
    const typing = event.target.id === 'command' || event.ctrlKey || event.metaKey || event.altKey;
    // Enter and Space belong to whatever was reached with Tab.
    const focused = control === 'ok' && event.target.matches('button, input');
    if (down && (typing || (focused && !event.target.dataset.control))) return;
    if (hasKnob && (control === 'up' || control === 'down')) {
      if (down) turn(control === 'up' ? 1 : -1);
    } else if (has(control)) {
      setDown(focused ? (event.target.dataset.control ?? control) : control, down);
    } else {
      return;
    }
    if (down) event.preventDefault();
  };
  addEventListener('keydown', listen(true));
  addEventListener('keyup', listen(false));
  addEventListener('blur', () => [...held].forEach((control) => setDown(control, false)));
  // A click leaves the focus behind it, where it would take the Enter meant for OK.
  addEventListener('click', (event) => event.detail && event.target.id !== 'command' && document.activeElement.blur());

  return [
    (hasKnob || has('up')) && [['←', '→'], hasKnob ? 'Turn the knob' : 'Down, Up'],
    keypad && [['A', '2–9', 'T', 'J', 'Q', 'K'], 'Ranks'],
    keypad && [['G'], 'Go'],
    [['Enter'], 'OK; hold for the menu'],
    sides.length && [sides.map((key) => key.toUpperCase()), 'Side buttons'],
    has('undo') && [['U'], 'Undo'],
  ].filter(Boolean);
}
