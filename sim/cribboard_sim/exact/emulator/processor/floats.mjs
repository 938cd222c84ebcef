// The Cortex-M33's floating-point instructions. Translated code sees the registers both as
// `floats` and as `floatBits`, and after them comes the FPSCR, of which only the flags are kept.
import { PC, alignedPc, condition, inJavaScript, read, set, taking, transferMany, write } from './phrases.mjs';
import { allocate, arrays, viewOf } from './wasm.mjs';

const FPSCR = 32;
const [X, Y] = [17, 18]; // The double-precision coprocessor's operands come last, in `doubles`.
const bytes = allocate(8 * (Y + 1));
const [doubles, floats] = [viewOf(bytes, Float64Array), viewOf(bytes, Float32Array)];
export const floatBits = (arrays.floatBits = viewOf(bytes, Int32Array));

const SLOW_CYCLES = 13; // of a division or a square root
const float = (number) => `floats[${number}]`;
const bits = (number) => `floatBits[${number}]`;
const rotated = (number) => ((number & 15) << 1) | (number >> 4); // Where a field has its lowest bit first.
const minus = (negated) => (negated ? '-' : '');

const compareFloats = (a, b) => (a === b ? 6 : a < b ? 8 : a > b ? 2 : 3) << 28;
const roundAway = (x) => Math.sign(x) * Math.round(Math.abs(x));
const roundEven = (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));
const ROUNDINGS = ['roundAway', 'roundEven', 'Math.ceil', 'Math.floor'];

/** Rows whose source is JavaScript. */
function calculating(rows) {
  const helpers = { doubles, floats, floatBits, compareFloats, roundAway, roundEven };
  const wrapped = (translate) => (fields) => inJavaScript(translate(fields), helpers);
  return Object.fromEntries(Object.entries(rows).map(([pattern, translate]) => [pattern, wrapped(translate)]));
}

/** A row for three registers. `work` is given the operands and the destination. */
function arithmetic(work) {
  return ({ d, n, m, ...rest }) => {
    const to = float(rotated(d));
    return `${to} = ${work(float(n), float(rotated(m)), to, rest)};`;
  };
}

function saturated(value, isSigned) {
  const [least, most] = isSigned ? [-(2 ** 31), 2 ** 31 - 1] : [0, 2 ** 32 - 1];
  return `Math.max(${least}, Math.min(${most}, ${value})) | 0`;
}

const toInteger = (d, value, isSigned) => `${bits(rotated(d))} = ${saturated(value, isSigned)};`;
const fromInteger = (number, isSigned) => `(${bits(rotated(number))} ${isSigned ? '' : '>>> 0'})`;
const constant = (i) => (i >> 7 ? -1 : 1) * (1 + (i & 15) / 16) * 2 ** ((((i >> 4) & 7) ^ 4) - 3);

/** The words of `count` singles, or of the doubles that take as much room. */
function words(d, areDoubles, count) {
  const first = areDoubles ? 2 * d : rotated(d);
  return Array.from({ length: count }, (_, index) => bits(first + index));
}

function transferOne({ u, d, l, n, w, i }) {
  const steps = words(d, w, 1 + w).map((word) => `${l ? `${word} = ${read(4)};` : write(4, word)} a = a + 4;`);
  return `a = ${n === PC ? alignedPc() : `r${n}`} + ${u ? 4 * i : -4 * i}; ${steps.join(' ')}`;
}

const toCore = (number, word) =>
  number === PC ? `n = ${word}; z = ~n & 1 << 30; c = n >> 29 & 1; v = n << 3;` : set(number, word);
const move = (isToCore, number, word) => (isToCore ? toCore(number, word) : `${word} = r${number};`);
const movePair = (isToCore, low, high, double) =>
  move(isToCore, low, bits(2 * double)) + move(isToCore, high, bits(2 * double + 1));

