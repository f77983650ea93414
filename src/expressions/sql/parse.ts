// The grammar, in parser combinators. Ready-made SQL parsers each misread part of this dialect: the precedence of
// OR, ESCAPE, a backslash in a text, long numbers, or names such as "insert" and "Prénom".
// No two alternatives start alike, so nothing is parsed twice.

import { createRequire } from "node:module";
import type * as Parsec from "typescript-parsec";
import { SettingError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { parsePlainNumber } from "../../values/numbers.js";
import type { Scalar } from "../../values/value.js";
import { nestedTooDeeply } from "../terms/context.js";
import type { Column, Expression, Query } from "./syntax.js";

const KEYWORDS =
  "SELECT FROM WHERE AS AND OR NOT IS NULL TRUE FALSE BETWEEN IN LIKE ESCAPE CASE WHEN THEN ELSE END".split(" ");
const WORD = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_$]*`;
const QUOTED = `(?:"[^"]*")+`;

/** A token's kind is a keyword or one of the names below. */
type Parser<Result> = Parsec.Parser<string, Result>;
type Token = Parsec.Token<string>;
/** What follows an operand, as a function of that operand. */
type Suffix = (subject: Expression) => Expression;

let dialect: { lexer: Parsec.Lexer<string>; query: Parser<Query> } | undefined;

