// Dates show in UTC, so their parts are those of UTC too, on every machine.

import { NUMBER, TEXT } from "../operand.js";
import { type Callable, routine, table } from "../terms/callable.js";

const PARTS = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds", "Milliseconds"] as const;

const getters = PARTS.flatMap((part): [string, Callable][] => {
  const method = `getUTC${part}` as const;
  const getter = routine(["date"], NUMBER, ({ millis }) => new Date(millis)[method]());
  return [
    [method, getter],
    [`get${part}`, getter],
  ];
});

export const DATE_METHODS = table({
  ...Object.fromEntries(getters),
  getTime: routine(["date"], NUMBER, ({ millis }) => millis),
  toISOString: routine(["date"], TEXT, ({ millis }) => new Date(millis).toISOString()),
});
