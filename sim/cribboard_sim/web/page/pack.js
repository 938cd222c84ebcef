// The dealt cards. The simulator keeps them, so they outlast a reload.
import { card } from './card.js';
import { send } from './connection.js';
import { $, make } from './dom.js';

const FOR_THE_PEGBOARD = 'Count a hand, or choose Referee in the menu and lay these for it.';
const FOR_THE_REFEREE = 'Enter the starter, then lay the hands a card at a time, and then enter the crib.';

function cardButton([name, laid]) {
  const onclick = () => send({ do: 'mark', card: name });
  return Object.assign(card(name, 'button'), { id: `card-${name}`, ariaPressed: laid, onclick });
}

let dealAsked = false; // Cards that were dealt before this page was opened are not scrolled to.
$('#deal').addEventListener('click', () => (dealAsked = true));

export function showPack(piles, playing) {
  const focused = document.activeElement.id;
  const onclick = () => send({ do: 'deal', on: false });
  const justDealt = $('#pack').hidden && dealAsked;
  $('#pack').hidden = !piles.length;
  $('#pack').replaceChildren(
    ...piles.map(([name, cards]) =>
      make('div', { className: 'pile' }, make('span', {}, name), ...cards.map(cardButton)),
    ),
    make('p', {}, `${playing === 'referee' ? FOR_THE_REFEREE : FOR_THE_PEGBOARD} Click a card to mark it laid.`),
    make('button', { className: 'action', onclick }, 'Put away'),
  );
  if (justDealt) $('#pack').scrollIntoView({ block: 'nearest' });
  dealAsked = false;
  if (focused.startsWith('card-')) document.getElementById(focused)?.focus();
}
