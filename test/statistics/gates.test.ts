import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readBaseline } from "../../src/statistics/baseline.js";
import { checkGate, judge } from "../../src/statistics/gates.js";
import { InputError, SettingError } from "../../src/values/errors.js";
import { folderWith } from "../support/command.js";

const at = (line) => ({ file: "in.csv", line });

/** The statistics of a run with these gates and counts. */
function run(
  gates,
  { kept = 93, rejected = 7, filtered = 0, events = {}, attributeNames = ["id", "mail"], ...rest } = {},
) {
  const records = { read: kept + rejected + filtered, skipped: 0, filtered, rejected, kept, written: kept };
  const judgement = judge({
    gates,
    measures: [],
    records,
    events: new Map(Object.entries(events)),
    attributeNames,
    rejectedLines: [at(2)],
    eventLines: new Map(Object.keys(events).map((event) => [event, [at(3)]])),
    baseline: undefined,
    baselineGiven: true,
    hasRejectsFile: true,
    ...rest,
  });
  const attributes = Object.fromEntries(attributeNames.map((name) => [name, { filled: kept }]));
  return { version: 1, records, events, attributes, ...judgement };
}
const measured = (value) => ({ measures: [{ value, lines: [] }] });

test.each([
  [{ metric: "rejected", max: "7%" }, {}, "passed", "7 of 100 records (7%) rejected: within the 7% allowed."],
  [{ metric: "rejected", max: "6.999 %" }, {}, "failed", "more than the 6.999 % allowed"],
  [{ metric: "rejected", max: "7%" }, { filtered: 900 }, "passed", "7 of 100"],
  [{ metric: "rejected", max: "1%" }, { filtered: 900, selected: 1000 }, "passed", "7 of 1,000"],
  [{ metric: "rejected", max: "2%" }, { kept: 979_999, rejected: 20_001 }, "failed", "(2.0001%)"],
  [{ metric: "kept", min: "57%" }, { kept: 57, rejected: 43 }, "passed", "at least the 57% required"],
  [{ metric: "kept", min: 94, max: 200, level: "warn" }, {}, "warned", "kept: less than the 94 required."],
  [{ metric: "read", min: 0 }, { kept: 0, rejected: 0 }, "passed", "0 records read"],
  [{ metric: "event", event: "__proto__", max: 0 }, {}, "passed", "0 of 100"],
  [{ metric: "event", event: "no id", max: 0 }, { events: { "no id": 1 } }, "failed", '"no id"'],
  [{ metric: "filled", attribute: "mail", min: "80%" }, measured(79), "failed", "with a value for mail"],
  [{ metric: "invalid", attribute: "mail", pattern: "x", max: 1 }, measured(1), "passed", "an invalid mail"],
  [{ metric: "duplicates", attributes: ["id"], max: 0 }, measured(2), "failed", "repeating an earlier id"],
  [{ metric: "age", max: 0.5 }, measured(0.75), "failed", "0.75 hours old: more than the 0.5 allowed"],
  [{ metric: "age", max: 24 }, {}, "failed", "the input is not a file"],
])("%j with %j has %s", (gate, counts, status, message) => {
  expect(run([gate], counts)).toMatchObject({ status, gates: [{ status, message: expect.stringContaining(message) }] });
});

test("the worst verdict is the run's, and each has its lines", () => {
  const gates = [
    { metric: "event", event: "e", max: 0, level: "warn" },
    { metric: "rejected", max: 0 },
  ];
  expect(run(gates, { events: { e: 1 } })).toMatchObject({
    status: "failed",
    gates: [{ lines: [at(3)] }, { lines: [at(2)] }],
  });
});

test.each([
  ["no record", { kept: 0, rejected: 0 }],
  ["every record rejected", { kept: 0, filtered: 5 }],
  ["a malformed record and no rejects file", { events: { malformed: 1 }, hasRejectsFile: false }],
])("%s fails the run, and the gate in the message allows it", (_, counts) => {
  const { status, gates } = run([], counts);
  expect([status, gates.length]).toEqual(["failed", 1]);
  expect(run([JSON.parse(/\{.*\}/.exec(gates[0].message)[0])], counts).status).toBe("passed");
});

test.each([{ hasRejectsFile: false }, { events: { malformed: 1 } }, { kept: 1, rejected: 0, filtered: 5 }])(
  "%j needs no gate",
  (counts) => expect(run([], counts)).toMatchObject({ status: "passed", gates: [] }),
);

