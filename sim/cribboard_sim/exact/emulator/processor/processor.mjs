// Runs the chip's code by translating it, a block at a time, which is many times faster than the
// library's interpreter. The library's core still has the interrupts and the system instructions.
import { floatBits } from './floats.mjs';
import { RAM_START, meter, peek } from './memory.mjs';
import { translateNarrow } from './narrow.mjs';
import { at, callTo, condition, fetched, leave, registers } from './phrases.mjs';
import { allocate, arrays, compile, expose, link, parse, table, viewOf } from './wasm.mjs';
import { translateWide } from './wide.mjs';

const LONGEST_BLOCK = 30; // instructions
const LOOSE_BLOCKS = 200;
const RUNS_BETWEEN_GATHERINGS = 150_000;
const CHAIN_LINK_BYTES = 12;

export const processor = { core: null, asleep: false };
const interrupted = []; // the floating-point registers of each context that a handler has stopped

/** Shares our registers with the library's core, which is fresh from a reset. */
export function adopt(core) {
  const shared = new Uint32Array(registers.words.buffer, registers.words.byteOffset, 16);
  shared.set(core.regs?.r ?? core.registers);
  if (core.regs) core.regs.r = shared;
  else core.registers = shared;
  Object.assign(processor, { core, asleep: false });
  interrupted.length = 0;
}

function withTheCore(work) {
  const { core } = processor;
  const flags = core.regs ?? core;
  [flags.N, flags.Z, flags.C, flags.V] = [registers.n < 0, !registers.z, !!registers.c, registers.v < 0];
  work(core);
  [registers.n, registers.z, registers.c, registers.v] = [-flags.N, !flags.Z, flags.C, -flags.V];
  if (core.interruptsUpdated) meter.limit = 0;
  return registers.pc & ~1;
}

function interpret(address) {
  registers.pc = address;
  return withTheCore((core) => {
    const updated = core.interruptsUpdated;
    core.interruptsUpdated = false; // An interrupt must wait for the end of the block.
    core.executeInstruction();
    core.interruptsUpdated ||= updated;
  });
}

function sleep() {
  processor.asleep = true;
  meter.limit = 0;
}

function takeAnInterrupt(core) {
  if (core.checkForInterrupts()) interrupted.push([...floatBits]);
}

function returnFromInterrupt(address) {
  floatBits.set(interrupted.pop() ?? []);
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
  return `if (${halves.map((half) => `ram16[${half}] !== ${arrays.ram16[half]}`).join(' || ')}) return translate(address);`;
}

function translateBlock(start) {
  const lines = [];
  let fetchedTo = start & ~3;
  Object.assign(at, { start, next: start, cycles: 0, endsBlock: false });
  for (let count = 0; count < LONGEST_BLOCK && !at.endsBlock; count++) {
    const isIt = peek(at.next + 1, 1) === 0xbf && peek(at.next, 1) & 15;
    const code = isIt ? translateItBlock(at.next) : translateInstruction(at.next);
    for (; fetchedTo < at.next; fetchedTo += 4) lines.push(fetched(fetchedTo));
    lines.push(code);
  }
  return [checkForRewriting(start, at.next), ...lines, at.endsBlock ? '' : leave(at.next, at.cycles)].join('\n');
}

// A block takes its address, and returns that of the next. Each address has the number of its block
// in the table, and block 0 stands for all that are not made yet. They last as long as the process.
arrays.blockNumbers = viewOf(allocate(4 << 23), Int32Array);
const BLOCK_NUMBER = 'blockNumbers[(address >> 28 & 3) << 21 | (address & 0x3fffff) >> 1]';
const setBlockNumber = compile(['address', 'number'], `${BLOCK_NUMBER} = number;`);
const blocks = [];
const loose = { blocks: 0, runs: 0 }; // since the blocks were last gathered

function place(address, source) {
  blocks.push(parse(['address'], source));
  table.set(blocks.length, link(blocks.slice(-1))[0]);
  setBlockNumber(address, blocks.length);
  loose.blocks++;
  return address;
}

/** A new block is a module to itself. Blocks run nearly twice as fast from one module. */
function gatherBlocksNowAndThen() {
  if (loose.blocks < LOOSE_BLOCKS || ++loose.runs < RUNS_BETWEEN_GATHERINGS) return;
  link(blocks).forEach((block, index) => table.set(index + 1, block));
  loose.blocks = loose.runs = 0;
}

const translate = (address) =>
  place(address, address < 0 ? 'return returnFromInterrupt(address);' : translateBlock(address));
expose({ interpret, sleep, returnFromInterrupt, translate });
table.set(0, compile(['address'], 'return translate(address);'));

const runBlocks = compile(
  ['address'],
  `
  address = indirect(address, ${BLOCK_NUMBER});
  if (spent < limit) continue;
  return address;
`,
);

/** Stands `work` in for the function at that address. It is given the function's arguments. */
export function replaceFunction(address, work) {
  place(address & ~1, `${callTo(() => work(...registers.words))} limit = 0; return r14 & -2;`);
}

/** Runs for that many cycles, or until something needs the chip's attention. */
export function run(cycles) {
  if (processor.core.interruptsUpdated) withTheCore(takeAnInterrupt);
  gatherBlocksNowAndThen();
  meter.limit = cycles;
  registers.pc = runBlocks(registers.pc & ~1);
}
