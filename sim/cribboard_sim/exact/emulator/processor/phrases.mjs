// The pieces of source, in the language of wasm.mjs, that instructions are translated into.
import { SETS, inFlash, peek, share } from './memory.mjs';
import { expose } from './wasm.mjs';

export const [SP, LR, PC] = [13, 14, 15];

// The flags N and V are the signs of n and v, Z is set when z is zero, and c is 0 or 1.
export const registers = share([...Array.from({ length: PC }, (_, number) => `r${number}`), 'pc', 'n', 'z', 'c', 'v']);

/** The instruction that is being translated, and the cycles of its block so far. */
export const at = { start: 0, address: 0, next: 0, inItBlock: false, cycles: 0, endsBlock: false };

export const register = (number) => (number === PC ? at.address + 4 : `r${number}`);
export const alignedPc = () => (at.address + 4) & ~3;
export const signed = (value, bits) => (value << (32 - bits)) >> (32 - bits);

/** Every instruction takes a cycle. This adds more. */
export function taking(cycles, code) {
  at.cycles += cycles;
  return code;
}

export function leave(target, cycles) {
  return `{ spent = spent + ${cycles}; ${target === at.start ? 'if (spent < limit) continue;' : ''} return ${target}; }`;
}

export const jumpIf = (test, target) => `if (${test}) ${leave(target, at.cycles + 1)}`;

export function jump(target) {
  at.endsBlock = true;
  return leave(typeof target === 'number' ? target & -2 : `(${target}) & -2`, at.cycles + 1);
}

export const call = (target) => `a = ${target}; r${LR} = ${at.next | 1}; ${jump('a')}`;
export const set = (number, value) => (number === PC ? jump(value) : `r${number} = ${value};`);

const TESTS = [
  'z === 0',
  'c !== 0',
  'n < 0',
  'v < 0',
  'c !== 0 && z !== 0',
  '(n ^ v) >= 0',
  'z !== 0 && (n ^ v) >= 0',
  '1',
];
export const condition = (code) => (code & 1 ? `!(${TESTS[code >> 1]})` : TESTS[code >> 1]);

// In these three, a destination of null means that only the flags are wanted.
export function logical(to, value, setsFlags, carry = 'c') {
  const flags = setsFlags ? `c = ${carry}; n = t; z = t;` : '';
  return `t = ${value}; ${flags} ${to === null ? '' : set(to, 't')}`;
}

export function add(to, left, right, setsFlags, carry = 0) {
  const flags = setsFlags ? 'c = (x & y | (x | y) & ~t) >>> 31; v = (x ^ t) & (y ^ t); n = t; z = t;' : '';
  return `x = ${left}; y = ${right}; t = x + y + ${carry}; ${flags} ${to === null ? '' : set(to, 't')}`;
}

export const subtract = (to, left, right, setsFlags, carry = 1) => add(to, left, `~(${right})`, setsFlags, carry);

export const [LSL, LSR, ASR, ROR] = [0, 1, 2, 3];

/** The value and the carry. An amount of zero stands for 32, or with ROR for one, through the carry. */
export function shifted(value, kind, amount) {
  if (kind === LSL) return amount ? [`${value} << ${amount}`, `${value} >> ${32 - amount} & 1`] : [value, 'c'];
  if (kind === ROR && !amount) return [`c << 31 | ${value} >>> 1`, `${value} & 1`];
  const carry = `${value} >> ${(amount || 32) - 1} & 1`;
  if (kind === LSR) return [amount ? `${value} >>> ${amount}` : '0', carry];
  if (kind === ASR) return [`${value} >> ${amount || 31}`, carry];
  return [`${value} >>> ${amount} | ${value} << ${32 - amount}`, carry];
}

export function shiftByRegister(to, from, kind, by, setsFlags) {
  const [value, lastOut] = [
    ['y < 32 ? x << y : 0', 'y <= 32 ? x >> 32 - y & 1 : 0'],
    ['y < 32 ? x >>> y : 0', 'y <= 32 ? x >> y - 1 & 1 : 0'],
    ['x >> (y < 32 ? y : 31)', 'x >> (y <= 32 ? y - 1 : 31) & 1'],
    ['x >>> y | x << -y', 't >>> 31'],
  ][kind];
  return `x = r${from}; y = r${by} & 255; ${logical(to, value, setsFlags, `y === 0 ? c : ${lastOut}`)}`;
}

