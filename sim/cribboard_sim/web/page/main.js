import { buildBoard, showBoard } from './board.js';
import { showCaption } from './caption.js';
import { connect, state } from './connection.js';
import { $, make, write } from './dom.js';
import { releaseAll } from './fingers.js';
import { helpRows } from './help.js';
import { bindKeyboard } from './keyboard.js';
import { showPack } from './pack.js';
import { awaitStillness } from './stillness.js';
import { backup, confirm, record, showFirmwareTools, showTools } from './tools.js';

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
  const rows = cribboard ? helpRows(board, state.demo ? 'demo' : state.playing) : board.wiring;
  showFirmwareTools(cribboard);
  $('#command').placeholder = cribboard ? 'status, log, notebook' : '';
  write($('#help-title'), cribboard ? 'Try it' : 'Wiring');
  $('#help').replaceChildren(...rows.flatMap(([task, how]) => entry([task], how)));
  const keyCaps = (keys) => keys.map((key) => make('kbd', {}, key));
  $('#keys').replaceChildren(...bindKeyboard(board, cribboard).flatMap(([keys, does]) => entry(keyCaps(keys), does)));
}

function showBuild() {
  const { board } = state;
  releaseAll();
  buildBoard();
  $('#build').value = board.name;
  $('#about').textContent = $('#builds').title = board.about;
  $('#zip').href = `install/cribboard-${encodeURIComponent(board.name)}.zip`;
  write($('#zip'), `cribboard-${board.name}.zip`);
  $('#screen-switch').hidden = !$('#oled');
  $('#meter').max = board.supply;
}

function showStopped(text) {
  write($('#stopped'), text);
  $('#stopped').hidden = !text;
  $('main').inert = $('#games').inert = $('#build').disabled = Boolean(text);
}

// Only a new connection tells of the builds.
function showConnected() {
  showStopped('');
  $('#loading').hidden = true;
  document.body.classList.remove('loading');
  $('#build').replaceChildren(...state.builds.map((name) => make('option', {}, name)));
}

function show(news) {
  const changed = (...parts) => parts.some((part) => part in news);
  if (changed('board', 'power', 'plugged', 'demo')) say('');
  if (news.builds) showConnected();
  else if (news.demo === false) awaitStillness();
  if (news.board) showBuild();
  if (changed('board', 'cribboard', 'playing', 'demo')) showFirmware();
  showBoard(news);
  showTools();
  if (changed('caption', 'board', 'demo', 'playing')) showCaption(state.caption);
  if (changed('piles', 'playing')) showPack(state.piles, state.playing);
  if ('console' in news) {
    $('#console').textContent = state.console;
    $('#console').scrollTop = $('#console').scrollHeight;
  }
  if (news.notes) $('#notes').replaceChildren(...news.notes.map((note) => make('li', {}, note)));
  write($('#unsaved'), state.unsaved);
  write($('#fault'), state.traceback);
  $('#fault').hidden = !state.traceback;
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

function loading(share) {
  $('#loading').hidden = false;
  $('#loading progress').value = share;
  document.body.classList.add('loading');
}

function failed(why) {
  $('#loading').hidden = true;
  showStopped(`The board has stopped: ${why}. Reload the page to try again.`);
}

connect({ state: show, refused, confirm, record, backup, lost, loading, failed });
