// Installs the package outside the checkout, from a tarball and from the last commit, and uses it as others would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { staff } from "../bench/data/staff.js";
import { csv } from "../bench/data/text.js";

const NEEDED =
  /^(bin\/.*\.js|dist\/[^/]*\.(js|txt)|dist\/types\/.*\.d\.ts|schemas\/.*\.json|package\.json|LICENSE|[A-Z]+\.md)$/;
const MACRO = path.resolve("bench/jobs/staff.macro.json");
/** Enough to start worker threads. */
const RECORDS = 100_000;

const PROGRAM = `
import assert from "node:assert/strict";
import { createReadStream } from "node:fs";
import { loadMacro, MacroError, records, run, type RunResult } from "rediscover";

const macro = await loadMacro(${JSON.stringify(MACRO)});
const result: RunResult = await run(macro, { inputs: ["../staff.csv"], outDir: "api" });
// @ts-expect-error: the types must not be any.
result.statistics.records.unknown;

let count = 0;
for await (const _ of records(macro, { inputs: [createReadStream("../staff.csv")] })) count++;
assert.equal(count, result.statistics.records.written);
await assert.rejects(loadMacro({ text: "{}" }), MacroError);

const text = JSON.stringify({ version: 1, transform: [{ action: "thread", into: "thread" }] });
const threaded = await loadMacro({ text }, { plugins: ["plugin.js"] });
const threads = new Set();
// So many batches that the threads divide those, and not the steps.
for await (const { thread } of records(threaded, { inputs: ["../staff.csv"], threads: 2, batchBytes: 16384 })) {
  threads.add(thread);
}
assert.equal(threads.size, 2);
`;

const PLUGIN = `
import { threadId } from "node:worker_threads";
import { definePlugin } from "rediscover";

export default definePlugin(({ defineAction, options, fresh, single }) => ({
  actions: [
    defineAction({
      name: "thread",
      group: "values",
      description: "Notes which thread met the record.",
      options: { into: options.into },
      examples: [],
      plan(settings, step) {
        // @ts-expect-error: the settings follow from the options.
        settings.unknown;
        step.write(settings.into, fresh(single("number"), () => threadId));
      },
    }),
  ],
}));
`;

const execute = (cwd, program, ...words) =>
  execFileSync(program, words, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

function tryExamplePlugins(project) {
  fs.cpSync("examples/plugins", project, { recursive: true });
  const run = (...words) =>
    execute(project, "node_modules/.bin/rediscover", "run", ...words, "--plugin", "sqlite.js", "--quiet");
  run("store.macro.json", "suppliers.csv", "-o", "suppliers.db", "--plugin", "iban.js");
  assert.equal(
    run("fetch.macro.json", "suppliers.db"),
    fs.readFileSync("examples/plugins/expected/suppliers.csv", "utf8"),
  );
}

function tryInstalled(project, source, expected) {
  fs.mkdirSync(project);
  fs.writeFileSync(path.join(project, "package.json"), '{ "type": "module" }');
  execute(
    project,
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    "--loglevel",
    "error",
    source,
    "@types/node@20",
    "sql.js@1",
  );
  execute(project, "node_modules/.bin/rediscover", "run", MACRO, "../staff.csv", "--out-dir", "command", "--quiet");

  fs.writeFileSync(path.join(project, "program.ts"), PROGRAM);
  fs.writeFileSync(path.join(project, "plugin.ts"), PLUGIN);
  const strictly = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"];
  execFileSync(path.resolve("node_modules/.bin/tsc"), [...strictly, "program.ts", "plugin.ts"], {
    cwd: project,
    stdio: "inherit",
  });
  execute(project, process.execPath, "program.js");

  for (const way of ["command", "api"]) {
    assert.ok(fs.readFileSync(path.join(project, way, "result.csv")).equals(expected), `The ${way}'s result differs.`);
  }
  tryExamplePlugins(project);
  console.log(`The command, the API, its types and plugins work from ${source}`);
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "rediscover-package-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

const tarball = path.join(folder, execute(".", "npm", "pack", "--silent", "--pack-destination", folder).trim());
const packed = execute(".", "tar", "-tzf", tarball).trim().split("\n");
assert.deepEqual(
  packed.filter((file) => !NEEDED.test(file.replace("package/", ""))),
  [],
);

fs.writeFileSync(path.join(folder, "staff.csv"), [...csv(staff(RECORDS, 1))].join(""));
execute(folder, process.execPath, path.resolve("bin/rediscover.js"), "run", MACRO, "staff.csv", "--out-dir", ".", "-q");
const expected = fs.readFileSync(path.join(folder, "result.csv"));

tryInstalled(path.join(folder, "tarball"), tarball, expected);
const commit = execute(".", "git", "rev-parse", "HEAD").trim();
tryInstalled(path.join(folder, "git"), `git+${pathToFileURL(".")}#${commit}`, expected);
