// The methods that take or are called on a regular expression. None runs one itself: src/values/patterns does.

import { SettingError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { compileLiteral, type Match, type Pattern } from "../../values/patterns/index.js";
import { TextBuilder } from "../../values/text-builder.js";
import { BOOLEAN, listOf, NUMBER, type Shape, TEXT } from "../operand.js";
import type { Datum, Items } from "../runtime/datum.js";
import { ITEM_WORK, listFits, produced, spend, textFits } from "../runtime/evaluation.js";
import { asText } from "../runtime/texts.js";
import { type Argument, type Callable, routine, table, termOf } from "../terms/callable.js";
import { invoker, lambdaOf } from "../terms/lambdas.js";
import { coerced } from "../terms/parameters.js";
import { literal, prepared, type Term, variable } from "../terms/term.js";

const TEXTS = listOf("string");
/** For each character searched, and for each match kept. */
const SEARCH_WORK = 3;
const MATCH_WORK = 100;
const REFERENCE = /\$(?:[$&`']|\d\d?|<[^>]*>)/g;

/** Kept beside the lists that matches give, which have no other members. */
const namedGroups = new WeakMap<Items, ReadonlyMap<string, Datum>>();

/** The `groups` of a list that a match gave. */
export function groupsOf(items: Items): Datum {
  return namedGroups.get(items) ?? null;
}

function itemsOfMatch(match: Match | undefined, { groupNames }: Pattern): Items | null {
  if (!match) return null;
  const items = match.groups.map((group) => group ?? null);
  if (groupNames.length > 0)
    namedGroups.set(items, new Map(groupNames.map((name) => [name, match.named(name) ?? null])));
  return items;
}

function collect(matches: Iterable<Match>, itemOf: (match: Match) => Datum): Datum[] | null {
  const items: Datum[] = [];
  for (const match of matches) if (!listFits(items.push(itemOf(match))) || !spend(MATCH_WORK)) return null;
  return items;
}

function onText(shape: Shape, { run }: Term, apply: (text: string) => Datum): Term {
  return variable(shape, () => {
    const text = run();
    return typeof text === "string" && spend(text.length * SEARCH_WORK + MATCH_WORK) ? produced(apply(text)) : null;
  });
}

function receiver(argument: Argument, name: string): Term {
  return coerced(termOf(argument, name), "string", name);
}

/** A method of strings that reads a text in the place of its pattern as a pattern. */
function searching(shape: Shape, search: (text: string, pattern: Pattern, global: boolean) => Datum): Callable {
  return {
    least: 2,
    most: 2,
    compile: ({ args: [text, wanted], name }) => {
      if ("pattern" in wanted)
        return onText(shape, receiver(text, name), (value) => search(value, wanted.pattern, wanted.global));
      const compiled = prepared(
        termOf(wanted, name),
        (source) => compileLiteral(source, ""),
        "is not a regular expression",
      );
      return onText(shape, receiver(text, name), (value) => {
        const pattern = compiled();
        return pattern && search(value, pattern, false);
      });
    },
  };
}

/** A match of a pattern, or an occurrence of a text. */
type Found = Pick<Match, "start" | "end" | "groups" | "named">;

function* occurrences(text: string, search: string): Iterable<Found> {
  for (let start = text.indexOf(search); start >= 0;) {
    yield { start, end: start + search.length, groups: [search], named: () => undefined };
    start = start < text.length ? text.indexOf(search, start + (search.length || 1)) : -1;
  }
}

/** What `$1`, `$&` and the like stand for in a replacement. */
function referred(reference: string, match: Found, text: string, names: readonly string[]): string {
  const key = reference.slice(1);
  if (key === "$") return "$";
  if (key === "&") return text.slice(match.start, match.end);
  if (key === "`") return text.slice(0, match.start);
  if (key === "'") return text.slice(match.end);
  if (key[0] === "<")
    return names.length === 0
      ? reference
      : names.includes(key.slice(1, -1))
        ? (match.named(key.slice(1, -1)) ?? "")
        : "";
  if (Number(key) > 0 && Number(key) < match.groups.length) return match.groups[Number(key)] ?? "";
  return key.length > 1 ? referred(reference.slice(0, 2), match, text, names) + key[1] : reference;
}

type Replacement = (match: Found, text: string) => string;

function replacementOf(argument: Argument, names: readonly string[], user: string): Replacement {
  if ("compile" in argument) {
    const call = invoker(lambdaOf(argument, [TEXT], user));
    return (match, text) => asText(call(...match.groups.map((group) => group ?? null), match.start, text));
  }
  const { run } = termOf(argument, user);
  return (match, text) => {
    const template = asText(run());
    if (!spend(template.length) || !template.includes("$")) return template;
    let length = 0;
    return template.replace(REFERENCE, (reference) => {
      const part = referred(reference, match, text, names);
      return spend(part.length) && textFits((length += part.length)) ? part : "";
    });
  };
}

function replaceMatches(text: string, matches: Iterable<Found>, replacement: Replacement, all: boolean): string | null {
  const result = new TextBuilder();
  let from = 0;
  for (const match of matches) {
    result.add(text.slice(from, match.start));
    result.add(replacement(match, text));
    from = match.end;
    if (!textFits(result.length) || !spend(ITEM_WORK)) return null;
    if (!all) break;
  }
  return result.toString() + text.slice(from);
}

function replacing(all: boolean): Callable {
  return {
    least: 3,
    most: 3,
    compile: ({ args: [text, wanted, substitute], name }) => {
      const subject = receiver(text, name);
      const replacement = replacementOf(substitute, "pattern" in wanted ? wanted.pattern.groupNames : [], name);
      if ("pattern" in wanted) {
        const { pattern, global } = wanted;
        return onText(TEXT, subject, (value) =>
          replaceMatches(value, pattern.findAll(value), replacement, all || global),
        );
      }
      const { run } = coerced(termOf(wanted, name), "text", name);
      return onText(TEXT, subject, (value) => {
        const search = run();
        return typeof search === "string" ? replaceMatches(value, occurrences(value, search), replacement, all) : value;
      });
    },
  };
}

function splitAt(text: string, pattern: Pattern): Datum[] | null {
  const parts: Datum[] = [];
  let from = 0;
  for (const { start, end, groups } of pattern.findAll(text)) {
    if (end === from || start === text.length) continue;
    parts.push(text.slice(from, start), ...groups.slice(1).map((group) => group ?? null));
    from = end;
    if (!listFits(parts.length)) return null;
  }
  parts.push(text.slice(from));
  return parts;
}

const splitAtText = routine(["string", "filler?", "integer?"], TEXTS, (text, separator, most = -1) => {
  const limit = LIMITS.producedItems + 1;
  return separator === undefined ? [text] : text.split(separator, most < 0 ? limit : Math.min(most, limit));
});

const split: Callable = {
  ...splitAtText,
  compile: (call) => {
    const [text, separator, most = literal(-1)] = call.args;
    if (call.args.length === 1 || !("pattern" in separator)) return splitAtText.compile(call);
    const { run } = coerced(termOf(most, call.name), "integer", call.name);
    return onText(TEXTS, receiver(text, call.name), (value) => {
      const count = run();
      return (
        splitAt(value, separator.pattern)?.slice(0, typeof count === "number" && count >= 0 ? count : undefined) ?? null
      );
    });
  },
};

function ofRegex(shape: Shape, search: (text: string, pattern: Pattern) => Datum): Callable {
  return {
    least: 2,
    most: 2,
    compile: ({ args: [regex, text], name }) => {
      if (!("pattern" in regex))
        throw new SettingError(`${name} is a method of a regular expression, as in /^a/.test(dataset.name).`);
      return onText(shape, coerced(termOf(text, name), "text", name), (value) => search(value, regex.pattern));
    },
  };
}

export const PATTERN_METHODS = table({
  exec: ofRegex(TEXTS, (text, pattern) => itemsOfMatch(pattern.find(text), pattern)),
  match: searching(TEXTS, (text, pattern, global) => {
    if (!global) return itemsOfMatch(pattern.find(text), pattern);
    const found = collect(pattern.findAll(text), ({ start, end }) => text.slice(start, end));
    return found?.length ? found : null;
  }),
  matchAll: searching(listOf("unknown"), (text, pattern) =>
    collect(pattern.findAll(text), (match) => itemsOfMatch(match, pattern)),
  ),
  replace: replacing(false),
  replaceAll: replacing(true),
  search: searching(NUMBER, (text, pattern) => pattern.find(text)?.start ?? -1),
  split,
  test: ofRegex(BOOLEAN, (text, pattern) => pattern.finds(text)),
});
