import { SettingError } from "../../values/errors.js";
import { suggestion } from "../../values/names.js";
import { callFunction } from "../functions/index.js";
import { type Context, isNamespace, NAMESPACES } from "../terms/context.js";
import { arithmetic, isOrdering, type Ordering, ordering } from "../terms/operators.js";
import { type Cell, commonShape, computed, literal, type Term, variable } from "../terms/term.js";
import { ARITHMETIC } from "./arithmetic.js";
import { like } from "./like.js";
import { aligned, emptiness, equality, junction, membership, not, truth } from "./predicates.js";
import type { Expression } from "./syntax.js";

export function compileSql(node: Expression, context: Context): Term {
  return context.nested(() => {
    const term = (part: Expression): Term => compileSql(part, context);
    switch (node.kind) {
      case "literal":
        return literal(node.value === "" ? null : node.value);
      case "name":
        return named(node, context);
      case "call":
        return callFunction({ name: node.name, args: node.args.map(term), scope: context.scope });
      case "binary":
        return binary(node, context);
      case "AND":
      case "OR":
        return junction(node.kind, node.parts.map(term));
      case "NOT":
        return not(term(node.subject));
      case "BETWEEN":
        return once(term(node.subject), (subject) =>
          junction("AND", [ordered(">=", subject, term(node.low)), ordered("<=", subject, term(node.high))]),
        );
      case "IN":
        return among(term(node.subject), node.candidates, context);
      case "LIKE":
        return like(term(node.subject), term(node.pattern), node.escape);
      case "CASE": {
        const choose = (test: (when: Term) => Term): Term =>
          choice(
            node.branches.map(([when, then]) => [test(term(when)), term(then)]),
            node.otherwise ? term(node.otherwise) : literal(null),
          );
        return node.subject
          ? once(term(node.subject), (subject) => choose((when) => equality(subject, when)))
          : choose(truth);
      }
    }
  });
}

function named({ name, quoted, qualifier }: Expression & { kind: "name" }, context: Context): Term {
  const word = quoted ? "" : name.toLowerCase();
  if (word === "localtimestamp") return literal(context.scope.now);
  if (word === "value" && context.item) return context.item;
  const namespace = qualifier?.toLowerCase() ?? "dataset";
  if (isNamespace(namespace)) return context.member(namespace, name);
  const hint = suggestion(namespace, NAMESPACES) || " If the dot is part of a name, put the name in double quotes.";
  throw new SettingError(`There is no "${qualifier}" to read "${name}" from.${hint}`);
}

function isNullLiteral(node: Expression): boolean {
  return node.kind === "literal" && (node.value === null || node.value === "");
}

/** '' among the candidates stands for an empty value, as it does after "=". NULL there is unknown. */
function among(subject: Term, nodes: readonly Expression[], context: Context): Term {
  const others = nodes.filter((node) => node.kind !== "literal" || node.value !== "");
  const candidates = others.map((node) => compileSql(node, context));
  if (others.length === nodes.length) return membership(subject, candidates);
  return once(subject, (value) => junction("OR", [emptiness(value), membership(value, candidates)]));
}

function binary(node: Expression & { kind: "binary" }, context: Context): Term {
  const { operator } = node;
  const [left, right] = [compileSql(node.left, context), compileSql(node.right, context)];
  if (isOrdering(operator)) return ordered(operator, left, right);
  if (operator === "||") return callFunction({ name: "concat", args: [left, right], scope: context.scope });
  if (Object.hasOwn(ARITHMETIC, operator)) {
    if (left.type !== "date" && right.type !== "date") return arithmetic(ARITHMETIC[operator], left, right);
    throw new SettingError(`"${operator}" needs numbers, not a date. Use the action add-time or time-between.`);
  }
  const equal = isNullLiteral(node.right)
    ? emptiness(left)
    : isNullLiteral(node.left)
      ? emptiness(right)
      : equality(left, right);
  return operator === "=" ? equal : not(equal);
}

function ordered(operator: Ordering, left: Term, right: Term): Term {
  return ordering(operator, aligned(right, left), aligned(left, right), null);
}

/** Lets `use` read the subject several times, while it runs only once. */
function once(subject: Term, use: (subject: Term) => Term): Term {
  if (subject.constant || subject.operand) return use(subject);
  const cell: Cell = { value: null };
  const result = use(variable(subject, () => cell.value));
  return variable(result, () => {
    cell.value = subject.run();
    return result.run();
  });
}

function choice(branches: readonly (readonly [test: Term, result: Term])[], otherwise: Term): Term {
  const shape = commonShape([...branches.map(([, result]) => result), otherwise]);
  const runs = branches.map(([test, result]) => ({ holds: test.run, result: result.run }));
  return computed(shape, [...branches.flat(), otherwise], () => {
    for (const { holds, result } of runs) if (holds() === true) return result();
    return otherwise.run();
  });
}
