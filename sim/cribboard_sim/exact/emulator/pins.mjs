// The level on each pin, from what drives it, the closed switches, and its pull.
const [LOW, HIGH, PULLED_UP, PULLED_DOWN] = [0, 1, 3, 4]; // the library's states of a pin
const GROUND = -1;
const UNUSED = 31; // a pin's function
const CLAIMING_NS = 2e6; // A pin that is being claimed has its pull-down from reset for a moment.

/** Returns what to call when the bench has changed. */
export function wirePins(mcu, bench, screenPullsDown, onChange) {
  const driven = (gpio) => (gpio === GROUND ? LOW : mcu.gpio[gpio].value <= HIGH ? mcu.gpio[gpio].value : null);

  function levelOf(gpio) {
    const joined = bench.closed.filter((ends) => ends.includes(gpio)).flat();
    const level = [gpio, ...joined].map(driven).find((found) => found !== null);
    return level ?? (bench.pulledUp.includes(gpio) || mcu.gpio[gpio].value === PULLED_UP ? HIGH : LOW);
  }

  function settle(gpios) {
    const heldLow = screenPullsDown();
    for (const gpio of gpios) {
      if (gpio === GROUND) continue;
      const high = levelOf(gpio) === HIGH && gpio !== heldLow;
      if (high === mcu.gpio[gpio].rawInputValue) continue;
      mcu.gpio[gpio].setInputValue(high);
      onChange();
    }
  }

  mcu.gpio.forEach((pin, gpio) => {
    const stillPulledDown = mcu.clock.createAlarm(() => {
      if (pin.value === PULLED_DOWN && pin.functionSelect !== UNUSED) bench.note('pull-down', { gpio });
    });
    pin.addListener((state) => {
      if (gpio === bench.powerPin) bench.note('level', { gpio, level: state <= HIGH ? state === HIGH : null });
      if (state === PULLED_DOWN) stillPulledDown.schedule(CLAIMING_NS);
      settle([gpio, ...bench.screenPins, ...bench.closed.flat()]);
    });
  });
  const settleAll = () => settle(mcu.gpio.keys());
  settleAll();
  return settleAll;
}
