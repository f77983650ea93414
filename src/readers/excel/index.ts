import { defineReader } from "../definition.js";
import { checkBounds, EVERY_SHEET, EXCEL_OPTIONS } from "./options.js";

export const excel = defineReader({
  format: "excel",
  description: "A table in an XLSX or XLS workbook.",
  // The last two are claimed so that they are refused by name.
  extensions: [".xlsx", ".xlsm", ".xltx", ".xltm", ".xls", ".xlt", ".xlsb", ".ods"],
  options: EXCEL_OPTIONS,
  lateColumns: ({ sheet }) => sheet === EVERY_SHEET,
  check: checkBounds,
  async *read(input, settings, context) {
    const { readExcel } = await import("./read.js");
    yield* readExcel(input, settings, context);
  },
});
