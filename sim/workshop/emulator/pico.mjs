// An emulated Raspberry Pi Pico wired to NeoPixels, a 128x64 OLED and switches.
// Usage: node pico.mjs FLASH.bin BOOTROM.bin power|watchdog timed|untimed.
// One JSON request a line in, one reply a line out.
import fs from 'node:fs';
import readline from 'node:readline';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { Simulator, USBCDC } = require('rp2040js');

const CYCLE_NS = 8; // 125 MHz
const ERASE_NS = 45e6; // W25Q16JV, typical, a 4 KB sector
const PROGRAM_NS = 0.4e6; // W25Q16JV, typical, a 256-byte page
const I2C_TX_EMPTY = 1 << 4;
const LATCH_NS = 280e3; // WS2812B reset gap

const [flashPath, bootromPath, resetReason, timing] = process.argv.slice(2);
const { rp2040: mcu, clock } = new Simulator();
const { core } = mcu;
const rom = fs.readFileSync(bootromPath);
mcu.loadBootrom(new Uint32Array(rom.buffer.slice(rom.byteOffset, rom.byteOffset + rom.length)));
mcu.logger = { debug() {}, info() {}, warn() {}, error() {} };
mcu.flash.set(fs.readFileSync(flashPath));
mcu.gpio.forEach((pin) => pin.setInputValue(true)); // every switch open, I2C pulled up
mcu.qspi[1].setInputValue(true); // BOOTSEL not held
mcu.qspi[1].padValue |= 0x40;
core.PC = 0x10000000;

let events = [];
const note = (kind, more) => events.push({ kind, ms: clock.nanos / 1e6, ...more });

const WATCHDOG = Symbol('watchdog');
const watchdog = mcu.findPeripheral(0x40058000);
if (resetReason === 'watchdog') {
  // RAM and the scratch registers outlast this kind of reset, and tell the firmware its cause.
  const kept = JSON.parse(fs.readFileSync(`${flashPath}.kept`));
  watchdog.reason = 1;
  watchdog.scratchData.set(kept.scratch);
  mcu.sram.set(Buffer.from(kept.sram, 'base64'));
}
watchdog.onWatchdogTrigger = () => {
  throw WATCHDOG; // returning would let its alarm fire again for ever
};

let serial = '';
const cdc = new USBCDC(mcu.usbCtrl);
const utf8 = new TextDecoder();
cdc.onSerialData = (bytes) => (serial += utf8.decode(bytes, { stream: true }));

// A terminal that has stopped reading leaves the device's last packet unacknowledged.
let stalled = false;
let unacknowledged = false;
const acknowledge = mcu.usbCtrl.indicateBufferReady.bind(mcu.usbCtrl);
mcu.usbCtrl.indicateBufferReady = (endpoint, out) => {
  if (stalled && !out && endpoint === cdc.inEndpoint) unacknowledged = true;
  else acknowledge(endpoint, out);
};
function stallTerminal(on) {
  stalled = on;
  if (!on && unacknowledged) acknowledge(cdc.inEndpoint, false);
  unacknowledged &&= on;
}

// Flash: the ROM's erase and program calls act on the image with NOR semantics.
function romFunction(code) {
  for (let at = rom.readUInt16LE(0x14); ; at += 4) {
    if (rom.toString('latin1', at, at + 2) === code) return rom.readUInt16LE(at + 2) & ~1;
  }
}
const ERASE = romFunction('RE');
const PROGRAM = romFunction('RP');
function flashCall(pc) {
  const [address, second, third] = core.registers;
  if (pc === ERASE) {
    note('erase', { address, length: second });
    mcu.flash.fill(0xff, address, address + second);
    pass((ERASE_NS * second) / 4096);
  } else {
    note('program', { address, length: third });
    for (let i = 0; i < third; i++) mcu.flash[address + i] &= mcu.readUint8(second + i);
    pass((PROGRAM_NS * third) / 256);
  }
  tags.fill(-1); // a write flushes the flash cache
  core.PC = core.LR & ~1;
}

// PIO: paced by each state machine's divider. Bytes fed to a side-set program are a strip's frame.
const strips = new Map();
const machines = mcu.pio.flatMap((pio) => pio.machines);
for (const pio of mcu.pio) pio.run = () => {};
for (const machine of machines) {
  machine.owed = 0;
  const write = machine.writeFIFO.bind(machine);
  machine.writeFIFO = (word) => {
    const pin = machine.sidesetBase;
    let strip = strips.get(pin);
    if (!strip || clock.nanos - strip.last > LATCH_NS) {
      if (strip) latch(pin, strip);
      strips.set(pin, (strip = { bytes: [] }));
    }
    strip.bytes.push(word >>> 24);
    strip.last = clock.nanos;
    write(word);
  };
}
function latch(pin, strip) {
  events.push({ kind: 'leds', ms: strip.last / 1e6, pin, hex: Buffer.from(strip.bytes).toString('hex') });
  strips.delete(pin);
}
function stepPio(cycles) {
  for (const machine of machines) {
    if (!machine.enabled) continue;
    machine.owed += cycles / (machine.clockDivInt + machine.clockDivFrac / 256 || 1);
    while (machine.owed >= 1) {
      const before = machine.cycles;
      machine.step();
      machine.owed -= Math.max(1, machine.cycles - before);
    }
  }
}
function pass(nanos) {
  for (; nanos > 0; nanos -= 20e3) {
    const slice = Math.min(nanos, 20e3);
    clock.tick(slice);
    stepPio(slice / CYCLE_NS);
  }
}

