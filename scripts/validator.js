import { createRequire } from "node:module";
import standaloneCode from "ajv/dist/standalone/index.js";
import { transform } from "esbuild";
import { importSource } from "./source.js";

async function validatorCode() {
  const { BUILT_IN, compileValidator, createAjv } = await importSource(
    "src/macro/definitions.ts",
    "src/macro/validation/compile.ts",
  );
  const ajv = createAjv({ source: true, esm: true });
  const { code } = await transform(standaloneCode(ajv, compileValidator(BUILT_IN, ajv)), { minify: true });
  return code;
}

/** An esbuild plugin that puts ajv's generated code in place of the module that would generate it in each run. */
export const precompiledValidator = {
  name: "precompiled-validator",
  setup(bundler) {
    bundler.onLoad({ filter: /validation[\\/]built-in\.ts$/ }, async () => ({ contents: await validatorCode() }));
    // That code requires a few small functions, which are bundled although ajv itself is not.
    const { resolve } = createRequire(import.meta.url);
    bundler.onResolve({ filter: /^ajv\/dist\/runtime\// }, ({ path }) => ({ path: resolve(path) }));
  },
};
