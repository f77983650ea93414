import { Readable } from "node:stream";
import type { Macro } from "../../macro/macro.js";
import { RediscoverError } from "../../values/errors.js";
import { isDate, isList, type Scalar, type Value } from "../../values/value.js";
import { run } from "../run/index.js";
import type { RunOptions, RunResult } from "../run-options.js";
import { type Part, Receiver } from "./receiver.js";

/** A calendar day is its midnight in UTC. A number that a double would change is its digits. */
export type FieldItem = string | number | boolean | Date | null;
export type FieldValue = FieldItem | FieldItem[];
export type ResultRecord = Record<string, FieldValue>;

export type RecordsOptions = Omit<RunOptions, "result" | "to" | "mergeable">;

/** For one `for await`. The run starts with the loop, and leaving the loop early stops it as an abort does. */
export interface Records extends AsyncIterable<ResultRecord> {
  /** Set once the loop has come to its end. */
  readonly result: RunResult | undefined;
}

/** Ends a loop over the records of a run that failed. */
export class GateError extends RediscoverError {
  override name = "GateError";

  constructor(readonly result: RunResult) {
    const failed = result.statistics.gates.filter(({ status }) => status === "failed");
    super(failed.map(({ message }) => message).join("\n"));
  }
}

function fieldItem(item: Scalar | null): FieldItem {
  if (typeof item !== "object" || item === null) return item;
  return isDate(item) ? new Date(item.millis) : item.digits;
}

function fieldValue(value: Value): FieldValue {
  return isList(value) ? value.map(fieldItem) : fieldItem(value);
}

/** Copies of one `blank` share a layout, and even "__proto__" is an ordinary name in them. */
function recordAt({ names, columns }: Part, row: number, blank: ResultRecord): ResultRecord {
  const record = { ...blank };
  for (let column = 0; column < names.length; column++) record[names[column]] = fieldValue(columns[column][row]);
  return record;
}

interface Offer {
  readonly part: Part;
  /** Lets the run go on. */
  readonly taken: () => void;
}

async function* iterate(
  macro: Macro,
  options: RecordsOptions,
  conclude: (result: RunResult) => void,
): AsyncGenerator<ResultRecord, void> {
  const stopper = new AbortController();
  const signal = AbortSignal.any([stopper.signal, ...(options.signal ? [options.signal] : [])]);
  const offers = new Readable({ objectMode: true, read: () => {} });
  const receiver = new Receiver(
    (part) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const abandon = (): void => reject(signal.reason as Error);
        const taken = (): void => resolve(signal.removeEventListener("abort", abandon));
        signal.addEventListener("abort", abandon);
        offers.push({ part, taken } satisfies Offer);
      }),
  );
  const running = run(macro, { ...options, signal }, receiver);
  const ended = Promise.allSettled([running]).then(() => offers.push(null));
  try {
    for await (const { part, taken } of offers as AsyncIterable<Offer>) {
      const blank = Object.fromEntries(part.names.map((name) => [name, null]));
      for (let row = 0; row < part.columns[0].length; row++) {
        signal.throwIfAborted();
        yield recordAt(part, row, blank);
      }
      taken();
    }
    const result = await running;
    conclude(result);
    if (result.statistics.status === "failed") throw new GateError(result);
  } finally {
    stopper.abort();
    await ended;
    receiver.close();
  }
}

export function recordsOfRun(macro: Macro, options: RecordsOptions): Records {
  let result: RunResult | undefined;
  const iterator = iterate(macro, options, (concluded) => (result = concluded));
  return {
    [Symbol.asyncIterator]: () => iterator,
    get result() {
      return result;
    },
  };
}
