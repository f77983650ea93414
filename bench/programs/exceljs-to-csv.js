// Writes a workbook's rows to result.csv with exceljs's streaming reader.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import ExcelJS from "exceljs";
import { csvLine } from "../data/text.js";

async function* lines(file) {
  for await (const sheet of new ExcelJS.stream.xlsx.WorkbookReader(file, {})) {
    for await (const { values } of sheet) yield csvLine(Array.from(values.slice(1), (value) => value ?? ""));
  }
}

await pipeline(lines(process.argv[2]), createWriteStream("result.csv"));
