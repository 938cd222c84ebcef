import { addParts, bindKeyboard } from './controls.js';
import { drawLights, drawScreen } from './outputs.js';
import { act, follow, say } from './server.js';

const SUITS = { C: '♣', D: '♦', H: '♥', S: '♠' };
const $ = (selector) => document.querySelector(selector);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const board = await (await fetch('board.json')).json();
const hasPart = (kind) => board.parts.some((part) => part.kind === kind);
const state = {};

function helpRows() {
  const dial = hasPart('knob') ? 'Turn the knob' : hasPart('keypad') ? 'Key in the points' : 'Press Up';
  const ok = hasPart('knob') ? 'the knob' : 'OK';
  const sides = board.controls.includes('side1');
  return [
    sides && ['Peg 1 or 2', 'Tap a side’s button once or twice'],
    sides
      ? ['Peg more', `${dial}, then press a side’s button`]
      : ['Peg', `${dial}, press ${ok}, choose a side, press again`],
    ['Count a hand', `Press ${ok}, then enter the starter and four cards`],
    ['Menu', `Hold ${ok}: new game, referee, brightness`],
    !hasPart('screen') && ['No screen', 'Holes stand for choices: see docs/playing.md'],
  ].filter(Boolean);
}

function show(news) {
  Object.assign(state, news);
  if (news.lights) drawLights($('#lights'), board, news.lights);
  if (hasPart('screen')) {
    if ('screen' in news || 'contrast' in news) drawScreen($('#oled'), state.screen, state.contrast);
    $('#oled').classList.toggle('unplugged', !state.plugged);
  }
  if ('power' in news) $('#power').checked = state.power;
  if ('plugged' in news) $('#plugged').checked = state.plugged;
  $('#meter').value = state.current;
  $('#current').textContent = `${state.current} of ${board.supply} mA`;
  $('.knob')?.style.setProperty('--detents', state.knob);
  for (const control of document.querySelectorAll('[data-control]')) {
    control.classList.toggle('down', state.down.includes(control.dataset.control));
  }
  if ('console' in news) {
    $('#console').textContent = state.console;
    $('#console').scrollTop = $('#console').scrollHeight;
  }
  Object.assign($('#fault'), { textContent: state.fault, hidden: !state.fault });
  if ('demo' in news) {
    $('#demo').textContent = state.demo ? 'Stop watching' : 'Watch a game';
    say(state.demo ? 'A refereed game to 61, on a spare board. Touch any control to get yours back.' : '');
  }
}

async function deal() {
  const dealt = await act({ do: 'deal' });
  if (!dealt) return;
  const piles = dealt.piles.map(([name, cards]) => {
    const pile = make('div');
    pile.append(make('span', { textContent: name }));
    for (const card of cards) {
      const suit = card.at(-1);
      const face = make('button', { className: 'card', textContent: card.slice(0, -1) + SUITS[suit] });
      face.classList.toggle('red', 'DH'.includes(suit));
      face.onclick = () => (face.ariaPressed = face.ariaPressed !== 'true');
      pile.append(face);
    }
    return pile;
  });
  $('#pack').replaceChildren(...piles);
  $('#pack').hidden = false;
  say('Count a hand, or set Scoring to referee in the menu and lay these. Click a card to mark it laid.');
}

async function saveRecord() {
  const saved = await act({ do: 'record' });
  if (!saved) return;
  make('a', { href: URL.createObjectURL(new Blob([saved.record])), download: 'game.crib' }).click();
}

$('#board').style.setProperty('--width', board.size[0]);
$('#board').style.setProperty('--ratio', board.size[0] / board.size[1]);
$('#about').textContent = board.about;
$('#screen-switch').hidden = !hasPart('screen');
$('#meter').max = board.supply;
addParts($('#board'), board);
for (const [task, how] of helpRows()) {
  $('#help').append(make('dt', { textContent: task }), make('dd', { textContent: how }));
}
for (const [keys, meaning] of bindKeyboard(board)) {
  const term = make('dt');
  term.append(...keys.map((key) => make('kbd', { textContent: key })));
  $('#keys').append(term, make('dd', { textContent: meaning }));
}

$('#power').onchange = (event) => act({ do: 'power', on: event.target.checked });
$('#plugged').onchange = (event) => act({ do: 'screen', on: event.target.checked });
$('#demo').onclick = () => act({ do: 'demo', on: !state.demo });
$('#deal').onclick = deal;
$('#save').onclick = saveRecord;
$('#command').onkeydown = (event) => {
  if (event.key !== 'Enter') return;
  act({ do: 'type', text: event.target.value });
  event.target.value = '';
};
follow(show);
