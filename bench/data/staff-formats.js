// The staff export in other formats. Each gives its texts, and has the macro that reads them back to the CSV file.
import { staff } from "./staff.js";
import { table } from "./text.js";

const NAMES = Object.keys(staff(1, 1).next().value);
const WIDTHS = [11, 12, 14, 46, 12, 12, 18, 68, 15, 8, 11, 15];

const filled = (record) => Object.entries(record).filter(([, text]) => text !== "");
const ldifName = (name) => name.replace("_", "-");
const ldifLine = (name, text) =>
  /[^ -~]/.test(text) ? `${name}:: ${Buffer.from(text).toString("base64")}\n` : `${name}: ${text}\n`;

/** Where records leave out what is empty, attributes come in the order in which they are first seen. */
const inOrder = (attributeOf) => [
  { action: "map", fields: NAMES.map((name) => ({ name, attribute: attributeOf(name) })) },
];

export const STAFF_FORMATS = {
  jsonl: {
    macro: {},
    *texts(records) {
      for (const record of records) yield `${JSON.stringify(record)}\n`;
    },
  },
  xml: {
    macro: { source: { format: "xml", records: "/staff/person" }, transform: inOrder((name) => name) },
    *texts(records) {
      yield '<?xml version="1.0" encoding="UTF-8"?>\n<staff>\n';
      for (const record of records) {
        const children = filled(record).map(([name, text]) => `<${name}>${text}</${name}>`);
        yield `  <person>${children.join("")}</person>\n`;
      }
      yield "</staff>\n";
    },
  },
  ldif: {
    macro: { transform: inOrder(ldifName) },
    *texts(records) {
      yield "version: 1\n\n";
      for (const { dn, ...rest } of records) {
        const lines = filled(rest).map(([name, text]) => ldifLine(ldifName(name), text));
        yield `${ldifLine("dn", dn)}objectClass: top\nobjectClass: person\n${lines.join("")}\n`;
      }
    },
  },
  fixed: {
    macro: { source: { format: "fixed", widths: WIDTHS } },
    texts: (records) => table(records, (texts) => `${texts.map((text, i) => text.padEnd(WIDTHS[i])).join("")}\n`),
  },
  log: {
    macro: {
      source: { format: "line", pattern: NAMES.map((name) => `\\[(?<${name}>[^\\]]*)\\]`).join(" ") },
      attributes: { line: { ignored: true } },
    },
    *texts(records) {
      for (const record of records) yield `[${Object.values(record).join("] [")}]\n`;
    },
  },
};
