import { Type } from "@sinclair/typebox";
import { compilePattern, escapePattern, type Match, type Pattern, replacer } from "../../values/patterns/index.js";
import { defineAction } from "../definition.js";
import { attribute, ignoreCase, optionalInto } from "../options.js";
import { htmlWalker } from "./html.js";
import { rewritten } from "./operands.js";
import { type Span, splice } from "./splice.js";

const INSIDE_ENTITY = /(?<=&#?\w{0,31})#?\w{0,31};/y;

function isInsideEntity(text: string, position: number): boolean {
  INSIDE_ENTITY.lastIndex = position;
  return INSIDE_ENTITY.test(text);
}

/** Finds the matches in each stretch of text between tags, other than those that would break an entity. */
async function finderInHtml(pattern: Pattern): Promise<(markup: string) => Iterable<Span & { match: Match }>> {
  let stretches: { start: number; end: number }[] = [];
  const walk = await htmlWalker({
    text(start, end) {
      const last = stretches.at(-1);
      if (last?.end === start) last.end = end;
      else stretches.push({ start, end });
    },
  });
  return function* (markup) {
    stretches = [];
    walk(markup);
    for (const stretch of stretches) {
      for (const match of pattern.findAll(markup.slice(stretch.start, stretch.end))) {
        const [start, end] = [stretch.start + match.start, stretch.start + match.end];
        if (!isInsideEntity(markup, start) && !isInsideEntity(markup, end)) yield { start, end, match };
      }
    }
  };
}

export const replaceText = defineAction({
  name: "replace-text",
  group: "text",
  description: "Replaces every occurrence of a text or a pattern.",
  options: {
    attribute,
    into: optionalInto,
    find: Type.String({ minLength: 1, description: "What to look for." }),
    with: Type.String({ description: "What takes its place. With `regex`, $1 and ${name} stand for groups." }),
    regex: Type.Optional(Type.Boolean({ default: false, description: "`find` is a pattern in Java's syntax." })),
    ignoreCase,
    textOnly: Type.Optional(
      Type.Boolean({ default: false, description: "The value is HTML: leave its tags, scripts and styles alone." }),
    ),
  },
  examples: [
    {
      title: "Turn a name around",
      settings: { attribute: "name", find: "(.+), (.+)", with: "$2 $1", regex: true },
      input: ["name", '"Hopper, Grace"'],
      result: ["name", "Grace Hopper"],
    },
    {
      title: "Change a brand, but not the links to it",
      settings: { attribute: "body", find: "acme", with: "Apex", ignoreCase: true, textOnly: true },
      input: ["body", "<a href=/acme>ACME</a>"],
      result: ["body", "<a href=/acme>Apex</a>"],
    },
  ],
  async plan({ attribute, into = attribute, find, with: replacement, regex, ignoreCase, textOnly }, step) {
    const source = step.text(attribute);
    const pattern = compilePattern(regex ? find : escapePattern(find), { ignoreCase });
    const fill = regex ? replacer(pattern, replacement) : () => replacement;
    const findInHtml = textOnly && (await finderInHtml(pattern));
    const replaced = findInHtml
      ? rewritten(source, (markup) => splice(markup, findInHtml(markup), ({ match }) => fill(match)))
      : rewritten(source, (text) => splice(text, pattern.findAll(text), fill));
    step.write(into, replaced);
  },
});
