// The examples' inputs, saved again as people and their programs save them, give the same result or name the cause.
import fs from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { loadIconv } from "../src/readers/text/encodings.js";
import { folderWith, NOW } from "./support/command.js";
import { ROOT } from "./support/transcripts.js";

const iconv = await loadIconv();
const exampleFile = (example, name) => fs.readFileSync(path.join(ROOT, "examples", example, name));

/** Runs an example's macro with `content` in place of its file `name`. */
function replayWith({ example, macro = example, name, input = name }, content, ...flags) {
  const folder = folderWith();
  fs.cpSync(path.join(ROOT, "examples", example), folder.root, { recursive: true });
  if (content !== undefined) folder.write(name, content);
  return folder.rediscover(["run", `${macro}.macro.json`, input, "--now", NOW, ...flags]);
}

const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
const quotedIfNeeded = (cell) => (/[",;]/.test(cell) ? quoted(cell) : cell);
const text = (rows, mark, end, write = quotedIfNeeded) => rows.map((row) => row.map(write).join(mark) + end).join("");
const blankLike = (row, first = "") => row.map((_, at) => (at === 0 ? first : ""));

const SAVES = {
  "Excel's CSV UTF-8, with a title and empty rows and columns": ([header, ...records]) => {
    const rows = [blankLike(header, "Export of 4 January"), blankLike(header), header, ...records, blankLike(header)];
    return `\ufeff${text(
      rows.map((row) => [...row, "", ""]),
      ";",
      "\r\n",
    )}`;
  },
  "Excel's Unicode text": (rows) => iconv.encode(text(rows, "\t", "\r\n"), "UTF-16LE", { addBOM: true }),
  "every field quoted, under a sep= line": (rows) => `\ufeffsep=|\r${text(rows, "|", "\r", quoted)}`,
  "typed, with spaces after the commas and blank lines": (rows) => `\ufeff${text(rows, ", ", "\n\n").trimEnd()}`,
};

describe.each([
  { example: "staff", name: "staff.csv", delimiter: "," },
  { example: "vendor", name: "monday.csv", delimiter: ";" },
  { example: "leavers", name: "hr.csv", delimiter: ";", input: "directory.ldif" },
  {
    example: "tutorial",
    macro: "payroll",
    name: "export.csv",
    delimiter: ";",
    encoding: "windows-1252",
    headerLine: 3,
  },
])("$example", (job) => {
  const { example, name, delimiter, encoding = "UTF-8", headerLine = 1 } = job;
  const rows = parse(iconv.decode(exampleFile(example, name), encoding), { delimiter, from_line: headerLine });
  let clean;
  const cleanResult = () => (clean ??= replayWith(job).stdout);
  // The tutorial's macro fixes its delimiter, so another one must be named as the cause.
  const isFixed = exampleFile(example, `${job.macro ?? example}.macro.json`).includes('"delimiter"');

  test.each(Object.entries(SAVES))("%s", (_name, save) => {
    const { status, stdout, stderr } = replayWith(job, save(rows));
    if (isFixed && status === 3) expect(stderr).toContain('"delimiter"');
    else expect([status, stdout], stderr).toEqual([0, cleanResult()]);
  });

  test("a header in capitals changes no value", () => {
    const header = rows[0].map((cell) => ` ${cell.toUpperCase().replaceAll(" ", "_")} `);
    const { stdout } = replayWith(job, `\ufeff${text([header, ...rows.slice(1)], delimiter, "\n")}`);
    expect(stdout.split("\n").slice(1)).toEqual(cleanResult().split("\n").slice(1));
  });

  test("a total is named, and is no record", () => {
    const { stdout, stderr } = replayWith(
      job,
      `\ufeff${text([...rows, blankLike(rows[0], "Total")], delimiter, "\n")}`,
    );
    expect(stderr).toContain("looks like a total");
    expect(stdout).not.toContain("Total");
  });
});

test.each([
  ["another encoding", "staff", "staff.csv", (saved) => iconv.encode(saved, "windows-1252"), /line 2: .*"encoding"/],
  ["other dates", "staff", "staff.csv", (saved) => saved.replace(/(..)\/(..)\/..(..)/g, "$2/$1/$3"), /dd\/MM\/yyyy/],
  [
    "decimal points",
    "vendor",
    "monday.csv",
    (saved) => saved.replace(/,(\d\d;)/g, ".$1"),
    /not a number in the locale de/,
  ],
])("%s: nothing is written, and the cause is named", (_name, example, name, save, cause) => {
  const { stdout, stderr } = replayWith({ example, name }, save(exampleFile(example, name).toString()));
  expect([stdout, stderr]).toEqual(["", expect.stringMatching(cause)]);
});

test("a log from Windows, with spaces at the ends of its lines", () => {
  const job = { example: "access-log", name: "access.log" };
  const saved = exampleFile(job.example, job.name).toString().replaceAll("\n", " \r\n");
  const { stdout } = replayWith(
    job,
    iconv.encode(saved, "UTF-16LE", { addBOM: true }),
    "--to",
    "jsonl",
    "-r",
    "no.csv",
  );
  expect(stdout).toBe(exampleFile(job.example, "expected/result.jsonl").toString());
});

test("a mainframe report that was converted on its way", () => {
  const job = { example: "mainframe", name: "balances.ebc" };
  const saved = iconv.encode(iconv.decode(exampleFile(job.example, job.name), "IBM037"), "windows-1252");
  const expected = exampleFile(job.example, "expected/result.csv").toString();
  expect(replayWith(job, saved, "--encoding", "windows-1252", "-r", "no.csv").stdout).toBe(expected);
});
