import { defineWriter } from "../definition.js";

export const xlsx = defineWriter({
  format: "xlsx",
  description: "An Excel workbook, with real numbers and dates.",
  extensions: [".xlsx"],
  open: async (target, columns, settings) => (await import("./sheets.js")).openSheets(target, columns, settings),
});
