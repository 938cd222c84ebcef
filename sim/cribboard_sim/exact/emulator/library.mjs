// rp2350js, from the folder that the command line names.
import { createRequire } from 'node:module';
import { join } from 'node:path';

export const { RP2040, RP2350, USBCDC } = createRequire(join(process.argv[2], 'package.json'))('rp2350js');

/** Runs `then` after each call of an object's method, with the same arguments. */
export function after(object, method, then) {
  const original = object[method].bind(object);
  object[method] = (...given) => {
    const result = original(...given);
    then(...given);
    return result;
  };
}
