// The flash chip. The ROM's erase and program calls act on the image, as they would on NOR flash.
import { flash, flushCache, peek } from './processor/memory.mjs';
import { replaceFunction } from './processor/processor.mjs';

const ERASE_NS_A_BYTE = 45e6 / 4096; // typical of a W25Q16JV, as is the next
const PROGRAM_NS_A_BYTE = 0.4e6 / 256;
const ROM_TABLE = 0x14;
const ARM_SECURE = 4;

/** An RP2350's entry has flags, and then an address for each flag that is set. */
function romFunction(mcu, name) {
  const countOf = (flags) => flags.toString(2).replaceAll('0', '').length;
  for (let entry = peek(ROM_TABLE, 2); ;) {
    const found = String.fromCharCode(peek(entry, 1), peek(entry + 1, 1)) === name;
    const second = peek(entry + 2, 2);
    if (mcu.identifier === 'rp2040') {
      if (found) return second;
      entry += 4;
    } else {
      if (found && second & ARM_SECURE) return peek(entry + 4 + 2 * countOf(second % ARM_SECURE), 2);
      entry += 4 + 2 * countOf(second);
    }
  }
}

/** An RP2350 sends the flash other commands through its QMI. Only the one for the size matters. */
function answerCommands(qmi, flashSize) {
  const [CSR, TX, RX] = [0, 4, 8];
  const [SELECTED, RX_EMPTY, NO_PUSH, READ_ID] = [1 << 2, 1 << 16, 1 << 20, 0x9f];
  const [read, write] = [qmi.readUint32.bind(qmi), qmi.writeUint32.bind(qmi)];
  let [sent, answers] = [[], []];
  qmi.readUint32 = (offset) => {
    if (offset === CSR) return (read(CSR) & ~RX_EMPTY) | (answers.length ? 0 : RX_EMPTY);
    return offset === RX ? (answers.shift() ?? 0) : read(offset);
  };
  qmi.writeUint32 = (offset, value) => {
    if (offset === CSR && value & SELECTED & ~read(CSR)) [sent, answers] = [[], []];
    if (offset === TX && !(value & NO_PUSH)) {
      sent.push(value & 255);
      answers.push(sent[0] === READ_ID && sent.length === 4 ? Math.log2(flashSize) : 0);
    }
    write(offset, value);
  };
}

export function wireFlash(mcu, bench, pass) {
  if (mcu.identifier === 'rp2350') answerCommands(mcu.findPeripheral(0x400d0000), bench.flashSize);
  replaceFunction(romFunction(mcu, 'RE'), (address, length) => {
    bench.note('erase', { address, length });
    flash.fill(0xff, address, address + length);
    flushCache();
    pass(length * ERASE_NS_A_BYTE);
  });
  replaceFunction(romFunction(mcu, 'RP'), (address, source, length) => {
    const data = Buffer.alloc(length).map((_, index) => peek(source + index, 1));
    bench.note('program', { address, length, data: data.toString('base64') });
    data.forEach((byte, index) => (flash[address + index] &= byte));
    flushCache();
    pass(length * PROGRAM_NS_A_BYTE);
  });
}
