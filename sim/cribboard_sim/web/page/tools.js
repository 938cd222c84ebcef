// The page's own buttons and switches, as opposed to the board's.
import { send, state } from './connection.js';
import { $, make, write } from './dom.js';
import { awaitStillness, ignoreSecondClick } from './stillness.js';

const LARGEST_BACKUP = 4096;

// The focus moves to the board, or the Enter that is meant for OK would work the tool again.
const focusBoard = () => $('#parts').focus({ preventScroll: true });

export function showFirmwareTools(cribboard) {
  for (const id of ['#demo', '#deal', '#save', '#backup', '#restore', '#learn', '#making ol']) $(id).hidden = !cribboard;
  $('#solo').hidden = !cribboard || !$('#oled');
}

export function showTools() {
  const { demo, power } = state;
  const solo = state.playing === 'solo';
  $('#power').checked = power;
  $('#plugged').checked = state.plugged;
  $('#meter').value = state.current;
  write($('#current'), `${state.current} of ${state.board.supply} mA`);
  write($('#demo'), demo ? 'Stop watching' : 'Watch a game');
  write($('#solo'), solo ? 'Back to my game' : 'Play the board');
  $('#solo').title = solo ? 'Ends the game against the board' : 'It deals, and keeps your own game aside';
  // These belong to the visitor's own board, which is out of sight during the demonstration.
  for (const id of ['#power', '#plugged', '#backup', '#restore']) $(id).disabled = demo;
  for (const id of ['#solo', '#save', '#command']) $(id).disabled = demo || !power;
  $('#deal').disabled = demo || !power || solo;
}

// The simulator asks this in place of doing something that would discard a game or a deal.
export function confirm({ title, lines, yes, action }) {
  const answer = (agreed) => (click) => {
    ignoreSecondClick(click);
    if (!click.detail) awaitStillness();
    $('#confirm').close();
    if (agreed) send(action);
  };
  write($('#confirm h2'), title);
  $('#confirm div').replaceChildren(...lines.map((line) => make('p', {}, line)));
  Object.assign($('#yes'), { textContent: yes, onclick: answer(true) });
  $('#no').onclick = answer(false);
  focusBoard(); // A dialog gives the focus back to where it was.
  if (!$('#confirm').open) $('#confirm').showModal();
}

function download(content, name) {
  make('a', { href: URL.createObjectURL(new Blob([content])), download: name }).click();
}

export const record = (text) => download(text, 'game.crib');

export function backup(encoded) {
  const image = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  download(image, `cribboard-${state.board.name}.flash`);
}

$('#file').onchange = async ({ target }) => {
  // One byte too many is enough for the simulator to refuse a large file.
  const bytes = await target.files[0].slice(0, LARGEST_BACKUP + 1).arrayBuffer();
  target.value = '';
  send({ do: 'restore', image: btoa(String.fromCharCode(...new Uint8Array(bytes))) });
};

const STARTS = {
  '#demo': () => ({ do: 'demo', on: !state.demo }),
  '#solo': () => ({ do: 'solo', on: state.playing !== 'solo' }),
  '#deal': () => ({ do: 'deal', on: true }),
};
for (const [id, action] of Object.entries(STARTS)) {
  $(id).onclick = (click) => {
    ignoreSecondClick(click);
    if (!click.detail) awaitStillness();
    focusBoard();
    send(action());
  };
}
$('#learn').onclick = (click) => {
  ignoreSecondClick(click);
  focusBoard(); // A dialog gives the focus back to where it was.
  $('#rules').showModal();
};
$('#rules button').onclick = (click) => {
  ignoreSecondClick(click);
  if (!click.detail) awaitStillness();
  $('#rules').close();
};
$('#save').onclick = () => send({ do: 'record' });
$('#backup').onclick = () => send({ do: 'backup' });
$('#restore').onclick = () => $('#file').click();
$('#power').onchange = ({ target }) => send({ do: 'power', on: target.checked });
$('#plugged').onchange = ({ target }) => send({ do: 'screen', on: target.checked });
$('#command').onkeydown = ({ key, target }) => {
  if (key !== 'Enter') return;
  send({ do: 'type', text: target.value });
  target.value = '';
};

// Someone who is going through the list by keyboard keeps the focus there.
let byKeyboard = false;
$('#build').onkeydown = $('#build').onpointerdown = ({ type }) => {
  byKeyboard = type === 'keydown';
};
$('#build').onchange = ({ target }) => {
  send({ do: 'build', name: target.value });
  if (!byKeyboard) focusBoard();
};
