import { createRequire } from "node:module";
import type * as Acorn from "acorn";
import { SettingError } from "../../values/errors.js";
import { nestedTooDeeply } from "../terms/context.js";

export type TemplatePart = string | Acorn.Expression;

/** Parentheses are kept so that an expression ends where its text does. */
const OPTIONS: Acorn.Options = { ecmaVersion: 2024, preserveParens: true };
const BLANK = /(?:\s|\/\*[^]*?\*\/|\/\/.*)*/y;
const BRACES = /\{\{|\}\}|[{}]/g;
const BRACE_HINT = " For a brace itself, write {{ or }}.";

let acorn: typeof Acorn | undefined;

/** The expression at `start`, and the offset of whatever follows it. */
function parseAt(text: string, start: number, hint: string): [Acorn.Expression, number] {
  acorn ??= createRequire(import.meta.url)("acorn") as typeof Acorn;
  try {
    const expression = acorn.parseExpressionAt(text, start, OPTIONS);
    BLANK.lastIndex = expression.end;
    BLANK.test(text);
    return [expression, BLANK.lastIndex];
  } catch (error) {
    if (error instanceof RangeError) throw nestedTooDeeply();
    if (!(error instanceof SyntaxError)) throw error;
    if (error.message.includes("stack space")) throw nestedTooDeeply();
    const { pos } = error as SyntaxError & { pos: number };
    throw syntaxError(error.message.replace(/ \(\d+:\d+\)$/, ""), pos, hint);
  }
}

function syntaxError(problem: string, offset: number, hint: string): SettingError {
  return new SettingError(`${problem} at character ${offset + 1} of the expression.${hint}`);
}

export function parseCondition(text: string): Acorn.Expression {
  const hint = ' A condition is JavaScript without braces around it, or { "sql": "…" }.';
  const [expression, end] = parseAt(text, 0, hint);
  if (!/^;?\s*$/.test(text.slice(end))) throw syntaxError("Unexpected text", end, hint);
  return expression;
}

/** Literal texts and expressions in turn, without the texts that are empty. */
export function parseTemplate(template: string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  let text = "";
  let from = 0;
  for (;;) {
    BRACES.lastIndex = from;
    const brace = BRACES.exec(template);
    text += template.slice(from, brace?.index);
    if (!brace) return [...parts, text].filter((part) => part !== "");
    from = BRACES.lastIndex;
    if (brace[0] === "}") throw syntaxError('A "}" closes nothing', brace.index, BRACE_HINT);
    if (brace[0] === "{") {
      const [expression, end] = parseAt(template, from, BRACE_HINT);
      if (template[end] !== "}") throw syntaxError('Expected "}"', end, BRACE_HINT);
      parts.push(text, expression);
      [text, from] = ["", end + 1];
    } else {
      text += brace[0][0];
    }
  }
}
