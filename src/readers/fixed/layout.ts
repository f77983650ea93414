import { SettingError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import type { FixedSettings } from "./options.js";

/** Where the columns lie in a line. They may overlap and come in any order. */
export interface Layout {
  /** Every place at which a column starts or ends, from 0 and in order. */
  readonly edges: readonly number[];
  /** For each column, the index in `edges` of its start and then of its end. */
  readonly bounds: Int32Array;
}

/** Throws a SettingError for columns that cannot work. */
export function layoutOf({ columns, widths, recordLength = Infinity }: FixedSettings): Layout {
  if (columns !== undefined && widths !== undefined) {
    throw new SettingError('A fixed source has either "columns" or "widths", not both.', "widths");
  }
  const setting = columns ? "columns" : "widths";
  const given: readonly { name?: string; start?: number; width: number }[] | undefined =
    columns ?? widths?.map((width) => ({ width }));
  if (given === undefined) {
    throw new SettingError('A fixed source needs "columns" or "widths". "rediscover init" can suggest them.', "format");
  }
  if (given.length > LIMITS.columns) throw new SettingError(`The limit is ${LIMITS.columns} columns.`, setting);
  const names = new Set<string>();
  let end = 0;
  const places = given.flatMap(({ name, start = end + 1, width }, position) => {
    if (name !== undefined && names.has(name)) throw new SettingError(`Two columns are named "${name}".`, name);
    if (name !== undefined) names.add(name);
    end = start - 1 + width;
    if (end <= recordLength) return [start - 1, end];
    const column = name === undefined ? position + 1 : `"${name}"`;
    throw new SettingError(`Column ${column} ends at ${end}, past the "recordLength" of ${recordLength}.`, setting);
  });
  const edges = [...new Set(places)].sort((one, other) => one - other);
  const indexes = new Map(edges.map((place, index) => [place, index]));
  return { edges, bounds: Int32Array.from(places, (place) => indexes.get(place) ?? 0) };
}
