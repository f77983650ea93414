// re2js, whose time grows only with the text. It has no lookaround or backreferences, and its anchors are simpler.

import { createRequire } from "node:module";
import type * as Re2 from "re2js";
import { type Engine, Match, successiveMatches } from "./match.js";
import { nodesOf, quantifierOf, type Repeat, type Syntax, type Tree } from "./tree.js";
import { allowedMillis, runaway } from "./watched-engine.js";

export interface LinearEngine extends Engine {
  /** Whether its answers on this text are the pattern's. */
  suits(text: string): boolean;
  /** True only if the pattern cannot match, even in a text that does not suit. */
  rulesOut(text: string): boolean;
}

const SURROGATES = /[\ud800-\udfff]/g;
/** A class of nothing but letters, digits and hexadecimal escapes, and ranges of them. */
const SIMPLE_CLASS = /^\[\^?(?:(?:\w|\\x[\da-f]{2}|\\u\{[\da-f]+\})(?:-(?![\]-]))?)+\]$/;
/** The highest count that re2js allows in a quantifier. */
const MOST_TURNS = 1000;

let alphabet: readonly string[] | undefined;

/** Every character, in runs of consecutive code points: the first 16 are the basic plane, without surrogates. */
function allCharacters(): readonly string[] {
  return (alphabet ??= Array.from({ length: 0x110 }, (_, run) => {
    const codes: number[] = [];
    for (let code = run << 12; code < (run + 1) << 12; code++) if (code < 0xd800 || code > 0xdfff) codes.push(code);
    return String.fromCodePoint(...codes);
  }));
}

/** Asks RegExp which characters are in a set, so that the two engines cannot disagree on a class or on case. */
function rangesOf(source: string, flags: string): string {
  if (SIMPLE_CLASS.test(source) && !flags.includes("i")) return source.replaceAll("\\u", "\\x");
  const members = new RegExp(`(?:${source})+`, `${flags}g`);
  const hex = (code: number): string => `\\x{${code.toString(16)}}`;
  let ranges = "";
  for (const run of flags.includes("u") ? allCharacters() : allCharacters().slice(0, 16)) {
    for (const [found] of run.matchAll(members)) {
      const first = found.codePointAt(0)!;
      ranges += `${hex(first)}-${hex(found.codePointAt(found.length - (first > 0xffff ? 2 : 1))!)}`;
    }
  }
  return ranges ? `[${ranges}]` : "[^\\x00-\\x{10ffff}]";
}

const classes = new Map<string, string>();

function classOf(source: string, flags: string): string {
  const key = `${flags}/${source}`;
  if (!classes.has(key)) classes.set(key, rangesOf(source, flags));
  return classes.get(key)!;
}

function repeated(body: string, repeat: Repeat): string {
  const { min, max } = repeat;
  if ((max === Infinity ? min : max) <= MOST_TURNS) return body + quantifierOf(repeat);
  const least = Math.min(min, MOST_TURNS);
  const others = { ...repeat, min: min - least, max: max - MOST_TURNS };
  return body + quantifierOf({ ...repeat, min: least, max: MOST_TURNS }) + repeated(body, others);
}

function linearSource(tree: Tree, flags: string): string {
  function write(node: Tree): string {
    switch (node.kind) {
      case "character":
        return classOf(node.source, flags);
      case "anchor":
        return node.linear;
      case "sequence":
        return node.parts.map(write).join("");
      case "choice":
        return `(?:${node.parts.map(write).join("|")})`;
      case "repeat":
        return repeated(`(?:${write(node.body)})`, node);
      case "group":
        return `(${write(node.body)})`;
      default:
        throw new TypeError(`re2js has no ${node.kind}`);
    }
  }
  return write(tree);
}

/** A match of the whole text ends at its end anyway, and without the anchor more texts suit re2js. */
function withoutEndAnchor(tree: Tree): Tree {
  const last = tree.kind === "sequence" ? tree.parts.at(-1) : undefined;
  const redundant = tree.kind === "sequence" && last?.kind === "anchor" && last.closing;
  return redundant ? { ...tree, parts: tree.parts.slice(0, -1) } : tree;
}

