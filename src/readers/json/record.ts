import { NUMBER_MARK } from "../../engine/batches/batch.js";
import { LIMITS } from "../../values/limits.js";
import { Field } from "../nested/fields.js";
import { NameCache } from "../nested/name-cache.js";
import { StagedRecord, TOO_MANY } from "../nested/staged-record.js";
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  FAILED,
  MINUS,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  type Tokens,
} from "./tokens.js";

const UPPER_I = 0x49;
/** By their first byte. JSON has no NaN or Infinity, but Python and DuckDB write them. */
const WORDS = Array.from({ length: 256 }, (_, byte) =>
  ["true", "false", "null", "NaN", "Infinity"].find((word) => word.charCodeAt(0) === byte),
);
const LONE_SURROGATE = /\p{Surrogate}/u;
const TOO_DEEP = `it is nested deeper than the limit of ${LIMITS.nesting} levels`;

/** Flattens one object. Each method takes the position of its first byte, and gives the one past its last or FAILED. */
export class RecordParser {
  readonly record = new StagedRecord();
  readonly #root = Field.root();
  readonly #keys = new NameCache<Field>();
  /** The field of the key that was read last. */
  #field = this.#root;
  /** Whether the values being read are only checked, because the array around them is kept as text. */
  #withinText = false;

  constructor(private readonly tokens: Tokens) {}

  parse(at: number): number {
    this.record.clear();
    this.#withinText = false;
    if (this.tokens.bytes[at] !== OPEN_OBJECT) return this.tokens.fail(at, "it is not a JSON object");
    return this.#object(at, this.#root, 1);
  }

  #object(at: number, parent: Field, depth: number): number {
    const { tokens } = this;
    const { bytes } = tokens;
    if (depth > LIMITS.nesting) return tokens.fail(at, TOO_DEEP);
    at = tokens.skipSpace(at + 1);
    if (bytes[at] === CLOSE_OBJECT) return at + 1;
    for (;;) {
      at = this.#key(at, parent);
      if (at === FAILED) return FAILED;
      const field = this.#field;
      at = tokens.skipSpace(at);
      if (bytes[at] !== COLON) return tokens.fail(at, "a colon is missing after a key");
      const before = this.record.length;
      at = this.#value(tokens.skipSpace(at + 1), field, depth);
      if (at === FAILED) return FAILED;
      if (this.record.length === before) this.record.add(field, "");
      if (this.record.isOverfull) return tokens.fail(at, TOO_MANY);
      at = tokens.skipSpace(at);
      if (bytes[at] === CLOSE_OBJECT) return at + 1;
      if (bytes[at] !== COMMA) return tokens.fail(at, "a comma or a closing brace is missing");
      at = tokens.skipSpace(at + 1);
    }
  }

  #key(start: number, parent: Field): number {
    const { tokens } = this;
    const { bytes } = tokens;
    if (bytes[start] !== QUOTE) return tokens.fail(start, "a key in double quotes is missing");
    const end = tokens.stringEnd(start);
    if (end === FAILED) return FAILED;
    const known = this.#keys.get(parent.id, tokens.view, start + 1, end - 1);
    if (known !== undefined) this.#field = known;
    else {
      const key = this.#text(start, end);
      if (key === undefined) return FAILED;
      this.#field = this.#keys.set(parent.id, tokens.view, start + 1, end - 1, parent.child(key));
    }
    return end;
  }

  /** Adds nothing for null, or for an empty object or array. */
  #value(start: number, field: Field, depth: number): number {
    const { tokens, record } = this;
    const { bytes } = tokens;
    const first = bytes[start];
    if (first === QUOTE) {
      const end = tokens.stringEnd(start);
      if (end === FAILED) return FAILED;
      const source = tokens.escaped ? this.#text(start, end) : bytes;
      if (source === undefined) return FAILED;
      record.add(field, source, start + 1, end - 1);
      return end;
    }
    if (first === OPEN_OBJECT) return this.#object(start, field, depth + 1);
    if (first === OPEN_ARRAY) return this.#array(start, field, depth + 1);
    const word = first === MINUS && bytes[start + 1] === UPPER_I ? "-Infinity" : WORDS[first];
    const end = word === undefined ? tokens.numberEnd(start) : tokens.wordEnd(start, word);
    if (word !== "null") record.add(field, bytes, start, end, word === undefined ? NUMBER_MARK : undefined);
    return end;
  }

  #array(at: number, field: Field, depth: number): number {
    const { tokens, record } = this;
    const { bytes } = tokens;
    if (depth > LIMITS.nesting) return tokens.fail(at, TOO_DEEP);
    at = tokens.skipSpace(at + 1);
    if (bytes[at] === CLOSE_ARRAY) return at + 1;
    const starts: number[] = [];
    for (;;) {
      starts.push(record.length);
      const isInner = bytes[at] === OPEN_ARRAY && !this.#withinText;
      at = isInner ? this.#innerArray(at, field, depth) : this.#value(at, field, depth);
      if (at === FAILED) return FAILED;
      if (record.isOverfull || starts.length > LIMITS.recordValues) return tokens.fail(at, TOO_MANY);
      at = tokens.skipSpace(at);
      if (bytes[at] === CLOSE_ARRAY) break;
      if (bytes[at] !== COMMA) return tokens.fail(at, "a comma or a closing bracket is missing");
      at = tokens.skipSpace(at + 1);
    }
    if (record.length === starts[0]) record.add(field, "");
    return this.#withinText || record.makeLists(starts) ? at + 1 : tokens.fail(at, TOO_MANY);
  }

  /** A list cannot hold lists, so an array in an array is one item: its JSON, on one line. */
  #innerArray(start: number, field: Field, depth: number): number {
    const before = this.record.length;
    this.#withinText = true;
    const end = this.#array(start, field, depth + 1);
    this.#withinText = false;
    if (end === FAILED) return FAILED;
    this.record.length = before;
    this.record.add(field, this.tokens.bytes.toString("utf8", start, end).replace(/[\r\n]\s*/g, ""));
    return end;
  }

  #text(start: number, end: number): string | undefined {
    const text = this.tokens.stringText(start, end);
    if (!LONE_SURROGATE.test(text)) return text;
    this.tokens.fail(start, "an escape stands for half of a character, a lone surrogate");
    return undefined;
  }
}