// OLED: an SSD1306's or SH1106's memory, behind bus timing taken from the I2C registers.
const oled = { address: null, on: false, contrast: 0x7f, ram: new Uint8Array(132 * 8), mode: 2, column: 0, page: 0, window: [0, 127, 0, 7] };
const ARGUMENTS = { 0x20: 1, 0x21: 2, 0x22: 2, 0x81: 1, 0x8d: 1, 0xa8: 1, 0xad: 1, 0xd3: 1, 0xd5: 1, 0xd9: 1, 0xda: 1, 0xdb: 1 };
let command = [];
function oledCommand(byte) {
  command.push(byte);
  const [op, a, b] = command;
  if (command.length <= (ARGUMENTS[op] ?? 0)) return;
  command = [];
  if (op === 0x20) oled.mode = a & 3;
  else if (op === 0x81) oled.contrast = a;
  else if (op === 0xae || op === 0xaf) oled.on = op === 0xaf;
  else if (op === 0x21) [oled.window[0], oled.window[1], oled.column] = [a, b, a];
  else if (op === 0x22) [oled.window[2], oled.window[3], oled.page] = [a & 7, b & 7, a & 7];
  else if (op < 0x10) oled.column = (oled.column & 0xf0) | op;
  else if (op < 0x20) oled.column = (oled.column & 0x0f) | ((op & 15) << 4);
  else if ((op & 0xf8) === 0xb0) oled.page = op & 7;
}
function oledData(byte) {
  oled.ram[oled.page * 132 + Math.min(oled.column++, 131)] = byte;
  const [left, right, top, bottom] = oled.window;
  if (oled.mode === 0 && oled.column > right) {
    oled.column = left;
    oled.page = oled.page >= bottom ? top : oled.page + 1;
  }
}
for (const bus of mcu.i2c) {
  let control = null;
  let written = 0;
  let done;
  const alarm = clock.createAlarm(() => done());
  const afterByte = (then) => {
    done = then;
    alarm.scheduled = false;
    alarm.schedule(9 * (bus.sclLowPeriod + bus.sclHighPeriod) * CYCLE_NS);
  };
  bus.onConnect = (address) => {
    control = null;
    afterByte(() => {
      bus.completeConnect(address === oled.address);
      // The real block flushes its queue when nothing answers, and the SDK waits to see it empty.
      if (address !== oled.address) bus.setInterrupts(I2C_TX_EMPTY);
    });
  };
  bus.onWriteByte = (byte) => {
    if (control === null) control = byte;
    else {
      if (control & 0x40) (oledData(byte), written++);
      else oledCommand(byte);
      if (control & 0x80) control = null;
    }
    afterByte(() => bus.completeWrite(true));
  };
  bus.onStop = () => {
    if (written) note('oled', { bytes: written });
    written = 0;
    bus.completeStop();
  };
}

// Resetting an I2C block disables it, which is how CircuitPython knows that it is free again.
const I2C0_RESET = 1 << 3;
const resets = mcu.findPeripheral(0x4000c000);
const writeResets = resets.writeUint32.bind(resets);
resets.writeUint32 = (offset, value) => {
  mcu.i2c.forEach((bus, number) => {
    if (offset === 0 && value & (I2C0_RESET << number)) bus.enable = 0;
  });
  writeResets(offset, value);
};

// CircuitPython probes an address by toggling the two pins, not through the I2C block.
function answerProbes(sda, scl) {
  const released = (pin) => !pin.outputEnable || pin.outputValue;
  let [data, clockHigh, clocks, byte] = [true, true, 0, 0];
  const changed = () => {
    const [newData, newClock] = [released(sda), released(scl)];
    if (clockHigh && newClock && data && !newData) [clocks, byte] = [0, 0];
    if (!clockHigh && newClock && ++clocks <= 8) byte = (byte << 1) | newData;
    [data, clockHigh] = [newData, newClock];
    const acknowledging = byte >> 1 === oled.address && clocks === (clockHigh ? 9 : 8);
    sda.setInputValue(data && !acknowledging);
    scl.setInputValue(clockHigh);
  };
  sda.addListener(changed);
  scl.addListener(changed);
}