const MOVES = {
  /* VMOV */ '11101110000 l nnnn tttt 1010 n 0010000': ({ l, n, t }) => move(l, t, bits(n)),
  /* VMOV */ '11101100010 l vvvv tttt 101 w 00 m 1 mmmm': ({ l, v, t, w, m }) =>
    words(m, w, 2)
      .map((word, index) => move(l, [t, v][index], word))
      .join(' '),
  /* VMSR VMRS */ '11101110111 l 0001 tttt 101000010000': ({ l, t }) => move(l, t, bits(FPSCR)),
  /* VSTR VLDR */ '11101101 u d 0 l nnnn dddd 101 w iiiiiiii': transferOne,
  /* VSTM VLDM VPUSH VPOP */ '1110110 b . d k l nnnn dddd 101 w iiiiiiii': ({ b, d, k, l, n, w, i }) =>
    transferMany(words(d, w, i), n, l, { below: b, writesBack: k }),
};

const SINGLES = {
  /* VMLA VMLS */ '111011100 d 00 nnnn dddd 1010 n s m 0 mmmm': arithmetic(
    (a, b, to, { s }) => `${to} + ${minus(s)}Math.fround(${a} * ${b})`,
  ),
  /* VNMLS VNMLA */ '111011100 d 01 nnnn dddd 1010 n s m 0 mmmm': arithmetic(
    (a, b, to, { s }) => `-${to} + ${minus(s)}Math.fround(${a} * ${b})`,
  ),
  /* VMUL VNMUL */ '111011100 d 10 nnnn dddd 1010 n s m 0 mmmm': arithmetic(
    (a, b, _, { s }) => `${minus(s)}(${a} * ${b})`,
  ),
  /* VADD VSUB */ '111011100 d 11 nnnn dddd 1010 n s m 0 mmmm': arithmetic(
    (a, b, _, { s }) => `${a} + ${minus(s)}${b}`,
  ),
  /* VDIV */ '111011101 d 00 nnnn dddd 1010 n 0 m 0 mmmm': arithmetic((a, b) => taking(SLOW_CYCLES, `${a} / ${b}`)),
  /* VFNMS VFNMA */ '111011101 d 01 nnnn dddd 1010 n s m 0 mmmm': arithmetic(
    (a, b, to, { s }) => `-${to} + ${minus(s)}(${a} * ${b})`,
  ),
  /* VFMA VFMS */ '111011101 d 10 nnnn dddd 1010 n s m 0 mmmm': arithmetic(
    (a, b, to, { s }) => `${to} + ${minus(s)}(${a} * ${b})`,
  ),
  /* VSEL */ '111111100 d cc nnnn dddd 1010 n 0 m 0 mmmm': arithmetic(
    (a, b, _, { c }) => `${condition([0, 6, 10, 12][c])} ? ${a} : ${b}`,
  ),
  /* VMAXNM VMINNM */ '111111101 d 00 nnnn dddd 1010 n s m 0 mmmm': arithmetic(
    (a, b, _, { s }) => `isNaN(${b}) || ${a} ${s ? '<' : '>'} ${b} ? ${a} : ${b}`,
  ),

  /* VMOV */ '111011101 d 11 iiii dddd 1010 0000 iiii': ({ d, i }) => `${float(rotated(d))} = ${constant(i)};`,
  /* VMOV */ '111011101 d 110000 dddd 1010 01 m 0 mmmm': ({ d, m }) => `${bits(rotated(d))} = ${bits(rotated(m))};`,
  /* VABS */ '111011101 d 110000 dddd 1010 11 m 0 mmmm': arithmetic((_, b) => `Math.abs(${b})`),
  /* VNEG */ '111011101 d 110001 dddd 1010 01 m 0 mmmm': arithmetic((_, b) => `-${b}`),
  /* VSQRT */ '111011101 d 110001 dddd 1010 11 m 0 mmmm': arithmetic((_, b) => taking(SLOW_CYCLES, `Math.sqrt(${b})`)),
  /* VCMP VCMPE */ '111011101 d 11010 z dddd 1010 . 1 m 0 mmmm': ({ d, z, m }) =>
    `${bits(FPSCR)} = compareFloats(${float(rotated(d))}, ${z ? 0 : float(rotated(m))});`,
  /* VRINTZ */ '111011101 d 110110 dddd 1010 11 m 0 mmmm': arithmetic((_, b) => `Math.trunc(${b})`),
  /* VRINTR VRINTX */ '111011101 d 11011 . dddd 1010 01 m 0 mmmm': arithmetic((_, b) => `roundEven(${b})`),
  /* VRINTA to M */ '111111101 d 1110 rr dddd 1010 01 m 0 mmmm': arithmetic(
    (_, b, __, { r }) => `${ROUNDINGS[r]}(${b})`,
  ),
  /* VCVTA to M */ '111111101 d 1111 rr dddd 1010 s 1 m 0 mmmm': ({ d, r, s, m }) =>
    toInteger(d, `${ROUNDINGS[r]}(${float(rotated(m))})`, s),
  /* VCVT VCVTR */ '111011101 d 11110 s dddd 1010 z 1 m 0 mmmm': ({ d, s, z, m }) =>
    toInteger(d, `${z ? 'Math.trunc' : 'roundEven'}(${float(rotated(m))})`, s),
  /* VCVT */ '111011101 d 111000 dddd 1010 s 1 m 0 mmmm': ({ d, s, m }) =>
    `${float(rotated(d))} = ${fromInteger(m, s)};`,
  /* VCVT, from fixed point */ '111011101 d 11101 u dddd 1010 11 i 0 iiii': ({ d, u, i }) =>
    `${float(rotated(d))} = ${fromInteger(d, !u)} / ${2 ** (32 - rotated(i))};`,
  /* VCVT, to fixed point */ '111011101 d 11111 u dddd 1010 11 i 0 iiii': ({ d, u, i }) =>
    toInteger(d, `${float(rotated(d))} * ${2 ** (32 - rotated(i))}`, !u),
};

