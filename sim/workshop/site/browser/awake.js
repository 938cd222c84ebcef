// Keeps the screen on during a game, where the browser allows it.
let wanted = false;
let lock = null;
let changing = Promise.resolve();

async function change() {
  const held = Boolean(lock) && !lock.released;
  if (wanted && !held) lock = await navigator.wakeLock?.request('screen').catch(() => null);
  if (held && !wanted) await lock.release();
}

export function stayAwake(on) {
  wanted = on;
  changing = changing.then(change);
}

// A hidden page loses its lock, and Safari may grant one only after a touch.
for (const type of ['visibilitychange', 'pointerup']) document.addEventListener(type, () => stayAwake(wanted));
