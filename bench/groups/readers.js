import { staffInput } from "../data/inputs.js";
import { sameAs } from "../harness/checks.js";
import { fasterBy, perByteWithin, within } from "../harness/targets.js";
import { duckdb, original, reading } from "./contenders.js";

function workbooks(rows, seed) {
  const files = { "staff.xlsx": staffInput(rows, seed, "xlsx") };
  const ours = reading("rediscover", files["staff.xlsx"]);
  const qsv = { name: "qsv excel", needs: "qsv", files, command: "qsv excel staff.xlsx --output result.csv" };
  const exceljs = { name: "exceljs", files, command: 'node "$BENCH/programs/exceljs-to-csv.js" staff.xlsx' };
  const truth = original(staffInput(rows, seed));
  return [
    { name: "XLSX beside qsv", ours, against: [qsv], check: sameAs(truth, qsv), target: within(1) },
    // exceljs is no witness: it damages characters that fall between two chunks of the file.
    { name: "XLSX beside exceljs", ours, against: [exceljs], check: sameAs(truth), target: fasterBy(3) },
  ];
}

export function readers({ rows, seed }) {
  const input = (extension) => staffInput(rows, seed, extension);
  const truth = original(input("csv"));
  const reader = (name, extension, other, target, ...witnesses) => ({
    name,
    ours: reading("rediscover", input(extension)),
    against: [other],
    check: sameAs(truth, ...witnesses),
    target,
  });
  const besideDuckdb = (name, extension, query) => {
    const twin = duckdb(`COPY (${query}) TO 'result.csv';`, { [`staff.${extension}`]: input(extension) });
    return reader(name, extension, twin, within(2), twin);
  };
  const sax = {
    name: "sax alone",
    files: { "staff.xml": input("xml") },
    command: 'node "$BENCH/programs/sax-alone.js" staff.xml',
  };
  const ownCsv = reading("CSV reader", input("csv"));

  return [
    ...workbooks(rows / 5, seed),
    besideDuckdb("JSON Lines", "jsonl", "SELECT nullif(COLUMNS(*), '') FROM 'staff.jsonl'"),
    besideDuckdb("Parquet", "parquet", "FROM 'staff.parquet'"),
    reader("XML", "xml", sax, within(2)),
    reader("LDIF", "ldif", ownCsv, perByteWithin(2)),
    reader("fixed width", "fixed", ownCsv, perByteWithin(2)),
    reader("lines with 12 named groups", "log", ownCsv, perByteWithin(2)),
  ];
}
