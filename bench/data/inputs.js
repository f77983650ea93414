// An input has a `name` that is unique to its content, and a `save` that writes it to a path.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import iconv from "iconv-lite";
import { STAFF_FORMATS } from "./staff-formats.js";
import { staff } from "./staff.js";
import { csv, pad } from "./text.js";
import { saveWorkbook } from "./workbook.js";

function* chunks(texts, encoding) {
  let pending = "";
  for (const text of texts) {
    pending += text;
    if (pending.length < 1 << 16) continue;
    yield iconv.encode(pending, encoding);
    pending = "";
  }
  yield iconv.encode(pending, encoding);
}

/** A file of the texts that `texts()` yields, compressed if its name says so. */
export function textInput(name, texts, encoding = "utf8") {
  const packing = () => (name.endsWith(".gz") ? [createGzip()] : []);
  return { name, save: (file) => pipeline(chunks(texts(), encoding), ...packing(), fs.createWriteStream(file)) };
}

/** The staff export in the format of this extension. Parquet is written by DuckDB, the others here. */
export function staffInput(rows, seed, extension = "csv") {
  const name = `staff-${rows}-${seed}.${extension}`;
  if (extension === "xlsx") return { name, save: (file) => saveWorkbook(staff(rows, seed), file) };
  if (extension !== "parquet")
    return textInput(name, () => (STAFF_FORMATS[extension]?.texts ?? csv)(staff(rows, seed)));

  const literal = (text) => `'${text.replaceAll("'", "''")}'`;
  const save = async (file, pathOf) => {
    const source = `read_csv(${literal(await pathOf(staffInput(rows, seed)))}, all_varchar = true)`;
    execFileSync("duckdb", ["-c", `COPY (FROM ${source}) TO ${literal(file)} (FORMAT parquet)`]);
  };
  return { name, needs: "duckdb", save };
}

/** A folder of CSV files that together hold the staff export. */
export function staffParts(files, rowsEach, seed) {
  const save = (folder) => {
    const [header, ...lines] = csv(staff(files * rowsEach, seed));
    fs.mkdirSync(folder);
    for (let n = 0; n < files; n++) {
      const part = lines.slice(n * rowsEach, (n + 1) * rowsEach);
      fs.writeFileSync(path.join(folder, `${pad(n, 6)}.csv`), header + part.join(""));
    }
  };
  return { name: `staff-${files}x${rowsEach}-${seed}`, save };
}