/** Matches wherever `tree` does, and in more places, without the anchors on which the engines can differ. */
function loosened(tree: Tree, isLast: boolean): Tree {
  if (tree.kind === "anchor" && tree.differsOn) {
    return { ...tree, linear: tree.closing && isLast ? "(?:\\z|[\\n\\r\\x85\\x{2028}\\x{2029}])" : "" };
  }
  if ("body" in tree) return { ...tree, body: loosened(tree.body, isLast && tree.kind === "group") };
  if (!("parts" in tree)) return tree;
  const ends = (position: number): boolean => tree.kind === "choice" || position === tree.parts.length - 1;
  return { ...tree, parts: tree.parts.map((part, position) => loosened(part, isLast && ends(position))) };
}

function compile(tree: Tree, flags: string): Re2.RE2JS | undefined {
  const { RE2JS, RE2JSException } = createRequire(import.meta.url)("re2js") as typeof Re2;
  try {
    return RE2JS.compile(linearSource(tree, flags));
  } catch (error) {
    // Counts that multiply to a huge program.
    if (error instanceof RE2JSException || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Undefined for a pattern that re2js cannot run. */
export function linearEngine(syntax: Syntax, whole: boolean): LinearEngine | undefined {
  const { flags, slots, names, written } = syntax;
  const tree = whole ? withoutEndAnchor(syntax.tree) : syntax.tree;
  const nodes = [...nodesOf(tree)];
  if (nodes.some(({ kind }) => kind === "look" || kind === "atomic" || kind === "reference")) return undefined;
  const expression = compile(tree, flags);
  if (!expression) return undefined;

  const byCodePoint = flags.includes("u");
  const unsuited = nodes.flatMap((node) => (node.kind === "anchor" ? (node.differsOn ?? []) : []));
  // Without the flag u each half of a surrogate pair is a character. U+FFFD stands in for it, unless the pattern can tell.
  const halves = ["\ufffd", "\ud800", "\udfff"];
  const tellsHalves = (node: Tree): boolean =>
    node.kind === "character" &&
    (/[\ud800-\udfff]|\\ud[89a-f]/i.test(node.source) ||
      new Set(halves.map((half) => new RegExp(node.source, flags).test(half))).size > 1);
  const needsHalves = !byCodePoint && nodes.some(tellsHalves);
  const canRead = (text: string): boolean => !needsHalves || text.search(SURROGATES) < 0;
  let loose: Re2.RE2JS | undefined;
  const readable = (text: string): string => (byCodePoint ? text : text.replace(SURROGATES, "\ufffd"));

  const test = (program: Re2.RE2JS, text: string): boolean =>
    whole ? program.testExact(readable(text)) : program.test(readable(text));

  function first(matcher: Re2.Matcher, text: string, from: number): Match | undefined {
    if (!(whole ? matcher.matches() : matcher.find(from))) return undefined;
    const part = (group: number): string | undefined =>
      matcher.start(group) < 0 ? undefined : text.slice(matcher.start(group), matcher.end(group));
    return new Match(
      matcher.start(),
      slots.map((_, group) => part(group)),
      names,
    );
  }

  return {
    suits: (text) => canRead(text) && !unsuited.some((sign) => sign.test(text)),
    rulesOut(text) {
      loose ??= compile(loosened(tree, !whole), flags);
      return loose !== undefined && canRead(text) && !test(loose, text);
    },
    test: (text) => test(expression, text),
    first: (text, from) => first(expression.matcher(readable(text)), text, from),
    all(text) {
      // Each search is linear, but each may read to the end of the text before it settles for a short match.
      const matcher = expression.matcher(readable(text));
      const deadline = performance.now() + allowedMillis(text);
      return successiveMatches(text, byCodePoint, (from) => {
        if (performance.now() > deadline) throw runaway(written, text);
        return first(matcher, text, from);
      });
    },
  };
}
