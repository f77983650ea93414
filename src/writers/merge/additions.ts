// A merge writes the workbook anew from its values. These are the things that someone may have added, and it would lose.

import { Parts } from "../../readers/excel/xlsx/parts.js";
import { type Attributes, readListing } from "../../readers/excel/xlsx/xml.js";
import type { BinaryFile } from "../../readers/binary-file.js";
import { NUMBER_FORMATS } from "../xlsx/cells.js";
import { Misfit } from "./stored-format.js";

const PARTS = Object.entries({
  comments: /^xl\/(threaded)?comments/,
  "a chart or a picture": /^xl\/(charts|media|embeddings)\//,
  "a table or a pivot table": /^xl\/(pivot)?tables\//,
  "macros or links to other data": /^xl\/(vbaproject|externallinks|connections)/,
});
const SHEET_ELEMENTS: Readonly<Record<string, string>> = {
  f: "a formula",
  hyperlink: "a link",
  dataValidation: "a validation rule",
  cfRule: "a conditional format",
  sheetProtection: "a protected sheet",
  drawing: "a drawing",
  sparkline: "a chart or a picture",
};
/** Text in a sheet has its brackets escaped, so this finds only tags. LibreOffice saves a boolean as a formula. */
const SHEET_TAG = new RegExp(
  `<(?:\\w{1,20}:)?(${Object.keys(SHEET_ELEMENTS).join("|")})(?:\\s[^<>]*|/)?>(?=[^]{8})(?!(?:TRUE|FALSE)\\(\\)<)`,
);
const LONGEST_TAG = 4096;
const STYLES = "xl/styles.xml";

function refuse(what: string): never {
  throw new Misfit("it", `has ${what}, which a merge would lose. Keep such work in a workbook that refers to this one`);
}

/** Throws a Misfit for the first one that it finds. */
export async function refuseAdditions(file: BinaryFile): Promise<void> {
  const parts = await Parts.of(file);
  for (const path of parts.paths()) {
    for (const [what, pattern] of PARTS) if (pattern.test(path)) refuse(what);
  }
  for (const path of parts.paths()) if (/^xl\/worksheets\/[^/]+\.xml$/.test(path)) await searchSheet(parts, path);
  if (parts.has(STYLES)) await searchStyles(parts);
  await readListing(parts, "xl/workbook.xml", {
    open(element, { name = "" }) {
      if (element === "definedName" && !name.startsWith("_xlnm.")) refuse("a named range");
    },
  });
}

async function searchSheet(parts: Parts, path: string): Promise<void> {
  let tail = "";
  for await (const bytes of parts.blocks(path)) {
    const text = tail + bytes.toString("latin1");
    const element = SHEET_TAG.exec(text)?.[1];
    if (element !== undefined) refuse(SHEET_ELEMENTS[element]);
    tail = text.slice(-LONGEST_TAG);
  }
}

/** Spreadsheets list fonts, fills and formats that no cell has, so only those that a cell's style names count. */
async function searchStyles(parts: Parts): Promise<void> {
  const marked = { font: [] as boolean[], fill: [] as boolean[] };
  const ownFormats = new Set(["0", "1"]);
  let list: string | undefined;
  await readListing(parts, STYLES, {
    open(element, attributes) {
      const { numFmtId = "0", formatCode = "", fontId = "0", fillId = "0" } = attributes;
      if (list === undefined) {
        if (/^(numFmts|fonts|fills|cellXfs|dxfs)$/.test(element)) list = element;
      } else if (list === "numFmts") {
        const code = formatCode.replaceAll("\\", "").toLowerCase();
        if (/^(general|boolean|"true";"true";"false")$/.test(code) || NUMBER_FORMATS.includes(code))
          ownFormats.add(numFmtId);
      } else if (list === "fonts" || list === "fills") {
        const marks = list === "fonts" ? marked.font : marked.fill;
        if (`${element}s` === list) marks.push(false);
        else if (isMark(element, attributes)) marks[marks.length - 1] = true;
      } else if (list === "cellXfs" && element === "xf") {
        if (marked.font[Number(fontId)] || marked.fill[Number(fillId)]) refuse("cells that are coloured or marked");
        if (!ownFormats.has(numFmtId)) refuse("a number format of its own");
      }
    },
    close(element) {
      if (element === list) list = undefined;
    },
  });
}

function isMark(element: string, { val = "true", patternType, rgb = "FF000000", theme = "1" }: Attributes): boolean {
  if (element === "patternFill") return patternType !== undefined && patternType !== "none";
  if (element === "color") return !rgb.endsWith("000000") || theme !== "1";
  return /^(i|u|strike|gradientFill)$/.test(element) && !/^(0|false|none)$/.test(val);
}
