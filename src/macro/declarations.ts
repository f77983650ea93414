import { type Static, type TBoolean, type TOptional, Type } from "@sinclair/typebox";
import { choice, closed, described } from "../values/options.js";
import { SCALAR_TYPES } from "../values/value.js";

const words = Type.Array(Type.String(), { minItems: 1 });
const flag = (description: string): TOptional<TBoolean> => Type.Optional(Type.Boolean({ default: false, description }));

export const Declaration = closed({
  from: Type.Optional(
    Type.Union([Type.String({ minLength: 1 }), Type.Integer({ minimum: 1 })], {
      description: "Takes it from a column of another name, or from the Nth column.",
    }),
  ),
  type: Type.Optional(choice(SCALAR_TYPES, { default: "string", description: "What the text converts to." })),
  format: Type.Optional(
    Type.Union([Type.String(), words], { default: "iso", description: "A date format, or several to try in order." }),
  ),
  locale: Type.Optional(
    Type.String({ default: "en", description: "The language of numbers and of month and day names." }),
  ),
  zone: Type.Optional(Type.String({ default: "UTC", description: "The time zone of dates that have no offset." })),
  trueValues: Type.Optional(described(words, "The spellings of true. Default true, yes, y and 1.")),
  falseValues: Type.Optional(described(words, "The spellings of false. Default false, no, n and 0.")),
  multivalued: flag("It holds a list."),
  separator: Type.Optional(
    Type.String({ minLength: 1, description: "Between the items. Default: the source's, or a bar." }),
  ),
  persistent: flag("Where empty, it inherits from the record above. Each file or sheet starts afresh."),
  ignored: flag("Actions can use it, but the result leaves it out."),
  optional: flag("The source may lack this column."),
  required: flag("An empty value rejects the record."),
  key: flag("It is required, and all key attributes together must be unique."),
  precision: Type.Optional(
    Type.Integer({ minimum: 1, description: "The greatest length: in characters for text, in digits for a number." }),
  ),
  scale: Type.Optional(Type.Integer({ minimum: 0, description: "The most decimals of a number." })),
  sensitivity: Type.Optional(
    choice(["PD", "PII", "PIIPD", "SPII", "SPIRSH", "none"], {
      description: "Any but none keeps its values out of all but the result.",
    }),
  ),
  description: Type.Optional(Type.String({ description: "Shown in reports." })),
});
export type Declaration = Static<typeof Declaration>;

export const Selection = closed(
  {
    skip: Type.Optional(Type.Integer({ minimum: 0, description: "Records to pass over first." })),
    max: Type.Optional(Type.Integer({ minimum: 0, description: "The most records to look at after those." })),
    query: Type.Optional(Type.String({ description: "A SQL condition, or SELECT … FROM dataset WHERE …." })),
  },
  "Which records the run looks at.",
);
export type Selection = Static<typeof Selection>;
