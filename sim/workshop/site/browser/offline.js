// The service worker, which keeps one whole release. `make site` puts RELEASE above this line.
// Games are not in its cache, so replacing a release cannot touch them.
const PREFIX = `cribboard ${registration.scope} `;
const CACHE = PREFIX + RELEASE.id;

// If any file does not match its digest, nothing is kept, and the last release stays in place.
async function fill() {
  const kept = await caches.open(CACHE);
  const requests = (cache) => Object.entries(RELEASE.files).map(([name, integrity]) => new Request(name, { cache, integrity }));
  // The browser's own cache spares a second download, but may hold a file that was cut short.
  await kept.addAll(requests('no-cache')).catch(() => kept.addAll(requests('reload')));
  await skipWaiting(); // A page that is broken cannot ask for this.
}

async function dropOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const url = new URL(request.url);
  const path = url.pathname.endsWith('/') ? `${url.pathname}index.html` : url.pathname;
  const kept = await caches.match(url.origin + path, { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect index.html, and a page cannot open from a response that remembers that.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

onfetch = (event) => event.respondWith(answer(event.request));
onactivate = (event) => event.waitUntil(dropOthers());
// This comes last, so that a copy of this file that was cut short never takes over.
oninstall = (event) => event.waitUntil(fill());
