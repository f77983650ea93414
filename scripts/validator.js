import standaloneCode from "ajv/dist/standalone/index.js";
import { build } from "rolldown";
import { FOR_NODE, importSource, moduleOfText } from "./source.js";

const FILE = "macro-validator.js";

/** Writes the code that ajv generates for the built-in definitions, minified because every run parses it. */
export async function buildValidator() {
  const { BUILT_IN, compileValidator, createAjv } = await importSource(
    "src/macro/definitions.ts",
    "src/macro/validation/compile.ts",
  );
  const ajv = createAjv({ source: true, esm: true });
  const plugins = [moduleOfText(standaloneCode(ajv, compileValidator(BUILT_IN, ajv)))];
  return build({ ...FOR_NODE, input: "text", plugins, output: { file: `dist/${FILE}`, minify: true } });
}

/** A rolldown plugin that has the bundle import that file, instead of the module that would generate it in each run. */
export const precompiledValidator = {
  name: "precompiled-validator",
  resolveId: (source) => (source === "./built-in-validator.js" ? { id: `./${FILE}`, external: true } : null),
};
