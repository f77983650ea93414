import fs from "node:fs";
import { expect, test } from "vitest";
import { folderWith, replay } from "../support/command.js";

const ALLOWED = [{ metric: "kept", min: 0 }];

test("a report in the wrong encoding fails, and yesterday's result stays", () => {
  const macro = fs.readFileSync(new URL("../../examples/mainframe/mainframe.macro.json", import.meta.url));
  const folder = folderWith({ "macro.json": macro, "in.txt": " 00412345 ADA".padEnd(160), "out.csv": "yesterday" });
  const { status, stderr } = folder.rediscover(["run", "macro.json", "in.txt", "-o", "out.csv"]);
  expect(stderr).toMatch(/"encoding".*"metric": "kept", "min": 0/);
  expect([status, folder.read("out.csv")]).toEqual([1, "yesterday"]);
});

test.each([
  ["the reader", { source: { format: "fixed", match: "^X", columns: [{ name: "id", width: 2 }] } }, "failed"],
  ["a query", { select: { query: "id = 'X'" } }, "warned"],
  ["a filter", { transform: [{ action: "filter", condition: "dataset.id == 'X'" }] }, "warned"],
])("a run in which %s drops every record says so, unless a gate allows it", (_name, macro, status) => {
  expect(replay(macro, "id\na\n").stats.status).toBe(status);
  expect(replay({ ...macro, gates: ALLOWED }, "id\na\n").stats.status).toBe("passed");
});
