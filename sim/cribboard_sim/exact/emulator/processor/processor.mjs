// Runs the chip's code by translating it to JavaScript, a block at a time, which is many times
// faster than the library's interpreter. The library's core still has the interrupts and the
// system instructions. Blocks are kept for as long as the process lives.
import * as floatUnit from './floats.mjs';
import * as memory from './memory.mjs';
import { LIMIT, RAM_START, SPENT, peek, ram16, tally } from './memory.mjs';
import { translateNarrow } from './narrow.mjs';
import { LR, PC, at, condition, fetched, leave } from './phrases.mjs';
import { translateWide } from './wide.mjs';

const LONGEST_BLOCK = 40; // instructions
const CHAIN_LINK_BYTES = 12;
const [N, Z, C, V] = [16, 17, 18, 19];
const HOMES = { n: N, z: Z, c: C, v: V, ...Object.fromEntries([...Array(PC).keys()].map((number) => [`r${number}`, number])) };

export const registers = new Int32Array(20); // The flags follow the registers.
export const processor = { core: null, asleep: false };

/** Shares our registers with the library's core, which is fresh from a reset. */
export function adopt(core) {
  const shared = new Uint32Array(registers.buffer, 0, 16);
  shared.set(core.regs?.r ?? core.registers);
  if (core.regs) core.regs.r = shared;
  else core.registers = shared;
  Object.assign(processor, { core, asleep: false });
  interrupted.length = 0;
}

function withTheCore(work) {
  const { core } = processor;
  const flags = core.regs ?? core;
  [flags.N, flags.Z, flags.C, flags.V] = [registers[N] < 0, !registers[Z], !!registers[C], registers[V] < 0];
  work(core);
  [registers[N], registers[Z], registers[C], registers[V]] = [-flags.N, !flags.Z, flags.C, -flags.V];
  tally[LIMIT] = 0;
  return registers[PC] & ~1;
}

function interpret(address) {
  registers[PC] = address;
  return withTheCore((core) => {
    const updated = core.interruptsUpdated;
    core.interruptsUpdated = false; // An interrupt must wait for the end of the block.
    core.executeInstruction();
    core.interruptsUpdated ||= updated;
  });
}

function sleep() {
  processor.asleep = true;
  tally[LIMIT] = 0;
}

function reverseBits(value) {
  let result = 0;
  for (let bit = 0; bit < 32; bit++) result = (result << 1) | ((value >> bit) & 1);
  return result;
}

const interrupted = []; // the floating-point registers of each context that a handler has stopped

function takeAnInterrupt(core) {
  if (core.checkForInterrupts()) interrupted.push([...floatUnit.floatBits]);
}

function returnFromInterrupt(address) {
  floatUnit.floatBits.set(interrupted.pop() ?? []);
  return withTheCore((core) => core.exceptionReturn((address | 1) & 0x0fffffff));
}

function translateInstruction(address) {
  const first = peek(address, 2);
  const isWide = first >= 0xe800;
  Object.assign(at, { address, next: address + (isWide ? 4 : 2), cycles: at.cycles + 1, endsBlock: false });
  return isWide ? translateWide((first << 16) | peek(address + 2, 2)) : translateNarrow(first);
}

/** An IT instruction, and the one to four that it governs. */
function translateItBlock(address) {
  const lines = [];
  Object.assign(at, { next: address + 2, inItBlock: true });
  for (let state = peek(address, 1); state & 15; state = (state & 0xe0) | ((state << 1) & 31)) {
    lines.push(`if (${condition(state >> 4)}) { ${translateInstruction(at.next)} }`);
  }
  Object.assign(at, { endsBlock: false, inItBlock: false });
  return lines.join('\n');
}

/** The only code that CircuitPython rewrites is the SDK's chains of interrupt handlers, in RAM. */
function checkForRewriting(start, end) {
  if (start < RAM_START || end - start > CHAIN_LINK_BYTES) return '';
  const halves = Array.from({ length: (end - start) / 2 }, (_, index) => (start - RAM_START) / 2 + index);
  return `if (${halves.map((half) => `ram16[${half}] !== ${ram16[half]}`).join(' || ')}) return translate(${start});`;
}

function translateBlock(start) {
  const lines = [];
  let fetchedTo = start & ~3;
  Object.assign(at, { next: start, cycles: 0, endsBlock: false });
  for (let count = 0; count < LONGEST_BLOCK && !at.endsBlock; count++) {
    const isIt = peek(at.next + 1, 1) === 0xbf && peek(at.next, 1) & 15;
    const code = isIt ? translateItBlock(at.next) : translateInstruction(at.next);
    for (; fetchedTo < at.next; fetchedTo += 4) lines.push(fetched(fetchedTo));
    lines.push(code);
  }
  const body = [...lines, leave(at.next, at.cycles)].join('\n');
  const used = [...new Set(body.match(/\b(r\d+|[nzcv])\b/g))];
  const changed = [...new Set(body.match(/\b(r\d+|[nzcv])(?= = )/g))];
  const save = changed.map((name) => `registers[${HOMES[name]}] = ${name};`).join(' ');
  const restore = used.map((name) => `${name} = registers[${HOMES[name]}];`).join(' ');
  return `(function at_${start.toString(16)}() {
    let ${['a', 't', 'x', 'y', 'pc', 'cycles', ...used].join(', ')};
    ${checkForRewriting(start, at.next)} ${restore}
    block: { ${body.replaceAll('SAVE;', save).replaceAll('RESTORE;', restore)} }
    ${save}
    tally[${SPENT}] += cycles;
    return pc;
  })`;
}

const scope = { ...memory, ...floatUnit, registers, interpret, sleep, reverseBits, translate };
const compile = new Function(...Object.keys(scope), 'return (source) => eval(source);')(...Object.values(scope));

// A block takes its address, and returns that of the next. Block 0 stands for all that are not made yet.
const blocks = [translate];
const blockNumbers = new Int32Array(1 << 25);
const slot = (address) => ((address >>> 28) << 21) | ((address & 0x3fffff) >> 1);

function translate(address) {
  return place(address, address >>> 28 === 15 ? returnFromInterrupt : compile(translateBlock(address)));
}

function place(address, block) {
  blockNumbers[slot(address)] = blocks.push(block) - 1;
  return address;
}

/** Stands `work` in for the function at that address. It is given the function's arguments. */
export function replaceFunction(address, work) {
  place(address & ~1, () => {
    work(...registers.subarray(0, 4));
    tally[LIMIT] = 0;
    return registers[LR] & ~1;
  });
}

/** Runs for that many cycles, or until something needs the chip's attention. */
export function run(cycles) {
  if (processor.core.interruptsUpdated) withTheCore(takeAnInterrupt);
  let address = registers[PC] & ~1;
  tally[LIMIT] = cycles;
  do address = blocks[blockNumbers[slot(address)]](address);
  while (tally[SPENT] < tally[LIMIT]);
  registers[PC] = address;
}
