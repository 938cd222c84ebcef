// The 32-bit Thumb instructions, of which a Pico has only BL, the barriers, MRS and MSR.
// The library's own Cortex-M33 lacks some of these, and gets others wrong.
import { FLOAT_ROWS } from './floats.mjs';
import {
  PC,
  ROR,
  add,
  alignedPc,
  byTheLibrary,
  call,
  condition,
  decoder,
  extended,
  inJavaScript,
  jump,
  jumpIf,
  loadConstant,
  logical,
  read,
  register,
  registersIn,
  reversed,
  set,
  shiftByRegister,
  shifted,
  signed,
  subtract,
  taking,
  transfer,
  transferMany,
} from './phrases.mjs';

const DIVIDE_CYCLES = 6; // The datasheet gives 2 to 11.
const [GPIO_OUT, GPIO_OE] = [0xd0000010 | 0, 0xd0000030 | 0]; // Each has SET, CLR and XOR after it, 8 apart.

function dataProcessing(operation, setsFlags, n, d, [value, carry]) {
  const [to, left, right] = [d === PC ? null : d, `r${n}`, `(${value})`];
  const either = n === PC ? '' : `${left} |`; // With the PC there, ORR and ORN are MOV and MVN.
  const logic = [
    `${left} & ${right}`,
    `${left} & ~${right}`,
    `${either} ${right}`,
    `${either} ~${right}`,
    `${left} ^ ${right}`,
  ];
  if (operation < logic.length) return logical(to, logic[operation], setsFlags, carry);
  if (operation === 8 || operation === 10) return add(to, left, right, setsFlags, operation === 10 ? 'c' : 0);
  if (operation === 11 || operation === 13) return subtract(to, left, right, setsFlags, operation === 11 ? 'c' : 1);
  return operation === 14 ? subtract(to, right, left, setsFlags) : byTheLibrary();
}

function expanded(twelveBits) {
  if (twelveBits < 0x400)
    return [Math.imul(twelveBits & 255, [1, 0x10001, 0x1000100, 0x1010101][twelveBits >> 8]), 'c'];
  const value = (0x80 | (twelveBits & 0x7f)) << (32 - (twelveBits >> 7));
  return [value, value >>> 31];
}

function farTarget(sign, twoBits, rest) {
  return register(PC) + 2 * signed((sign << 23) | ((sign ? twoBits : twoBits ^ 3) << 21) | rest, 24);
}

/** An address of base and offset, with the offset added before or after, and perhaps kept. */
function indexed(n, offset, { p: before, u: up, k: kept }) {
  const moved = `${n === PC ? alignedPc() : `r${n}`} + ${up ? offset : -offset}`;
  return [before ? moved : `r${n}`, kept ? set(n, moved) : ''];
}

function transferPair({ l, n, t, v, i, ...mode }) {
  const [address, writeBack] = indexed(n, 4 * i, mode);
  return `${transfer(t, address, 4, l)} ${transfer(v, 'a + 4', 4, l, { writeBack })}`;
}

function transferIndexed({ s, w, l, n, t, i, ...mode }) {
  const [address, writeBack] = indexed(n, i, mode);
  return transfer(t, address, 1 << w, l, { isSigned: s, writeBack });
}

function bitField(d, value, lowest, highest) {
  const mask = (-1 >>> (31 - highest + lowest)) << lowest;
  return set(d, `r${d} & ${~mask} | ${value} << ${lowest} & ${mask}`);
}

function saturated({ u, r, n, i, d, w }) {
  const [value] = shifted(`r${n}`, 2 * r, i);
  const [least, most] = [u ? 0 : -(2 ** w), 2 ** w - 1];
  return `t = ${value}; ${set(d, `t < ${least} ? ${least} : ${most} < t ? ${most} : t`)}`;
}

/** A double is near enough to the whole product to give its high word, once the low one is known. */
function longMultiply(low, high, n, m, isUnsigned, addends = []) {
  const whole = (name) => (isUnsigned ? `(${name} >>> 0)` : name);
  const exact = [`Math.imul(r${n}, r${m})`, ...addends].join(' + ');
  const near = [`${whole(`r${n}`)} * ${whole(`r${m}`)}`, ...addends.map((name) => `(${name} >>> 0)`)].join(' + ');
  return inJavaScript(`t = ${exact} | 0; y = Math.round((${near} - (t >>> 0)) / 2 ** 32); ${low} ${high}`);
}

