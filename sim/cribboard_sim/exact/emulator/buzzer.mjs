// The note on the buzzer's pin, read from its PWM slice.
import { after } from './library.mjs';

const PWM = 4; // a pin's function
const SETTLING_NS = 100e3; // A change of note takes several writes.

export function wireBuzzer(mcu, bench) {
  const gpio = bench.buzzerPin;
  if (gpio === null) return;
  const [pin, slice] = [mcu.gpio[gpio], mcu.pwm.channels[(gpio >> 1) & 7]];
  let sounding = 0;
  const listen = mcu.clock.createAlarm(() => {
    const high = (slice.cc >>> (16 * (gpio & 1))) & 0xffff;
    const sounds = pin.functionSelect === PWM && slice.csr & 1 && high > 0 && high <= slice.top;
    const hertz = sounds ? Math.round(mcu.clkSys / (slice.div / 16 || 256) / (slice.top + 1)) : 0;
    if (hertz !== sounding) bench.note('tone', { hertz: (sounding = hertz) });
  });
  after(slice, 'writeRegister', () => listen.schedule(SETTLING_NS));
  pin.addListener(() => pin.functionSelect === PWM || listen.schedule(SETTLING_NS));
}
