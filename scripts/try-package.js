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
import { loadMacro, run, type RunResult } from "rediscover";

const result: RunResult = await run(await loadMacro(${JSON.stringify(MACRO)}), { inputs: ["../staff.csv"], outDir: "api" });
// @ts-expect-error: the types must not be any.
result.statistics.records.unknown;
`;

const execute = (cwd, program, ...words) =>
  execFileSync(program, words, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

function tryInstalled(project, source, expected) {
  fs.mkdirSync(project);
  fs.writeFileSync(path.join(project, "package.json"), '{ "type": "module" }');
  execute(project, "npm", "install", "--no-audit", "--no-fund", "--loglevel", "error", source, "@types/node@20");
  execute(project, "node_modules/.bin/rediscover", "run", MACRO, "../staff.csv", "--out-dir", "command", "--quiet");

  fs.writeFileSync(path.join(project, "program.ts"), PROGRAM);
  const strictly = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"];
  execFileSync(path.resolve("node_modules/.bin/tsc"), [...strictly, "program.ts"], { cwd: project, stdio: "inherit" });
  execute(project, process.execPath, "program.js");

  for (const way of ["command", "api"]) {
    assert.ok(fs.readFileSync(path.join(project, way, "result.csv")).equals(expected), `The ${way}'s result differs.`);
  }
  console.log(`The command, the API and its types work from ${source}`);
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
