import { Type } from "@sinclair/typebox";
import { SettingError } from "../../values/errors.js";
import type { Settings } from "../../values/options.js";
import { backward, forward } from "../../values/text.js";
import { defineAction } from "../definition.js";
import { attribute, into } from "../options.js";
import { severalOutputs } from "./operands.js";

const options = {
  attribute,
  into,
  count: Type.Optional(Type.Integer({ minimum: 0, description: "How many characters to take, at most." })),
  until: Type.Optional(Type.String({ minLength: 1, description: "Take the characters up to this separator." })),
  fromEnd: Type.Optional(Type.Boolean({ default: false, description: "Work from the end of the value." })),
  skip: Type.Optional(
    Type.Integer({ minimum: 0, default: 0, description: "More characters to remove, past those and the separator." }),
  ),
  orAll: Type.Optional(
    Type.Boolean({ default: false, description: "Where the separator is missing, take everything, not nothing." }),
  ),
  consume: Type.Optional(Type.Boolean({ default: true, description: "Remove what is taken from the attribute." })),
};

function extractor(settings: Settings<typeof options>): (text: string) => [rest: string, taken: string] {
  const { count, until = "", fromEnd, skip = 0, orAll } = settings;
  return (text) => {
    let at: number;
    if (count === undefined) at = fromEnd ? text.lastIndexOf(until) : text.indexOf(until);
    else at = fromEnd ? backward(text, text.length, count) : forward(text, 0, count);
    if (at < 0) return orAll ? ["", text] : [text, ""];
    const after = at + until.length;
    return fromEnd
      ? [text.slice(0, backward(text, at, skip)), text.slice(after)]
      : [text.slice(forward(text, after, skip)), text.slice(0, at)];
  };
}

export const extract = defineAction({
  name: "extract",
  group: "text",
  description:
    "Moves characters from one end of a value to another attribute: `count` of them, or those up to `until`. " +
    "Several in a row take a line apart.",
  options,
  examples: [
    {
      title: "Take the level off a log line",
      settings: { attribute: "line", into: "level", until: ":", skip: 1 },
      input: ["line", "WARN: disk is full"],
      result: ["line,level", "disk is full,WARN"],
    },
    {
      title: "Copy the last four digits",
      settings: { attribute: "phone", into: "extension", count: 4, fromEnd: true, consume: false },
      input: ["phone", "555 0142"],
      result: ["phone,extension", "555 0142,0142"],
    },
  ],
  plan(settings, step) {
    if ((settings.count === undefined) === (settings.until === undefined)) {
      throw new SettingError('extract needs either "count" or "until", and not both.', "until");
    }
    const [rest, taken] = severalOutputs(step.text(settings.attribute), 2, extractor(settings));
    if (settings.consume !== false) step.write(settings.attribute, rest);
    step.write(settings.into, taken);
  },
});
