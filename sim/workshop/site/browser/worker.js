// Runs the simulator on Pyodide, and takes the page's actions in order.
import createPyodideModule from './pyodide/pyodide.asm.js';
import { loadPyodide } from './pyodide/pyodide.js';
import { SIZES } from './release.js';
import * as storage from './storage.js';

const LARGE = ['pyodide/pyodide.asm.wasm', 'pyodide/python_stdlib.zip', 'python.zip'];
const DOWNLOAD_SHARE = 0.8; // Starting Python takes up the rest of the progress bar.
const NOT_SAVING = 'Not saved. This browser refuses to store the game, so use Save backup before you leave.';
const OVERTAKEN = 'Another tab has played on, and this one now shows its game. Your last move here was not kept.';

const actions = [];
let wake = () => {};
let host;
let offered; // This is the flash that storage was last given, or that came from it.
// The tab that was touched last owns the game. One that follows it saves nothing, since what its
// board does unprompted would restart the owner's.
let following = false;

// Pyodide reports no progress, and needs a type for WebAssembly that some hosts do not give.
function watchDownloads() {
  const plainFetch = fetch;
  const total = LARGE.reduce((sum, name) => sum + SIZES[name], 0);
  let arrived = 0;
  self.fetch = async (url, options) => {
    const response = await plainFetch(url, options).catch(() => Response.error());
    const name = Object.keys(SIZES).find((each) => `/${url}`.endsWith(`/${each}`));
    if (!response.ok) return fail(`${name} did not arrive`);
    let missing = SIZES[name];
    const transform = (chunk, stream) => {
      arrived += chunk.length;
      missing -= chunk.length;
      postMessage({ loading: DOWNLOAD_SHARE * Math.min(arrived / total, 1) });
      stream.enqueue(chunk);
    };
    const flush = () => missing > 0 && fail(`${name} did not arrive whole`);
    const headers = name.endsWith('.wasm') ? { 'Content-Type': 'application/wasm' } : {};
    const { readable, writable } = new TransformStream({ transform, flush });
    response.body.pipeTo(writable).catch(fail);
    return new Response(readable, { headers });
  };
}

function fail(error) {
  postMessage({ failed: String(error.message ?? error).trim().split('\n').pop() });
  close();
  return new Promise(() => {});
}

async function start() {
  watchDownloads();
  const [pyodide, archive] = await Promise.all([
    loadPyodide({ indexURL: new URL('pyodide/', location).href, createPyodideModule }),
    fetch('python.zip').then((response) => response.arrayBuffer()),
  ]);
  postMessage({ loading: (1 + DOWNLOAD_SHARE) / 2 });
  pyodide.unpackArchive(archive, 'zip');
  host = pyodide.runPython('from workshop.site.host import Host; Host()');
  const names = [...host.names];
  const wanted = [self.name, await storage.lastBuild(), names[0]]; // link.js names this tab's own.
  actions.unshift({ do: 'build', name: wanted.find((name) => names.includes(name)) });
}

async function catchUp(name) {
  const flash = await storage.newer(name);
  if (!flash) return;
  host.adopt(name, (offered = flash));
  following = true;
}

async function keep(buildChosen) {
  const [name, flash] = [host.build(), host.flash()];
  if (following || (flash === offered && !buildChosen)) return;
  offered = flash;
  let overtaken = false;
  try {
    if (buildChosen) await storage.rememberBuild(name);
    overtaken = Boolean(flash) && !(await storage.save(name, flash));
    host.report('');
  } catch {
    host.report(NOT_SAVING);
  }
  if (!overtaken) return;
  await catchUp(name);
  postMessage({ refused: OVERTAKEN });
}

async function act(action) {
  if (action.do === 'catch up') return catchUp(host.build());
  if (!['stay', 'release'].includes(action.do)) {
    await catchUp(action.do === 'build' ? action.name : host.build()); // Word of a save may be late.
    following = false;
  }
  const reply = JSON.parse(host.act(JSON.stringify(action)));
  await keep(action.do === 'build');
  postMessage(reply);
}

async function run() {
  await start();
  for (;;) {
    while (actions.length) await act(actions.shift());
    const news = host.frame();
    await keep(false); // As on the board, a move is saved before it is shown.
    if (news !== '{}') postMessage({ state: JSON.parse(news) });
    if (actions.length) continue;
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, host.rest_ms());
    });
  }
}

onmessage = ({ data }) => {
  actions.push(data);
  wake();
};
run().catch(fail);
