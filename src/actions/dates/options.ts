import { Type } from "@sinclair/typebox";
import { UNITS } from "../../values/dates/arithmetic.js";
import { choice } from "../../values/options.js";

export const dateFormats = Type.Optional(
  Type.Union([Type.String(), Type.Array(Type.String(), { minItems: 1 })], {
    default: "iso",
    description: "A pattern such as dd/MM/yyyy or a named format, or several to try in order.",
  }),
);

export const locale = Type.Optional(
  Type.String({ default: "en", description: "The language of month and day names." }),
);

export const zone = Type.Optional(
  Type.String({ default: "UTC", description: "The time zone of times that have no offset." }),
);

export const unit = choice(UNITS, { description: "Days and longer units follow the calendar in the date's own zone." });
