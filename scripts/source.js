import { rmSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

export const NODE_MODULE = { bundle: true, format: "esm", platform: "node", target: "node20", logLevel: "warning" };

/** Imports TypeScript files of the project as one module, which Node 20 cannot do itself. */
export async function importSource(...files) {
  const outfile = path.resolve("dist", `source-${process.pid}.js`);
  const contents = files.map((file) => `export * from "./${file}";`).join("\n");
  await build({ ...NODE_MODULE, stdin: { contents, resolveDir: "." }, packages: "external", outfile });
  try {
    return await import(pathToFileURL(outfile).href);
  } finally {
    rmSync(outfile);
  }
}
