import ExcelJS from "exceljs";

/** Saves records as Excel does, with shared strings. */
export async function saveWorkbook(records, filename) {
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ filename, useSharedStrings: true });
  const sheet = workbook.addWorksheet("Staff");
  for (const record of records) {
    sheet.columns ??= Object.keys(record).map((header) => ({ header }));
    sheet.addRow(Object.values(record).map((text) => text || null)).commit();
  }
  await workbook.commit();
}
