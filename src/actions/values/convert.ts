import { Type } from "@sinclair/typebox";
import { derive } from "../../expressions/operand.js";
import type { Conversion } from "../../values/conversion.js";
import { SettingError } from "../../values/errors.js";
import { compareNumbers } from "../../values/numbers.js";
import { choice, described } from "../../values/options.js";
import { keyOf } from "../../values/text.js";
import { eachItem, Failure, isDate, type Numeric, type Scalar } from "../../values/value.js";
import { dateFormats, locale, zone } from "../dates/options.js";
import { defineAction } from "../definition.js";
import { attribute, literal, optionalInto } from "../options.js";
import { refuseMisfit, settingValue, type Target, TARGETS } from "./convert-targets.js";

export const convert = defineAction({
  name: "convert",
  group: "values",
  description: "Changes the type, then applies default, min and max, and emptyIf, in that order.",
  options: {
    attribute,
    into: optionalInto,
    type: choice(Object.keys(TARGETS) as (keyof typeof TARGETS)[], {
      description: "A number with a fraction is no integer. A uuid is text, in lower case with hyphens.",
    }),
    format: {
      ...dateFormats,
      description: "To date: the formats to try. To string: a date format, or a number pattern such as #,##0.00.",
    },
    locale: described(locale, "The language of numbers and of month and day names."),
    zone: described(zone, "The time zone in which times are read or written."),
    default: Type.Optional(described(literal, "Takes the place of a value that does not convert.")),
    min: Type.Optional(described(literal, "A lower number or an earlier date becomes this.")),
    max: Type.Optional(described(literal, "A higher number or a later date becomes this.")),
    emptyIf: Type.Optional(described(literal, "A result equal to this becomes empty.")),
  },
  examples: [
    {
      title: "A score from 0 to 100",
      settings: { attribute: "score", type: "integer", default: 0, max: 100 },
      input: ["score", "042", "250", "n/a"],
      result: ["score", "42", "100", "0"],
    },
    {
      title: "Amounts with two decimals",
      settings: { attribute: "pay", type: "string", format: "0.00 'CHF'" },
      input: ["pay", "1234.5", "0.125"],
      result: ["pay", "1234.50 CHF", "0.13 CHF"],
    },
  ],
  plan(settings, step) {
    const { attribute, into = attribute, format, locale, zone } = settings;
    const target: Target = TARGETS[settings.type];
    const conversion: Conversion = { type: target.type, format, locale, zone };
    const source = step.read(attribute);
    refuseMisfit(source.type, target, settings);
    const [fallback, min, max, emptyIf] = (["default", "min", "max", "emptyIf"] as const).map((name) =>
      settingValue(name, settings[name], target, conversion, step.now.millis),
    );
    if (min != null && max != null && compare(min, max) > 0) throw new SettingError('"min" is above "max".', "min");
    const emptyKey = emptyIf == null ? undefined : keyOf(emptyIf);

    const finish = eachItem((converted) => {
      let item: Scalar | null | Failure = target.narrow?.(converted) ?? converted;
      if (item instanceof Failure && fallback !== undefined) item = fallback;
      if (item === null || item instanceof Failure) return item;
      if (min != null && compare(item, min) < 0) item = min;
      if (max != null && compare(item, max) > 0) item = max;
      return emptyKey !== undefined && keyOf(item) === emptyKey ? null : item;
    });
    const converted = step.convert(source, { ...conversion, fallback });
    step.write(into, derive({ type: target.type, list: source.list }, [converted], finish));
  },
});

function compare(a: Scalar, b: Scalar): number {
  return isDate(a) && isDate(b) ? a.millis - b.millis : compareNumbers(a as Numeric, b as Numeric);
}
