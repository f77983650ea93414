// What the compiler checks for TypeScript, checked again for JavaScript: a misspelt option must not pass in silence.

import type { MacroOptions } from "../../macro/load.js";
import type { Macro } from "../../macro/macro.js";
import { UsageError } from "../../values/errors.js";
import { suggestion } from "../../values/names.js";
import type { MergeOptions, RunOptions } from "../run-options.js";

type Rule = readonly [expected: string, holds: (value: unknown) => boolean];
type Rules<Options> = Readonly<Record<keyof Options, Rule>>;

const isName = (value: unknown): boolean => typeof value === "string" && value !== "";
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const has = (value: unknown, method: string): boolean => isObject(value) && typeof value[method] === "function";
const isInput = (value: unknown): boolean =>
  isName(value) || has(value, "pipe") || (isObject(value) && isName(value.name) && has(value.stream, "pipe"));

const PATH: Rule = ["a path", isName];
const TEXT: Rule = ["text", (value) => typeof value === "string"];
const COUNT: Rule = ["a whole number, 1 or more", (value) => Number.isSafeInteger(value) && (value as number) > 0];
const FLAG: Rule = ["true or false", (value) => typeof value === "boolean"];
const PATHS: Rule = ["an array of paths", (value) => Array.isArray(value) && value.every(isName)];
const MACRO: Rule = ["what await loadMacro() gives", (value) => isObject(value) && isObject(value.settings)];
const FUNCTION: Rule = ["a function", (value) => typeof value === "function"];

const MACRO_RULES: Rules<MacroOptions> = {
  set: ["an object of texts", (value) => isObject(value) && Object.values(value).every(TEXT[1])],
  plugins: PATHS,
};

const RUN_RULES: Rules<RunOptions> = {
  inputs: [
    "an array of one or more paths, Node streams or { name, stream }",
    (value) => Array.isArray(value) && value.length > 0 && value.every(isInput),
  ],
  now: ["a valid Date", (value) => value instanceof Date && !Number.isNaN(value.getTime())],
  signal: ["an AbortSignal", (value) => has(value, "throwIfAborted")],
  stdout: ["a writable stream", (value) => has(value, "write")],
  result: PATH,
  rejects: PATH,
  stats: PATH,
  report: PATH,
  junit: PATH,
  outDir: PATH,
  baseline: PATH,
  encoding: TEXT,
  to: TEXT,
  threads: COUNT,
  batchBytes: COUNT,
  stdin: FUNCTION,
  onProgress: FUNCTION,
  deleteExpired: FLAG,
  mergeable: FLAG,
  secret: TEXT,
};

const MERGE_RULES: Rules<MergeOptions> = {
  macro: MACRO,
  stats: PATH,
  report: PATH,
  junit: PATH,
  baseline: PATH,
  signal: RUN_RULES.signal,
  stdout: RUN_RULES.stdout,
};

function check(subject: string, value: unknown, [expected, holds]: Rule): void {
  if (!holds(value)) throw new UsageError(`${subject} must be ${expected}.`);
}

function checkOptions(options: unknown, rules: Readonly<Record<string, Rule>>, without: readonly string[] = []): void {
  if (!isObject(options)) throw new UsageError("The options must be an object.");
  const names = Object.keys(rules).filter((name) => !without.includes(name));
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!names.includes(name)) throw new UsageError(`There is no option "${name}" here.${suggestion(name, names)}`);
    check(`The option "${name}"`, value, rules[name]);
  }
}

export function checkLoading(source: unknown, options: MacroOptions): void {
  if (!isName(source) && !(isObject(source) && typeof source.text === "string")) {
    throw new UsageError("A macro is loaded from a path, or from { text } with its JSON.");
  }
  checkOptions(options, MACRO_RULES);
}

export function checkMerging(parts: readonly string[], options: MergeOptions): void {
  check("The parts", parts, PATHS);
  checkOptions(options, MERGE_RULES);
}

/** Call it before anything is awaited: it also keeps a stream that fails early from ending the process. */
export function checkRun(macro: Macro, options: RunOptions, without?: readonly (keyof RunOptions)[]): void {
  check("The macro", macro, MACRO);
  checkOptions(options, RUN_RULES, without);
  for (const input of options.inputs ?? []) {
    // The stream keeps the error, and the run reports it.
    if (typeof input !== "string") ("pipe" in input ? input : input.stream).on("error", () => {});
  }
}
