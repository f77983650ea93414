import { type TOptional, type TString, type TUnsafe, Type } from "@sinclair/typebox";
import { SettingError } from "../../../values/errors.js";
import { LIMITS } from "../../../values/limits.js";
import { choice, type Settings } from "../../../values/options.js";
import { attribute } from "../../options.js";

/** The first word is the default. */
function oneOf<const Word extends string>(words: readonly Word[], description: string): TOptional<TUnsafe<Word>> {
  return Type.Optional(choice(words, { default: words[0], description }));
}

const text = (description: string): TOptional<TString> => Type.Optional(Type.String({ minLength: 1, description }));

export const SCAN_OPTIONS = {
  attribute,
  find: Type.String({ minLength: 1, description: "What to look for." }),
  function: choice(["change", "copy", "cut", "flag"], {
    description:
      "change replaces what is found by `with`. copy puts the capture in `into`, and cut moves it there. " +
      "flag puts `with` in `into`.",
  }),
  with: Type.Optional(Type.String({ description: "The replacement for change, or the value for flag." })),
  into: text("Receives the result where something is found. Without it, change works in place."),
  occurrences: Type.Optional(
    Type.Union([Type.Integer({ minimum: 0 }), Type.Literal("all")], {
      default: 1,
      description: 'How many to change. 0 is the same as "all".',
    }),
  ),
  format: oneOf(["literal", "mask"], "In a mask, N is any digit, A is any letter, and a backslash quotes."),
  caseSensitive: Type.Optional(Type.Boolean({ default: true, description: "The case has to be the same." })),
  direction: oneOf(["left", "right"], "The end at which the search starts."),
  position: oneOf(
    ["anywhere", "beginning", "end", "text-start", "text-end"],
    "Where it has to stand. text-start and text-end look past outer spaces.",
  ),
  level: oneOf(["field", "word"], "With word, each side has to be a delimiter or an end of the value."),
  wordDelimiter: text("What stands on both sides of a word. Default: a space."),
  startDelimiter: text("What stands before a word, if not `wordDelimiter`."),
  endDelimiter: text("What stands after a word, if not `wordDelimiter`."),
  between: Type.Optional(
    Type.Array(Type.String({ minLength: 1 }), {
      minItems: 1,
      maxItems: 2,
      description: "[start, end] or [both]: look only inside each such pair, as if that were the value.",
    }),
  ),
  capture: oneOf(["value", "left", "right", "all"], "What copy and cut take: what is found, one side of it, or all."),
  retain: Type.Optional(
    choice(["source", "target", "both", "neither"], {
      description:
        "Where the found text is after copy or cut. By default it goes the way of the capture that holds it.",
    }),
  ),
  justify: oneOf(
    ["none", "left-trim", "right-trim", "left-adjust", "right-adjust", "left-pack", "right-pack"],
    "Done to the attribute first. trim drops outer spaces, adjust also makes inner runs one, and pack drops all.",
  ),
  width: Type.Optional(
    Type.Integer({
      minimum: 1,
      maximum: LIMITS.producedCharacters,
      description: "After `justify`, pad the other side with spaces to this many characters.",
    }),
  ),
};

export type ScanSettings = Settings<typeof SCAN_OPTIONS>;

/** Refuses what is missing, and what would be ignored. An option that only spells out its default is harmless. */
export function checkSettings(settings: ScanSettings): void {
  const { function: name, level, justify = "none", occurrences = 1, capture = "value", wordDelimiter = " " } = settings;
  const given = (option: keyof ScanSettings): boolean => settings[option] !== undefined;
  const captures = name === "copy" || name === "cut";
  if (!captures && !given("with")) throw new SettingError(`The function ${name} needs "with".`, "function");
  if (name !== "change" && !given("into")) throw new SettingError(`The function ${name} needs "into".`, "function");

  const idle: [option: keyof ScanSettings, isIdle: boolean, needs: string][] = [
    ["with", given("with") && captures, "the function change or flag"],
    ["occurrences", occurrences !== 1 && name !== "change", "the function change"],
    ["capture", capture !== "value" && !captures, "the function copy or cut"],
    ["retain", given("retain") && !captures, "the function copy or cut"],
    ["wordDelimiter", wordDelimiter !== " " && level !== "word", '"level": "word"'],
    ["startDelimiter", given("startDelimiter") && level !== "word", '"level": "word"'],
    ["endDelimiter", given("endDelimiter") && level !== "word", '"level": "word"'],
    ["width", given("width") && justify === "none", '"justify"'],
  ];
  for (const [option, isIdle, needs] of idle) {
    if (isIdle) throw new SettingError(`"${option}" has an effect only with ${needs}.`, option);
  }
}
