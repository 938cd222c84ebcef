// The one connection to the simulator, which is made again whenever it drops.
const RETRY_MS = 700;

export const state = {};
let socket;

export function send(action) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(action));
}

// `hear` has a function for each kind of message, and `lost`.
export function connect(hear) {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    Object.assign(state, message.state);
    for (const kind in message) hear[kind](message[kind]);
  };
  socket.onclose = () => {
    hear.lost();
    setTimeout(connect, RETRY_MS, hear);
  };
}
