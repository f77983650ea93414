import { Type } from "@sinclair/typebox";
import { derive, listOf } from "../../../expressions/operand.js";
import { choice } from "../../../values/options.js";
import { keyOf } from "../../../values/text.js";
import { itemsOf, type List, type Value } from "../../../values/value.js";
import { defineAction } from "../../definition.js";
import { attributes, into } from "../../options.js";
import { textIfAny } from "../operands.js";
import { Rule, ruleSearch } from "./rules.js";

type Keyword = readonly [key: string, text: string];

/** `before`, and then each of `additions` that is not there yet. */
function joinedOnce(before: List, additions: readonly (readonly Keyword[])[]): List {
  const tags = [...before];
  const present = new Set<string>();
  for (const tag of before) present.add(keyOf(tag));
  for (const keywords of additions) {
    for (const [key, text] of keywords) {
      if (!present.has(key)) tags.push(text);
      present.add(key);
    }
  }
  return tags;
}

export const tag = defineAction({
  name: "tag",
  group: "text",
  description:
    "Looks for each rule's word, and gives the list `into` the keywords of the rules that it finds, " +
    "in the rules' order and once each. Where it finds none, the list stays as it was.",
  options: {
    attributes,
    into,
    rules: Type.Array(Rule, { description: "Each has `find` and `add`, and may have `regex` and `caseSensitive`." }),
    mode: Type.Optional(
      choice(["add", "replace"], { default: "add", description: "Whether the keywords join the list or replace it." }),
    ),
  },
  examples: [
    {
      title: "Sort job titles into families",
      settings: {
        attributes: ["title"],
        into: "family",
        rules: [
          { find: "engineer", add: ["Technical"] },
          { find: "head of", add: ["Management"] },
        ],
      },
      input: ["title", "Engineer and Head of QA", "Engineering intern"],
      result: ["title,family", "Engineer and Head of QA,Technical|Management", "Engineering intern,"],
    },
  ],
  plan({ attributes, into, rules, mode }, step) {
    const search = ruleSearch(rules);
    const keywords = rules.map(({ add }) => add.map((text): Keyword => [keyOf(text), text]));

    function tagged(before: Value, ...values: Value[]): Value {
      const found = new Set<number>();
      for (const value of values) for (const item of itemsOf(value)) if (item !== null) search(item as string, found);
      if (found.size === 0) return itemsOf(before);
      const additions = [...found].sort((first, second) => first - second).map((position) => keywords[position]);
      return joinedOnce(mode === "replace" ? [] : itemsOf(before), additions);
    }

    const texts = attributes.map((name) => step.text(name));
    step.write(into, derive(listOf("string"), [textIfAny(step, into), ...texts], tagged));
  },
});
