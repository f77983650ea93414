import { CLOSE_ARRAY, CLOSE_OBJECT, COLON, COMMA, FAILED } from "../../readers/json/tokens.js";
import { OPEN_ARRAY, OPEN_OBJECT, QUOTE, Tokens } from "../../readers/json/tokens.js";
import { holdsAt } from "../../readers/text/line-ends.js";
import type { OutputColumn, TextLayout } from "../definition.js";
import { type Cutter, Misfit, placesOf, type StoredFormat } from "./stored-format.js";

const WORDS = new Map(["true", "false", "null"].map((word) => [word.charCodeAt(0), word]));

/** What comes next, outside the objects. */
type Expecting = "objects" | "array" | "first" | "comma" | "nothing";

/** Finds the cells of flat objects. Its methods take the position of a first byte, and give the next or FAILED. */
class ObjectScanner {
  readonly tokens = new Tokens();
  readonly spans: Int32Array;
  private readonly keys: readonly Buffer[];
  /** For each member, the start and end of its key and of its value. */
  private readonly edges: number[] = [];

  constructor(private readonly names: readonly string[]) {
    this.spans = new Int32Array(names.length * 2);
    this.keys = names.map((name) => Buffer.from(JSON.stringify(name)));
  }

  object(at: number): number {
    const { tokens, edges, keys, spans } = this;
    const { bytes, line } = tokens;
    if (bytes[at] !== OPEN_OBJECT) return tokens.fail(at, "an object is missing");
    let count = 0;
    let isInOrder = true;
    do {
      const key = tokens.skipSpace(at + 1);
      const keyEnd = bytes[key] === QUOTE ? tokens.stringEnd(key) : tokens.fail(key, "a key is missing");
      if (keyEnd === FAILED) return FAILED;
      isInOrder &&= count < keys.length && holdsAt(bytes, key, keyEnd, keys[count]);
      at = tokens.skipSpace(keyEnd);
      if (bytes[at] !== COLON) return tokens.fail(at, "a colon is missing");
      const value = tokens.skipSpace(at + 1);
      at = bytes[value] === OPEN_ARRAY ? this.list(value) : this.scalar(value);
      if (at === FAILED) return FAILED;
      edges[count * 4] = key;
      edges[count * 4 + 1] = keyEnd;
      edges[count * 4 + 2] = value;
      edges[count++ * 4 + 3] = at;
      at = tokens.skipSpace(at);
    } while (bytes[at] === COMMA);
    if (bytes[at] !== CLOSE_OBJECT) return tokens.fail(at, "a comma or a closing brace is missing");

    const nameOf = (_: unknown, member: number): string => tokens.stringText(edges[member * 4], edges[member * 4 + 1]);
    const places =
      isInOrder && count === keys.length ? [] : placesOf(Array.from({ length: count }, nameOf), this.names, line);
    for (let member = 0; member < count; member++) {
      const place = places.length === 0 ? member : places[member];
      spans[place * 2] = edges[member * 4 + 2];
      spans[place * 2 + 1] = edges[member * 4 + 3];
    }
    return at + 1;
  }

  private list(at: number): number {
    const { tokens } = this;
    for (at = tokens.skipSpace(at + 1); tokens.bytes[at] !== CLOSE_ARRAY; at = tokens.skipSpace(at + 1)) {
      at = this.scalar(at);
      if (at === FAILED) return FAILED;
      at = tokens.skipSpace(at);
      if (tokens.bytes[at] !== COMMA) break;
    }
    return tokens.bytes[at] === CLOSE_ARRAY ? at + 1 : tokens.fail(at, "a comma or a closing bracket is missing");
  }

  private scalar(at: number): number {
    const { tokens } = this;
    if (tokens.bytes[at] === QUOTE) return tokens.stringEnd(at);
    const word = WORDS.get(tokens.bytes[at]);
    return word === undefined ? tokens.numberEnd(at) : tokens.wordEnd(at, word);
  }
}

function objectCutter(names: readonly string[], expecting: Expecting): Cutter {
  const scanner = new ObjectScanner(names);
  const { tokens, spans } = scanner;

  /** Takes a bracket or a row. */
  const step = (at: number, visit: () => void): number => {
    const byte = tokens.bytes[at];
    if (expecting === "nothing") return tokens.fail(at, "text follows the array");
    if (expecting === "array" && byte !== OPEN_ARRAY) return tokens.fail(at, "the array is missing");
    if (expecting === "array" || (byte === CLOSE_ARRAY && expecting !== "objects")) {
      expecting = expecting === "array" ? "first" : "nothing";
      return at + 1;
    }
    if (expecting === "comma" && byte !== COMMA) return tokens.fail(at, "a comma is missing");
    const next = scanner.object(expecting === "comma" ? tokens.skipSpace(at + 1) : at);
    if (next === FAILED) return FAILED;
    if (expecting === "first") expecting = "comma";
    visit();
    return next;
  };

  return (block, visit) => {
    tokens.enter(block);
    const cells = { bytes: tokens.bytes, view: tokens.view, spans };
    const visitRow = (): void => visit(cells, tokens.line);
    let at = tokens.skipSpace(block.start);
    while (at < block.end) {
      const { line } = tokens;
      const next = step(at, visitRow);
      if (next === FAILED) {
        if (block.last || tokens.faultAt < block.end) throw new Misfit(tokens.line, `is not a row: ${tokens.fault}`);
        tokens.line = line;
        break;
      }
      at = tokens.skipSpace(next);
    }
    if (block.last && (expecting === "first" || expecting === "comma")) throw new Misfit("its array", "does not close");
    tokens.leave(block, at);
  };
}

function meaning(cell: string): string {
  if (cell.startsWith("[")) return cell.replace(/("(?:[^"\\]|\\.)*")|\s+/g, (_, text?: string) => respelt(text));
  return cell.startsWith('"') ? (JSON.parse(cell) as string) : cell === "null" ? "" : cell;
}

function respelt(text: string | undefined): string {
  return text === undefined ? "" : JSON.stringify(JSON.parse(text));
}

/** JSON Lines, or where the layout has a head, one array. */
export function storedObjects(layout: TextLayout, columns: readonly OutputColumn[]): Omit<StoredFormat, "open"> {
  const names = columns.map(({ name }) => name);
  const isArray = layout.head !== "";
  return {
    layout,
    meaning,
    rowCutter: () => objectCutter(names, isArray ? "comma" : "objects"),
    fileCutter: () => objectCutter(names, isArray ? "array" : "objects"),
    textOf: (input) => ({ input }),
  };
}
