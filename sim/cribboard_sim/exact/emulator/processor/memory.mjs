// The address space as the processor sees it, with the flash cache's misses counted.

export const RAM_START = 0x20000000;
export const ram8 = new Uint8Array(1 << 20); // more than either chip has
export const ram16 = new Uint16Array(ram8.buffer);
export const ram32 = new Int32Array(ram8.buffer);
export const flash8 = new Uint8Array(1 << 24);
export const rom8 = new Uint8Array(1 << 15);
const [ram, flash, rom] = [ram8, flash8, rom8].map((bytes) => new DataView(bytes.buffer));

// The processor runs until the cycles that it has spent reach the limit.
export const [SPENT, LIMIT] = [0, 1];
export const tally = new Int32Array(2);

// The chip fills this in. Everything that is not plain memory is reached through it.
export const bus = { read: null, write: null, driveStart: Infinity, driveWasRead: false };

// The cache holds 16 KB, in two ways. CircuitPython clocks the flash at a quarter of the core, so
// a missed word costs about 80 cycles.
const MISS_CYCLES = 80;
export const SETS = 2048;
export const newerWay = new Int32Array(SETS);
const olderWay = new Int32Array(SETS);

export function fetch(word) {
  const set = word % SETS;
  if (newerWay[set] === word) return;
  if (olderWay[set] !== word) tally[SPENT] += MISS_CYCLES;
  olderWay[set] = newerWay[set];
  newerWay[set] = word;
}

export function flushCache() {
  newerWay.fill(-1);
  olderWay.fill(-1);
}

export const inFlash = (address) => address >>> 27 === 2; // with its uncached aliases

function sized(view, at, size) {
  return size === 4 ? view.getInt32(at, true) : size === 2 ? view.getUint16(at, true) : view.getUint8(at);
}

/** A read of code or of a constant, which takes no time. */
export function peek(address, size) {
  if (inFlash(address)) return sized(flash, address & 0xffffff, size);
  return address >>> 15 ? sized(ram, address - RAM_START, size) : sized(rom, address, size);
}

// Translated code reaches aligned RAM by itself, and calls these two for the rest.
export function load(address, size) {
  if (inFlash(address)) {
    const at = address & 0xffffff;
    if (at >= bus.driveStart) bus.driveWasRead = true;
    fetch(at >> 2);
    return sized(flash, at, size);
  }
  if (address >>> 15 === 0 || address >>> 20 === RAM_START >>> 20) return peek(address, size);
  return bus.read(address >>> 0, size) | 0;
}

export function store(address, size, value) {
  if (address >>> 20 !== RAM_START >>> 20) bus.write(address >>> 0, size, value >>> 0);
  else for (let byte = 0; byte < size; byte++) ram8[address - RAM_START + byte] = value >> (8 * byte);
}
