import { type Batch, usedBytes } from "../../engine/batches/batch.js";
import { LIMITS } from "../../values/limits.js";
import { matchName, suggestion } from "../../values/names.js";
import { type BinaryFile, firstBytes, mislabelled, readBinary, Refusal } from "../binary-file.js";
import type { Input, ReadContext } from "../definition.js";
import { markNonRecords } from "../non-records.js";
import { Area } from "./area.js";
import { findLayout, type Layout } from "./layout.js";
import { EVERY_SHEET, type ExcelSettings } from "./options.js";
import { tableBatches } from "./table.js";
import type { Tab, Workbook } from "./workbook.js";

const COMPOUND_FILE = "d0cf11e0a1b11ae1";
const ZIP = "504b";
/** Excel 4 and before, and some programs since, write the records with no container. */
const BARE_RECORDS = /^090[0248]..00/;
const MOST_LISTED = 30;

export function readExcel(input: Input, settings: ExcelSettings, context: ReadContext): AsyncIterable<Batch> {
  return readBinary(input, async function* (file) {
    const workbook = await openWorkbook(file);
    const find = async ({ name, open }: Tab): Promise<Layout | undefined> => {
      if (open === undefined) return undefined;
      const area = new Area(await open(), workbook.strings, settings);
      return findLayout(area, settings, {
        name: `${file.name}, sheet "${name}"`,
        expected: context.expected,
        kind: "sheet",
      });
    };
    if (settings.sheet === EVERY_SHEET) {
      return yield* withinExpansion(file, everySheet(workbook.tabs, find, context, settings));
    }

    const tab = chooseTab(workbook.tabs, settings.sheet);
    const layout = await find(tab);
    if (layout === undefined) {
      const lack = tab.open
        ? "has no header: it has no values in the rows and columns to read"
        : "is not a sheet of cells";
      throw new Refusal(`has no table to read. "${tab.name}" ${lack}. ${listOf(workbook.tabs)}`);
    }
    context.found({ sheet: tab.name, ...(layout.titleRows > 0 && { titleLines: layout.titleRows }) });
    yield* withinExpansion(file, markNonRecords(tableBatches(layout, context), layout.name, settings));
  });
}

/** Shared strings and merged ranges repeat a value at almost no cost in the file. */
async function* withinExpansion({ size }: BinaryFile, batches: AsyncIterable<Batch>): AsyncGenerator<Batch, void> {
  let produced = 0;
  for await (const batch of batches) {
    produced += usedBytes(batch);
    if (produced > Math.max(LIMITS.freeExpansionBytes, size * LIMITS.expansionRatio)) {
      throw new Refusal(`has cells that come to more than the limit of ${LIMITS.expansionRatio} times its size`);
    }
    yield batch;
  }
}

/** The visible sheets of cells. */
export function sheetNames(input: Input): AsyncIterable<string> {
  return readBinary(input, async function* (file) {
    for (const { name, visible, open } of (await openWorkbook(file)).tabs) if (visible && open) yield name;
  });
}

async function openWorkbook(file: BinaryFile): Promise<Workbook> {
  const start = firstBytes(file).toString("hex", 0, 8);
  if (start.startsWith(ZIP)) return (await import("./xlsx/open.js")).openXlsx(file);
  if (start !== COMPOUND_FILE && !BARE_RECORDS.test(start)) throw mislabelled(file, "an Excel workbook");
  return (await import("./xls.js")).openXls(file, start === COMPOUND_FILE);
}

async function* everySheet(
  tabs: readonly Tab[],
  find: (tab: Tab) => Promise<Layout | undefined>,
  context: ReadContext,
  settings: ExcelSettings,
): AsyncGenerator<Batch, void> {
  const sheets: string[] = [];
  const sheetsLeftOut: string[] = [];
  let titleLines = 0;
  for (const tab of tabs) {
    const layout = await find(tab);
    (layout ? sheets : sheetsLeftOut).push(tab.name);
    titleLines += layout?.titleRows ?? 0;
    context.found({
      sheets,
      ...(sheetsLeftOut.length > 0 && { sheetsLeftOut }),
      ...(titleLines > 0 && { titleLines }),
    });
    if (layout) yield* markNonRecords(tableBatches(layout, context, tab.name), layout.name, settings);
  }
  if (sheets.length > 0) return;
  const wanted = context.expected.length > 0 ? `the macro's columns (${context.expected.join(", ")})` : "a table";
  throw new Refusal(`has no sheet with ${wanted}. ${listOf(tabs)}`);
}

function chooseTab(tabs: readonly Tab[], sheet: string | number | undefined): Tab {
  if (sheet === undefined) {
    const tab = tabs.find(({ visible, open }) => visible && open);
    if (tab) return tab;
    throw new Refusal(`has no visible sheet of cells, so "sheet" must name one. ${listOf(tabs)}`);
  }
  if (typeof sheet === "number") {
    if (sheet <= tabs.length) return tabs[sheet - 1];
    throw new Refusal(`has no sheet number ${sheet}. ${listOf(tabs)}`);
  }
  const names = tabs.map(({ name }) => name);
  const matches = matchName(sheet, names);
  if (matches.length === 1) return tabs[matches[0]];
  throw new Refusal(`has no sheet named "${sheet}".${suggestion(sheet, names)} ${listOf(tabs)}`);
}

function listOf(tabs: readonly Tab[]): string {
  const names = tabs.slice(0, MOST_LISTED).map(({ name, visible }) => `"${name}"${visible ? "" : " (hidden)"}`);
  return `Its sheets: ${names.join(", ") || "none"}${tabs.length > MOST_LISTED ? " and more" : ""}`;
}
