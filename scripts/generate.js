// Rewrites the committed files that follow from the definitions.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { importSource } from "./source.js";

const { generatedFiles } = await importSource("scripts/generated-files.ts");
for (const [file, content] of generatedFiles()) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
}
