// Talking to the simulator. Actions go one at a time, so that they arrive in order.
let latest = Promise.resolve();
let waiting = null; // the last action, until it is sent

export function say(text) {
  document.querySelector('#message').textContent = text;
}

async function post(action) {
  if (waiting === action) waiting = null;
  const response = await fetch('action', { method: 'POST', body: JSON.stringify(action) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Resolves to the answer, or to null once the failure is on the page.
export function act(action) {
  if (action.do === 'turn' && waiting?.do === 'turn' && waiting.detents * action.detents > 0) {
    waiting.detents = Math.max(-121, Math.min(waiting.detents + action.detents, 121));
    return latest; // a fast spin travels as one turn
  }
  waiting = action;
  latest = latest.then(() => post(action)).catch((error) => {
    say(error.message);
    return null;
  });
  return latest;
}

export function follow(show) {
  const events = new EventSource('events');
  events.onmessage = (event) => show(JSON.parse(event.data));
  events.onerror = () => say('The simulator has stopped. Your game is saved: run cribboard sim again.');
}