describe("drift", () => {
  const gates = [{ metric: "read", maxChange: "20%" }];
  const reading = (kept, baseline) => run(gates, { kept, rejected: 0, baseline });

  test.each([
    [80, "passed"],
    [79, "failed"],
    [120, "passed"],
    [121, "failed"],
  ])("%i after 100 has %s", (kept, status) => {
    expect(reading(kept, reading(100)).gates[0]).toMatchObject({ status, value: kept, baseline: 100 });
  });

  test("no baseline is a warning that does not hide a breach", () => {
    expect(reading(100)).toMatchObject({
      status: "warned",
      gates: [{ message: expect.stringContaining("not exist yet") }],
    });
    expect(run(gates, { baselineGiven: false }).gates[0].message).toContain("--baseline");
    expect(run([{ ...gates[0], min: 500 }]).status).toBe("failed");
  });

  test("a bad file fails day after day, until a good one comes", () => {
    const third = reading(50, reading(50, reading(50, reading(100))));
    expect(third.gates[0].message).toBe(
      "50 records read: down 50% from 100 in the baseline, more than the 20% allowed.",
    );
    expect(reading(101, third)).toMatchObject({ status: "passed" });
    expect(reading(101, third)).not.toHaveProperty("lastGood");
  });

  test("a first run that failed is no baseline", () => {
    expect(reading(100, run([], { kept: 0, rejected: 0 })).status).toBe("warned");
  });

  test("figures are found whatever the earlier run's gates and bounds were", () => {
    const invalid = { metric: "invalid", attribute: "mail", pattern: ".+@.+" };
    const baseline = run([{ ...invalid, max: 50, description: "Mail" }], measured(4));
    const baselineOf = (gate) => run([{ ...gate, maxChange: 1 }], { baseline, ...measured(5) }).gates[0].baseline;
    expect(baselineOf(invalid)).toBe(4);
    expect(baselineOf({ ...invalid, pattern: "other" })).toBeUndefined();
    expect(baselineOf({ metric: "filled", attribute: "id" })).toBe(93);
    expect(baselineOf({ metric: "event", event: "new" })).toBe(0);
  });

  test("attributes that came or went are named", () => {
    const changed = (attributeNames, baseline) => run([{ metric: "attributes", max: 0 }], { attributeNames, baseline });
    const second = changed(["id", "email"], changed(["id", "mail"]));
    expect(second.gates[0].message).toContain("2 attributes added or lost (added email; lost mail)");
    expect(changed(["id", "email"], second).status).toBe("failed");
    expect(changed(["mail", "id"], second).status).toBe("passed");
  });
});

describe("the baseline file", () => {
  test("may be missing, compressed, or saved with a byte-order mark", async () => {
    const text = JSON.stringify(run([]));
    const folder = folderWith({ "a.json.gz": gzipSync(text), "b.json": `\uFEFF${text}` });
    expect(await readBaseline(folder.at("none/c.json"))).toBeUndefined();
    for (const name of ["a.json.gz", "b.json"]) expect((await readBaseline(folder.at(name))).records.read).toBe(100);
  });

  test.each([
    ["", /not JSON/],
    ["null", /not a statistics file/],
    [{ version: 1, reject: [] }, /not a statistics file/],
    [{ ...run([]), records: { read: "many" } }, /not a statistics file/],
    [{ ...run([]), lastGood: {} }, /not a statistics file/],
    [{ version: 2 }, /Upgrade/],
  ])("that cannot be used is an error (%#)", async (content, message) => {
    const error = await readBaseline(folderWith({ "s.json": content }).at("s.json")).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

test.each([
  [{ metric: "read" }, /needs a bound/],
  [{ metric: "event", max: 0 }, /needs "event"/],
  [{ metric: "filled", min: 1 }, /needs "attribute"/],
  [{ metric: "invalid", attribute: "a", max: 0 }, /"pattern" or "format"/],
  [{ metric: "invalid", attribute: "a", pattern: "x", locale: "fr", max: 0 }, /"locale"/],
  [{ metric: "rejected", event: "e", max: 0 }, /no use for "event"/],
  [{ metric: "age", max: "5%" }, /hours/],
  [{ metric: "kept", min: "101%" }, /100%/],
  [{ metric: "kept", min: "10%", max: "9%" }, /never pass/],
])("%j is refused", (gate, message) => {
  expect(() => checkGate(gate)).toThrow(SettingError);
  expect(() => checkGate(gate)).toThrow(message);
});

test("a count and a share may bound one gate", () => {
  expect(() => checkGate({ metric: "kept", min: 500, max: "90%", maxChange: "150%" })).not.toThrow();
});
