// Reads the two parts that cells refer to.
import { builtInPattern, formatReader, type NumberFormat } from "../number-formats.js";
import type { SharedStrings } from "../shared-strings.js";
import type { Parts } from "./parts.js";
import { token } from "./plain-markup.js";
import { RichText } from "./rich-text.js";
import { checkListed, readListing, readXml, type Shortcut, type Visitor } from "./xml.js";

const STRING_START = token("<si>");
const STRING_END = token("</si>");

export async function readStrings(parts: Parts, path: string, strings: SharedStrings): Promise<void> {
  const richText = new RichText();
  const visitor: Visitor = {
    open: (element) => richText.open(element),
    text: (text) => richText.text(text),
    close: (element) => (element === "si" ? strings.add(richText.take()) : richText.close(element)),
  };
  const plainStrings: Shortcut = {
    element: "si",
    take(markup, at) {
      const next = markup.after(markup.run(markup.after(at, STRING_START)), STRING_END);
      if (next >= 0) strings.addBytes(markup.view, markup.runStart, markup.runEnd);
      return next;
    },
  };
  await readXml(parts, path, visitor, plainStrings);
}

/** The number format of each style. */
export async function readFormats(parts: Parts, path: string): Promise<NumberFormat[]> {
  const patterns = new Map<number, string>();
  const styles: number[] = [];
  // Conditional formats and named styles use the same elements in other lists.
  let list: string | undefined;
  await readListing(parts, path, {
    open(element, { numFmtId = "0", formatCode = "" }) {
      if (element === "numFmts" || element === "cellXfs") list = element;
      else if (element === "numFmt" && list === "numFmts") patterns.set(Number(numFmtId), formatCode);
      else if (element === "xf" && list === "cellXfs") styles.push(Number(numFmtId));
      checkListed(styles.length + patterns.size, "styles");
    },
    close(element) {
      if (element === list) list = undefined;
    },
  });
  const formatOf = formatReader();
  return styles.map((id) => formatOf(patterns.get(id) ?? builtInPattern(id)));
}
