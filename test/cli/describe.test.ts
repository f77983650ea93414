import { Ajv } from "ajv";
import initSqlJs from "sql.js";
import { describe, expect, test } from "vitest";
import { folderWith, jsonLines } from "../support/command.js";
import { macroWith, NEEDS_ID, PEOPLE } from "./support.js";

const TYPED = macroWith({
  attributes: {
    id: { type: "number", key: true },
    name: { precision: 20, required: true, description: "As on the badge" },
    pay: { type: "number", precision: 7, scale: 2, sensitivity: "PII" },
    hired: { type: "date" },
    tags: { multivalued: true },
  },
  transform: [{ action: "compute", into: "login", value: "{dataset.name.toLowerCase()}" }],
});
const STAFF = "id,name,pay,hired,tags,note\n1,Ada,10.5,2020-01-02,a|b,x\n2,Bob,,,,\n";

const inFolder = (macro, input) => folderWith({ "staff.macro.json": macro, "in.csv": input });
const described = (macro, input, ...args) =>
  inFolder(macro, input).rediscover(["describe", "staff.macro.json", "in.csv", ...args]).stdout;

async function columnsMadeBy(sql) {
  const database = new (await initSqlJs()).Database();
  database.run(sql);
  const query = 'SELECT t.name, c.name, c.type, c."notnull", c.pk FROM sqlite_master t, pragma_table_info(t.name) c';
  return database.exec(query)[0].values;
}

describe("describe", () => {
  test("gives a table of the attributes", () => {
    const rows = described(TYPED, STAFF).trimEnd().split("\n").slice(2);
    expect(rows.map((row) => row.split(/ {2,}/))).toEqual([
      ["id", "number", "key"],
      ["name", "string", "required, at most 20 characters", "As on the badge"],
      ["pay", "number", "at most 7 digits, at most 2 decimals, sensitive"],
      ["hired", "date", "written as yyyyMMddHHmmss"],
      ["tags", "list of string"],
      ["note", "string"],
      ["login", "string"],
    ]);
  });

  test("gives a JSON Schema that the result meets, and a wrong record does not", () => {
    const fits = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(described(TYPED, STAFF, "-f", "json-schema")));
    const records = jsonLines(
      inFolder(TYPED, STAFF).rediscover(["run", "staff.macro.json", "in.csv", "--to", "jsonl"]).stdout,
    );
    expect(records.map((record) => fits(record))).toEqual([true, true]);
    const faults = [{ id: null }, { pay: "1" }, { tags: "a" }, { name: "n".repeat(21) }, { other: 1 }];
    expect(faults.filter((fault) => fits({ ...records[0], ...fault }))).toEqual([]);
  });

  test("gives a table that SQLite makes", async () => {
    expect(await columnsMadeBy(described(TYPED, STAFF, "-f", "sql"))).toEqual([
      ["staff", "id", "NUMERIC", 1, 1],
      ["staff", "name", "VARCHAR(20)", 1, 0],
      ["staff", "pay", "NUMERIC(7, 2)", 0, 0],
      ["staff", "hired", "TIMESTAMP", 0, 0],
      ["staff", "tags", "TEXT", 0, 0],
      ["staff", "note", "TEXT", 0, 0],
      ["staff", "login", "TEXT", 0, 0],
    ]);
  });

  test("keeps names as names in SQL, and tells apart those that differ only in case", async () => {
    const sql = described(macroWith({}), 'select,"a""); DROP TABLE t; --",id,ID\n1,2,3,4\n', "--table", 'my "t"');
    const columns = await columnsMadeBy(sql);
    expect(columns.map(([, name]) => name)).toEqual(["select", 'a"); DROP TABLE t; --', "id", "ID_2"]);
    expect(columns[0][0]).toBe('my "t"');
  });

  test.each([
    { action: "explode", attributes: ["tags"] },
    { action: "compute", into: "id", value: "1" },
    { action: "ignore", attributes: ["name"] },
  ])("promises no key after %j", (action) => {
    const attributes = { id: { key: true }, name: { key: true }, tags: { multivalued: true } };
    expect(described(macroWith({ attributes }), STAFF, "-f", "sql")).toContain('PRIMARY KEY ("id", "name")');
    expect(described(macroWith({ attributes, transform: [action] }), STAFF, "-f", "sql")).toMatch(/TEXT\n\);\n$/);
  });

  test("says that it knows only the macro's attributes without an input", () => {
    const { stdout, stderr } = inFolder(TYPED, STAFF).rediscover(["describe", "staff.macro.json"]);
    expect(stdout).toContain("login");
    expect(stdout).not.toMatch(/^note /m);
    expect(stderr).toContain("Name an input");
  });
});

describe("check", () => {
  const check = (macro, files, ...args) =>
    folderWith({ "m.json": macroWith(macro), ...files }).rediscover(["check", "m.json", ...args]);

  test("passes a macro and a file that fits, and writes nothing", () => {
    const folder = folderWith({
      "m.json": macroWith({ ...NEEDS_ID, output: { result: "out.csv" } }),
      "in.csv": PEOPLE,
    });
    expect(folder.rediscover(["check", "m.json", "in.csv"])).toMatchObject({
      status: 0,
      stdout: "",
      stderr: "m.json is valid, and the columns of in.csv fit it.\n",
    });
    expect(folder.exists("out.csv")).toBe(false);
  });

  test("needs no input", () => {
    expect(check({ source: { path: "not-yet.csv" } }, {}, "-q")).toMatchObject({ status: 0, stderr: "" });
  });

  test("lists every fault", () => {
    const { status, stderr } = check(
      { reject: [{ action: "reject-emtpy" }, { action: "reject-matching", attribute: "a", pattern: "(" }] },
      {},
    );
    expect(status).toBe(2);
    expect(stderr.match(/^m\.json:\d+:\d+: /gm)).toHaveLength(2);
  });

  test.each([
    ["in.csv", "key\n1\n", {}],
    ["in.jsonl", '{"key":1}\n', {}],
    ["in.jsonl", '{"key":1}\n', { otherAttributes: "ignore", attributes: { key: {} } }],
  ])("finds the column that %s lacks", (name, content, settings) => {
    expect(check({ ...NEEDS_ID, ...settings }, { [name]: content }, name)).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/"id"/),
    });
  });
});
