import { rmSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "rolldown";

export const FOR_NODE = { platform: "node", transform: { target: "node20" } };

/** A rolldown plugin that gives the module named `text` this code. Its imports start from the project's root. */
export function moduleOfText(code) {
  const id = path.resolve("text.js");
  return {
    name: "module-of-text",
    resolveId: (source) => (source === "text" ? id : null),
    load: (source) => (source === id ? code : null),
  };
}

/** Imports TypeScript files of the project as one module, which Node 20 cannot do itself. */
export async function importSource(...files) {
  const file = path.resolve("dist", `source-${process.pid}.js`);
  const plugins = [moduleOfText(files.map((name) => `export * from "./${name}";`).join("\n"))];
  const external = (source) => source !== "text" && /^[@\w]/.test(source);
  await build({ ...FOR_NODE, input: "text", plugins, external, output: { file, codeSplitting: false } });
  try {
    return await import(pathToFileURL(file).href);
  } finally {
    rmSync(file);
  }
}
