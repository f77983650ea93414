import { expect, test } from "vitest";
import { ACTION_JOBS } from "../../bench/groups/action-jobs.js";
import { choose } from "../../bench/groups/index.js";
import { counts, prints, sameAs } from "../../bench/harness/checks.js";
import { compare } from "../../bench/harness/compare.js";
import { within } from "../../bench/harness/targets.js";
import { ACTIONS } from "../../src/actions/index.js";
import { folderWith } from "../support/command.js";

/** Compares two contenders that leave these results. A command is the result, and its times are taken in turn. */
async function rowOf(ourResult, theirResult, { ourTimes = [1], versions = {} } = {}) {
  const folders = new Map();
  const stage = {
    prepare() {
      const folder = folderWith();
      folders.set(folder.root, folder);
      return { folder: folder.root };
    },
    measure({ result, times }, root) {
      folders.get(root).write("result.csv", result);
      return { wall: times?.shift() ?? 2, cpu: 1, memory: 1 };
    },
  };
  const peer = { name: "peer", needs: "peer", command: { result: theirResult } };
  const ours = { command: { result: ourResult, times: [...ourTimes] } };
  const comparison = { name: "job", ours, against: [peer], check: sameAs(peer), target: within(0.5) };
  return (await compare([comparison], { stage, runs: ourTimes.length, versions }).next()).value;
}

const long = "a,b\n".repeat(600_000);

test("equal results are judged by the median", async () => {
  expect(await rowOf(long, long, { ourTimes: [9, 1, 0.2] })).toMatchObject({ ratio: 0.5, met: true, checked: "bytes" });
  expect(await rowOf(long, long, { ourTimes: [9, 3, 0.2] })).toMatchObject({ ratio: 1.5, met: false });
});

test.each([
  ["one byte late in the file", `${long}1`, `${long}2`, /at byte 2400000/],
  ["a result that stops early", "a\n", "a\n1\n", /at byte 2/],
  ["a result that goes on", "a\n1\n", "a\n", /at byte 2/],
  ["two empty results", "", "", /empty/],
])("%s gives an error and no figures", async (_, ours, theirs, error) => {
  expect(await rowOf(ours, theirs)).toEqual({ name: "job", error: expect.stringMatching(error) });
});

test("a missing peer is reported", async () => {
  expect(await rowOf("a", "a", { versions: { peer: null } })).toEqual({ name: "job", missing: ["peer"] });
});

test("the checks of counts and of output can fail", () => {
  const { root } = folderWith({ "stats.json": { records: { read: 5, kept: 4 } }, printed: "id name" });
  expect(() => counts({ read: 5 }).verify(root)).not.toThrow();
  expect(() => counts({ read: 5, kept: 5 }).verify(root)).toThrow(/counts/);
  expect(() => prints("id", "email").verify(root)).toThrow(/email/);
});

test("every action is timed", () => {
  expect(new Set(ACTION_JOBS.map(([action]) => action))).toEqual(new Set(ACTIONS.map(({ name }) => name)));
});

test("slow jobs run only when named", () => {
  const names = (...choices) =>
    choose(choices, { rows: 1000, seed: 1 }).flatMap(({ comparisons }) => comparisons.map(({ name }) => name));
  expect(names("reference")).toEqual(["staff"]);
  expect(names("Miller", "keys")).toEqual(["staff beside Miller", "17 million keys"]);
});
