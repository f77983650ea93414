// What only a terminal gets, which a test cannot give the real command.
import fc from "fast-check";
import stringWidth from "string-width";
import { expect, onTestFinished, test, vi } from "vitest";
import { progressLine } from "../../src/cli/progress.js";
import { dataOutput, screenOf } from "../../src/cli/terminal.js";
import { profileLines } from "../../src/cli/views/histograms.js";
import { shown, table } from "../../src/cli/views/layout.js";
import { previewLines } from "../../src/cli/views/records.js";
import { holds } from "../support/property.js";
import { STATISTICS } from "../writers/sample-run.js";

const plain = (width) => ({ width, paint: (_, text) => text });
const WIDTHS = [30, 40, 61, 80, 200];

test.each([
  [true, {}, "\x1b[31mx\x1b[39m"],
  [true, { NO_COLOR: "1" }, "x"],
  [true, { TERM: "dumb" }, "x"],
  [false, {}, "x"],
])("on a terminal (%s) with %j, red is %j", (isTTY, env, painted) => {
  onTestFinished(() => vi.unstubAllEnvs());
  for (const [name, value] of Object.entries({ NO_COLOR: "", TERM: "xterm", ...env })) vi.stubEnv(name, value);
  expect(screenOf({ isTTY }).paint("red", "x")).toBe(painted);
});

test("the progress bar gives the share and the time left, and never wraps", () => {
  const progress = { records: 1_234_567, rejected: 89, bytes: 25, totalBytes: 100 };
  expect(progressLine(progress, 10, plain(80))).toBe(
    "█████░░░░░░░░░░░░░░░  25%  1,234,567 records  89 rejected  30 s left",
  );
  expect(progressLine({ ...progress, totalBytes: undefined }, 10, plain(80))).toBe(
    "1,234,567 records  89 rejected  10 s",
  );
  expect(progressLine({ ...progress, bytes: 1 }, 2, plain(80))).toMatch(/rejected {2}2 s$/);
  for (let width = 1; width < 120; width++) expect(progressLine(progress, 10, plain(width)).length).toBeLessThan(width);
});

test.each(WIDTHS)("a profile fits %i columns", (width) => {
  expect(profileLines(STATISTICS, plain(width)).filter((line) => stringWidth(line) > width)).toEqual([]);
});

test.each(WIDTHS)("a long reason is shown in full in %i columns", (width) => {
  const words = Array.from({ length: 40 }, (_, at) => `word${at}`);
  const rejects = [{ file: "a.csv", line: 2, events: ["bad"], detail: words.join(" "), values: ["Zoé"], raw: null }];
  const preview = { read: 1, outputs: [], rejects, rejectColumns: [{ name: "name", type: "string", list: false }] };
  const lines = previewLines(preview, String, plain(width));
  expect(lines.join(" ").match(/word\d+|Zoé/g)).toEqual([...words, "Zoé"]);
  expect(lines.filter((line) => stringWidth(line) > width)).toEqual([]);
});

test("a result on a terminal has signs for control characters, and whole characters however it is cut", () => {
  let screen = "";
  const write = (text, done) => ((screen += text), done());
  const stdout = vi.spyOn(process, "stdout", "get").mockReturnValue({ isTTY: true, fd: 1, write });
  const output = dataOutput();
  stdout.mockRestore();
  for (const byte of Buffer.from("é\x1b[2J\t\u009b\n")) output.write(Buffer.of(byte));
  expect(screen).toBe("é␛[2J\t\ufffd\n");
});

test("a table fits the screen and keeps every column, whatever its cells hold", () => {
  const cell = fc.string({ unit: "grapheme", maxLength: 60, size: "max" }).map(shown);
  const fits = (cells, width) => {
    const columns = cells.map((text, at) => ({ title: `c${at}`, cells: [text] }));
    const lines = table(columns, plain(width));
    expect(lines.filter((line) => stringWidth(line) > width)).toEqual([]);
    for (const { title } of columns) expect(lines.join("\n")).toContain(title);
  };
  holds(fc.property(fc.array(cell, { minLength: 1 }), fc.constantFrom(...WIDTHS), fits), 50);
});
