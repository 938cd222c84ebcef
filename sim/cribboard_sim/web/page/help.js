// How to do the everyday things on this build: rows of [task, how].
export function helpRows(board) {
  const has = (control) => board.controls.includes(control);
  const count = (kind) => board.parts.filter((part) => part.kind === kind).length;
  const [knobEach, keypad, sides] = [count('knob') === 2, has('go'), has('side1')];
  const dial = knobEach ? 'Turn your knob' : count('knob') ? 'Turn the knob' : keypad ? 'Key the points' : 'Press Up';
  const ok = board.parts.some((part) => part.switch === 'ok') ? 'the knob' : 'OK';
  const yours = knobEach ? 'your knob' : 'your side’s button';
  return [
    sides && ['Peg 1 or 2', `Tap ${yours} once or twice`],
    sides && ['Peg more', knobEach ? `${dial}, then push it` : `${dial}, then press ${yours}`],
    !sides && ['Peg', `${dial}, press ${ok}, turn to a side, press again`],
    keypad && ['Key 12 or 20', 'Q is 12. A second key adds a digit, with 10 as 0: 2 then 10 is 20'],
    ['Count a hand', `Press ${ok}, then ${keypad ? 'key' : 'dial and press for'} the starter and four cards`],
    sides && ['Peg your crib', knobEach ? `${dial}, then hold it down` : `${dial}, then hold ${yours}`],
    sides && has('undo') && ['Wrong side?', `Keep Undo down and press the right ${knobEach ? 'knob' : 'button'}`],
    !has('undo') && ['Undo', `Hold ${ok} for the menu, then press it`],
    ['Menu', `Hold ${ok}: new game, referee, notebook`],
    count('knob') && ['To turn', 'Drag round the knob, scroll over it, or use − and +'],
  ].filter(Boolean);
}
