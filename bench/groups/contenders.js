// The contenders that several groups have. harness/stage.js says what one is.
import { readFileSync } from "node:fs";
import { STAFF_FORMATS } from "../data/staff-formats.js";

export const jobFile = (name) => readFileSync(new URL(`../jobs/${name}`, import.meta.url), "utf8");

export const jobMacro = (job) => JSON.parse(jobFile(`${job}.macro.json`));

export const macroFile = (macro) => ({ "macro.json": JSON.stringify({ version: 1, ...macro }, null, 2) });

/** rediscover on the first of these files, writing result, rejects and statistics. */
export const replay = (name, macro, files, flags = "") => ({
  name,
  files: { ...files, ...macroFile(macro) },
  command: `rediscover run macro.json ${Object.keys(files)[0]} --out-dir . ${flags}`.trim(),
});

export const duckdb = (script, files) => ({
  name: "DuckDB",
  needs: "duckdb",
  files: { ...files, "job.sql": script },
  command: "duckdb -bail -f job.sql",
});

export const referenceJob = (name, input, flags) => replay(name, jobMacro("staff"), { "staff.csv": input }, flags);

export const referenceTwin = (input) => duckdb(jobFile("staff.duckdb.sql"), { "staff.csv": input });

/** rediscover turning a staff export of any format into CSV. */
export function reading(name, input) {
  const extension = input.name.split(".").pop();
  return replay(name, STAFF_FORMATS[extension]?.macro, { [`staff.${extension}`]: input });
}

/** Has the generator's own CSV file as its result. */
export const original = (input) => ({
  name: "the original",
  files: { "staff.csv": input },
  command: "ln -s staff.csv result.csv",
});
