import fs from "node:fs";
import { expect, test } from "vitest";
import { MacroError } from "../../src/values/errors.js";
import { runMacro, valuesAfter } from "../support/actions.js";
import { folderWith } from "../support/command.js";

const on = (action, options) => ({ action, attribute: "v", ...options });
const dates = (more) => ({
  attributes: { v: { type: "date", ...more }, w: { type: "date", optional: true, ...more } },
});
const paris = { zone: "Europe/Paris" };
const lists = { multivalued: true };

test.each([
  [{}, "2024-03-15 09:35", "20240315093500"],
  [{ format: ["dd/MM/yyyy", "filetime"] }, "0", null],
  [{ format: "d MMMM yyyy", locale: "de" }, "4 März 2016", "20160304000000"],
  [paris, "2024-07-01 12:00", "20240701100000"],
])("to-date with %j", async (options, before, after) => {
  expect(await valuesAfter(on("to-date", options), [before, ""])).toEqual([after, null]);
});

test("reject-bad-date leaves the text as it is, and says what is wrong", async () => {
  const reject = [on("reject-bad-date", { format: ["iso", "d MMM yyyy"], locale: "fr" })];
  const { lines, rejects } = await runMacro({ reject }, ["n,v", "1,4 févr. 2016", "2,", "3,30 févr. 2016"]);
  expect(lines).toEqual(["n,v", "1,4 févr. 2016", "2,"]);
  expect(rejects).toMatchObject([{ _line: 4, _detail: expect.stringMatching(/"30 févr. 2016".*no such day/) }]);
});

test("reject-bad-date judges a declared date by its text", async () => {
  const macro = {
    ...dates({ format: ["iso", "dd/MM/yyyy"] }),
    reject: [on("reject-bad-date", { format: "dd/MM/yyyy" })],
  };
  const { rejects } = await runMacro(macro, ["v", "15/03/2024", "2024-03-15"]);
  expect(rejects).toMatchObject([{ _line: 3 }]);
});

test.each([
  ["milliseconds", "2024-01-01T00:00:00", "2024-01-01T00:00:01.5", {}, "1500"],
  ["seconds", "2024-01-01T00:00:01.5", "2024-01-01T00:00:00", {}, "-1"],
  ["minutes", "2024-01-01T00:00:59", "2024-01-01T00:00:00", {}, "0"],
  ["hours", "2024-03-30 12:00", "2024-03-31 12:00", paris, "23"],
  ["days", "2024-03-30 12:00", "2024-03-31 12:00", paris, "1"],
  ["days", "2024-10-26 12:00", "2024-10-27 11:30", paris, "0"],
  ["days", "2024-03-01", "2024-03-02 00:30", paris, "1"],
  ["days", "2024-03-01", "", {}, ""],
  ["weeks", "2024-01-14", "2024-01-01", {}, "-1"],
  ["months", "2024-01-31", "2024-02-29", {}, "1"],
  ["months", "2024-01-31", "2024-02-28", {}, "0"],
  ["years", "2024-03-01", "2020-03-02", {}, "-3"],
  ["days", "2024-01-01||2024-01-03", "2024-01-05", lists, "4||2"],
  ["days", "2024-01-01|2024-01-03", "2024-01-05|2024-01-04", lists, "4|1"],
])("time-between in %s from %s to %s", async (unit, from, to, declared, count) => {
  const transform = [on("time-between", { to: "w", into: "n", unit })];
  const { lines } = await runMacro({ ...dates(declared), transform }, ["v,w", `${from},${to}`]);
  expect(lines[1].split(",").at(-1)).toBe(count);
});

test.each([
  [1.5, "hours", "2024-01-01", {}, "20240101013000"],
  [24, "hours", "2024-03-30 12:00", paris, "20240331110000"],
  [1, "days", "2024-03-30 12:00", paris, "20240331100000"],
  [1, "days", "2024-03-30 02:30", paris, "20240331013000"],
  [-1, "weeks", "2024-01-03", {}, "20231227000000"],
  [1, "months", "2024-03-01 00:30", paris, "20240331223000"],
  [1, "months", "2024-01-31T23:00-05:00", {}, "20240301040000"],
  [1, "years", "2024-02-29", {}, "20250228000000"],
  [0.5, "years", "2024-01-15", {}, "20240715000000"],
  ["2", "days", "2024-01-01|2024-02-28", lists, ["20240103000000", "20240301000000"]],
])("add-time of %s %s to %s", async (amount, unit, before, declared, after) => {
  const macro = { attributes: { v: { type: "date", ...declared } } };
  expect(await valuesAfter(on("add-time", { amount, unit }), [before, ""], macro)).toEqual([after, null]);
});

test.each([
  ["milliseconds", "20240101000001"],
  ["seconds", "20240101001640"],
  ["minutes", "20240101164000"],
])("add-time of a thousand %s to a computed date", async (unit, after) => {
  const date = { action: "compute", into: "v", value: "{dataset.v}-01-01", type: "date" };
  const { lines } = await runMacro({ transform: [date, on("add-time", { amount: 1000, unit })] }, ["v", "2024"]);
  expect(lines).toEqual(["v", after]);
});

test("add-time rejects an amount that it cannot add", async () => {
  const transform = [on("add-time", { amount: "{dataset.n}", unit: "months" })];
  const input = ["v,n", ...["1", "", "x", "1.5", "1e300", "-30000"].map((amount) => `2024-01-31,${amount}`)];
  const { rejects } = await runMacro({ ...dates(), transform }, input);
  const causes = [/empty amount/, /not a number/, /whole number/, /years 1 to 9999/, /years 1 to 9999/];
  expect(rejects.map(({ _detail }) => _detail)).toEqual(causes.map((cause) => expect.stringMatching(cause)));
});

test("lists of different lengths cannot be paired", async () => {
  const transform = [on("time-between", { to: "w", into: "n", unit: "days" })];
  const input = ["v,w", "2024-01-01,2024-01-01", "2024-01-01|2024-01-02,2024-01-01|2024-01-02|2024-01-03"];
  const { rejects } = await runMacro({ ...dates(lists), transform }, input);
  expect(rejects).toMatchObject([{ _detail: expect.stringContaining("cannot be paired with 3") }]);
});

test.each([
  [on("time-between", { into: "n", unit: "days" }), {}, "a date is needed"],
  [on("add-time", { amount: 1.5, unit: "months" }), dates(), "whole number of months"],
  [on("to-date", { format: "dd/mm/yyyy" }), {}, "The month is MM"],
])("%j is a fault", async (action, macro, message) => {
  const error = await valuesAfter(action, ["2024-01-01"], macro).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(MacroError);
  expect(error.message).toContain(message);
});

test("add-date gives the time at which the file changed", () => {
  const transform = [{ action: "add-date", into: "at", of: "file-modified" }];
  const folder = folderWith({ "macro.json": { version: 1, transform }, "in.csv": "id\n1\n" });
  const changed = new Date("2024-03-15T09:35:07Z");
  fs.utimesSync(folder.at("in.csv"), changed, changed);
  expect(folder.rediscover(["run", "macro.json", "in.csv"]).stdout).toBe("id,at\n1,20240315093507\n");
});
