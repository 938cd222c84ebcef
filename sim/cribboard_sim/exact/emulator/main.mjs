// An RP2040 or RP2350 and the wires around it, for machine.py.
// Usage: node main.mjs FOLDER_WITH_NODE_MODULES. One JSON request a line in, one reply a line out.
import readline from 'node:readline';
import { Chip, Reset } from './chip.mjs';
import { bus, flash8, ram8 } from './processor/memory.mjs';

// What outlasts a reset. Its other fields come from the requests, and machine.py describes them.
const bench = {
  events: [],
  resetAt: 0, // in ms since the power came on
  note: (kind, fields) => bench.events.push({ kind, ms: bench.resetAt + chip.clock.nanos / 1e6, ...fields }),
};
let chip;

function powerOn(flash) {
  flash8.fill(0xff).set(Buffer.from(flash, 'base64'));
  ram8.fill(0);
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
  const { flash, typed, until, ...changes } = JSON.parse(line);
  Object.assign(bench, changes);
  if (flash) powerOn(flash);
  chip.attendTo(Buffer.from(typed, 'base64'));
  bus.driveWasRead = false;
  runUntil(until);
  const ms = bench.resetAt + chip.clock.nanos / 1e6;
  console.log(JSON.stringify({ ms, events: bench.events.splice(0), driveWasRead: bus.driveWasRead }));
}
