// Asks the browser to keep the game for good, and says what to do if it will not.
import { $, make } from './dom.js';

let refused; // This is a promise, once the browser has been asked.

function explain() {
  $('#parts').focus({ preventScroll: true }); // A dialog gives the focus back to where it was.
  $('#keeping').showModal();
}

const button = make('button', { className: 'action', onclick: explain }, 'Keep them');
const offer = make('p', { id: 'offer', hidden: true }, 'This browser may forget your wins.', button);
$('#purpose').append(offer);
$('#keep').onclick = () => $('#backup').click();
$('#home-screen').hidden = matchMedia('(display-mode: standalone)').matches;

// Firefox puts the question to the visitor, so it waits until there is something to keep.
export async function seekLastingStorage({ demo, underway, wins }) {
  if (demo) return;
  if (underway || wins) refused ??= Promise.resolve(navigator.storage?.persist?.()).then((granted) => !granted, () => true);
  offer.hidden = !((await refused) && wins);
}
