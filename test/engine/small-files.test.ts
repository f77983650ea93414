// Small files share a task, and each record must still know its own.
import { expect, test } from "vitest";
import { folderWith, jsonLines } from "../support/command.js";

const FILES = {
  "a.csv": "id,team\n1,IT\n2,\n",
  "b.csv": "id,team\n\n3,\n1,HR\n4,x,y\n3,HR\n",
  "c.csv": "id,team\n",
  "d.csv": "id,team\n5,\n",
  "e.csv": "team,id\nQA,6\n",
};

function run(macro) {
  const folder = folderWith({ ...FILES, "macro.json": { version: 1, ...macro } });
  const { stdout } = folder.rediscover(["run", "macro.json", ...Object.keys(FILES), "--rejects", "rejects.jsonl"]);
  return { rows: stdout.trim().split("\n").slice(1), rejects: jsonLines(folder.read("rejects.jsonl")) };
}

test("a record has its own file, line and number", () => {
  const { rows, rejects } = run({
    attributes: { id: { key: true } },
    transform: [{ action: "compute", into: "at", value: "{source.file}:{source.line}#{source.record}" }],
  });
  expect(rows).toEqual(["1,IT,a.csv:2#1", "2,,a.csv:3#2", "3,,b.csv:3#1", "5,,d.csv:2#1", "6,QA,e.csv:2#1"]);
  expect(rejects).toMatchObject([
    { _file: "b.csv", _line: 4, _record: 2, _detail: expect.stringMatching(/repeats line 2 of a.csv$/) },
    { _file: "b.csv", _line: 5, _record: 3, _raw: "4,x,y" },
    { _file: "b.csv", _line: 6, _record: 4, _detail: expect.stringMatching(/repeats line 3$/) },
  ]);
});

test("a persistent value stays within its file", () => {
  const { rows } = run({ attributes: { id: {}, team: { persistent: true } } });
  expect(rows).toEqual(["1,IT", "2,IT", "3,", "1,HR", "3,HR", "5,", "6,QA"]);
});

test("select counts through the files", () => {
  expect(run({ select: { skip: 3, max: 4 } }).rows).toEqual(["1,HR", "3,HR", "5,"]);
});

test("so it has where a long task of small files is begun with a few of its rows", () => {
  const names = Array.from({ length: 30 }, (_, file) => `${file}.csv`);
  const lines = Array.from({ length: 50 }, (_, row) => (row % 20 === 9 ? "1,2,3" : row === 30 ? "id,n" : `${row},x`));
  const transform = [{ action: "compute", into: "at", value: "{source.file}:{source.line}#{source.record}" }];
  const files = Object.fromEntries(names.map((name) => [name, ["id,n", ...lines].join("\n")]));
  const folder = folderWith({ ...files, "macro.json": { version: 1, source: { header: true }, transform } });
  const { stdout } = folder.rediscover(["run", "macro.json", ...names, "--rejects", "rejects.jsonl"]);
  const places = (isWanted) =>
    names.flatMap((name) => lines.flatMap((line, row) => (isWanted(line) ? `${name}:${row + 2}#${row + 1}` : [])));
  expect(stdout.match(/\d+\.csv.*/g)).toEqual(places((line) => line.endsWith("x")));
  const rejects = jsonLines(folder.read("rejects.jsonl"));
  expect(rejects.map(({ _file, _line, _record }) => `${_file}:${_line}#${_record}`)).toEqual(
    places((line) => line === "1,2,3"),
  );
});
