// Bundles the source into dist/, because loading a few files starts a run sooner than loading hundreds.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { noticesOf } from "./notices.js";
import { NODE_MODULE } from "./source.js";
import { buildValidator, precompiledValidator } from "./validator.js";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** Needed by every run, and made of many small modules. */
const BUNDLED = ["@sinclair/typebox", "jsonc-parser", "d3-array", "fastest-levenshtein"];

rmSync("dist", { recursive: true, force: true });
const bundle = build({
  ...NODE_MODULE,
  entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts", worker: "src/engine/worker.ts" },
  outdir: "dist",
  splitting: true,
  // A bundle turns constants into variables, which hot loops would have to load. This puts their values in place.
  minifySyntax: true,
  mainFields: ["module", "main"],
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  plugins: [precompiledValidator],
  metafile: true,
});
writeFileSync("dist/NOTICES.txt", noticesOf(await Promise.all([bundle, buildValidator()])));
