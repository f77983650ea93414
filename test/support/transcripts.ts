// Runs the `console` blocks of a Markdown page: lines that start with "$ ", each followed by what it prints.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { COMMAND, folderWith } from "./command.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const BLOCK = /(?<=^```console\n)[^]*?(?=^```$)/gm;
/** A command goes on after a backslash or a bar. */
const PROMPT = /^\$ (?:.*[\\|]\n)*.*/gm;

const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** A folder that looks like the repository's root, and `replay`, which gives a page with its blocks as they run there. */
export function repositoryCopy() {
  const copy = folderWith();
  for (const name of ["examples", "schemas", "package.json"]) {
    fs.cpSync(path.join(ROOT, name), copy.at(name), { recursive: true });
  }
  for (const name of ["bin", "dist", "scripts", "node_modules"]) fs.symlinkSync(path.join(ROOT, name), copy.at(name));
  const programs = folderWith();
  fs.symlinkSync(COMMAND, programs.at("rediscover"));
  const env = {
    PATH: [programs.root, path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
    HOME: programs.root,
    LC_ALL: "C",
    npm_config_update_notifier: "false",
  };

  // Printing a prompt must not change what `$?` is for its command.
  const step = (prompt) => `last=$?; printf '%s\\n' ${quoted(prompt)}; (exit $last)\n${prompt.slice(2)}`;
  const run = (block) => {
    const script = ["exec 2>&1", ...(block.match(PROMPT) ?? []).map(step)].join("\n");
    const { stdout } = spawnSync("bash", ["-c", script], { cwd: copy.root, env, stdio: ["ignore", "pipe", "inherit"] });
    return stdout.toString().replaceAll(`${copy.root}/`, "");
  };
  return { ...copy, replay: (page) => page.replace(BLOCK, run) };
}

/** The text of each file below a folder, by its path from there. Links are not followed. */
export function filesBelow(root, folder = "") {
  const entries = fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return Object.entries(filesBelow(root, file));
    return entry.isFile() ? [[file, fs.readFileSync(path.join(root, file), "utf8")]] : [];
  });
  return Object.fromEntries(entries);
}