const half = (number, top) => (top ? `(r${number} >> 16)` : `(${extended(`r${number}`, 2, true)})`);
const plus = (number) => (number === PC ? '' : `+ r${number}`);
const gpioRegister = (enables, operation) => (enables ? GPIO_OE : GPIO_OUT) + 8 * [0, 3, 1, 2][operation];

export const translateWide = decoder({
  /* BL */ '11110 s iiiiiiiiii 11 j 1 j iiiiiiiiiii': ({ s, j, i }) => taking(1, call(farTarget(s, j, i))),
  /* B  */ '11110 s iiiiiiiiii 10 j 1 j iiiiiiiiiii': ({ s, j, i }) => jump(farTarget(s, j, i)),
  /* DSB DMB ISB */ '1111001110111111 10001111 01.. ....': () => taking(2, ''),
  /* NOP */ '1111001110101111 10000000 00000000': () => '',
  /* MSR MRS */ '11110 . 111....... 10.0 ............': byTheLibrary,
  /* B  */ '11110 s cccc hhhhhh 10 j 0 k iiiiiiiiiii': ({ s, c, h, j, k, i }) =>
    jumpIf(condition(c), register(PC) + 2 * signed((s << 19) | (k << 18) | (j << 17) | (h << 11) | i, 20)),
  /* TBB TBH */ '111010001101 nnnn 11110000000 h mmmm': ({ n, h, m }) =>
    `a = ${register(n)} + (r${m} << ${h}); ${jump(`${register(PC)} + 2 * ${read(1 + h)}`)}`,

  /* AND to RSB */ '11110 i 0 oooo s nnnn 0 iii dddd iiiiiiii': ({ i, o, s, n, d }) =>
    dataProcessing(o, s, n, d, expanded(i)),
  /* AND to RSB */ '1110101 oooo s nnnn 0 iii dddd ii kk mmmm': ({ o, s, n, i, d, k, m }) =>
    dataProcessing(o, s, n, d, shifted(`r${m}`, k, i)),
  /* ADDW SUBW ADR */ '11110 i 10 s0s0 nnnn 0 iii dddd iiiiiiii': ({ i, s, n, d }) =>
    set(d, `${n === PC ? alignedPc() : `r${n}`} + ${s ? -i : i}`),
  /* MOVW */ '11110 i 100100 hhhh 0 iii dddd iiiiiiii': ({ i, h, d }) => set(d, (h << 12) | i),
  /* MOVT */ '11110 i 101100 hhhh 0 iii dddd iiiiiiii': ({ i, h, d }) => bitField(d, (h << 12) | i, 16, 31),
  /* BFI BFC */ '111100110110 nnnn 0 iii dddd ii 0 hhhhh': ({ n, i, d, h }) =>
    bitField(d, n === PC ? 0 : `r${n}`, i, h),
  /* SBFX UBFX */ '11110011 u 100 nnnn 0 iii dddd ii 0 wwwww': ({ u, n, i, d, w }) =>
    set(d, `r${n} << ${31 - i - w} ${u ? '>>>' : '>>'} ${31 - w}`),
  /* SSAT USAT */ '11110011 u 0 r 0 nnnn 0 iii dddd ii 0 wwwww': saturated,
  /* LSL LSR ASR ROR */ '111110100 kk s nnnn 1111 dddd 0000 mmmm': ({ k, s, n, d, m }) =>
    shiftByRegister(d, n, k, m, s),
  /* SXTAH UXTAH SXTAB UXTAB */ '111110100 b 0 u nnnn 1111 dddd 10 rr mmmm': ({ b, u, n, d, r, m }) =>
    set(d, `(${extended(r ? shifted(`r${m}`, ROR, 8 * r)[0] : `r${m}`, 2 - b, !u)}) ${plus(n)}`),
  /* RBIT */ '111110101001 .... 1111 dddd 1010 mmmm': byTheLibrary,
  /* REV REV16 REVSH */ '111110101001 .... 1111 dddd 10 kk mmmm': ({ d, k, m }) => set(d, reversed(`r${m}`, k)),
  /* CLZ */ '111110101011 .... 1111 dddd 1000 mmmm': ({ d, m }) => set(d, `Math.clz32(r${m})`),

  /* MUL MLA */ '111110110000 nnnn aaaa dddd 0000 mmmm': ({ n, a, d, m }) =>
    set(d, `Math.imul(r${n}, r${m}) ${plus(a)}`),
  /* MLS */ '111110110000 nnnn aaaa dddd 0001 mmmm': ({ n, a, d, m }) => set(d, `r${a} - Math.imul(r${n}, r${m})`),
  /* SMULxy SMLAxy */ '111110110001 nnnn aaaa dddd 00 x y mmmm': ({ n, a, d, x, y, m }) =>
    set(d, `Math.imul(${half(n, x)}, ${half(m, y)}) ${plus(a)}`),
  /* SMULL UMULL */ '1111101110 u 0 nnnn llll hhhh 0000 mmmm': ({ u, n, l, h, m }) =>
    longMultiply(set(l, 't'), set(h, 'y'), n, m, u),
  /* SMLAL UMLAL */ '1111101111 u 0 nnnn llll hhhh 0000 mmmm': ({ u, n, l, h, m }) =>
    longMultiply(set(l, 't'), set(h, `r${h} + y`), n, m, u, [`r${l}`]),
  /* UMAAL */ '111110111110 nnnn llll hhhh 0110 mmmm': ({ n, l, h, m }) =>
    longMultiply(set(l, 't'), set(h, 'y'), n, m, true, [`r${l}`, `r${h}`]),
  /* SDIV */ '111110111001 nnnn 1111 dddd 1111 mmmm': ({ n, d, m }) =>
    taking(DIVIDE_CYCLES, inJavaScript(set(d, `r${n} / r${m}`))),
  /* UDIV */ '111110111011 nnnn 1111 dddd 1111 mmmm': ({ n, d, m }) =>
    taking(DIVIDE_CYCLES, inJavaScript(set(d, `(r${n} >>> 0) / (r${m} >>> 0)`))),

  /* PLD PLI */ '1111100 . .001 .... 1111 ............': () => '',
  /* LDR */ '11111000 u 101 1111 tttt iiiiiiiiiiii': ({ u, t, i }) => loadConstant(t, alignedPc() + (u ? i : -i)),
  /* LDRB LDRH, of a constant */ '1111100 s u ww 1 1111 tttt iiiiiiiiiiii': (fields) =>
    transferIndexed({ ...fields, l: 1, n: PC, p: 1 }),
  /* STR LDR, of any size */ '1111100 s 1 ww l nnnn tttt iiiiiiiiiiii': (fields) =>
    transferIndexed({ ...fields, p: 1, u: 1 }),
  /* STR LDR, of any size */ '1111100 s 0 ww l nnnn tttt 1 p u k iiiiiiii': transferIndexed,
  /* STR LDR, of any size */ '1111100 s 0 ww l nnnn tttt 000000 ii mmmm': ({ s, w, l, n, t, i, m }) =>
    transfer(t, `r${n} + (r${m} << ${i})`, 1 << w, l, { isSigned: s }),
  /* SG */ '1110100101111111 1110100101111111': byTheLibrary,
  /* TT */ '111010000100 .... 1111 ............': byTheLibrary,
  // With one core, an exclusive store always succeeds.
  /* LDREX */ '111010000101 nnnn tttt 1111 iiiiiiii': ({ n, t, i }) => transfer(t, `r${n} + ${4 * i}`, 4, true),
  /* STREX */ '111010000100 nnnn tttt dddd iiiiiiii': ({ n, t, d, i }) =>
    transfer(t, `r${n} + ${4 * i}`, 4, false) + set(d, 0),
  /* LDA STL, and the other exclusives */ '11101000110 l nnnn tttt 1111 .. ww dddd': ({ l, n, t, w, d }) =>
    transfer(t, `r${n}`, 1 << w, l) + (d === PC ? '' : set(d, 0)),
  /* STRD LDRD */ '1110100 p u 1 k l nnnn tttt vvvv iiiiiiii': transferPair,
  /* STM LDM STMDB LDMDB */ '1110100 b . 0 k l nnnn rrrrrrrrrrrrrrrr': ({ b, k, l, n, r }) =>
    transferMany(registersIn(r), n, l, { below: b, writesBack: k }),

  // The RP2350 drives its pins through coprocessor 0.
  /* MCRR */ '111011000100 vvvv tttt 0000 0100 0 e 00': ({ v, t, e }) =>
    `store(r${v} & 1 ? ${gpioRegister(e, 2)} : ${gpioRegister(e, 3)}, 4, r${t} < 32 ? 1 << r${t} : 0);`,
  /* MCR */ '11101110 0 oo 0 0000 tttt 0000 0001 0 e 00': ({ o, t, e }) => `store(${gpioRegister(e, o)}, 4, r${t});`,
  /* MRC */ '11101110 0001 0000 tttt 0000 0001 0 e 00': ({ t, e }) => set(t, `load(${gpioRegister(e, 0)}, 4)`),

  ...FLOAT_ROWS,
});
