// What the simulator has said so far. The site has a link.js of its own, with a worker for a socket.
import { open } from './link.js';

export { send } from './link.js';
export const state = {};

// `hear` has a function for each kind of message.
export function connect(hear) {
  open((message) => {
    Object.assign(state, message.state);
    for (const kind in message) hear[kind](message[kind]);
  });
}
