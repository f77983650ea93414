import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function notice(folder) {
  const { name, version } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (licence === undefined) throw new Error(`${name} is bundled, but has no licence file.`);
  return `${name} ${version}\n\n${readFileSync(path.join(folder, licence), "utf8").trim()}\n`;
}

/** The licences of the packages whose code is in these results of rolldown. */
export function noticesOf(builds) {
  const files = builds.flatMap(({ output }) => output).flatMap(({ moduleIds = [] }) => moduleIds);
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map(notice);
  return ["The files in this folder include code from these packages.\n", ...notices].join(`\n${"-".repeat(80)}\n\n`);
}
