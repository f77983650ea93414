import fs from "node:fs";
import type { Writable } from "node:stream";
import { setTimeout as pause } from "node:timers/promises";
import { Descriptor } from "./descriptor.js";
import { codeOf, ifPossible } from "./failures.js";

/** Takes bytes for good. */
export interface Outlet {
  /** One call at a time. Resolves once the reader has room for more. */
  write(bytes: Uint8Array): Promise<void>;
  close(): void;
}

/** A stream that belongs to the caller, and so is never ended. */
export function streamOutlet(stream: Writable): Outlet {
  return {
    write: (bytes) =>
      new Promise((resolve, reject) => {
        const left = (): void => reject(stream.errored ?? Object.assign(new Error("closed"), { code: "EPIPE" }));
        if (stream.destroyed) return left();
        stream.once("error", reject).once("close", left);
        // A copy, because a stream may keep a chunk after it has called back.
        stream.write(Buffer.from(bytes), (error) => {
          if (error) return reject(error);
          stream.off("error", reject).off("close", left);
          resolve();
        });
      }),
    close: () => undefined,
  };
}

export function inheritedOutlet(fd: number): Outlet {
  return new Descriptor(fd, () => undefined);
}

/** A device or a named pipe. It is used without blocking, so that a signal can end a run whose reader never comes. */
export function deviceOutlet(path: string, isPipe: boolean): Outlet {
  const open = (): Descriptor | undefined => {
    try {
      return new Descriptor(fs.openSync(path, fs.constants.O_WRONLY | fs.constants.O_NONBLOCK));
    } catch (error) {
      if (isPipe && codeOf(error) === "ENXIO") return undefined;
      throw error;
    }
  };
  let device = open();
  let closed = false;
  return {
    async write(bytes) {
      while (!device && !closed) {
        device = open();
        if (!device) await pause(20);
      }
      await device?.write(bytes);
    },
    close() {
      // A reader that is waiting for a writer to come would else wait for ever.
      if (!closed && isPipe) device ??= ifPossible(open);
      closed = true;
      device?.close();
    },
  };
}
