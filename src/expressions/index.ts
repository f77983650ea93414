// Templates, JavaScript and SQL all compile to terms, which are closures, and from those to operands.

import { SettingError } from "../values/errors.js";
import type { Outcome, Scalar, Value } from "../values/value.js";
import { compileJavaScript } from "./javascript/compile.js";
import { parseCondition, parseTemplate, type TemplatePart } from "./javascript/parse.js";
import { BOOLEAN, derive, joined, type Operand, recover, type Shape, single, TEXT } from "./operand.js";
import { isTruthy } from "./runtime/datum.js";
import type { Scope } from "./scope.js";
import { compileSql } from "./sql/compile.js";
import { parseQuery } from "./sql/parse.js";
import { truth } from "./sql/predicates.js";
import type { Column, Expression } from "./sql/syntax.js";
import { Context } from "./terms/context.js";
import { concatenation } from "./terms/operators.js";
import { guardBars, operandOf, resultOf, splitAtBars } from "./terms/results.js";
import { literal, type Term } from "./terms/term.js";

export { overItems } from "./runtime/evaluation.js";

export type Condition = string | { readonly sql: string };

/** An expression on one item of a list, which it reads as `value`. */
export interface ItemExpression {
  readonly inputs: readonly Operand[];
  readonly apply: (item: Scalar | null, ...values: Value[]) => Outcome;
}

export interface CompiledQuery {
  /** A failure only if the query needs a value that failed. */
  readonly where?: Operand;
  readonly columns?: readonly (readonly [name: string, value: Operand])[];
  /** The columns join the attributes, instead of taking their place. */
  readonly adds?: boolean;
}

/** Gives each fault the whole text as its place in the macro. */
function within<Compiled>(text: string, compile: () => Compiled): Compiled {
  try {
    return compile();
  } catch (error) {
    throw error instanceof SettingError ? new SettingError(error.message, text) : error;
  }
}

function sqlTest(where: Expression | undefined, context: Context): () => Value {
  const { run } = truth(where ? compileSql(where, context) : literal(true));
  return () => run() === true;
}

function testOf(condition: Condition, context: Context): () => Value {
  if (typeof condition !== "string")
    return within(condition.sql, () => sqlTest(parseQuery(condition.sql).where, context));
  return within(condition, () => {
    const node = parseCondition(condition);
    if (node.type === "ObjectExpression") throw new SettingError("A condition has no braces around it.");
    const { run } = compileJavaScript(node, context);
    return () => isTruthy(run());
  });
}

/** True where the condition holds, and otherwise false. */
export function conditionOperand(condition: Condition, scope: Scope): Operand {
  const context = new Context(scope);
  const test = testOf(condition, context);
  return derive(BOOLEAN, context.inputs, context.bind(test));
}

export function itemCondition(condition: Condition, scope: Scope, itemType: Shape["type"]): ItemExpression {
  const context = new Context(scope, single(itemType));
  const test = testOf(condition, context);
  return { inputs: context.inputs, apply: context.bind(test) };
}

/** A template that is one expression keeps that expression's value. Any other is text. */
function templateTerm(parts: readonly TemplatePart[], context: Context, { list }: Shape): Term {
  const terms = parts.map((part) => (typeof part === "string" ? literal(part) : compileJavaScript(part, context)));
  if (parts.length === 1 && typeof parts[0] !== "string") return terms[0];
  if (!list) return concatenation(terms);
  return splitAtBars(
    concatenation(terms.map((term, index) => (typeof parts[index] === "string" ? term : guardBars(term)))),
  );
}

/** The template's value, converted to `shape`. Where its type is "unknown", the result has the template's own. */
export function templateOperand(template: string, scope: Scope, shape: Shape = TEXT): Operand {
  const compile = (parts: readonly TemplatePart[], wanted: Shape): Operand => {
    const context = new Context(scope);
    return operandOf(templateTerm(parts, context, wanted), context, wanted);
  };
  return within(template, () => {
    const parts = parseTemplate(template);
    const isText = !shape.list && (shape.type === "string" || shape.type === "unknown");
    const varies = parts.some((part) => typeof part !== "string");
    // Each part is then worked out once per distinct value of its own inputs.
    if (isText && varies && parts.length > 1) return joined(parts.map((part) => compile([part], TEXT)));
    return compile(parts, shape);
  });
}

/** Gives one item of `itemType`, so that the list keeps its type. */
export function itemTemplate(template: string, scope: Scope, itemType: Shape["type"]): ItemExpression {
  return within(template, () => {
    const shape = single(itemType);
    const context = new Context(scope, shape);
    const run = resultOf(templateTerm(parseTemplate(template), context, shape), shape);
    return { inputs: context.inputs, apply: context.bind(run) };
  });
}

function columnOf({ value, alias }: Column, scope: Scope): [name: string, value: Operand] {
  const name = alias ?? (value.kind === "name" ? value.name : "");
  if (name === "") throw new SettingError("A computed column needs a name: add AS and the name.");
  const context = new Context(scope);
  const term = compileSql(value, context);
  return [
    name,
    term.operand ?? operandOf(term, context, { type: term.type === "unknown" ? "string" : term.type, list: term.list }),
  ];
}

export function compileQuery(sql: string, scope: Scope): CompiledQuery {
  return within(sql, () => {
    const query = parseQuery(sql);
    const columns = query.columns?.map((column) => columnOf(column, scope));
    const repeated = columns?.find(([name], index) => columns.findIndex(([other]) => other === name) < index);
    if (repeated) throw new SettingError(`The query has two columns named "${repeated[0]}".`);
    const { adds } = query;
    if (!query.where) return { columns, adds };
    const context = new Context(scope);
    const test = sqlTest(query.where, context);
    return { columns, adds, where: recover(BOOLEAN, context.inputs, context.bind(test)) };
  });
}
