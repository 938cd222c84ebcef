// The site's link to the simulator, which runs in a worker.
import { stayAwake } from './awake.js';

let worker;

export function send(action) {
  worker.postMessage(action);
}

// A release is taken up only by a page that has finished loading, so that two are never mixed.
// A host without HTTPS has no service workers, and a browser that refuses storage refuses them too.
async function keepOffline() {
  const registration = await navigator.serviceWorker?.register('offline.js').catch(() => null);
  if (!registration) return;
  const takeUp = () => registration.waiting?.postMessage('take over');
  const watch = () => registration.installing?.addEventListener('statechange', takeUp);
  registration.onupdatefound = watch;
  watch();
  takeUp();
}

export function open(receive) {
  const fail = (why) => receive({ failed: why || 'a file did not arrive' });
  receive({ loading: 0 });
  worker = new Worker('worker.js', { type: 'module' });
  worker.onerror = (event) => fail(event.message);
  worker.onmessage = ({ data }) => {
    receive(data);
    if (data.state?.builds) keepOffline();
    if (data.state && 'underway' in data.state) stayAwake(data.state.underway);
  };
  // Another tab may have played on while this one was out of sight.
  const catchUp = () => document.hidden || send({ do: 'catch up' });
  addEventListener('focus', catchUp);
  document.addEventListener('visibilitychange', catchUp);
}
