// The board in words, for everyone: it is also all that a screen reader has.
import { state } from './connection.js';
import { $, make, write } from './dom.js';

function dot(colour) {
  const element = make('i', { className: 'dot' });
  element.dataset.colour = colour;
  return element;
}

const shown = new Map();

function fill(element, rows, draw) {
  const now = JSON.stringify(rows);
  if (shown.get(element) !== now) element.replaceChildren(...rows.map(draw));
  shown.set(element, now);
}

export function showCaption({ sides, asking, text, dial, notice, choices, signs }) {
  fill($('#scores'), sides, ([name, score, colour]) =>
    make('span', {}, dot(colour), `${name} `, make('b', {}, score), ' '),
  );
  write($('#asking'), asking);
  write($('#text'), text);
  write($('#dial'), dial && `${state.board.controls.includes('go') ? 'Keyed in' : 'On the dial'}: ${dial}`);
  write($('#notice'), notice);
  fill($('#choices'), choices, ([hole, words, chosen]) =>
    make('li', { ariaCurrent: chosen }, make('small', {}, hole), ` ${words}`),
  );
  fill($('#signs'), signs, ([colour, sign, meaning]) =>
    make('li', {}, dot(colour), make('b', {}, `${sign}: `), meaning),
  );
}
