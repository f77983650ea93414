// Runs macros in this process, which is far quicker than starting the command for each.
import { Writable } from "node:stream";
import { loadMacro, run } from "../../src/index.js";
import { folderWith, jsonLines, NOW } from "./command.js";

const quoted = (value) => `"${value.replaceAll('"', '""')}"`;

/**
 * Runs a macro (without `version`) on the lines of a CSV file, or on several files by name. `events` has the line and
 * the events of each reject, and `records` the result if `to` is "jsonl".
 */
export async function runMacro(macro, input, { files = {}, to = "csv" } = {}) {
  const inputs = Array.isArray(input) ? { "in.csv": `${input.join("\n")}\n` } : input;
  const folder = folderWith({ ...inputs, ...files });
  // Without the gate, a run that rejects every record would withhold its result.
  const settings = { version: 1, gates: [{ metric: "rejected", min: 0, level: "warn" }], ...macro };
  const chunks = [];
  const stdout = new Writable({ write: (chunk, _, done) => done(void chunks.push(Buffer.from(chunk))) });
  const { statistics } = await run(await loadMacro({ text: JSON.stringify(settings), folder: folder.root }), {
    inputs: Object.keys(inputs).map(folder.at),
    rejects: folder.at("rejects.jsonl"),
    now: new Date(NOW),
    stdout,
    to,
  });
  const result = Buffer.concat(chunks).toString();
  const rejects = jsonLines(folder.read("rejects.jsonl"));
  return {
    lines: result.split("\n").slice(0, -1),
    records: to === "jsonl" ? jsonLines(result) : undefined,
    rejects,
    events: rejects.map(({ _line, _events }) => [_line, ..._events]),
    stats: statistics,
    folder,
  };
}

/** What an action leaves in `v`, for the records that it keeps. Each has one of `values`, and its position in `n`. */
export async function valuesAfter(action, values, macro = {}) {
  const input = ["n,v", ...values.map((value, n) => `${n},${quoted(value)}`)];
  const { records } = await runMacro({ ...macro, transform: [action] }, input, { to: "jsonl" });
  return records.map(({ v }) => v);
}

/** One record after an action on its `v`, or the detail of its rejection. */
export async function outcomeOf(action, options, record, macro = {}) {
  const input = [`n,${Object.keys(record)}`, `0,${Object.values(record).map(quoted)}`];
  const transform = [
    { action, attribute: "v", ...options },
    { action: "ignore", attributes: ["n"] },
  ];
  const { records, rejects } = await runMacro({ ...macro, transform }, input, { to: "jsonl" });
  return records[0] ?? rejects[0]._detail;
}
