import { isoOf } from "../../values/dates/index.js";
import { joinList, textOf } from "../../values/text.js";
import { isDate } from "../../values/value.js";
import { type Datum, type Fields, isFields, isItems, type Items } from "./datum.js";
import { fail, mayDescend, spend, textFits } from "./evaluation.js";

export function finite(number: number): number | null {
  return Number.isFinite(number) ? number : fail("gives no finite number");
}

/** Empty is "", a list is joined by a bar, and an object is JSON. */
export function asText(datum: Datum, depth = 0): string {
  if (typeof datum === "string") return datum;
  if (typeof datum === "number") return textOf(finite(datum));
  if (isItems(datum))
    return joinList(
      shownAll(datum, 1, depth, (item) => asText(item, depth + 1)),
      "|",
    );
  return isFields(datum) ? jsonOf(datum, "", depth) : textOf(datum);
}

export function joinItems(items: Items, separator: string): string {
  return joinAll(items, separator, 0, (item) => asText(item, 1));
}

function joinAll<Item>(items: readonly Item[], separator: string, depth: number, show: (item: Item) => string): string {
  return shownAll(items, separator.length, depth, show).join(separator);
}

/** The items as texts, or none if they would be too long with `gap` characters between them. */
function shownAll<Item>(items: readonly Item[], gap: number, depth: number, show: (item: Item) => string): string[] {
  if (!mayDescend(depth, items.length)) return [];
  const texts: string[] = [];
  let length = -gap;
  for (const item of items) {
    const text = show(item);
    length += gap + text.length;
    if (!textFits(length) || !spend(gap + text.length)) return [];
    texts.push(text);
  }
  return texts;
}

/** As JSON.stringify writes it, with every digit of an exact number. */
export function jsonOf(datum: Datum, indent: string, depth = 0): string {
  if (typeof datum === "string") return spend(datum.length) ? JSON.stringify(datum) : "";
  if (datum === null) return "null";
  if (isItems(datum) || isFields(datum)) return jsonOfContainer(datum, indent, depth);
  return isDate(datum) ? JSON.stringify(isoOf(datum)) : asText(datum);
}

function jsonOfContainer(container: Items | Fields, indent: string, depth: number): string {
  const outer = indent && `\n${indent.repeat(depth)}`;
  const inner = outer + indent;
  const show = (item: Datum): string => jsonOf(item, indent, depth + 1);
  const body = isItems(container)
    ? joinAll(container, `,${inner}`, depth, show)
    : joinAll([...container], `,${inner}`, depth, ([name, item]) => `${show(name)}:${indent && " "}${show(item)}`);
  const spaced = body && inner + body + outer;
  return isItems(container) ? `[${spaced}]` : `{${spaced}}`;
}
