// Cuts a SQL script into statements of tokens and brackets. A full parser would refuse each dialect's own clauses,
// which make up most of a dump and say nothing of the values.

import { alt_sc, apply, buildLexer, kmid, list_sc, rep_sc, rule, str, tok, type Token } from "typescript-parsec";
import { InputError } from "../../../values/errors.js";
import { LIMITS } from "../../../values/limits.js";

export interface Atom {
  /** A "name" was in quotes, and so is no keyword. */
  readonly kind: "word" | "name" | "text" | "number" | "symbol";
  /** Without its quotes. */
  readonly text: string;
}

/** What stands in round brackets, cut at the commas. */
export interface Group {
  readonly kind: "group";
  readonly parts: readonly (readonly Item[])[];
}

export type Item = Atom | Group;

const WANTED = /^(CREATE|ALTER|COMMENT)$/i;

function lexerOf(script: string): ReturnType<typeof buildLexer<string>> {
  const isMySql = script.includes("`");
  return buildLexer<string>([
    [false, /^(?:\s+|--.*|\/\*[^]*?\*\/|COPY .* FROM stdin;[^]*?\n\\\.|\\.*)/g, "blank"],
    [false, isMySql ? /^#.*/g : /^\ufeff/g, "blank"],
    [true, isMySql ? /^(?:N|_\w+)?(?:'[^'\\]*(?:\\[^][^'\\]*)*')+/gi : /^[NE]?(?:'[^']*')+/gi, "text"],
    [true, /^\$(\w*)\$[^]*?\$\1\$/g, "text"],
    [true, /^(?:(?:"[^"]*")+|(?:`[^`]*`)+|\[[^\]\d'][^\]\n]*\]|\[\d+[^\]\d\n,][^\]\n]*\])/g, "name"],
    [true, /^\d+(?:\.\d+)?/g, "number"],
    [true, /^[\p{L}_][\p{L}\p{M}\p{N}_$#]*/gu, "word"],
    [true, /^[(),]/g, "bracket"],
    [true, /^(?:<>|[<>!]=|::|\|\||[^])/gu, "symbol"],
  ]);
}

function atomOf({ kind, text }: Token<string>): Atom {
  if (kind !== "text" && kind !== "name") return { kind: kind as Atom["kind"], text };
  const quote = text[text.length - 1];
  const inner = text.slice(quote === "'" ? text.indexOf(quote) + 1 : 1, -1);
  return { kind, text: inner.replaceAll(quote + quote, quote).replaceAll("\\'", "'") };
}

const ITEM = rule<string, Item>();
const ATOM = alt_sc(tok("word"), tok("name"), tok("text"), tok("number"), tok("symbol"));
const GROUP = kmid(str<string>("("), list_sc(rep_sc(ITEM), str(",")), str(")"));
ITEM.setPattern(alt_sc(apply(ATOM, atomOf), apply(GROUP, (parts): Group => ({ kind: "group", parts }))));

/** The CREATE, ALTER and COMMENT statements. Each ends at a semicolon, or where the next one starts a line. */
export function statementsOf(file: string, script: string): Item[][] {
  const statements: Item[][] = [];
  let current: Item[] | undefined;
  let lastLine = 0;
  for (let token = lexerOf(script).parse(script); token; ) {
    const opensLine = token.pos.rowBegin > lastLine;
    lastLine = token.pos.rowEnd;
    const isAlterColumn = /^(COLUMN|')/i.test(token.next?.text ?? "");
    if (token.text === ";" || (opensLine && /^(GO|INSERT)$/i.test(token.text))) current = undefined;
    else if (WANTED.test(token.text) && (!current || (opensLine && !isAlterColumn))) statements.push((current = []));
    if (current === undefined || token.text !== "(") {
      current?.push(token.kind === "bracket" ? { kind: "symbol", text: token.text } : atomOf(token));
      token = token.next;
      continue;
    }
    checkBrackets(file, token);
    const output = ITEM.parse(token);
    if (!output.successful) throw new InputError(`${file}, line ${token.pos.rowBegin}: this SQL cannot be read.`);
    current.push(output.candidates[0].result);
    token = output.candidates[0].nextToken;
  }
  return statements;
}

/** The parser recurses, so the depth is judged first. */
function checkBrackets(file: string, opening: Token<string>): void {
  const refuse = (problem: string): never => {
    throw new InputError(`${file}, line ${opening.pos.rowBegin}: the bracket that opens here ${problem}.`);
  };
  let depth = 0;
  for (let token: Token<string> | undefined = opening; token; token = token.next) {
    if (token.text === "(" && ++depth > LIMITS.sqlNesting) refuse(`is nested deeper than the limit of ${LIMITS.sqlNesting}`);
    if (token.text === ")" && --depth === 0) return;
  }
  refuse("does not close");
}

/** The place after these keywords where they first stand in a row, or -1. */
export function after(items: readonly Item[], keywords: string): number {
  const words = keywords.split(" ");
  const at = items.findIndex((_, start) => words.every((word, offset) => keywordOf(items[start + offset]) === word));
  return at < 0 ? -1 : at + words.length;
}

/** In upper case, or "" for anything but a bare word or a symbol. */
export function keywordOf(item: Item | undefined): string {
  return item?.kind === "word" || item?.kind === "symbol" ? item.text.toUpperCase() : "";
}

export function textOf(item: Item | undefined): string {
  return item === undefined || item.kind === "group" ? "" : item.text;
}

export function groupFrom(items: readonly Item[], start: number): Group | undefined {
  return start < 0 ? undefined : items.slice(start).find((item) => item.kind === "group");
}

/** The parts of a name such as dbo.staff, and the place after it. */
export function dottedName(items: readonly Item[], start: number): { parts: string[]; end: number } {
  const parts = [textOf(items[start])];
  let end = start + 1;
  for (; keywordOf(items[end]) === "."; end += 2) parts.push(textOf(items[end + 1]));
  return { parts, end };
}