export function extended(value, size, isSigned) {
  const spare = 32 - 8 * size;
  return spare ? `(${value}) << ${spare} ${isSigned ? '>>' : '>>>'} ${spare}` : value;
}

/** REV, REV16 and REVSH, which are kinds 0, 1 and 3. */
export function reversed(value, kind) {
  const halves = `(${value} << 8 & 0xff00ff00 | ${value} >> 8 & 0xff00ff)`;
  return kind === 0 ? `${halves} << 16 | ${halves} >>> 16` : kind === 1 ? halves : extended(halves, 2, true);
}

export function fetched(address) {
  const word = (address & 0xffffff) >> 2;
  return inFlash(address) ? `if (newerWay[${word % SETS}] !== ${word}) fetch(${word});` : '';
}

// These two go by the address in a.
const inRam = (size) => `(a & ${~0xfffff | (size - 1)}) === 0x20000000`;
const cell = (size) => `ram${8 * size}[(a & 0xfffff) >> ${size >> 1}]`;
export const read = (size) => taking(1, `(${inRam(size)} ? ${cell(size)} : load(a, ${size}))`);
export const write = (size, value) =>
  taking(1, `if (${inRam(size)}) ${cell(size)} = ${value}; else store(a, ${size}, ${value});`);

/** `writeBack` updates the base register, which must be done before a load into the PC leaves. */
export function transfer(number, address, size, loads, { isSigned = false, writeBack = '' } = {}) {
  if (!loads) return `a = ${address}; ${write(size, register(number))} ${writeBack}`;
  const value = isSigned ? extended(read(size), size, true) : read(size);
  return `a = ${address}; t = ${value}; ${writeBack} ${set(number, 't')}`;
}

export function loadConstant(to, address) {
  if (!inFlash(address)) return transfer(to, address, 4, true);
  return taking(1, `${fetched(address)} ${set(to, peek(address, 4))}`);
}

/** Moves `words` upwards from the base register, or into the space just below it. */
export function transferMany(words, base, loads, { below = false, writesBack = true } = {}) {
  const size = 4 * words.length;
  const steps = words.map((word) => `${loads ? `${word} = ${read(4)};` : write(4, word)} a = a + 4;`);
  const moved = writesBack && !(loads && words.includes(`r${base}`)) ? `r${base} = a - ${below ? size : 0};` : '';
  const returns = words.includes('pc') ? taking(1, jump('pc')) : '';
  return `a = r${base} - ${below ? size : 0}; ${steps.join(' ')} ${moved} ${returns}`;
}

export function registersIn(mask) {
  const numbers = [...Array(16).keys()].filter((number) => (mask >> number) & 1);
  return numbers.map((number) => (number === PC ? 'pc' : `r${number}`));
}

/** For what touches the core's own state. The block ends, so that an interrupt can be taken. */
export function byTheLibrary() {
  const code = `t = interpret(${at.address});`;
  return at.inItBlock ? code : code + jump('t');
}

const callbacks = [];
expose({ callBack: (number) => callbacks[number]() });
export const callTo = (work) => `callBack(${callbacks.push(work) - 1});`;

/** For what needs more than integers. The source has JavaScript's own meaning, and cannot jump. */
export function inJavaScript(source, helpers = {}) {
  const body = `let a, t, x, y; ${source.replace(/\b(r\d+|[nzcv])\b/g, 'registers.$1')}`;
  const names = { registers, ...helpers };
  return callTo(new Function(...Object.keys(names), `return () => { ${body} };`)(...Object.values(names)));
}

/** Each row is a pattern of bits, in which a letter names a field, and what to make of the fields. */
export function decoder(rows) {
  const patterns = Object.entries(rows).map(([text, translate]) => {
    const bits = text.replaceAll(' ', '');
    const number = (digit) => parseInt(bits.replace(/./g, digit), 2) | 0;
    return { bits, translate, mask: number((bit) => +'01'.includes(bit)), value: number((bit) => +(bit === '1')) };
  });
  return (opcode) => {
    const row = patterns.find(({ mask, value }) => (opcode & mask) === value);
    if (!row) return byTheLibrary();
    const fields = {};
    [...row.bits].forEach((name, place) => {
      fields[name] = (fields[name] << 1) | ((opcode >> (row.bits.length - 1 - place)) & 1);
    });
    return row.translate(fields);
  };
}
