import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const GENERATORS = path.join(import.meta.dirname, "../data");

/** Changes when a generator does, so that no input of an earlier one is used. */
function generatorsDigest() {
  const hash = createHash("sha256");
  for (const name of fs.readdirSync(GENERATORS).sort()) hash.update(fs.readFileSync(path.join(GENERATORS, name)));
  return hash.digest("hex").slice(0, 8);
}

/** Gives a function from an input to its path, which saves the input if it is not there yet. */
export function openCache(root, log) {
  const folder = path.resolve(root, generatorsDigest());
  fs.mkdirSync(folder, { recursive: true });
  return async function pathOf(input) {
    const file = path.join(folder, input.name);
    if (!fs.existsSync(file)) {
      log(`Making ${file}`);
      const partial = `${file}.${process.pid}.partial`;
      await input.save(partial, pathOf);
      fs.renameSync(partial, file);
    }
    return file;
  };
}
