import { buildBoard, showBoard } from './board.js';
import { showCaption } from './caption.js';
import { connect, send, state } from './connection.js';
import { $, make, write } from './dom.js';
import { releaseAll } from './fingers.js';
import { helpRows } from './help.js';
import { bindKeyboard } from './keyboard.js';
import { showPack } from './pack.js';

const MESSAGE_MS = 9000;
let messageTimer;

function say(text) {
  write($('#message'), text.charAt(0).toUpperCase() + text.slice(1));
  clearTimeout(messageTimer);
  if (text) messageTimer = setTimeout(say, MESSAGE_MS, '');
}

const entry = (terms, meaning) => [make('dt', {}, ...terms), make('dd', {}, meaning)];

// Other firmware has no use for the game's tools, and its writer needs the pins.
function showFirmware() {
  const { board, cribboard } = state;
  const rows = cribboard ? helpRows(board) : board.wiring;
  for (const id of ['#demo', '#deal', '#save']) $(id).hidden = !cribboard;
  $('#solo').hidden = !cribboard || !$('#oled');
  $('#command').placeholder = cribboard ? 'status, log, notebook' : '';
  write($('#help-title'), cribboard ? 'Try it' : 'Wiring');
  $('#help').replaceChildren(...rows.flatMap(([task, how]) => entry([task], how)));
  const keyCaps = (keys) => keys.map((key) => make('kbd', {}, key));
  $('#keys').replaceChildren(...bindKeyboard(board, cribboard).flatMap(([keys, does]) => entry(keyCaps(keys), does)));
}

function showBuild() {
  const { board, builds } = state;
  releaseAll();
  buildBoard();
  $('#build').replaceChildren(...builds.map((name) => make('option', { selected: name === board.name }, name)));
  $('#about').textContent = board.about;
  $('#screen-switch').hidden = !$('#oled');
  $('#meter').max = board.supply;
}

function showTools() {
  const { demo, power, solo } = state;
  $('#power').checked = power;
  $('#plugged').checked = state.plugged;
  $('#meter').value = state.current;
  write($('#current'), `${state.current} of ${state.board.supply} mA`);
  write($('#demo'), demo ? 'Stop watching' : 'Watch a game');
  write($('#solo'), solo ? 'Back to my game' : 'Play the board');
  $('#solo').title = solo ? 'Ends the game against the board' : 'It deals, and keeps your own game aside';
  $('#watching').hidden = !demo;
  // These belong to the visitor's own board, which is out of sight during the demonstration.
  for (const id of ['#power', '#plugged']) $(id).disabled = demo;
  for (const id of ['#solo', '#save', '#command']) $(id).disabled = demo || !power;
  $('#deal').disabled = demo || !power || solo;
}

function showStopped(text) {
  write($('#stopped'), text);
  $('#stopped').hidden = !text;
  $('main').inert = $('#build').disabled = Boolean(text);
}

function show(news) {
  if (news.board || 'power' in news || 'demo' in news) say('');
  if (news.board) showBuild();
  if (news.board || 'cribboard' in news) showFirmware();
  if (news.builds) showStopped(''); // only a new connection tells of those
  showBoard(news);
  showTools();
  if (news.caption || news.board) showCaption(state.caption);
  if (news.piles) showPack(news.piles);
  if ('console' in news) {
    $('#console').textContent = state.console;
    $('#console').scrollTop = $('#console').scrollHeight;
  }
  const fault = [state.unsaved, state.traceback].filter(Boolean).join('\n');
  write($('#fault'), fault);
  $('#fault').hidden = !fault;
}

function lost() {
  const saved = state.cribboard && !state.unsaved ? ' Your game is saved.' : '';
  releaseAll();
  showStopped(`The simulator has stopped.${saved} Run cribboard sim again, and this page carries on.`);
}

function refused(why) {
  $('#build').value = state.board.name;
  say(why);
}

function record(text) {
  make('a', { href: URL.createObjectURL(new Blob([text])), download: 'game.crib' }).click();
}

$('#build').onchange = ({ target }) => {
  send({ do: 'build', name: target.value });
  target.blur(); // or the keys meant for the board would choose another
};
$('#power').onchange = ({ target }) => send({ do: 'power', on: target.checked });
$('#plugged').onchange = ({ target }) => send({ do: 'screen', on: target.checked });
for (const game of ['demo', 'solo']) {
  $(`#${game}`).onclick = () => {
    scrollTo(0, 0); // on a phone, the board is out of sight from here
    send({ do: game, on: !state[game] });
  };
}
$('#deal').onclick = () => send({ do: 'deal', on: true });
$('#save').onclick = () => send({ do: 'record' });
$('#command').onkeydown = ({ key, target }) => {
  if (key !== 'Enter') return;
  send({ do: 'type', text: target.value });
  target.value = '';
};
connect({ state: show, refused, record, lost });
