// The address space as the processor sees it, with the flash cache's misses counted.
import { allocate, arrays, compile, expose, viewOf } from './wasm.mjs';

export const RAM_START = 0x20000000;
export const ram = allocate(1 << 20); // more than either chip has
export const flash = allocate(1 << 24);
export const rom = allocate(1 << 15);
for (const [name, bytes] of Object.entries({ ram, flash, rom })) {
  Object.assign(arrays, {
    [`${name}8`]: bytes,
    [`${name}16`]: viewOf(bytes, Uint16Array),
    [`${name}32`]: viewOf(bytes, Int32Array),
  });
}

/** Words that translated code has by name. Returns an object that gives them to us. */
export function share(names) {
  const words = viewOf(allocate(4 * names.length), Int32Array);
  const shared = { words };
  names.forEach((name, index) => {
    arrays[name] = words.subarray(index);
    Object.defineProperty(shared, name, { get: () => words[index], set: (value) => (words[index] = value) });
  });
  return shared;
}

// The processor runs until the cycles that it has `spent` reach the `limit`.
export const meter = share(['spent', 'limit', 'highestRead']);

// The chip fills this in. Everything that is not plain memory is reached through it.
export const bus = { read: null, write: null };

// The cache holds 16 KB, in two ways. CircuitPython clocks the flash at a quarter of the core, so
// a missed word costs about 80 cycles.
const MISS_CYCLES = 80;
export const SETS = 2048;
const [newerWay, olderWay] = [0, 1].map(() => viewOf(allocate(4 * SETS), Int32Array));
Object.assign(arrays, { newerWay, olderWay });

const fetch = compile(
  ['word'],
  `
  a = word & ${SETS - 1};
  if (newerWay[a] === word) return 0;
  if (olderWay[a] !== word) spent = spent + ${MISS_CYCLES};
  olderWay[a] = newerWay[a];
  newerWay[a] = word;
`,
);
expose({ fetch });

export function flushCache() {
  newerWay.fill(-1);
  olderWay.fill(-1);
}

export const inFlash = (address) => address >>> 27 === 2; // with its uncached aliases
const inRam = (address) => address >>> 20 === RAM_START >>> 20;

/** A read of plain memory that takes no time. */
export function peek(address, size) {
  const [bytes, at] = inFlash(address)
    ? [flash, address & 0xffffff]
    : inRam(address)
      ? [ram, address - RAM_START]
      : [rom, address];
  let value = 0;
  while (size--) value = (value << 8) | bytes[at + size];
  return value;
}

// Translated code reaches aligned RAM by itself, and calls `load` and `store` for the rest.
expose({
  loadSlowly: (address, size) =>
    inRam(address) || inFlash(address) || address >>> 15 === 0 ? peek(address, size) : bus.read(address >>> 0, size),
  store(address, size, value) {
    if (!inRam(address)) bus.write(address >>> 0, size, value >>> 0);
    else while (size--) ram[address - RAM_START + size] = value >> (8 * size);
  },
});

const load = compile(
  ['address', 'size'],
  `
  if (address >>> 27 !== 2 || (address & size - 1) !== 0) return loadSlowly(address, size);
  a = address & 0xffffff;
  if (highestRead < a) highestRead = a;
  if (newerWay[a >> 2 & ${SETS - 1}] !== a >> 2) fetch(a >> 2);
  return size === 4 ? flash32[a >> 2] : size === 2 ? flash16[a >> 1] : flash8[a];
`,
);
expose({ load });
