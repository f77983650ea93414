import { type Static, Type } from "@sinclair/typebox";
import { choice, closed } from "../values/options.js";

export const DEFAULT_TOP = 20;
export const DEFAULT_EXACT_UP_TO = 100_000;

export const StatisticsSettings = closed(
  {
    top: Type.Optional(Type.Integer({ minimum: 0, default: DEFAULT_TOP, description: "How many values to list." })),
    exactUpTo: Type.Optional(
      Type.Integer({
        minimum: 0,
        default: DEFAULT_EXACT_UP_TO,
        description: "An attribute with more distinct values than this gets estimates.",
      }),
    ),
    masks: Type.Optional(
      Type.Boolean({ description: "Whether to count shapes too, in which AB-12 is AA-NN. A report turns it on." }),
    ),
    result: Type.Optional(Type.Boolean({ default: false, description: "Also describe the result's attributes." })),
    histograms: Type.Optional(
      Type.String({ minLength: 1, description: "A folder for each attribute's complete histogram." }),
    ),
  },
  "What the statistics hold.",
);

export type StatisticsSettings = Static<typeof StatisticsSettings>;

const share = Type.String({ pattern: "^\\d+(\\.\\d+)? ?%$", examples: ["2%"] });
const bound = Type.Union([Type.Number({ minimum: 0 }), share], {
  description: 'A count, or a share of the selected records such as "2%".',
});

export const METRICS = [
  "read",
  "kept",
  "rejected",
  "event",
  "filled",
  "invalid",
  "duplicates",
  "age",
  "attributes",
] as const;

export const GateSettings = closed({
  metric: choice(METRICS, { description: "What is measured." }),
  description: Type.Optional(Type.String({ description: "Shown in reports." })),
  min: Type.Optional(bound),
  max: Type.Optional(bound),
  maxChange: Type.Optional(
    Type.Union([Type.Number({ minimum: 0 }), share], {
      description: "The most drift from the baseline, as a count or a share of it.",
    }),
  ),
  level: Type.Optional(choice(["fail", "warn"], { default: "fail", description: "What a breach does to the run." })),
  event: Type.Optional(Type.String({ description: "For event: its name." })),
  attribute: Type.Optional(Type.String({ description: "For filled and invalid." })),
  attributes: Type.Optional(
    Type.Array(Type.String(), { minItems: 1, description: "For duplicates: the key. Default all." }),
  ),
  pattern: Type.Optional(Type.String({ description: "For invalid: what a whole value must match." })),
  format: Type.Optional(
    Type.Union([Type.String(), Type.Array(Type.String(), { minItems: 1 })], {
      description: "For invalid: a date format.",
    }),
  ),
  locale: Type.Optional(Type.String({ description: "For invalid: the language of the date format." })),
});

export type GateSettings = Static<typeof GateSettings>;