// Switches close to ground, or (in a key matrix) join two pins.
const closed = new Map();
const switched = new Set();
function settleSwitches() {
  const low = (gpio) => gpio < 0 || (mcu.gpio[gpio].outputEnable && !mcu.gpio[gpio].outputValue);
  for (const gpio of switched) {
    const pulled = [...closed.values()].some(([a, b]) => (a === gpio && low(b)) || (b === gpio && low(a)));
    mcu.gpio[gpio].setInputValue(!pulled);
  }
}
function setSwitch([a, b, on]) {
  for (const gpio of [a, b]) {
    if (gpio < 0 || switched.has(gpio)) continue;
    switched.add(gpio);
    if (b >= 0) mcu.gpio[gpio].addListener(settleSwitches);
  }
  if (on) closed.set(`${a},${b}`, [a, b]);
  else closed.delete(`${a},${b}`);
  settleSwitches();
}

// The flash cache: 16 KB, two ways, 8-byte lines filled a word at a time. CircuitPython clocks the
// flash at a quarter of the core, so a missed word costs about 80 cycles.
const MISS_CYCLES = 80;
const tags = new Int32Array(2048).fill(-1);
const wordsHeld = new Uint8Array(2048);
const olderWay = new Uint8Array(1024);
let stall = 0;
function touch(address) {
  const line = (address & 0xffffff) >>> 3;
  const set = line & 1023;
  const word = 1 << ((address >>> 2) & 1);
  let way = set * 2;
  if (tags[way] !== line && tags[++way] !== line) {
    way = set * 2 + olderWay[set];
    tags[way] = line;
    wordsHeld[way] = 0;
  }
  olderWay[set] = (way & 1) ^ 1;
  if (!(wordsHeld[way] & word)) stall += MISS_CYCLES;
  wordsHeld[way] |= word;
}
for (const name of timing === 'timed' ? ['readUint32', 'readUint16', 'readUint8'] : []) {
  const read = mcu[name].bind(mcu);
  mcu[name] = (address) => {
    if (address >>> 24 === 0x10) touch(address);
    return read(address);
  };
}

// A core that only polls the timer is in a busy wait, which is passed over in small steps.
const SPIN_READS = 3; // within one burst of instructions
const SPIN_STEP_NS = 20e3;
const timer = mcu.findPeripheral(0x40054000);
const readTimer = timer.readUint32.bind(timer);
let timerReads = 0;
timer.readUint32 = (offset) => (timerReads++, readTimer(offset));

function run(ms) {
  const end = clock.nanos + ms * 1e6;
  while (clock.nanos < end) {
    // A real core wakes for an interrupt that was already pending when it went to sleep.
    if (core.waiting && core.checkForInterrupts()) core.waiting = false;
    if (core.waiting) {
      pass(Math.min(clock.nanosToNextAlarm || 20e3, 20e3));
      continue;
    }
    let cycles = 0;
    while (cycles < 48 && !core.waiting) {
      const pc = core.registers[15];
      if (pc === ERASE || pc === PROGRAM) flashCall(pc);
      else cycles += core.executeInstruction() + stall;
      stall = 0;
    }
    clock.tick(cycles * CYCLE_NS);
    stepPio(cycles);
    if (timerReads > SPIN_READS) pass(SPIN_STEP_NS);
    timerReads = 0;
  }
  for (const [pin, strip] of strips) if (clock.nanos - strip.last > LATCH_NS) latch(pin, strip);
}

for await (const line of readline.createInterface({ input: process.stdin })) {
  const ask = JSON.parse(line);
  if (ask.i2c) answerProbes(mcu.gpio[ask.i2c[0]], mcu.gpio[ask.i2c[1]]);
  if ('address' in ask) oled.address = ask.address;
  if ('stalled' in ask) stallTerminal(ask.stalled);
  if (ask.switch) setSwitch(ask.switch);
  if (ask.type) for (const byte of Buffer.from(ask.type)) cdc.sendSerialByte(byte);
  try {
    if (ask.run) run(ask.run);
  } catch (error) {
    if (error !== WATCHDOG) throw error;
    note('watchdog');
    const kept = { scratch: [...watchdog.scratchData], sram: Buffer.from(mcu.sram).toString('base64') };
    fs.writeFileSync(`${flashPath}.kept`, JSON.stringify(kept));
  }
  if (ask.save) fs.writeFileSync(flashPath, mcu.flash.subarray(0, 2 << 20));
  const screen = ask.screen ? Buffer.from(oled.ram).toString('hex') : undefined;
  const [panel, level] = [[oled.on, oled.contrast], mcu.gpio[ask.level]?.outputValue];
  console.log(JSON.stringify({ ms: clock.nanos / 1e6, serial, events, screen, panel, level }));
  [serial, events] = ['', []];
}
