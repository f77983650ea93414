import { Type } from "@sinclair/typebox";
import { choice } from "../../values/options.js";
import { TextBuilder } from "../../values/text-builder.js";
import { defineAction } from "../definition.js";
import { attribute, optionalInto } from "../options.js";
import { rewritten } from "./operands.js";

/** Latin letters that Unicode does not take apart into a plain letter and an accent. */
const SPELLINGS = new Map(
  "ßss æae œoe øo đd ðd þth łl ħh ıi ŧt ŋn ĸk ƒf əe ɓb ɗd ƙk ƴy ɨi ʉu ƶz ƀb ǥg ɛe ɔo"
    .split(" ")
    .map((entry) => [entry[0], entry.slice(1)]),
);

const NOT_PLAIN = /[^a-zA-Z0-9 ]/;

/** A mark stays only on a letter of another script, where it may be a vowel or change the letter. */
interface Treatment {
  readonly kind: "mark" | "other script" | "plain";
  readonly text: string;
}

function withoutAccent(letter: string): string {
  const small = letter.toLowerCase();
  const spelling = SPELLINGS.get(small) ?? small;
  if (spelling === small) return letter;
  return letter === small ? spelling : spelling.toUpperCase();
}

function treatmentOf(character: string): Treatment {
  if (/\p{M}/u.test(character)) return { kind: "mark", text: character };
  if (/\p{Zs}/u.test(character)) return { kind: "plain", text: " " };
  if (/\p{Nd}/u.test(character)) return { kind: "plain", text: character };
  if (!/[\p{L}\p{Nl}]/u.test(character)) return { kind: "plain", text: "" };
  if (!/\p{Script=Latin}/u.test(character)) return { kind: "other script", text: character };
  const letters = character.normalize("NFKD").match(/\p{Script=Latin}/gu) ?? [character];
  return { kind: "plain", text: letters.map(withoutAccent).join("") };
}

const treatments = new Map<number, Treatment>();

function folded(text: string): string {
  const first = text.search(NOT_PLAIN);
  if (first < 0) return text;
  const result = new TextBuilder();
  let copied = 0;
  let keepsMarks = false;
  for (let at = first, next; at < text.length; at = next) {
    const code = text.codePointAt(at)!;
    next = at + (code > 0xffff ? 2 : 1);
    let treatment = treatments.get(code);
    if (!treatment) treatments.set(code, (treatment = treatmentOf(String.fromCodePoint(code))));
    if (treatment.kind !== "mark") keepsMarks = treatment.kind === "other script";
    if (keepsMarks || (code < 128 && treatment.text !== "")) continue;
    result.add(text.slice(copied, at));
    if (treatment.kind !== "mark") result.add(treatment.text);
    copied = next;
  }
  result.add(text.slice(copied));
  return result.toString();
}

const CASES = {
  keep: folded,
  lower: (text: string) => folded(text).toLowerCase(),
  upper: (text: string) => folded(text).toUpperCase(),
};

export const normalize = defineAction({
  name: "normalize",
  group: "text",
  description:
    "Takes the accents off Latin letters and keeps only letters, digits and spaces. " +
    "The letters of other scripts are not changed.",
  options: {
    attribute,
    into: optionalInto,
    case: Type.Optional(choice(["keep", "lower", "upper"], { default: "keep", description: "The result's case." })),
  },
  examples: [
    {
      title: "Make a login from a name",
      settings: { attribute: "name", into: "login", case: "lower" },
      input: ["name", "Müller-Løken", "O'Weiß"],
      result: ["name,login", "Müller-Løken,mullerloken", "O'Weiß,oweiss"],
    },
  ],
  plan({ attribute, into = attribute, case: letterCase = "keep" }, step) {
    step.write(into, rewritten(step.text(attribute), CASES[letterCase]));
  },
});
