// The service worker, which keeps one whole release. `make site` puts RELEASE above this line.
// Games are not in its cache, so replacing a release cannot touch them.
const PREFIX = `cribboard ${registration.scope} `;
const CACHE = PREFIX + RELEASE.id;

async function fill() {
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files.map((name) => new Request(name, { cache: 'no-cache' })));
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

oninstall = (event) => event.waitUntil(fill());
onactivate = (event) => event.waitUntil(dropOthers());
onfetch = (event) => event.respondWith(answer(event.request));
onmessage = () => skipWaiting();
