// A job with every kind of output, and ways to make something happen to it at an exact step.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { onTestFinished } from "vitest";
import { COMMAND, folderWith, NOW } from "../support/command.js";

export const peopleCsv = (count, mark) =>
  `id,name\n${Array.from({ length: count }, (_, at) => `${at === 1 ? "" : at},${mark}${at}\n`).join("")}`;

const MACRO = {
  version: 1,
  source: { files: { directory: "drop", maxAgeDays: 7 } },
  reject: [{ action: "reject-empty", attribute: "id", event: "no id" }],
  statistics: { histograms: "out/histograms" },
  output: {
    result: "out/result.csv",
    merge: { key: ["id"] },
    routes: [
      { when: "dataset.id == '2'", path: "out/route.xlsx" },
      { when: "dataset.id == '3'", path: "out/route.jsonl.gz" },
    ],
    ...{ rejects: "out/rejects.csv", stats: "out/stats.json", report: "out/report.html", junit: "out/junit.xml" },
  },
};

export const NIGHT = ["run", "m.json", "--delete-expired", "--now", NOW, "--quiet"];

/** A folder in which one run has succeeded, and a new export and an expired one wait for the next. */
export function secondNight(records = 9) {
  const folder = folderWith({ "m.json": MACRO });
  const drop = (name, content, days) => {
    const time = new Date(Date.parse(NOW) - days * 86_400_000);
    folder.write(`drop/${name}`, content);
    fs.utimesSync(folder.at(`drop/${name}`), time, time);
  };
  drop("today.csv", peopleCsv(6, "old"), 0);
  folder.rediscover(NIGHT);
  drop("today.csv", peopleCsv(records, "new"), 0);
  drop("expired.csv", peopleCsv(1, "expired"), 30);
  /** Every file under out/, temporary ones too, with its bytes. */
  const outputs = () =>
    Object.fromEntries(
      fs
        .readdirSync(folder.at("out"), { recursive: true })
        .filter((name) => name !== "histograms")
        .map((name) => [`out/${name}`, fs.readFileSync(folder.at(`out/${name}`), "latin1")]),
    );
  return { ...folder, drop, outputs };
}

/** The environment in which `code` runs before the command. It can use `fs`. */
export function preloading(code) {
  const module = `import fs from "node:fs"; import { syncBuiltinESMExports as sync } from "node:module"; ${code}; sync();`;
  return { NODE_OPTIONS: `--import "data:text/javascript,${encodeURIComponent(module)}"` };
}

/** The environment in which `deed` is done just before the command's first call of `fs[name]` that meets `condition`. */
export const before = (name, deed, condition = "true") =>
  preloading(`
    const plain = fs.${name};
    let calls = 0;
    fs.${name} = (...args) => {
      if (calls++, ${condition}) {
        fs.${name} = plain;
        ${deed};
      }
      return plain(...args);
    }`);

/** Starts a line of shell, in which `rediscover` is the command. `ended` gives { status, stderr }. */
export function shell(folder, line, env = {}) {
  const script = `rediscover() { exec "$NODE" "$COMMAND" "$@"; }; ${line}`;
  const child = spawn("sh", ["-c", script], {
    cwd: folder.root,
    env: { ...process.env, GITHUB_ACTIONS: "", NODE: process.execPath, COMMAND, ...env },
  });
  onTestFinished(() => child.kill("SIGKILL"));
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));
  return { child, ended: once(child, "close").then(([status]) => ({ status, stderr })) };
}
