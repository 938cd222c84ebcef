// Paces the PIO's state machines by the clock, and takes the strips' frames from them.
import { after } from './library.mjs';

const NEOPIXEL_PROGRAM = 0x6621; // the first instruction of CircuitPython's, which takes 16 ticks a bit
const TICKS_A_BYTE = 8 * 16;
const TICKS_A_TURN = 16;
const TX_STALL = 1 << 24;
const WAITS_FOR_DATA = [3, 5];

const STATE = [
  'pc',
  'x',
  'y',
  'inputShiftReg',
  'inputShiftCount',
  'outputShiftReg',
  'outputShiftCount',
  'remainingDelay',
  'waiting',
];
const stateOf = (machine) => STATE.map((name) => machine[name]).join();
const effectsOf = ({ pio, rxFIFO, txFIFO }) =>
  [pio.pinValues, pio.pinDirections, pio.irq, rxFIFO.itemCount, txFIFO.itemCount].join();

class Pacer {
  constructor(mcu, machine, bench) {
    Object.assign(this, { mcu, machine, bench, awake: false, frame: [] });
    this.alarm = mcu.clock.createAlarm(() => this.takeTurn());
  }

  get sendsPixels() {
    return this.machine.pio.instructions[this.machine.wrapBottom] === NEOPIXEL_PROGRAM;
  }

  wake() {
    if (this.machine.enabled && !this.awake) this.nextTurnIn(1);
    if (!this.machine.enabled && this.frame.length) {
      this.bench.note('pixels', { gpio: this.pin, data: Buffer.from(this.frame.splice(0)).toString('base64') });
    }
  }

  nextTurnIn(ticks) {
    this.awake = true;
    this.alarm.schedule((ticks * this.machine.clockDiv * 1e9) / 256 / this.mcu.clkSys);
  }

  takeTurn() {
    const { machine } = this;
    this.awake = false;
    if (!machine.enabled) return;
    const starved = this.sendsPixels ? this.sendByte() : this.step();
    if (starved) machine.pio.fdebug |= TX_STALL << machine.index;
  }

  sendByte() {
    const { machine } = this;
    if (machine.txFIFO.empty) return true;
    this.pin = machine.sidesetBase + machine.pio.gpiobase;
    this.frame.push(machine.txFIFO.pull() >>> 24);
    this.nextTurnIn(TICKS_A_BYTE);
    machine.updateDMATx();
    return false;
  }

  /** A machine that comes back to the same state, having done nothing, sleeps until it is woken. */
  step() {
    const { machine } = this;
    const [state, effects] = [stateOf(machine), effectsOf(machine)];
    let [cameBack, didSomething] = [false, false];
    for (let tick = 0; tick < TICKS_A_TURN; tick++) {
      machine.curClockPhase = machine.clockDiv;
      machine.step();
      machine.pio.checkChangedPins();
      didSomething ||= effectsOf(machine) !== effects;
      cameBack ||= stateOf(machine) === state;
    }
    if (didSomething || !cameBack) this.nextTurnIn(TICKS_A_TURN);
    return machine.waiting && WAITS_FOR_DATA.includes(machine.waitType);
  }
}

/** Returns what to call when a pin has changed. */
export function pacePio(mcu, bench) {
  const pacers = mcu.pio.flatMap((pio) => pio.machines).map((machine) => new Pacer(mcu, machine, bench));
  const wakeAll = () => pacers.forEach((pacer) => pacer.wake());
  for (const pacer of pacers) {
    for (const method of ['writeFIFO', 'readFIFO']) after(pacer.machine, method, () => pacer.wake());
  }
  for (const pio of mcu.pio) {
    const TX_FIFOS = [0x10, 0x14, 0x18, 0x1c];
    after(pio, 'writeUint32', (offset) => TX_FIFOS.includes(offset) || wakeAll());
    after(pio, 'irqUpdated', wakeAll);
  }
  return wakeAll;
}
