// An RP2040 or RP2350 and the wires around it, for controller.py.
// Usage: node main.mjs FOLDER_WITH_NODE_MODULES. One JSON request a line in, one reply a line out.
import readline from 'node:readline';
import { Chip, Reset } from './chip.mjs';
import { flash, meter, ram } from './processor/memory.mjs';

// What outlasts a reset. Its other fields come from the requests that controller.py makes.
const bench = {
  events: [],
  resetAt: 0, // in ms since the power came on
  note: (kind, fields) => bench.events.push({ kind, ms: bench.resetAt + chip.clock.nanos / 1e6, ...fields }),
};
let chip;

function powerOn(image) {
  flash.fill(0xff).set(Buffer.from(image, 'base64'));
  ram.fill(0);
  bench.resetAt = 0;
  chip = new Chip(bench);
}

function runUntil(ms) {
  try {
    chip.runUntil((ms - bench.resetAt) * 1e6);
  } catch (reset) {
    if (!(reset instanceof Reset)) throw reset;
    bench.note('reset');
    bench.resetAt += chip.clock.nanos / 1e6;
    chip = new Chip(bench, reset);
    runUntil(ms);
  }
}

for await (const line of readline.createInterface({ input: process.stdin })) {
  const { image, typed, until, wantsRam, ...changes } = JSON.parse(line);
  Object.assign(bench, changes);
  if (image) powerOn(image);
  chip.attendTo(Buffer.from(typed, 'base64'));
  meter.highestRead = 0;
  runUntil(until);
  const ms = bench.resetAt + chip.clock.nanos / 1e6;
  const reply = { ms, events: bench.events.splice(0), highestRead: meter.highestRead };
  console.log(JSON.stringify(wantsRam ? { ...reply, ram: Buffer.from(ram).toString('base64') } : reply));
}
