// The screen's end of the I2C bus. It acknowledges its address, and hands on each message.
const TX_EMPTY = 1 << 4;
const I2C = 3; // a pin's function

function listenTo(block, number, mcu, bench) {
  let [message, done] = [[], null];
  const alarm = mcu.clock.createAlarm(() => done());
  const afterAByte = (then) => {
    done = then;
    alarm.schedule((9 * (block.sclLowPeriod + block.sclHighPeriod) * 1e9) / mcu.clkSys);
  };
  const isWired = () =>
    bench.screenPins.every((gpio) => mcu.gpio[gpio].functionSelect === I2C && ((gpio >> 1) & 1) === number);
  block.onConnect = (address) => {
    afterAByte(() => {
      const answers = address === bench.screenAddress && isWired();
      block.completeConnect(answers);
      // The real block flushes its queue when nothing answers, and the SDK waits to see it empty.
      if (!answers) block.setInterrupts(TX_EMPTY);
    });
  };
  block.onWriteByte = (byte) => {
    message.push(byte);
    afterAByte(() => block.completeWrite(true));
  };
  block.onStop = () => {
    if (message.length) bench.note('screen', { data: Buffer.from(message.splice(0)).toString('base64') });
    block.completeStop();
  };
}

/** CircuitPython probes an address by toggling the pins. Returns what tells which pin the screen holds low. */
export function wireScreen(mcu, bench) {
  mcu.i2c.forEach((block, number) => listenTo(block, number, mcu, bench));
  const released = (gpio) => !mcu.gpio[gpio].outputEnable || mcu.gpio[gpio].outputValue;
  let [dataWasHigh, clockWasHigh, clocks, byte] = [true, true, 0, 0];
  return () => {
    const [dataIsHigh, clockIsHigh] = bench.screenPins.map(released);
    if (clockWasHigh && clockIsHigh && dataWasHigh && !dataIsHigh) [clocks, byte] = [0, 0];
    if (!clockWasHigh && clockIsHigh && ++clocks <= 8) byte = (byte << 1) | dataIsHigh;
    [dataWasHigh, clockWasHigh] = [dataIsHigh, clockIsHigh];
    const acknowledges = byte >> 1 === bench.screenAddress && clocks === (clockIsHigh ? 9 : 8);
    return acknowledges ? bench.screenPins[0] : null;
  };
}
