// A computer with a terminal on the USB console. It does not mount the drive.
import { USBCDC } from './library.mjs';

export class Terminal {
  constructor({ usbCtrl: usb }, bench) {
    const cdc = new USBCDC(usb);
    Object.assign(this, { bench, cdc, isOpen: false, unread: [] });

    // The computer answers at once, or a program's first lines would be printed to nobody.
    usb.resetDevice = () => usb.resetAlarm.schedule(0);
    usb.readDelayMicroseconds = usb.writeDelayMicroseconds = 0;
    cdc.onDeviceConnected = () => {
      bench.note('connected');
      this.isOpen = true;
      if (bench.terminal === 'closed') this.open(false);
    };

    const typed = []; // The library's own queue drops what does not fit.
    cdc.txFIFO = {
      push: (byte) => typed.push(byte),
      pull: () => typed.shift(),
      get itemCount() {
        return typed.length;
      },
    };

    // A terminal that has stopped reading leaves the board's last packet unacknowledged.
    const read = (work) => (bench.terminal === 'stalled' ? this.unread.push(work) : work());
    const acknowledge = usb.indicateBufferReady.bind(usb);
    usb.indicateBufferReady = (endpoint, out) => {
      if (endpoint === cdc.inEndpoint && !out) read(() => acknowledge(endpoint, out));
      else acknowledge(endpoint, out);
    };
    cdc.onSerialData = (bytes) => read(() => bench.note('console', { data: Buffer.from(bytes).toString('base64') }));
  }

  attendTo(typed) {
    const { terminal } = this.bench;
    if (terminal !== 'stalled') this.unread.splice(0).forEach((work) => work());
    if (this.cdc.initialized && this.isOpen === (terminal === 'closed')) this.open(!this.isOpen);
    for (const byte of typed) this.cdc.sendSerialByte(byte);
  }

  open(isOpen) {
    this.isOpen = isOpen;
    this.cdc.cdcSetControlLineState(isOpen ? undefined : 0);
  }
}
