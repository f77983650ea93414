// What a macro and its tables have in common: selecting the source's records and holding them to their declarations.

import { compileQuery } from "../../expressions/index.js";
import { derive, type Operand, single } from "../../expressions/operand.js";
import type { Scope } from "../../expressions/scope.js";
import { Failure, isBlank, isList, type Value } from "../../values/value.js";
import type { Reading } from "../macro.js";
import type { MacroPath } from "../places.js";
import type { Attribute, Attributes } from "./attributes.js";
import type { KeyRule } from "./plan.js";
import type { Program } from "./program.js";

export function scopeOf({ macro, now }: Program, attributes: Attributes): Scope {
  return { config: macro.config, now, read: (name) => attributes.read(name).value };
}

export function isEmpty(value: Value): boolean {
  return value === null || (isList(value) && value.every((item) => item === null));
}

/** Spaces are no value either: a spreadsheet keeps them where the reader of a CSV file trims them. */
export function isMissing(value: Value): boolean {
  return isList(value) ? value.every(isBlank) : isBlank(value);
}

/** Gives the attributes that a column list chose, if the query has one. */
export function planSelection(
  program: Program,
  attributes: Attributes,
  { select }: Reading,
  path: MacroPath,
): Attribute[] | undefined {
  program.instructions.push({ op: "skip" });
  const query = select?.query;
  if (query === undefined) return undefined;
  return program.faults.at([...path, "select", "query"], () => {
    const { where, columns, adds } = compileQuery(query, scopeOf(program, attributes));
    const cause = program.cause("query", []);
    if (where) {
      program.check(where, cause);
      program.instructions.push({ op: "keep", condition: where });
    }
    if (!columns) return undefined;
    const stored = new Set(attributes.all.map(({ value }) => value));
    for (const [, value] of columns) if (!stored.has(value)) program.check(value, cause);
    if (adds) for (const [name, value] of columns) attributes.write(name, value);
    else attributes.arrange(columns);
    return attributes.all.filter(({ leftOver }) => !leftOver).map((attribute) => ({ ...attribute }));
  });
}

const MISSING = new Failure("is empty");

/** Checks types and required values. Gives the rule for the key, if one is declared. */
export function planDeclarations(program: Program, attributes: Attributes): KeyRule[] {
  const keys = new Map<string, Operand>();
  for (const { name, declaration, text, value } of attributes.sources) {
    if (value !== text) program.check(value, program.cause(`bad-type:${name}`, [name], { typing: true }));
    if (declaration?.key) keys.set(name, value);
    if (!declaration?.required && !declaration?.key) continue;
    const verdict = derive(single("boolean"), [value], (given) => (isMissing(given) ? MISSING : true));
    program.check(verdict, program.cause(`required:${name}`, [name]));
  }
  if (keys.size === 0) return [];
  const rule = { operands: [...keys.values()], repeat: program.cause("duplicate-key", [...keys.keys()]) };
  program.involve(rule.repeat, rule.operands);
  return [rule];
}
