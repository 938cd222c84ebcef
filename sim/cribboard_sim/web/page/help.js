// How to do the everyday things on this build, in what is being played: rows of [task, how].
export function helpRows(board, playing) {
  const has = (control) => board.controls.includes(control);
  const count = (kind) => board.parts.filter((part) => part.kind === kind).length;
  const [knobEach, keypad, sides] = [count('knob') === 2, has('go'), has('side1')];
  const dial = knobEach ? 'Turn your knob' : count('knob') ? 'Turn the knob' : keypad ? 'Key the points' : 'Press Up';
  const ok = board.parts.some((part) => part.switch === 'ok') ? 'the knob' : 'OK';
  const yours = knobEach ? 'your knob' : 'your side’s button';
  const choose = keypad ? 'Key its rank' : 'Dial to it, or click it in the caption';
  const right = `the right ${knobEach ? 'knob' : 'button'}`;
  const pegboard = [
    sides && ['Peg 1 or 2', `Tap ${yours} once or twice`],
    sides && ['Peg more', knobEach ? `${dial}, then push it` : `${dial}, then press ${yours}`],
    !sides && ['Peg', `${dial}, press ${ok}, turn to a side, press again`],
    keypad && ['Key 12 or 20', 'Q is 12. A second key adds a digit, with 10 as 0: 2 then 10 is 20'],
    ['Count a hand', `Press ${ok}, then ${keypad ? 'key' : 'dial and press for'} the starter and four cards`],
    sides && ['Peg your crib', knobEach ? `${dial}, then hold it down` : `${dial}, then hold ${yours}`],
    sides && has('undo') && ['Wrong side?', `Keep Undo down and press ${right}. With a mouse, hold U and click it`],
  ];
  const referee = [
    ['The starter', keypad ? choose : `${choose}, then press ${ok}`],
    ['Lay a card', keypad ? choose : `${choose}, then press ${sides ? yours : ok}`],
    ['Can’t play?', keypad ? 'Key Go' : 'Choose Go, one click down'],
    ['The show', `Press ${ok} to peg each hand. Enter the crib’s cards when asked`],
  ];
  const solo = [
    ['Throw two', `For each: ${choose.toLowerCase()}, then press ${ok}`],
    ['Lay a card', 'The same way. Fifteen, pairs, runs and 31 score'],
    ['The show', `The board reads each hand out. Press ${ok} to peg it`],
  ];
  const learn = count('screen') && ['Learn and play', 'In the menu: what to throw, counting practice, and a game against the board'];
  const menu = {
    pegboard: 'new game, referee, notebook',
    referee: 'new game, peg by hand, notebook',
    solo: 'results, muggins, brightness',
  };
  if (playing === 'demo') return [['Watching', 'The board referees both players. Touch any control to get your own game back']];
  return [
    ...{ pegboard, referee, solo }[playing],
    !has('undo') && ['Undo', `Hold ${ok} for the menu, then press it`],
    ['Menu', `Hold ${ok}: ${menu[playing]}. Hold it again to leave`],
    ['Moves', playing === 'pegboard' ? 'In the menu: see the last twelve, and fix a slip' : 'In the menu: see the last twelve'],
    learn,
    count('knob') && ['To turn', 'Drag round the knob, scroll over it, or use − and +'],
  ].filter(Boolean);
}
