// The wood and its parts: on it where there is room for a finger, and otherwise large, underneath.
import { forgetHeight } from './caption.js';
import { state } from './connection.js';
import { $, make } from './dom.js';
import { controlButton } from './fingers.js';
import { knob } from './knob.js';
import { drawLights, drawScreen } from './outputs.js';
import { pressable } from './touch.js';

const LEAST_PIXELS_A_MM = 2.6; // which makes a button 44 px
const CAPTION_PIXELS = 300; // to stand beside the board
const LABEL_PIXELS = 10; // of the panel's foot, which may be out of sight

let face;
const stale = new Set(); // canvases to draw at the next frame, which a hidden tab does not have

function redraw(id) {
  if (!stale.size) requestAnimationFrame(draw);
  stale.add(id);
}

function draw() {
  if (stale.has('lights')) drawLights($('#lights'), face, state.lights);
  if (stale.has('oled') && $('#oled')) drawScreen($('#oled'), state.screen, state.contrast);
  stale.clear();
}

function pushButton(control, label) {
  const element = controlButton(control, label);
  pressable(element, control);
  return element;
}

function contents({ kind, name, switch: control }, { labels, keypad }) {
  const label = (text) => make('span', { className: 'label', ariaHidden: true }, text);
  if (kind === 'screen') {
    return [make('canvas', { id: 'oled', ariaHidden: true })];
  }
  if (kind === 'knob') {
    const owner = control.startsWith('side') ? labels[control] : '';
    const words = owner ? `${owner} · turn, push to peg` : control ? 'turn · press OK' : 'turn';
    return [...knob(control, name === 'knob2' ? 2 : 1, owner), label(words)];
  }
  if (kind === 'keypad') {
    return keypad.map((key) => {
      const words = labels[key] ?? key;
      return Object.assign(pushButton(key, words), { textContent: words });
    });
  }
  return [pushButton(name, labels[name]), label(labels[name])];
}

export function buildBoard() {
  const parts = state.board.parts.map((part) => {
    const element = make('div', { className: 'part' }, ...contents(part, state.board));
    Object.assign(element.dataset, { kind: part.kind, name: part.name });
    const mm = { x: part.at[0], y: part.at[1], across: part.size[0], down: part.size[1] };
    for (const length in mm) element.style.setProperty(`--${length}`, mm[length]);
    return element;
  });
  $('#parts').replaceChildren(...parts);
  forgetHeight();
  fitBoard();
}

function fitBoard() {
  if (!state.board) return;
  const { whole, tracks } = state.board.faces;
  const spare = $('main').clientWidth - whole.size[0] * LEAST_PIXELS_A_MM;
  const stacked = spare < 0;
  $('#board').className = stacked ? 'stacked' : 'whole';
  $('#board').style.setProperty('--least', `${whole.size[0] * LEAST_PIXELS_A_MM}px`);
  $('#board').style.setProperty('--beside', `${spare < CAPTION_PIXELS ? 0 : CAPTION_PIXELS}px`);
  face = stacked ? tracks : whole;
  $('#board').style.setProperty('--width', face.size[0]);
  $('#board').style.setProperty('--height', face.size[1]);
  const lastControl = $('#parts').offsetHeight - LABEL_PIXELS;
  $('#board').style.setProperty('--taken', `${$('#board').offsetTop + lastControl}px`);
  if ($('#wood').getAttribute('src') !== face.wood) {
    $('#wood').removeAttribute('src'); // or the last build's would stay until this one has loaded
    $('#wood').src = face.wood;
  }
  redraw('lights');
  redraw('oled');
}

export function showBoard(news) {
  if (news.lights) redraw('lights');
  if ('screen' in news || 'contrast' in news) redraw('oled');
  $('#oled')?.classList.toggle('unplugged', !state.plugged);
  for (const control of document.querySelectorAll('[data-control]')) {
    const { control: name, side } = control.dataset;
    control.classList.toggle('down', state.down.includes(name));
    if (side) control.style.setProperty('--detents', state.knobs[side - 1]);
  }
}

// A phone's address bar changes the window's height in the middle of a scroll, but not its width.
let width = innerWidth;
addEventListener('resize', () => {
  if (innerWidth !== width) forgetHeight();
  width = innerWidth;
  fitBoard();
});
