import fs from "node:fs";
import path from "node:path";
import initSqlJs from "sql.js";
import { describe, expect, test } from "vitest";
import { folderWith, replay } from "../support/command.js";
import { ROOT } from "../support/transcripts.js";

const { loadMacro, PluginError, run } = await import(new URL("../../dist/index.js", import.meta.url).href);
const [SQLITE, IBAN] = ["sqlite", "iban"].map((name) => path.join(ROOT, `examples/plugins/${name}.js`));

const ACTION = 'name: "mine", group: "text", description: "d", options: {}, examples: []';
const FORMAT = 'format: "mine", description: "d", extensions: [".mine"]';
const actionOf = (apply) => `import { isMainThread } from "node:worker_threads";
  export default (kit) => ({ actions: [{ ${ACTION}, plan(settings, step) {
    step.write("id", kit.derive(kit.single("string"), [step.read("id")], ${apply}));
  } }] });`;

const withPlugin = (code, macro, input = "id\n1\n", { args = [], ...more } = {}) =>
  replay(macro, input, { ...more, files: { "p.mjs": code }, args: ["--plugin", "p.mjs", ...args] });

test.each([
  ["export default {", /p\.mjs: .*(end of input|syntax)/i],
  ["export const actions = [];", "its default export must be { readers, actions, writers }"],
  ["export default () => ({});", "adds no readers"],
  ["export default { action: [] };", 'action is unknown. Did you mean "actions"?'],
  [`export default { actions: [{ ${ACTION} }] };`, "actions[0].plan must be a function"],
  [`export default { actions: [{ ${ACTION}, plan() {}, name: "map" }] };`, 'already is an action named "map"'],
  [`export default { readers: [{ ${FORMAT}, read() {}, options: { a: {} } }] };`, "options.a.description must be"],
  [`export default { readers: [{ ${FORMAT}, read() {}, options: { path: { description: "d" } } }] };`, '"path"'],
  [
    `export default { readers: [{ ${FORMAT}, read() {}, options: { a: { description: "d", type: "txt" } } }] };`,
    "not a JSON Schema",
  ],
  [`export default { writers: [{ ${FORMAT} }] };`, "writers[0] must have either open or layout"],
])("a module is refused: %s", async (code, message) => {
  const plugins = [folderWith({ "p.mjs": code }).at("p.mjs")];
  const error = await loadMacro({ text: '{ "version": 1 }' }, { plugins }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(PluginError);
  expect(error.message).toMatch(message);
});

test("the options of readers, actions and writers are validated", async () => {
  const text = JSON.stringify({
    version: 1,
    source: { format: "sqlite" },
    reject: [{ action: "reject-bad-iban", attribute: "iban", contries: [] }],
    output: { table: 1 },
  });
  const { faults } = await loadMacro({ text }, { plugins: [SQLITE, IBAN, IBAN] }).catch((thrown) => thrown);
  expect(faults.map(({ message }) => message)).toEqual([
    expect.stringContaining('needs "table"'),
    expect.stringContaining('Did you mean "countries"?'),
    expect.stringContaining('"table" must be text'),
  ]);
});

describe("in worker threads", () => {
  async function runThreaded(apply) {
    const input = `id,n\n${Array.from({ length: 60_000 }, (_, id) => `${id},x\n`).join("")}`;
    const folder = folderWith({ "p.mjs": actionOf(apply), "in.csv": input });
    const text = JSON.stringify({ version: 1, transform: [{ action: "mine" }] });
    const macro = await loadMacro({ text }, { plugins: [folder.at("p.mjs")] });
    return run(macro, { inputs: [folder.at("in.csv")], threads: 2, batchBytes: 4096 });
  }

  test("an action runs, and its failures reject records", async () => {
    const { statistics } = await runThreaded('(id) => id.endsWith("0") ? new kit.Failure("is round", id) : id');
    expect([statistics.records.rejected, statistics.timings.threads]).toEqual([6000, 2]);
  });

  test("what it throws names the plugin", async () => {
    const running = runThreaded('(id) => { if (isMainThread) return id; throw new Error("far away"); }');
    await expect(running).rejects.toEqual(expect.any(PluginError));
    await expect(running).rejects.toThrow(/p\.mjs failed on a value: far away/);
  });
});

test.each(["() => undefined", "async (id) => id", "() => 1", "() => new Date()"])(
  "an action may not return %s",
  (apply) => {
    const { status, stderr, stats } = withPlugin(actionOf(apply), { transform: [{ action: "mine" }] });
    expect(stderr).toContain("not a value of the type string");
    expect([status, stats]).toEqual([2, undefined]);
  },
);

test("a reader's rows keep their types, and one that it cannot read is rejected", () => {
  const code = `export default ({ batchesOf, Failure }) => ({ readers: [{ ${FORMAT}, options: {},
    read: (input, settings, context) => batchesOf(["n", "at", "tags"], [
      [12345678901234567891n, new Date(0), ["a", "b"]], new Failure("is torn", "raw text"), [1e21, null, []],
    ], context) }] });`;
  const attributes = { n: { type: "number" }, at: { type: "date", format: "dd/MM/yyyy" } };
  const { stdout, rejects } = withPlugin(code, { attributes }, "", { name: "in.mine" });
  expect(stdout).toBe("n,at,tags\n12345678901234567891,19700101000000,a|b\n1000000000000000000000,,\n");
  expect(rejects).toMatchObject([{ _line: 2, _events: ["malformed"], _raw: "raw text" }]);
});

test.each([
  [`readers: [{ ${FORMAT}, options: {}, async *read() { yield { id: 1 }; } }]`, "in.mine", 2, "batchesOf"],
  [
    `writers: [{ ${FORMAT}, open: () => ({ async write() { throw new Error("no room"); }, close() {} }) }]`,
    "in.csv",
    3,
    "no room",
  ],
  [`writers: [{ ${FORMAT}, layout: () => ({ before: [] }) }]`, "in.csv", 2, "its layout needs"],
])("a fault in %s leaves no file", (additions, name, exit, message) => {
  const args = ["-o", name === "in.csv" ? "out.mine" : "out.csv"];
  const { status, stderr, folder } = withPlugin(`export default { ${additions} };`, {}, "id\n1\n", { name, args });
  expect(stderr).toContain(message);
  expect([status, fs.readdirSync(folder.root).length]).toEqual([exit, 3]);
});

test("the example's database is one that SQLite reads, and names stay names", async () => {
  const table = 'a"; DROP TABLE b; --';
  const macro = { attributes: { n: { type: "number" } }, output: { table } };
  const { folder } = replay(macro, `id,n,"x"")"\n007,1.5,'); --\n`, { args: ["--plugin", SQLITE, "-o", "out.db"] });
  const database = new (await initSqlJs()).Database(fs.readFileSync(folder.at("out.db")));
  expect(database.exec('SELECT * FROM "a""; DROP TABLE b; --"')).toEqual([
    { columns: ["id", "n", 'x")'], values: [["007", 1.5, "'); --"]] },
  ]);

  folder.write("read.json", { version: 1, source: { table: "other" } });
  const { status, stderr } = folder.rediscover(["run", "read.json", "out.db", "--plugin", SQLITE]);
  expect([status, stderr]).toEqual([3, "Cannot read out.db as sqlite: no such table: other.\n"]);
});
