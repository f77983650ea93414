// Bundles the source into dist/, because loading a few files starts a run sooner than loading hundreds.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "rolldown";
import { noticesOf } from "./notices.js";
import { FOR_NODE } from "./source.js";
import { buildValidator, precompiledValidator } from "./validator.js";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** Needed by every run, and made of many small modules. */
const BUNDLED = ["commander", "@sinclair/typebox", "jsonc-parser", "d3-array", "fastest-levenshtein"];

const isExternal = (source) =>
  Object.keys(dependencies).some((name) => !BUNDLED.includes(name) && `${source}/`.startsWith(`${name}/`));

rmSync("dist", { recursive: true, force: true });
const bundle = build({
  ...FOR_NODE,
  input: { cli: "src/cli/main.ts", index: "src/index.ts", worker: "src/engine/worker.ts" },
  resolve: { mainFields: ["module", "main"] },
  external: isExternal,
  plugins: [precompiledValidator],
  output: {
    dir: "dist",
    comments: false,
    charset: "ascii",
    // All that every run needs is one file. V8 also treats a constant as one only within its own file.
    codeSplitting: {
      groups: [{ name: "core", tags: ["$initial"], test: (id) => !/[\\/](cli|commander)[\\/]|worker\.ts$/.test(id) }],
    },
  },
});
writeFileSync("dist/NOTICES.txt", noticesOf(await Promise.all([bundle, buildValidator()])));
