import standaloneCode from "ajv/dist/standalone/index.js";
import { build } from "esbuild";
import { importSource, NODE_MODULE } from "./source.js";

const FILE = "macro-validator.js";

/** Writes the code that ajv generates for the built-in definitions, minified because every run parses it. */
export async function buildValidator() {
  const { BUILT_IN, compileValidator, createAjv } = await importSource(
    "src/macro/definitions.ts",
    "src/macro/validation/compile.ts",
  );
  const ajv = createAjv({ source: true, esm: true });
  const stdin = { contents: standaloneCode(ajv, compileValidator(BUILT_IN, ajv)), resolveDir: "." };
  return build({ ...NODE_MODULE, stdin, outfile: `dist/${FILE}`, minify: true, metafile: true });
}

/** An esbuild plugin that has the bundle import that file, instead of the module that would generate it in each run. */
export const precompiledValidator = {
  name: "precompiled-validator",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/built-in-validator\.js$/ }, () => ({ path: `./${FILE}`, external: true }));
  },
};