const [x, y] = [`doubles[${X}]`, `doubles[${Y}]`];
const RESULTS = { 1: `${x} + ${y}`, 3: `${x} - ${y}`, 5: `${x} * ${y}`, 7: `${x} / ${y}`, 9: `Math.sqrt(${x})`, 11: x };

// The SDK takes coprocessor 4 through each sum in many steps. Here the step that reads the result
// does all of it, and those between the first and the last do nothing.
const DOUBLES = {
  /* WXUP WYUP */ '111011000100 hhhh llll 0100 0001 000 w': ({ h, l, w }) => movePair(false, l, h, X + w),
  /* WXUC WXIC */ '111011000100 .... llll 0100 011 s 0000': ({ l, s }) => `${x} = r${l} ${s ? '' : '>>> 0'}; ${y} = 0;`,
  /* WXDC */ '111011000100 hhhh llll 0100 1000 0000': ({ h, l }) => movePair(false, l, h, X),
  /* WXMS WXMO WXDD WXDQ */ '111011000100 .... .... 0100 0... 0000': () => '',
  /* RDDA to RDDG */ '111011000101 hhhh llll 0100 oooo 0000': ({ h, l, o }) =>
    `${x} = ${RESULTS[o]}; ${movePair(true, l, h, X)}`,
  /* RXMS RYMS RYMR RXMQ */ '111011000101 .... .... 0100 .... 0...': () => '',
  /* NTDC NRDC */ '1110111010000000 0000 0100 01 r 00000': ({ r }) => `${x} = ${r ? 'roundEven' : 'Math.trunc'}(${x});`,
  /* ADD0 to NRDD */ '11101110 .... 0000 0000 0100 ...0 ....': () => '',
  /* RDFG */ '1110111000010000 tttt 0100 101 1 0010': ({ t }) => `${float(2 * X)} = ${x}; ${toCore(t, bits(2 * X))}`,
  /* RDIC RDUC */ '1110111000010000 tttt 0100 00 u 1 0011': ({ t, u }) => toCore(t, saturated(x, !u)),
  /* RCMP */ '1110111000010000 tttt 0100 001 1 0000': ({ t }) =>
    toCore(t, `isNaN(${x}) || isNaN(${y}) ? 1 << 28 : compareFloats(${x}, ${y})`),
  /* PCMP, which finds it free */ '1111111000010000 tttt 0100 001 1 0000': ({ t }) => toCore(t, 0),
  /* the rest */ '111.11.......... .... 010. ........': () =>
    'throw new Error("the emulator lacks a double-precision instruction");',
};

export const FLOAT_ROWS = { ...MOVES, ...calculating(SINGLES), ...calculating(DOUBLES) };
