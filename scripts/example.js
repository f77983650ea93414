// Runs examples/staff, and shows what it wrote.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { inspect } from "node:util";

const INPUT = "examples/staff/staff.csv";
const OUT = "out/staff";
const ARGUMENTS = ["run", "examples/staff/staff.macro.json", INPUT, "--out-dir", OUT];

const show = (title, text = readFileSync(title, "utf8")) => console.log(`── ${title}\n${text}`);

show(INPUT);
console.log(`── rediscover ${ARGUMENTS.join(" ")}`);
execFileSync(process.execPath, ["bin/rediscover.js", ...ARGUMENTS], { stdio: "inherit" });
console.log();
show(`${OUT}/result.csv`);
show(`${OUT}/rejects.csv`);

const { status, records, events, attributes } = JSON.parse(readFileSync(`${OUT}/stats.json`, "utf8"));
const excerpt = { status, records, events, attributes: { status: attributes.status } };
show(`${OUT}/stats.json, in part`, inspect(excerpt, { depth: null, breakLength: 110 }));
