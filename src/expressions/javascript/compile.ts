// Turns JavaScript into terms. Syntax that is not handled here is refused.

import type {
  AnyNode,
  ArrayExpression,
  ArrowFunctionExpression,
  CallExpression,
  Identifier,
  Literal,
  LogicalExpression,
  MemberExpression,
  ObjectExpression,
} from "acorn";
import { SettingError } from "../../values/errors.js";
import { suggestion } from "../../values/names.js";
import { parsePlainNumber } from "../../values/numbers.js";
import { compileLiteral } from "../../values/patterns/index.js";
import { callFunction, callMethod, findFunction, JAVASCRIPT_FUNCTIONS } from "../functions/index.js";
import { chained, listOfItems } from "../functions/list-methods.js";
import { NUMBER_CONSTANTS } from "../functions/numbers.js";
import { type Shape, UNKNOWN } from "../operand.js";
import { NEW_ITEM_WORK, OBJECT_WORK, produced, spend } from "../runtime/evaluation.js";
import { asText } from "../runtime/texts.js";
import type { Argument, Lambda } from "../terms/callable.js";
import { type Context, isNamespace, NAMESPACES } from "../terms/context.js";
import { concatenation } from "../terms/operators.js";
import { type Cell, commonShape, computed, literal, type Term, variable } from "../terms/term.js";
import { callDataset, namedMember } from "./dataset.js";
import { member } from "./members.js";
import { binary, conditional, logical, unary } from "./operators.js";

const KEYWORDS = new Map([
  ["undefined", null],
  ["Infinity", Infinity],
  ["NaN", NaN],
]);
const LIBRARIES = ["Math", "Number", "JSON", "String", "Array"];
/** They look into lists by themselves, so spreading one changes nothing. */
const TAKE_SPREAD = ["Math.max", "Math.min"];
/** The least that a call of an arrow function costs. Its length adds to it. */
const CALL_WORK = 16;

const REFUSALS: Partial<Record<AnyNode["type"], string>> = {
  AssignmentExpression: "An expression cannot assign. To compare, write ==.",
  UpdateExpression: "An expression cannot assign.",
  ArrowFunctionExpression: "An arrow function can only be passed to a method, such as .map() or .filter().",
  FunctionExpression: "An expression can only define arrow functions, as in item => item.trim().",
  NewExpression: 'An expression cannot use "new".',
};

function refusal({ type }: AnyNode): SettingError {
  const words = type.replace(/\B(?=[A-Z])/g, " ").toLowerCase();
  return new SettingError(REFUSALS[type] ?? `An expression cannot use this syntax: ${words}.`);
}

export function compileJavaScript(node: AnyNode, context: Context): Term {
  return new Compiler(context, new Map(context.item && [["value", context.item]])).term(node);
}

class Compiler {
  constructor(
    private readonly context: Context,
    private readonly variables: ReadonlyMap<string, Term>,
  ) {}

  term(node: AnyNode): Term {
    return this.context.nested(() => this.compile(node));
  }

  private compile(node: AnyNode): Term {
    switch (node.type) {
      case "Literal":
        return literalOf(node);
      case "Identifier":
        return this.identifier(node);
      case "ParenthesizedExpression":
      case "ChainExpression":
        return this.term(node.expression);
      case "TemplateLiteral":
        return concatenation(
          node.quasis.flatMap(({ value, tail }, index) => [
            literal(value.cooked ?? ""),
            ...(tail ? [] : [this.term(node.expressions[index])]),
          ]),
        );
      case "ArrayExpression":
        return this.array(node);
      case "ObjectExpression":
        return this.object(node);
      case "UnaryExpression":
        return unary(node.operator, this.term(node.argument));
      case "BinaryExpression":
        return binary(node.operator, this.term(node.left), this.term(node.right));
      case "LogicalExpression":
        return logical(
          node.operator,
          chainOf(node).map((part) => this.term(part)),
        );
      case "ConditionalExpression":
        return conditional(this.term(node.test), this.term(node.consequent), this.term(node.alternate));
      case "MemberExpression":
        return this.member(node);
      case "CallExpression":
        return this.call(node);
      default:
        throw refusal(node);
    }
  }

  private identifier({ name }: Identifier): Term {
    const found = this.variables.get(name);
    if (found) return found;
    const keyword = KEYWORDS.get(name);
    if (keyword !== undefined) return literal(keyword);
    if (isNamespace(name)) throw new SettingError(`"${name}" needs a name after it, as in ${name}.name.`);
    const hint =
      suggestion(name, [...NAMESPACES, ...this.variables.keys()]) || ` An attribute is read as dataset.${name}.`;
    throw new SettingError(`"${name}" is not a value that an expression can reach.${hint}`);
  }

  private array({ elements }: ArrayExpression): Term {
    const listed = (nodes: readonly (AnyNode | null)[]): Term => {
      const items = nodes.map((node) => (node ? this.term(node) : literal(null)));
      return computed(listOfItems(commonShape(items)), items, () => produced(items.map((item) => item.run())));
    };
    if (!elements.some((node) => node?.type === "SpreadElement")) return listed(elements);
    return chained(
      elements.map((node) => (node?.type === "SpreadElement" ? this.term(node.argument) : listed([node]))),
    );
  }

