// The site's link to the simulator, which runs in a worker.
import { stayAwake } from './awake.js';
import { seekLastingStorage } from './lasting.js';

const state = {};
let worker;

export function send(action) {
  worker.postMessage(action);
}

// foot.html listens for this.
const report = (detail) => dispatchEvent(new CustomEvent('outcome', { detail }));

function follow(news) {
  Object.assign(state, news);
  if (news.builds) report('ready');
  if (news.board) history.replaceState({ build: news.board.name }, ''); // Each tab reloads to its own.
  if ('underway' in news) stayAwake(news.underway);
  if ('underway' in news || 'wins' in news) seekLastingStorage(state);
}

export function open(receive) {
  const hear = (message) => {
    receive(message);
    if (message.failed) report('failed');
    if (message.state) follow(message.state);
  };
  receive({ loading: 0 });
  worker = new Worker('worker.js', { type: 'module', name: history.state?.build ?? '' });
  worker.onerror = (event) => hear({ failed: event.message || 'a script did not arrive' });
  worker.onmessage = ({ data }) => hear(data);

  // storage.js tells of each save. Catching up restarts the board, so a hidden tab puts it off.
  const catchUp = () => document.hidden || send({ do: 'catch up' });
  new BroadcastChannel('cribboard').onmessage = catchUp;
  document.addEventListener('visibilitychange', catchUp);
}
