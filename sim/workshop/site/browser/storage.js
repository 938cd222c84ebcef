// Each build's flash in the browser's storage. A tab writes only over what it last saw there.
import { createStore, get, set, update } from './idb-keyval.js';

const store = createStore('cribboard', 'flash');
const LAST_BUILD = 'the last build'; // No build has a space in its name.
const seen = new Map();
const otherTabs = new BroadcastChannel('cribboard');

// Storage that is refused reads as empty. The next write then reports it.
const read = async (key) => {
  try {
    return await get(key, store);
  } catch {
    return undefined;
  }
};

export const lastBuild = () => read(LAST_BUILD);
export const rememberBuild = (name) => set(LAST_BUILD, name, store);

// Returns the build's flash if another tab, or an earlier visit, has changed it.
export async function newer(name) {
  const stored = await read(name);
  if (!stored || stored === seen.get(name)) return null;
  seen.set(name, stored);
  return stored;
}

// Returns false if another tab got there first. One transaction both compares and writes.
export async function save(name, flash) {
  let ours = true;
  let isNews = false;
  const choose = (stored) => {
    isNews = stored !== flash;
    ours = !stored || stored === seen.get(name) || stored === flash;
    return ours ? flash : stored;
  };
  await update(name, choose, store);
  if (ours) seen.set(name, flash);
  if (ours && isNews) otherTabs.postMessage(name);
  return ours;
}