  private object({ properties }: ObjectExpression): Term {
    const entries = properties.map((property) => {
      if (property.type !== "Property") throw refusal(property);
      return [this.key(property.key, property.computed), this.term(property.value)];
    });
    return computed(UNKNOWN, entries.flat(), () =>
      spend(OBJECT_WORK + entries.length * NEW_ITEM_WORK)
        ? new Map(entries.map(([key, value]) => [asText(key.run()), value.run()]))
        : null,
    );
  }

  private key(node: AnyNode, inBrackets: boolean): Term {
    return node.type === "Identifier" && !inBrackets ? literal(node.name) : this.term(node);
  }

  /** The name, if the node is one that no parameter hides. */
  private globalName(node: AnyNode): string {
    return node.type === "Identifier" && !this.variables.has(node.name) ? node.name : "";
  }

  private memberName({ property, computed }: MemberExpression): string {
    const key = this.key(property, computed);
    if (key.constant) return asText(key.run());
    throw new SettingError("The name of a method or constant must be written out, not computed from the record.");
  }

  /** The name of a function that is not a method, such as "upper" or "Math.abs"; otherwise "". */
  private functionName(node: AnyNode): string {
    if (node.type !== "MemberExpression") return this.globalName(node);
    const library = this.globalName(node.object);
    return LIBRARIES.includes(library) ? `${library}.${this.memberName(node)}` : "";
  }

  private member(node: MemberExpression): Term {
    const owner = this.globalName(node.object);
    if (isNamespace(owner)) return namedMember(this.context, owner, this.key(node.property, node.computed));
    const name = this.functionName(node);
    if (name === "") return member(this.term(node.object), this.key(node.property, node.computed));
    const value = NUMBER_CONSTANTS.get(name);
    if (value !== undefined) return literal(value);
    throw new SettingError(`There is no constant "${name}".${suggestion(name, NUMBER_CONSTANTS.keys())}`);
  }

  private call({ callee, arguments: nodes }: CallExpression): Term {
    const { context } = this;
    const name = this.functionName(callee);
    const args = (): Argument[] =>
      nodes.map((node) =>
        this.argument(node.type === "SpreadElement" && TAKE_SPREAD.includes(name) ? node.argument : node),
      );
    if (name !== "") return this.callByName(name, args());
    if (callee.type !== "MemberExpression")
      throw new SettingError("An expression can only call functions and methods by name.");
    if (this.globalName(callee.object) === "dataset") return callDataset(context, this.memberName(callee), args());
    const receiver = this.argument(callee.object);
    return callMethod({ name: this.memberName(callee), args: [receiver, ...args()], scope: context.scope });
  }

  private callByName(name: string, args: readonly Argument[]): Term {
    return callFunction({ name, args, scope: this.context.scope }, JAVASCRIPT_FUNCTIONS);
  }

  private argument(wrapped: AnyNode): Argument {
    let node = wrapped;
    while (node.type === "ParenthesizedExpression") node = node.expression;
    if (node.type === "Literal" && node.regex) {
      const { pattern, flags } = node.regex;
      return { pattern: compileLiteral(pattern, flags), global: flags.includes("g") };
    }
    if (node.type === "ArrowFunctionExpression") return { compile: (parameters) => this.arrow(node, parameters) };
    const name = this.functionName(node);
    if (!findFunction(name, JAVASCRIPT_FUNCTIONS)) return this.term(wrapped);
    // As in .map(Number): the function gets the item alone.
    return {
      compile: ([shape]) => {
        const cell: Cell = { value: null };
        return { cells: [cell], body: this.callByName(name, [variable(shape, () => cell.value)]), work: CALL_WORK };
      },
    };
  }

  private arrow(node: ArrowFunctionExpression, shapes: readonly Shape[]): Lambda {
    if (node.async) throw new SettingError("An arrow function cannot be async.");
    const variables = new Map(this.variables);
    const cells = node.params.map((parameter, index) => {
      if (parameter.type !== "Identifier") throw refusal(parameter);
      const cell: Cell = { value: null };
      variables.set(
        parameter.name,
        variable(shapes[index] ?? UNKNOWN, () => cell.value),
      );
      return cell;
    });
    return {
      cells,
      body: new Compiler(this.context, variables).term(bodyOf(node)),
      work: CALL_WORK + node.end - node.start,
    };
  }
}

function bodyOf({ body }: ArrowFunctionExpression): AnyNode {
  if (body.type !== "BlockStatement") return body;
  const [first] = body.body;
  if (body.body.length === 1 && first.type === "ReturnStatement" && first.argument) return first.argument;
  throw new SettingError("An arrow function can only return one expression.");
}

/** The operands of `a || b || c`, so that a long chain does not count as deep nesting. */
function chainOf(node: LogicalExpression): AnyNode[] {
  const parts: AnyNode[] = [];
  let rest: AnyNode = node;
  for (; rest.type === "LogicalExpression" && rest.operator === node.operator; rest = rest.left) parts.push(rest.right);
  return [rest, ...parts.reverse()];
}

function literalOf({ value, raw = "", regex }: Literal): Term {
  if (regex || value instanceof RegExp)
    throw new SettingError("A regular expression can only be used with a method, such as .test() or .replace().");
  if (typeof value !== "number" && typeof value !== "bigint") return literal(value ?? null);
  if (/^0\d/.test(raw))
    throw new SettingError(`JavaScript may read ${raw} as octal. Leave out the zero, or put it in quotes.`);
  return literal(
    parsePlainNumber(typeof value === "bigint" ? String(value) : raw.replaceAll("_", "")) ?? Number(value),
  );
}
