import { unsigned } from "../../engine/batches/signs.js";
import {
  carried,
  type ColumnOperand,
  constant,
  derive,
  listOf,
  type Operand,
  recover,
  TEXT,
} from "../../expressions/operand.js";
import { counted } from "../../statistics/figures.js";
import type { Conversion } from "../../values/conversion.js";
import { InputError, SettingError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { digitCounts } from "../../values/numbers.js";
import { characterCount, splitList } from "../../values/text.js";
import { eachItem, Failure, isList, type Numeric, type Scalar } from "../../values/value.js";
import type { Declaration } from "../declarations.js";
import { TypeFailure } from "./plan.js";
import type { Program } from "./program.js";
import { isNamedLikeSecret } from "./sensitivity.js";

/** An attribute as the source gives it, at each stage from its column to its typed value. */
export interface SourceAttribute {
  /** An undeclared attribute takes the spelling that the macro first uses for it. */
  name: string;
  /** Its place among the source's columns; Infinity if it has none. */
  readonly column: number;
  readonly declaration?: Declaration;
  readonly raw: Operand;
  /** With persistent values filled in and lists split. */
  readonly text: Operand;
  /** What the statistics count: `text`, with signs where it has yet to be converted. */
  readonly counted: Operand;
  readonly value: Operand;
  readonly conversion?: Conversion;
}

const OPTIONS_OF_TYPES = {
  format: ["date"],
  zone: ["date"],
  locale: ["date", "number"],
  trueValues: ["boolean"],
  falseValues: ["boolean"],
  precision: ["string", "number"],
  scale: ["number"],
} as const;

/** An option that the type would pass over is surely a mistake. */
export function checkDeclaration(declaration: Declaration): void {
  for (const [option, types] of Object.entries<readonly string[]>(OPTIONS_OF_TYPES)) {
    if (option in declaration && !types.includes(declaration.type ?? "string")) {
      throw new SettingError(`"${option}" needs "type": ${types.map((type) => `"${type}"`).join(" or ")}.`, option);
    }
  }
  if (declaration.separator !== undefined && !declaration.multivalued) {
    throw new SettingError('"separator" needs "multivalued": true.', "separator");
  }
}

function columnOperand(column: number, native: boolean): Operand {
  if (column === Infinity) return constant(TEXT, null);
  return { kind: "column", ...TEXT, inputs: [], column, native } satisfies ColumnOperand;
}

function asList(name: string, text: Operand, separator: string | undefined): Operand {
  return derive(listOf("string"), [text], (value) => {
    if (value === null || isList(value)) return value;
    const items = separator === undefined ? [value] : splitList(value as string, separator);
    if (items.length <= LIMITS.producedItems) return items;
    throw new InputError(`A value of "${name}" has more than the limit of ${LIMITS.producedItems} items.`);
  });
}

function tooMany(most: number, unit: string, item: Scalar): Failure {
  return new Failure(`has more than ${counted(most, unit)}`, item);
}

function sizeCheck({ type, precision = Infinity, scale = Infinity }: Declaration): (item: Scalar) => Scalar | Failure {
  if (type !== "number") {
    const isLong = (text: string): boolean => text.length > precision && characterCount(text) > precision;
    return (item) => (isLong(item as string) ? tooMany(precision, "character", item) : item);
  }
  return (item) => {
    const { digits, decimals } = digitCounts(item as Numeric);
    if (decimals > scale) return tooMany(scale, "decimal", item);
    return digits > precision ? tooMany(precision, "digit", item) : item;
  };
}

function typedValue(program: Program, text: Operand, declaration: Declaration, conversion?: Conversion): Operand {
  let value = conversion ? program.convert(text, conversion) : text;
  if (declaration.precision !== undefined || declaration.scale !== undefined) {
    value = derive(value, [value], eachItem(sizeCheck(declaration)));
  }
  if (value === text) return text;
  return recover(value, [value], (typed) =>
    typed instanceof Failure ? new TypeFailure(typed.reason, typed.found) : typed,
  );
}

export interface ColumnChoice {
  readonly name: string;
  readonly column: number;
  readonly columnName?: string;
  readonly declaration?: Declaration;
  /** The source's own, for lists. */
  readonly separator?: string;
}

export function sourceAttribute(program: Program, choice: ColumnChoice): SourceAttribute {
  const { name, column, columnName = name, declaration = {} } = choice;
  const raw = columnOperand(column, false);
  let text = raw;
  let signed = columnOperand(column, true);
  const { sensitivity } = declaration;
  if (sensitivity ? sensitivity !== "none" : isNamedLikeSecret(name) || isNamedLikeSecret(columnName)) {
    program.sensitivity.mark(raw);
    program.sensitivity.mark(signed);
  }
  if (declaration.persistent) {
    signed = carried(signed);
    program.schedule(signed);
    text = derive(TEXT, [signed], eachItem(unsigned));
  }
  if (declaration.multivalued) {
    text = asList(name, text, declaration.separator ?? choice.separator);
    signed = asList(name, signed, declaration.separator ?? choice.separator);
  }
  program.pair(text, signed);

  const { type = "string", format, locale, zone, trueValues, falseValues } = declaration;
  const conversion = type === "string" ? undefined : { type, format, locale, zone, trueValues, falseValues };
  const value = typedValue(program, text, declaration, conversion);
  const counted = conversion && text === raw ? signed : text;
  return { name, column, declaration: choice.declaration, raw, text, counted, value, conversion };
}
