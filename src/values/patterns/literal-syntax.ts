// Parses a JavaScript regular expression literal.

import { createRequire } from "node:module";
import type * as Regexpp from "@eslint-community/regexpp";
import { SettingError } from "../errors.js";
import { LIMITS } from "../limits.js";
import { type Anchor, type Syntax, TEXT_END, TEXT_START, type Tree } from "./tree.js";

const OTHER_LINE_ENDS = /[\r\u2028\u2029]/;

function anchorOf({ kind, raw }: Regexpp.AST.BoundaryAssertion, flags: string): Anchor {
  if (kind === "word") {
    // With these flags, the long s and the Kelvin sign count as letters.
    return { kind: "anchor", source: raw, linear: raw, ...(/i.*u/.test(flags) && { differsOn: /[\u017f\u212a]/ }) };
  }
  const anchor = kind === "start" ? TEXT_START : TEXT_END;
  return flags.includes("m") ? { ...anchor, linear: `(?m:${raw})`, differsOn: OTHER_LINE_ENDS } : anchor;
}

function parse(source: string, flags: string, refuse: (reason: string) => never): Regexpp.AST.Pattern {
  const { RegExpParser } = createRequire(import.meta.url)("@eslint-community/regexpp") as typeof Regexpp;
  try {
    // The edition that the oldest supported Node runs.
    const parser = new RegExpParser({ ecmaVersion: 2023 });
    return parser.parsePattern(source, 0, source.length, { unicode: flags.includes("u") });
  } catch (error) {
    return refuse((error as Error).message.replace(/^.*: /s, "").toLowerCase());
  }
}

/** The flags g and d say how a literal is used, which is the caller's business. Throws a SettingError. */
export function parseLiteral(source: string, allFlags: string): Syntax {
  const written = `/${source}/${allFlags}`;
  const refuse = (reason: string): never => {
    throw new SettingError(`The pattern ${written} cannot be used: ${reason}.`, written);
  };
  const unsupported = /[^gdimsu]/.exec(allFlags);
  if (unsupported) refuse(`the flag ${unsupported[0]} is not supported`);
  const flags = [..."imsu"].filter((flag) => allFlags.includes(flag)).join("");
  // Without the flag u, JavaScript reads these as plain letters.
  const foreign = [...source.matchAll(/\\[pPu]\{|\\./gs)].find(([escape]) => /\{|[AZzQEhHRX]/.test(escape.at(-1)!));
  if (foreign && foreign[0] !== "\\{" && !flags.includes("u")) {
    refuse(foreign[0].endsWith("{") ? `${foreign[0]}…} needs the flag u` : `JavaScript has no ${foreign[0]}`);
  }

  const slots = [0];
  const names = new Map<string, number>();

  function choice(alternatives: readonly Regexpp.AST.Alternative[], depth: number): Tree {
    if (depth > LIMITS.expressionNesting) refuse(`it nests more than ${LIMITS.expressionNesting} deep`);
    const parts = alternatives.map(({ elements }): Tree => {
      return { kind: "sequence", parts: elements.map((element) => convert(element, depth + 1)) };
    });
    return parts.length === 1 ? parts[0] : { kind: "choice", parts };
  }

  function convert(node: Regexpp.AST.Element, depth: number): Tree {
    switch (node.type) {
      case "Quantifier":
        return {
          kind: "repeat",
          body: convert(node.element, depth),
          min: node.min,
          max: node.max,
          greedy: node.greedy,
        };
      case "Group":
        return choice(node.alternatives, depth);
      case "CapturingGroup": {
        const index = slots.length;
        slots.push(index);
        if (node.name !== null) names.set(node.name, index);
        return { kind: "group", index, body: choice(node.alternatives, depth) };
      }
      case "Assertion": {
        if (!("alternatives" in node)) return anchorOf(node, flags);
        const body = choice(node.alternatives, depth);
        return { kind: "look", behind: node.kind === "lookbehind", negated: node.negate, body };
      }
      case "Backreference":
        return { kind: "reference", index: names.get(String(node.ref)) ?? Number(node.ref) };
      case "Character":
        return { kind: "character", source: node.raw === "\\" ? "\\\\" : node.raw };
      default:
        return { kind: "character", source: node.raw };
    }
  }

  const tree = choice(parse(source, flags, refuse).alternatives, 0);
  return { written, tree, source, flags, slots, names, partsDiffer: false };
}
