// The one socket to the simulator, which is opened again whenever it drops.
const RETRY_MS = 700;

let socket;

export function send(action) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(action));
}

export function open(receive) {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => {
    receive({ lost: true });
    setTimeout(open, RETRY_MS, receive);
  };
}
