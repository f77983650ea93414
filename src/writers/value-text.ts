import { dateWriter } from "../values/dates/index.js";
import { joinList, textOf } from "../values/text.js";
import { isDate, isList, type Scalar, type Value } from "../values/value.js";
import type { OutputSettings } from "./settings.js";

/** A value as one text, with dates and lists as the settings want them. */
export function valueWriter({ dateFormat, zone, separator = "|" }: OutputSettings): (value: Value) => string {
  const writeDate = dateWriter({ format: dateFormat, zone });
  const writeItem = (item: Scalar | null): string => (isDate(item) ? writeDate(item) : textOf(item));
  return (value) => (isList(value) ? joinList(value.map(writeItem), separator) : writeItem(value));
}
