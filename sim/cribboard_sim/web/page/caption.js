// The board in words, for everyone: it is also all that a screen reader has.
import { card } from './card.js';
import { send, state } from './connection.js';
import { $, make, write } from './dom.js';
import { swallowed } from './stillness.js';

function dot(colour) {
  const element = make('i', { className: 'dot' });
  element.dataset.colour = colour;
  if (colour in state.board.hues) element.style.color = `rgb(${state.board.hues[colour]})`;
  return element;
}

const shown = new WeakMap();
const withoutMarks = (key, value) => (['chosen', 'faded'].includes(key) ? undefined : value);

// A screen reader reads out each row that is added. So a row that says the same stays where it is,
// and only takes on the marks of its fresh drawing.
function fill(element, rows, draw) {
  const hadFocus = element.contains(document.activeElement);
  const wanted = rows.map((row) => JSON.stringify(row, withoutMarks));
  for (const old of [...element.children]) if (!wanted.includes(shown.get(old))) old.remove();
  rows.forEach((row, at) => {
    const [old, fresh] = [element.children[at], draw(row)];
    if (shown.get(old) === wanted[at]) return copyMarks(fresh, old);
    shown.set(fresh, wanted[at]);
    element.insertBefore(fresh, old ?? null);
  });
  for (const extra of [...element.children].slice(rows.length)) extra.remove();
  if (hadFocus && !element.contains(document.activeElement)) focusQuestion();
}

function copyMarks(from, to) {
  const [fresh, old] = [from, to].map((row) => row.querySelectorAll('.card, .choice'));
  fresh.forEach(({ className, ariaCurrent }, at) => Object.assign(old[at], { className, ariaCurrent }));
}

// From there Enter is OK, and Tab leads to the cards and the choices.
export const focusQuestion = () => $('#asking').focus({ preventScroll: true });

// A card, or a choice in words. A click dials to one that has an option.
function part(given) {
  if (typeof given === 'string') return given;
  const { option, chosen, faded, barred, place, words } = given;
  const element = words ? make('button', { className: 'choice' }, words) : card(given.card, option ? 'button' : 'span');
  element.classList.toggle('faded', Boolean(faded || barred));
  if (barred) element.ariaLabel += ', too high';
  if (chosen) element.ariaCurrent = true;
  if (place) element.prepend(make('small', {}, place), ' ');
  if (option) {
    element.dataset.option = option;
    element.onclick = (click) => {
      if (swallowed(click)) return;
      send({ do: 'dial', option });
      focusQuestion();
    };
  }
  return element;
}

function line(cells) {
  const hand = cells.length === 1 && cells[0].some((each) => each.chosen !== undefined);
  const spaced = (parts) => parts.flatMap((each) => (hand ? [part(each), ' '] : part(each)));
  const className = hand ? 'hand' : cells.length > 2 ? 'figures' : '';
  return make('p', { className }, ...cells.flatMap((parts) => [make('span', {}, ...spaced(parts)), ' ']));
}

function role([own]) {
  if (state.demo) return 'A game to 61 on a second board. Touch any control to get yours back.';
  return state.playing === 'solo' ? `You are ${own[0]}. The first to 121 wins. The count stops at 31.` : '';
}

// Under the board the caption only grows, or the page would slide each time that it lost a line.
function keepHeight() {
  $('#caption').style.minHeight = `${$('#caption').offsetHeight}px`;
}

export function forgetHeight() {
  $('#caption').style.minHeight = '';
}

export function showCaption({ sides, asking, lines, dial, notice, choices, signs }) {
  fill($('#scores'), sides, ([name, score, colour]) =>
    make('span', {}, dot(colour), `${name} `, make('b', {}, score), ' '),
  );
  write($('#role'), role(sides));
  write($('#asking'), asking);
  fill($('#lines'), lines, line);
  const [where, how] = state.board.controls.includes('go') ? ['Keyed in: ', 'Key'] : ['On the dial: ', 'Dial to'];
  fill($('#dial'), dial.length ? [[where, ...dial]] : [], (parts) => make('span', {}, ...parts.map(part)));
  write($('#notice'), notice);
  $('#choices').dataset.how = how;
  fill($('#choices'), choices, (choice) => make('li', {}, part(choice)));
  fill($('#signs'), signs, ([colour, sign, meaning]) =>
    make('li', {}, dot(colour), make('b', {}, `${sign}: `), meaning),
  );
  keepHeight();
}
