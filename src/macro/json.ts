import { getNodeValue, printParseErrorCode, visit } from "jsonc-parser";
import { MacroError, type MacroFault } from "../values/errors.js";
import { LIMITS } from "../values/limits.js";
import { faultAtOffset, JSON_DIALECT, type MacroText, treeOf } from "./places.js";

const SYNTAX_FAULTS: Record<ReturnType<typeof printParseErrorCode>, string> = {
  InvalidSymbol: "keys and text need double quotes",
  InvalidNumberFormat: "this is not a number",
  PropertyNameExpected: "expected a key in double quotes",
  ValueExpected: "expected a value",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma before this",
  CloseBraceExpected: "expected a closing }",
  CloseBracketExpected: "expected a closing ]",
  EndOfFileExpected: "expected the end of the file",
  InvalidCommentToken: "this is not a comment",
  UnexpectedEndOfComment: "this comment is not closed",
  UnexpectedEndOfString: "this text is not closed on its line",
  UnexpectedEndOfNumber: "this number is not complete",
  InvalidUnicode: "\\u needs four hexadecimal digits. A backslash itself is written \\\\",
  InvalidEscapeCharacter: "a backslash in text must be doubled, as in \\\\d",
  InvalidCharacter: "a control character in text must be escaped, as in \\t",
  "<unknown ParseErrorCode>": "this cannot be read",
};

function significantDigits(literal: string): string {
  return /[1-9](?:\d*[1-9])?/.exec(literal.split(/e/i)[0].replace(".", ""))?.[0] ?? "";
}

/**
 * Reads JSON with comments and trailing commas into objects without a prototype. `faults` holds what would
 * otherwise be lost in silence: repeated keys, and digits. Throws a MacroError at the first fault of syntax,
 * because those that follow are mostly its echoes.
 */
export function parseJson(macro: MacroText): { value: unknown; faults: MacroFault[] } {
  const faults: MacroFault[] = [];
  const keysByDepth: Set<string>[] = [];
  const refuse = (offset: number, message: string): never => {
    throw new MacroError([faultAtOffset(macro, offset, message)]);
  };
  const open = (offset: number): void => {
    if (keysByDepth.push(new Set()) > LIMITS.nesting) {
      refuse(offset, `The macro is nested deeper than the limit of ${LIMITS.nesting} levels.`);
    }
  };
  const close = (): void => void keysByDepth.pop();

  if (macro.text.trim() === "") refuse(0, 'The macro is empty. The shortest one is { "version": 1 }.');
  visit(
    macro.text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(key, offset) {
        const keys = keysByDepth[keysByDepth.length - 1];
        if (keys.has(key)) faults.push(faultAtOffset(macro, offset, `The key "${key}" is repeated. Keep one of them.`));
        keys.add(key);
      },
      onLiteralValue(value, offset, length) {
        if (typeof value !== "number") return;
        if (significantDigits(macro.text.slice(offset, offset + length)) === significantDigits(String(value))) return;
        faults.push(faultAtOffset(macro, offset, "This number would lose digits. Put it in double quotes."));
      },
      onError: (code, offset) => refuse(offset, `Not valid JSON: ${SYNTAX_FAULTS[printParseErrorCode(code)]}.`),
    },
    JSON_DIALECT,
  );
  const tree = treeOf(macro);
  return { value: tree && getNodeValue(tree), faults };
}
