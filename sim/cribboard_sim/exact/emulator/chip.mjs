// The controller from one reset to the next: the library's chip, our processor, and the clock.
import { wireBuzzer } from './buzzer.mjs';
import { wireFlash } from './flash.mjs';
import { RP2040, RP2350 } from './library.mjs';
import { mend } from './mends.mjs';
import { wirePins } from './pins.mjs';
import { pacePio } from './pio.mjs';
import { bus, flash, flushCache, meter, ram, rom } from './processor/memory.mjs';
import { adopt, processor, run } from './processor/processor.mjs';
import { viewOf } from './processor/wasm.mjs';
import { wireScreen } from './screen.mjs';
import { Terminal } from './terminal.mjs';

const LONGEST_RUN_NS = 1e6;
const POLLED = /^(TIMER|DMA|PIO|I2C)/; // the peripherals that CircuitPython waits on
const POLL_CYCLES = 400; // A loop that reads one of them more often than this is only waiting.
const POLLS_BEFORE_SKIPPING = 6;
const LONGEST_SKIP_NS = 40e3;

/** Thrown by the watchdog, with those of its registers that last. */
export class Reset {
  constructor({ reason, scratchData }) {
    Object.assign(this, { reason, scratchData });
  }
}

function makeMcu(name) {
  const mcu = name === 'RP2040' ? new RP2040() : new RP2350({ coreArch: 'arm' });
  if (name === 'RP2350') mcu.clkSys = 150e6;
  else mcu.core0.PC = 0x10000000; // Its ROM would read the flash through an interface that the library lacks.
  mcu.logger = { debug() {}, info() {}, warn() {}, error() {} };
  rom.set(new Uint8Array(mcu.bootrom.buffer));
  for (const [memory, bytes] of [
    ['sram', ram],
    ['flash', flash],
  ]) {
    mcu[memory] = bytes;
    mcu[`${memory}16`] = viewOf(bytes, Uint16Array);
    mcu[`${memory}32`] = viewOf(bytes, Uint32Array);
    mcu[`${memory}View`] = viewOf(bytes, DataView);
  }
  return mcu;
}

export class Chip {
  constructor(bench, reset = {}) {
    const mcu = (this.mcu = makeMcu(bench.chip));
    this.clock = mcu.clock;
    this.cycleNs = 1e9 / mcu.clkSys;
    this.polls = { count: 0, first: 0, last: 0 };
    this.polled = new Set(Object.values(mcu.peripherals).filter(({ name }) => POLLED.test(name)));
    mend(mcu, bench.seed);
    const watchdog = Object.values(mcu.peripherals).find(({ name }) => name === 'WATCHDOG_BASE');
    Object.assign(watchdog, reset).onWatchdogTrigger = () => {
      throw new Reset(watchdog);
    };
    this.settlePins = wirePins(mcu, bench, wireScreen(mcu, bench), pacePio(mcu, bench));
    this.terminal = new Terminal(mcu, bench);
    wireBuzzer(mcu, bench);
    wireFlash(mcu, bench, (nanos) => this.pass(nanos));
    Object.assign(bus, { read: this.read.bind(this), write: this.write.bind(this) });
    meter.spent = 0;
    flushCache();
    adopt(mcu.core0);
  }

  /** Takes in what has changed on the bench. */
  attendTo(typed) {
    this.settlePins();
    this.terminal.attendTo(typed);
  }

  runUntil(end) {
    const { clock } = this;
    while (clock.nanos < end) {
      const free = Math.min(clock.nextAlarm ? clock.nanosToNextAlarm : Infinity, end - clock.nanos);
      processor.asleep &&= !this.interruptIsPending();
      if (processor.asleep) clock.tick(free);
      else run(Math.min(free, LONGEST_RUN_NS) / this.cycleNs);
      this.pass(0);
    }
  }

  /** Brings the clock up to the processor, and then on by `nanos`. */
  pass(nanos) {
    const { spent } = meter;
    meter.spent = meter.limit = 0;
    this.clock.tick(spent * this.cycleNs + nanos);
  }

  interruptIsPending() {
    const core = this.mcu.core0;
    if (!core.regs) return core.pendingInterrupts & core.enabledInterrupts;
    const { nvicPending, nvicEnabled } = core.ppb();
    return (nvicPending[0] & nvicEnabled[0]) | (nvicPending[1] & nvicEnabled[1]);
  }

  read(address, size) {
    const { mcu } = this;
    if (address >>> 28 !== 0xd) this.pass(0); // The SIO, which is there, has no use for the time.
    if (this.polled.has(mcu.findPeripheral(address))) this.skipAheadIfWaiting();
    return size === 4 ? mcu.readUint32(address) : size === 2 ? mcu.readUint16(address) : mcu.readUint8(address);
  }

  write(address, size, value) {
    const { mcu } = this;
    if (address >>> 28 !== 0xd) {
      this.pass(0);
      this.polls.count = 0;
    }
    if (size === 4) mcu.writeUint32(address, value);
    else if (size === 2) mcu.writeUint16(address, value);
    else mcu.writeUint8(address, value);
  }

  /** A busy wait is passed over in steps that are small beside the time that it has taken. */
  skipAheadIfWaiting() {
    const { polls, clock } = this;
    if (clock.nanos - polls.last > POLL_CYCLES * this.cycleNs) polls.count = 0;
    if (polls.count++ === 0) polls.first = clock.nanos;
    if (polls.count > POLLS_BEFORE_SKIPPING) this.pass(Math.min((clock.nanos - polls.first) / 4, LONGEST_SKIP_NS));
    polls.last = clock.nanos;
  }
}
