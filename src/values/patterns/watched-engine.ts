import { createRequire } from "node:module";
import type * as Vm from "node:vm";
import { InputError } from "../errors.js";
import { LIMITS } from "../limits.js";
import type { Engine, Match } from "./match.js";

let watcher: { script: Vm.Script; context: { task?: () => unknown } } | undefined;

/** Only a script's timeout can stop a RegExp. Each call starts a thread, so it is kept for texts that need it. */
function withinTime<Result>(task: () => Result, timeout: number): Result {
  if (!watcher) {
    const vm = createRequire(import.meta.url)("node:vm") as typeof Vm;
    watcher = { script: new vm.Script("task()"), context: vm.createContext({}) };
  }
  watcher.context.task = task;
  return watcher.script.runInContext(watcher.context, { timeout }) as Result;
}

/** The time that a pattern has for one text. */
export function allowedMillis(text: string): number {
  return LIMITS.patternMillis + Math.floor(text.length / LIMITS.patternCharactersPerMilli);
}

export function runaway(written: string, text: string): InputError {
  return new InputError(
    `The pattern "${written}" ran away on a value of ${text.length} characters and was stopped: ` +
      `it must answer within the limit of ${allowedMillis(text)} ms and ${LIMITS.producedItems} matches. ` +
      "Rewrite it so that no part of a value can be matched in several ways, or without lookaround and backreferences.",
  );
}

/** Ends the run with an InputError when `engine` takes too long or runs out of room. */
export function watchedEngine(engine: Engine, written: string): Engine {
  function watch<Result>(text: string, task: () => Result): Result {
    try {
      return withinTime(task, allowedMillis(text));
    } catch (error) {
      const timedOut = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      throw timedOut || error instanceof RangeError ? runaway(written, text) : error;
    }
  }

  /** They are all found within one spell of time, and so all held at once. */
  function allMatches(text: string): Match[] {
    const matches: Match[] = [];
    for (const match of engine.all(text)) if (matches.push(match) > LIMITS.producedItems) throw runaway(written, text);
    return matches;
  }

  return {
    test: (text) => watch(text, () => engine.test(text)),
    first: (text, from) => watch(text, () => engine.first(text, from)),
    all: (text) => watch(text, () => allMatches(text)),
  };
}
