// The 16-bit Thumb instructions. The first row that matches wins.
import {
  ASR,
  LR,
  LSL,
  LSR,
  PC,
  ROR,
  SP,
  add,
  alignedPc,
  at,
  byTheLibrary,
  call,
  condition,
  decoder,
  extended,
  jump,
  jumpIf,
  loadConstant,
  logical,
  register,
  registersIn,
  reversed,
  set,
  shiftByRegister,
  shifted,
  signed,
  subtract,
  transfer,
  transferMany,
} from './phrases.mjs';

const flags = () => !at.inItBlock;

function shift(to, from, kind, amount) {
  const [value, carry] = shifted(`r${from}`, kind, amount);
  return logical(to, value, flags(), carry);
}

export const translateNarrow = decoder({
  /* ADD */ '0001100 mmm nnn ddd': ({ m, n, d }) => add(d, `r${n}`, `r${m}`, flags()),
  /* SUB */ '0001101 mmm nnn ddd': ({ m, n, d }) => subtract(d, `r${n}`, `r${m}`, flags()),
  /* ADD */ '0001110 iii nnn ddd': ({ i, n, d }) => add(d, `r${n}`, i, flags()),
  /* SUB */ '0001111 iii nnn ddd': ({ i, n, d }) => subtract(d, `r${n}`, i, flags()),
  /* LSL LSR ASR */ '000 kk iiiii mmm ddd': ({ k, i, m, d }) => shift(d, m, k, i),
  /* MOV */ '00100 ddd iiiiiiii': ({ d, i }) => logical(d, i, flags()),
  /* CMP */ '00101 nnn iiiiiiii': ({ n, i }) => subtract(null, `r${n}`, i, true),
  /* ADD */ '00110 ddd iiiiiiii': ({ d, i }) => add(d, `r${d}`, i, flags()),
  /* SUB */ '00111 ddd iiiiiiii': ({ d, i }) => subtract(d, `r${d}`, i, flags()),

  /* AND */ '0100000000 mmm ddd': ({ m, d }) => logical(d, `r${d} & r${m}`, flags()),
  /* EOR */ '0100000001 mmm ddd': ({ m, d }) => logical(d, `r${d} ^ r${m}`, flags()),
  /* LSL */ '0100000010 mmm ddd': ({ m, d }) => shiftByRegister(d, d, LSL, m, flags()),
  /* LSR */ '0100000011 mmm ddd': ({ m, d }) => shiftByRegister(d, d, LSR, m, flags()),
  /* ASR */ '0100000100 mmm ddd': ({ m, d }) => shiftByRegister(d, d, ASR, m, flags()),
  /* ADC */ '0100000101 mmm ddd': ({ m, d }) => add(d, `r${d}`, `r${m}`, flags(), 'c'),
  /* SBC */ '0100000110 mmm ddd': ({ m, d }) => subtract(d, `r${d}`, `r${m}`, flags(), 'c'),
  /* ROR */ '0100000111 mmm ddd': ({ m, d }) => shiftByRegister(d, d, ROR, m, flags()),
  /* TST */ '0100001000 mmm nnn': ({ m, n }) => logical(null, `r${n} & r${m}`, true),
  /* RSB */ '0100001001 mmm ddd': ({ m, d }) => subtract(d, 0, `r${m}`, flags()),
  /* CMP */ '0100001010 mmm nnn': ({ m, n }) => subtract(null, `r${n}`, `r${m}`, true),
  /* CMN */ '0100001011 mmm nnn': ({ m, n }) => add(null, `r${n}`, `r${m}`, true),
  /* ORR */ '0100001100 mmm ddd': ({ m, d }) => logical(d, `r${d} | r${m}`, flags()),
  /* MUL */ '0100001101 mmm ddd': ({ m, d }) => logical(d, `Math.imul(r${d}, r${m})`, flags()),
  /* BIC */ '0100001110 mmm ddd': ({ m, d }) => logical(d, `r${d} & ~r${m}`, flags()),
  /* MVN */ '0100001111 mmm ddd': ({ m, d }) => logical(d, `~r${m}`, flags()),

  /* ADD */ '01000100 d mmmm ddd': ({ m, d }) => set(d, `${register(d)} + ${register(m)}`),
  /* CMP */ '01000101 n mmmm nnn': ({ m, n }) => subtract(null, register(n), register(m), true),
  /* MOV */ '01000110 d mmmm ddd': ({ m, d }) => set(d, register(m)),
  /* BX  */ '010001110 mmmm 000': ({ m }) => jump(register(m)),
  /* BLX */ '010001111 mmmm 000': ({ m }) => call(`r${m}`),

  /* LDR */ '01001 ttt iiiiiiii': ({ t, i }) => loadConstant(t, alignedPc() + 4 * i),
  /* LDRSB LDRSH */ '0101 h 11 mmm nnn ttt': ({ h, m, n, t }) =>
    transfer(t, `r${n} + r${m}`, 1 + h, true, { isSigned: true }),
  /* STR LDR, of any size */ '0101 l ww mmm nnn ttt': ({ l, w, m, n, t }) => transfer(t, `r${n} + r${m}`, 4 >> w, l),
  /* STR LDR */ '0110 l iiiii nnn ttt': ({ l, i, n, t }) => transfer(t, `r${n} + ${4 * i}`, 4, l),
  /* STRB LDRB */ '0111 l iiiii nnn ttt': ({ l, i, n, t }) => transfer(t, `r${n} + ${i}`, 1, l),
  /* STRH LDRH */ '1000 l iiiii nnn ttt': ({ l, i, n, t }) => transfer(t, `r${n} + ${2 * i}`, 2, l),
  /* STR LDR */ '1001 l ttt iiiiiiii': ({ l, t, i }) => transfer(t, `r${SP} + ${4 * i}`, 4, l),
  /* PUSH */ '1011010 m rrrrrrrr': ({ m, r }) => transferMany(registersIn(r | (m << LR)), SP, false, { below: true }),
  /* POP */ '1011110 m rrrrrrrr': ({ m, r }) => transferMany(registersIn(r | (m << PC)), SP, true),
  /* STM LDM */ '1100 l nnn rrrrrrrr': ({ l, n, r }) => transferMany(registersIn(r), n, l),

  /* ADR */ '10100 ddd iiiiiiii': ({ d, i }) => set(d, alignedPc() + 4 * i),
  /* ADD */ '10101 ddd iiiiiiii': ({ d, i }) => set(d, `r${SP} + ${4 * i}`),
  /* ADD SUB */ '10110000 s iiiiiii': ({ s, i }) => set(SP, `r${SP} + ${s ? -4 * i : 4 * i}`),
  /* SXTH SXTB UXTH UXTB */ '10110010 u b mmm ddd': ({ u, b, m, d }) => set(d, extended(`r${m}`, 2 - b, !u)),
  /* REV REV16 REVSH */ '10111010 kk mmm ddd': ({ k, m, d }) => set(d, reversed(`r${m}`, k)),

  /* CBZ CBNZ */ '1011 z 0 i 1 iiiii nnn': ({ z, i, n }) =>
    jumpIf(`r${n} ${z ? '!==' : '==='} 0`, register(PC) + 2 * i),
  /* UDF SVC */ '1101111 . ........': byTheLibrary,
  /* B */ '1101 cccc iiiiiiii': ({ c, i }) => jumpIf(condition(c), register(PC) + 2 * signed(i, 8)),
  /* B */ '11100 iiiiiiiiiii': ({ i }) => jump(register(PC) + 2 * signed(i, 11)),

  /* WFI */ '10111111 0011 0000': () => `sleep(); ${jump(at.next)}`,
  // A core may wake from WFE for no reason, so the code around one always looks again.
  /* NOP YIELD WFE SEV */ '10111111 .... 0000': () => '',
});
