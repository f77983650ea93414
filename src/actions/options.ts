// Options that many actions share.

import { Type } from "@sinclair/typebox";
import { closed, described } from "../values/options.js";

export const attribute = Type.String({ minLength: 1, description: "The attribute to work on." });

export const attributes = Type.Array(Type.String({ minLength: 1 }), {
  minItems: 1,
  description: "The attributes to work on.",
});

export const into = Type.String({ minLength: 1, description: "The attribute that receives the result." });

export const optionalInto = Type.Optional(
  Type.String({ minLength: 1, description: "The attribute that receives the result. Left out, it works in place." }),
);

export const ignoreCase = Type.Optional(
  Type.Boolean({ default: false, description: "Compare without regard to case." }),
);

export const condition = Type.Union([Type.String(), closed({ sql: Type.String() })], {
  description: 'A JavaScript expression, or { "sql": "…" }.',
});

/** A value that the macro spells out. */
export const literal = Type.Union([Type.String(), Type.Number(), Type.Boolean()]);

export const values = Type.Array(literal, { description: "The values to compare with." });

/** A number or a boolean stands for its text. */
export const template = described(literal, "A template: text with {expression} parts.");

export const table = Type.String({ minLength: 1, description: "The name of a reference table in `tables`." });

export const match = Type.String({ minLength: 1, description: "The table's column in which the value is looked for." });
