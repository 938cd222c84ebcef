// What CircuitPython needs of the chips, and the library lacks or gets wrong.
import { after } from './library.mjs';

const named = (mcu, name) => Object.values(mcu.peripherals).find((peripheral) => peripheral.name.startsWith(name));

function answer(peripheral, offset, value) {
  const read = peripheral.readUint32.bind(peripheral);
  peripheral.readUint32 = (at) => (at === offset ? value() : read(at));
}

const UNUSED = 0xffc;

function moveRegisters(peripheral, moved) {
  const [read, write] = [peripheral.readUint32.bind(peripheral), peripheral.writeUint32.bind(peripheral)];
  peripheral.readUint32 = (offset) => read(moved(offset));
  peripheral.writeUint32 = (offset, value) => write(moved(offset), value);
}

export function mend(mcu, seed) {
  const isRp2040 = mcu.identifier === 'rp2040';

  // The chip last lost its power. A reset by the watchdog leaves this register as it is.
  if (isRp2040) answer(named(mcu, 'VREG'), 0x08, () => 1 << 8);
  else answer(named(mcu, 'POWMAN'), 0x2c, () => 1 << 16);

  // Only the RP2040's watchdog counts down twice in a tick.
  if (!isRp2040) mcu.watchdog.timer.frequency = 1e6;

  // An interrupt whose line is still high comes again, when it has been handled or cleared.
  const raised = new Set();
  const raiseAgain = () => raised.forEach((irq) => mcu.core0.setInterrupt(irq, true));
  mcu.setInterrupt = (irq, isHigh) => {
    raised[isHigh ? 'add' : 'delete'](irq);
    mcu.core0.setInterrupt(irq, isHigh);
  };
  after(mcu.core0, 'exceptionReturn', raiseAgain);
  after(mcu.ppb, 'writeUint32ViaCore', raiseAgain);

  // Nobody holds BOOTSEL.
  mcu.qspi[1].padValue |= 0x40;
  mcu.qspi[1].setInputValue(true);

  // The ring oscillator's jitter seeds `random` and `os.urandom`.
  answer(named(mcu, 'ROSC'), isRp2040 ? 0x1c : 0x20, () => (seed = Math.imul(seed, 1664525) + 1013904223) >>> 31);

  // Resetting an I2C block disables it, which is how CircuitPython knows that it is free again.
  after(named(mcu, 'RESETS'), 'writeUint32', (offset, value) => {
    mcu.i2c.forEach((block, number) => {
      if (offset === 0 && value & (1 << ((isRp2040 ? 3 : 4) + number))) block.enable = 0;
    });
  });

  // A PWM slice counts the edges on its B pin, for `countio`.
  mcu.pwm.gpioOnInput = (gpio) => gpio & 1 && mcu.pwm.channels[(gpio >> 1) & 7].gpioBChanged();
  // Setting its divider must not start it.
  for (const slice of mcu.pwm.channels) after(slice, 'writeRegister', () => slice.updateEnable());

  // The RP2350 has four more slices, which no pin of a Pico 2 reaches, before the shared registers.
  if (!isRp2040) moveRegisters(mcu.pwm, (offset) => (offset < 0xa0 ? offset : offset < 0xf0 ? UNUSED : offset - 0x50));
}
