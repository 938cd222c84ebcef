"""What the page's tests run inside the browser."""

# From the first push on, what the page sends is over a second late.
SLOW_AFTER_A_PUSH = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (push) {
    send.call(this, push);
    WebSocket.prototype.send = (rest) => setTimeout(() => send.call(this, rest), 1200);
  };
}"""
# Playwright's own way to wait has much to load into each new tab.
SCORES_BECOME = """(wanted) => new Promise((resolve, reject) => {
  const look = () => document.querySelector('#scores')?.textContent.trim() === wanted && resolve();
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
  setTimeout(reject, 20000, `never ${wanted}`);
  look();
})"""
ANYTHING_DRAWN = """async (canvas) => {
  await new Promise(requestAnimationFrame);
  return canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
}"""
TOO_SMALL = """() => [...document.querySelectorAll('button, input, select')].filter((control) => {
  const { width, height, left, right } = control.getBoundingClientRect();
  return width && (Math.min(width, height) < 44 || left < 0 || right > innerWidth);
}).map((control) => control.outerHTML)"""
LOWEST_CONTROL = """Math.max(
  ...[...document.querySelectorAll('#parts button')].map((it) => it.getBoundingClientRect().bottom),
)"""
COMES_TO_REST = """async () => {
  for (let before; before !== scrollY; ) {
    before = scrollY;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return scrollY;
}"""
# A screen reader reads out what is added to the question, and each card by its label.
NEXT_TWO_ANNOUNCED = """() => new Promise((resolve, reject) => {
  const said = [];
  const spoken = (node) => node.ariaLabel ?? node.data ?? [...node.childNodes].map(spoken).join('');
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) addedNodes.forEach((it) => said.push(spoken(it).trim()));
    if (said.length > 1) resolve(said.slice(0, 2));
  }).observe(document.querySelector('#question'), { childList: true, subtree: true });
  setTimeout(reject, 20000, 'silence');
})"""
REFUSE_LASTING_STORAGE = """
window.timesAsked = 0;
if (navigator.storage) navigator.storage.persist = async () => ++timesAsked && false;
"""
NOTE_WAKE_LOCKS = """
window.wakeLocks = [];
Object.defineProperty(navigator, 'wakeLock', {
  value: { request: async (type) => wakeLocks.push(type) && { release: () => wakeLocks.pop() } },
});
"""
RELOADED_FROM_ITS_CACHE = """() => {
  const [{ workerStart, loadEventEnd }] = performance.getEntriesByType('navigation');
  return workerStart && loadEventEnd;
}"""
TRY_AN_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  await new Promise((resolve) => (installing.onstatechange = resolve));
  return installing.state;
}"""
# Playwright takes a promise for true, so the answer is left for the next time that it asks.
KEPT_OFFLINE = """(release) => {
  caches.keys().then((names) => (window.kept = names));
  const only = window.kept?.length === 1 && kept[0].includes(`/ ${release}`);
  return only && navigator.serviceWorker.controller?.state === 'activated';
}"""
