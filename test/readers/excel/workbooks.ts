// Builds workbooks from their XML, so that a test can spell a cell in any way.
import JSZip from "jszip";
import { columnLetters } from "../../../src/readers/excel/references.js";

const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

export const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

export function zip(parts) {
  const archive = new JSZip();
  for (const [path, content] of Object.entries(parts))
    if (content !== null) archive.file(path, content, { createFolders: false });
  return archive.generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}

/** Rows of text, numbers, null, or { type, style, xml }. A null row is left out of the file. */
export function rowsXml(rows) {
  const cellXml = (cell, reference) => {
    if (cell === null) return "";
    if (typeof cell === "number") return `<c r="${reference}"><v>${cell}</v></c>`;
    if (typeof cell === "string") return `<c r="${reference}" t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
    const attributes = (cell.style ? ` s="${cell.style}"` : "") + (cell.type ? ` t="${cell.type}"` : "");
    return `<c r="${reference}"${attributes}>${cell.xml}</c>`;
  };
  const rowXml = (cells, row) =>
    `<row r="${row}">${cells.map((cell, column) => cellXml(cell, columnLetters(column) + row)).join("")}</row>`;
  return rows.map((cells, at) => (cells ? rowXml(cells, at + 1) : "")).join("");
}

/**
 * A sheet is { name, rows or xml, merges, dimension, state, kind }. `strings` is the XML within each shared string.
 * Style N has the Nth of `formats`, a pattern or a built-in number. `parts` replaces files, or removes them with null.
 */
export function xlsx(sheets, { strings = [], formats = [], properties = "", relations = RELATIONS, parts = {} } = {}) {
  const all = [sheets].flat();
  const relation = (id, kind, target) => `<Relationship Id="${id}" Type="${relations}/${kind}" Target="${target}"/>`;
  const each = (items, xmlOf) => items.map(xmlOf).join("");
  const sheetXml = ({ rows = [], xml = rowsXml(rows), merges = [], dimension }) =>
    `<worksheet>${dimension ? `<dimension ref="${dimension}"/>` : ""}<sheetData>${xml}</sheetData>` +
    `<mergeCells>${each(merges, (range) => `<mergeCell ref="${range}"/>`)}</mergeCells></worksheet>`;
  const tabXml = ({ name, state = "visible" }, at) =>
    `<sheet name="${name ?? `Sheet${at + 1}`}" state="${state}" r:id="s${at}"/>`;
  const patternXml = (format, at) =>
    typeof format === "string" ? `<numFmt numFmtId="${200 + at}" formatCode="${escaped(format)}"/>` : "";
  const styleXml = (format, at) => `<xf numFmtId="${typeof format === "string" ? 200 + at : format}"/>`;
  return zip({
    "_rels/.rels": `<Relationships>${relation("w", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${relations}"><workbookPr ${properties}/><sheets>${each(all, tabXml)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels":
      `<Relationships>${each(all, ({ kind = "worksheet" }, at) => relation(`s${at}`, kind, `/xl/sheet${at}.xml`))}` +
      `${relation("t", "sharedStrings", "strings.xml")}${relation("f", "styles", "styles.xml")}</Relationships>`,
    "xl/strings.xml": `<sst>${each(strings, (xml) => `<si>${xml}</si>`)}</sst>`,
    "xl/styles.xml":
      `<styleSheet><numFmts>${each(formats, patternXml)}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>` +
      `<cellXfs><xf/>${each(formats, styleXml)}</cellXfs><dxfs><numFmt numFmtId="0" formatCode="yyyy"/></dxfs></styleSheet>`,
    ...Object.fromEntries(all.map((sheet, at) => [`xl/sheet${at}.xml`, sheetXml(sheet)])),
    ...parts,
  });
}
