// The dealt cards. The simulator keeps them, so they outlast a reload.
import { send } from './connection.js';
import { $, make } from './dom.js';

const SUITS = { C: '♣', D: '♦', H: '♥', S: '♠' };

function cardButton([card, laid]) {
  const suit = card.at(-1);
  const properties = {
    id: `card-${card}`,
    className: 'DH'.includes(suit) ? 'card red' : 'card',
    ariaPressed: laid,
    onclick: () => send({ do: 'mark', card }),
  };
  return make('button', properties, card.slice(0, -1) + SUITS[suit]);
}

export function showPack(piles) {
  const focused = document.activeElement.id;
  const onclick = () => send({ do: 'deal', on: false });
  const justDealt = $('#pack').hidden && $('#deal').matches(':hover, :focus');
  $('#pack').hidden = !piles.length;
  $('#pack').replaceChildren(
    ...piles.map(([name, cards]) =>
      make('div', { className: 'pile' }, make('span', {}, name), ...cards.map(cardButton)),
    ),
    make(
      'p',
      {},
      'Count a hand, or choose Scoring in the menu and lay these for the referee. Click a card to mark it laid.',
    ),
    make('button', { className: 'action', onclick }, 'Put away'),
  );
  if (justDealt) $('#pack').scrollIntoView({ block: 'nearest' });
  if (focused.startsWith('card-')) document.getElementById(focused)?.focus();
}
