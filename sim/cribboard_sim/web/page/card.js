// A playing card, by its name: 5H, or 5 where the suit is not known. An empty name is a gap.
import { make } from './dom.js';

const SUITS = { C: ['♣', 'clubs'], D: ['♦', 'diamonds'], H: ['♥', 'hearts'], S: ['♠', 'spades'] };
const RANKS = { A: 'ace', J: 'jack', Q: 'queen', K: 'king', '?': 'the next card', '': 'a card to come' };

export function card(name, tag = 'span') {
  const [, rank, letter] = name.match(/^(.*?)([CDHS]?)$/);
  const [pip, suit] = SUITS[letter] ?? [''];
  const element = make(tag, { className: 'card' }, rank + pip);
  element.classList.toggle('red', letter === 'D' || letter === 'H');
  element.classList.toggle('gap', !rank || rank === '?');
  element.ariaLabel = (RANKS[rank] ?? rank) + (suit ? ` of ${suit}` : '');
  if (tag === 'span') element.role = 'img';
  return element;
}
