import { Type } from "@sinclair/typebox";
import { SettingError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { closed, described, type Settings } from "../../values/options.js";
import { FOOTER_OPTION } from "../non-records.js";
import { SKIP_OPTIONS } from "../skipped-rows.js";
import { columnOf } from "./references.js";

export const EVERY_SHEET = "*";

const letters = Type.String({ pattern: "^[A-Za-z]{1,3}$" });

export const EXCEL_OPTIONS = {
  sheet: Type.Optional(
    Type.Union([Type.String({ minLength: 1 }), Type.Integer({ minimum: 1 })], {
      description:
        "A name, a tab's number from 1, or \"*\" for all that have the macro's columns. Default: the first visible one.",
    }),
  ),
  firstRow: Type.Optional(Type.Integer({ minimum: 1, description: "The table's first row, which is its header's." })),
  lastRow: Type.Optional(Type.Integer({ minimum: 1, description: "The table's last row." })),
  firstColumn: Type.Optional(described(letters, "The letters of the table's first column.")),
  lastColumn: Type.Optional(described(letters, "The letters of the table's last column.")),
  header: Type.Optional(
    Type.Union([Type.Boolean(), Type.Integer({ minimum: 0, maximum: 50 })], {
      default: true,
      description: "Whether there is a header, or how many rows it has. The names in them are joined with a slash.",
    }),
  ),
  pivot: Type.Optional(
    closed(
      {
        fromColumn: described(letters, "The letters of the first column to gather."),
        keys: Type.Optional(Type.String({ minLength: 1, default: "keys", description: "The list of their headers." })),
        values: Type.Optional(
          Type.String({ minLength: 1, default: "values", description: "The list of their values." }),
        ),
      },
      "Gathers the filled cells from one column onwards into two parallel lists.",
    ),
  ),
  ...SKIP_OPTIONS,
  ...FOOTER_OPTION,
};

export type ExcelSettings = Settings<typeof EXCEL_OPTIONS>;

/** The names of the two lists, or none without a pivot. */
export function pivotNames({ pivot }: ExcelSettings): string[] {
  return pivot ? [pivot.keys ?? "keys", pivot.values ?? "values"] : [];
}

export function checkBounds(settings: ExcelSettings): void {
  const { firstRow = 1, lastRow = Infinity, firstColumn = "A", lastColumn, pivot } = settings;
  if (lastRow < firstRow) throw new SettingError('"lastRow" is above "firstRow".', "lastRow");
  const edges = Object.entries({ firstColumn, fromColumn: pivot?.fromColumn, lastColumn });
  let before = { option: "", column: 0 };
  for (const [option, given] of edges) {
    if (given === undefined) continue;
    const column = columnOf(given);
    if (column >= LIMITS.columns) throw new SettingError(`"${option}" is past XFD, a sheet's last column.`, option);
    if (column < before.column) throw new SettingError(`"${option}" is left of "${before.option}".`, option);
    before = { option, column };
  }
  const [keys, values] = pivotNames(settings);
  if (pivot && keys === values) throw new SettingError('A pivot\'s "keys" and "values" need different names.', "pivot");
}