function lexerOf({ buildLexer }: typeof Parsec): Parsec.Lexer<string> {
  // The longest token wins, and of those the first.
  return buildLexer([
    [false, /^(?:\s+|--.*|\/\*[^]*?\*\/)/g, "blank"],
    ...KEYWORDS.map((keyword): [boolean, RegExp, string] => [true, new RegExp(`^${keyword}`, "gi"), keyword]),
    [true, new RegExp(`^${WORD}`, "gu"), "word"],
    [true, new RegExp(`^${QUOTED}`, "g"), "quoted"],
    [true, new RegExp(`^\\.(?:${WORD}|${QUOTED})`, "gu"), "member"],
    [true, /^(?:'[^']*')+/g, "text"],
    [true, /^(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/gi, "number"],
    [true, /^(?:<>|[<>!]=|\|\||[^])/gu, "symbol"],
  ]);
}

function unquoted(text: string): string {
  const quote = text[0];
  return quote === '"' || quote === "'" ? text.slice(1, -1).replaceAll(quote + quote, quote) : text;
}

const literal = (value: Scalar | null): Expression => ({ kind: "literal", value });
const binary = (left: Expression, operator: string, right: Expression): Expression => ({
  kind: "binary",
  operator,
  left,
  right,
});
const negated = (subject: Expression, not: unknown): Expression => (not ? { kind: "NOT", subject } : subject);

function primaryOf(parsec: typeof Parsec, expression: Parser<Expression>): Parser<Expression> {
  const { alt_sc, apply, kmid, kright, list_sc, opt_sc, rep_sc, seq } = parsec;
  const [str, tok] = [parsec.str<string>, parsec.tok<string>];
  const args = kmid(str("("), opt_sc(list_sc(expression, str(","))), str(")"));
  const named = seq(
    alt_sc(tok("word"), tok("quoted")),
    opt_sc(
      alt_sc(
        tok("member"),
        apply(args, (given) => given ?? []),
      ),
    ),
  );
  const branch = seq(kright(tok("WHEN"), expression), kright(tok("THEN"), expression));
  const cases = seq(opt_sc(expression), branch, rep_sc(branch), opt_sc(kright(tok("ELSE"), expression)));
  return alt_sc(
    kmid(str("("), expression, str(")")),
    apply(named, ([{ kind, text }, rest]): Expression => {
      const name = unquoted(text);
      if (Array.isArray(rest)) return { kind: "call", name, args: rest };
      if (!rest) return { kind: "name", name, quoted: kind === "quoted" };
      return { kind: "name", qualifier: name, name: unquoted(rest.text.slice(1)), quoted: true };
    }),
    apply(tok("text"), ({ text }) => literal(unquoted(text))),
    apply(tok("number"), ({ text }) => literal(parsePlainNumber(text) ?? Number(text))),
    apply(alt_sc(tok("NULL"), tok("TRUE"), tok("FALSE")), ({ kind }) =>
      literal(kind === "NULL" ? null : kind === "TRUE"),
    ),
    apply(kmid(tok("CASE"), cases, tok("END")), ([subject, first, rest, otherwise]): Expression => ({
      kind: "CASE",
      subject,
      branches: [first, ...rest],
      otherwise,
    })),
  );
}

function expressionOf(parsec: typeof Parsec): Parser<Expression> {
  const { alt_sc, apply, kmid, kright, list_sc, lrec_sc, opt_sc, rep_sc, rule, seq, str, tok } = parsec;
  const expression = rule<string, Expression>();
  const symbol = (...texts: string[]): Parser<Token> =>
    texts.map((text) => str<string>(text)).reduce((one, other) => alt_sc(one, other));
  const infix = (operand: Parser<Expression>, ...operators: string[]): Parser<Expression> =>
    lrec_sc(operand, seq(symbol(...operators), operand), (left: Expression, [{ text }, right]) =>
      binary(left, text, right),
    );
  const chain = (operand: Parser<Expression>, kind: "AND" | "OR"): Parser<Expression> =>
    apply(list_sc(operand, tok(kind)), (parts) => (parts.length === 1 ? parts[0] : { kind, parts }));

  const signed = apply(seq(rep_sc(symbol("-", "+")), primaryOf(parsec, expression)), ([signs, operand]) =>
    signs.reduceRight((right, { text }) => binary(literal(0), text, right), operand),
  );
  const sum = infix(infix(signed, "*", "/", "%"), "+", "-", "||");
  const negatable = alt_sc(
    apply(seq(tok("BETWEEN"), sum, tok("AND"), sum), ([, low, , high]): Suffix => (subject) => ({
      kind: "BETWEEN",
      subject,
      low,
      high,
    })),
    apply(
      kmid(seq(tok("IN"), str("(")), list_sc(expression, str(",")), str(")")),
      (candidates): Suffix =>
        (subject) => ({ kind: "IN", subject, candidates }),
    ),
    apply(
      seq(tok("LIKE"), sum, opt_sc(kright(tok("ESCAPE"), tok("text")))),
      ([, pattern, escape]): Suffix =>
        (subject) => ({ kind: "LIKE", subject, pattern, escape: escape && unquoted(escape.text) }),
    ),
  );
  const suffix = alt_sc(
    apply(
      seq(symbol("=", "<>", "!=", "<", "<=", ">", ">="), sum),
      ([{ text }, right]): Suffix =>
        (left) =>
          binary(left, text, right),
    ),
    apply(
      kmid(tok("IS"), opt_sc(tok("NOT")), tok("NULL")),
      (not): Suffix =>
        (subject) =>
          binary(subject, not ? "<>" : "=", literal(null)),
    ),
    apply(
      seq(opt_sc(tok("NOT")), negatable),
      ([not, test]): Suffix =>
        (subject) =>
          negated(test(subject), not),
    ),
  );
  const predicate = apply(seq(rep_sc(tok("NOT")), sum, rep_sc(suffix)), ([nots, subject, suffixes]) =>
    nots.reduce<Expression>(
      negated,
      suffixes.reduce((left, follow) => follow(left), subject),
    ),
  );
  expression.setPattern(chain(chain(predicate, "AND"), "OR"));
  return expression;
}

function queryOf(parsec: typeof Parsec): Parser<Query> {
  const { alt_sc, apply, kleft, kright, list_sc, opt_sc, seq, str, tok } = parsec;
  const expression = expressionOf(parsec);
  const name = apply(alt_sc(tok<string>("word"), tok<string>("quoted")), ({ text }) => unquoted(text));
  const column = apply(seq(expression, opt_sc(kright(tok("AS"), name))), ([value, alias]): Column => ({
    value,
    alias,
  }));
  const list = list_sc(column, str(","));
  const columns = alt_sc(
    apply(seq(str<string>("*"), opt_sc(kright(str(","), list))), ([, columns]): Query => ({ columns, adds: true })),
    apply(list, (columns): Query => ({ columns })),
  );
  const select = apply(
    seq(tok("SELECT"), columns, tok("FROM"), name, opt_sc(kright(tok("WHERE"), expression))),
    ([, chosen, , table, where]): Query => {
      if (table.toLowerCase() !== "dataset") throw new SettingError(`A query reads FROM dataset, not from "${table}".`);
      return { ...chosen, where };
    },
  );
  return kleft(
    alt_sc(
      select,
      apply(expression, (where): Query => ({ where })),
    ),
    opt_sc(str(";")),
  );
}

/** The parser recurses, so depth is judged on the tokens first. */
function tokensOf(first: Token | undefined): Token[] {
  const tokens: Token[] = [];
  let depth = 0;
  for (let token = first; token; token = token.next) {
    if (token.text === "(" || token.kind === "CASE") depth++;
    if (token.text === ")" || token.kind === "END") depth--;
    if (depth > LIMITS.sqlNesting) throw nestedTooDeeply(LIMITS.sqlNesting);
    tokens.push(token);
  }
  return tokens;
}

function syntaxError(token: Token | undefined): SettingError {
  if (!token) return new SettingError("The SQL ends too early.");
  const place = `at character ${token.pos.index + 1} of the SQL.`;
  if (token.text === "'" || token.text === '"') return new SettingError(`A quote is not closed ${place}`);
  const hint = KEYWORDS.includes(token.kind) ? " If it is an attribute's name, put it in double quotes." : "";
  return new SettingError(`Unexpected "${token.text}" ${place}${hint}`);
}

export function parseQuery(sql: string): Query {
  if (!dialect) {
    const parsec = createRequire(import.meta.url)("typescript-parsec") as typeof Parsec;
    dialect = { lexer: lexerOf(parsec), query: queryOf(parsec) };
  }
  const tokens = tokensOf(dialect.lexer.parse(sql));
  const output = dialect.query.parse(tokens[0]);
  const parsed = output.successful ? output.candidates[0] : undefined;
  if (parsed && !parsed.nextToken) return parsed.result;
  // The error is at the furthest token that any alternative reached.
  throw syntaxError(tokens.find(({ pos }) => pos.index === output.error?.pos?.index));
}
