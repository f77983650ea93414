import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { pointerOf } from "./pointer.js";
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  FAILED,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  type Tokens,
} from "./tokens.js";

/** Arrays down to this depth, and this many of them, are offered when the pointer finds none. */
const OFFERED = 4;

interface Container {
  readonly closer: number;
  /** The key or the index of the value being read. An object has none before its key. */
  place: string | number | undefined;
}

/** Walks the document around the array of records a token at a time, keeping nothing but the way in. */
export class Envelope {
  /** Whether the walk has come to the records, which are the caller's to read. */
  atRecords = false;
  readonly #open: Container[] = [];
  readonly #arrays = new Set<string>();
  #found = false;

  constructor(
    private readonly name: string,
    private readonly keys: readonly string[],
    private readonly tokens: Tokens,
  ) {}

  /** Passes the token at `at`. FAILED means that the block ends within it. */
  step(at: number): number {
    const byte = this.tokens.bytes[at];
    const container = this.#open.at(-1);
    if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) this.#enter(byte === OPEN_ARRAY);
    else if (container === undefined) throw this.#damaged(this.#found ? "text follows its end" : "it is not JSON");
    else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      if (this.#open.pop()?.closer !== byte) throw this.#damaged("its brackets do not match");
      this.atRecords = false;
    } else if (byte === COMMA) container.place = typeof container.place === "number" ? container.place + 1 : undefined;
    else if (byte !== COLON) {
      if (this.#isPointedAt()) throw this.#noArray();
      if (byte === QUOTE) return this.#string(at, container);
    }
    return at + 1;
  }

  finish(): void {
    if (this.#open.length > 0) throw truncated(this.name);
    if (!this.#found) throw this.#noArray();
  }

  #enter(isArray: boolean): void {
    if (this.#open.length === LIMITS.nesting) {
      throw this.#damaged(`it is nested deeper than the limit of ${LIMITS.nesting} levels`);
    }
    if (this.#isPointedAt() && isArray) this.atRecords = this.#found = true;
    else if (this.#isPointedAt() && this.#found) throw this.#damaged("an object follows the array of records");
    else if (isArray && this.#open.length <= OFFERED && this.#arrays.size < OFFERED) {
      this.#arrays.add(pointerOf(this.#open.map(({ place }) => String(place))));
    }
    this.#open.push(isArray ? { closer: CLOSE_ARRAY, place: 0 } : { closer: CLOSE_OBJECT, place: undefined });
  }

  #string(start: number, container: Container): number {
    const { tokens } = this;
    const end = tokens.stringEnd(start);
    if (end !== FAILED) container.place ??= tokens.stringText(start, end);
    else if (tokens.faultAt < tokens.end) throw this.#damaged(tokens.fault);
    return end;
  }

  #isPointedAt(): boolean {
    const open = this.#open;
    return open.length === this.keys.length && open.every(({ place }, depth) => place?.toString() === this.keys[depth]);
  }

  #noArray(): InputError {
    const others = [...this.#arrays].map((pointer) => `"${pointer}"`).join(", ");
    const offer = others === "" ? "" : ` It has arrays at ${others}.`;
    return new InputError(`${this.name} has no array at "${pointerOf(this.keys)}", where "records" points.${offer}`);
  }

  #damaged(how: string): InputError {
    return new InputError(`${this.name}, line ${this.tokens.line}: the file cannot be read as JSON, because ${how}.`);
  }
}

export function truncated(name: string): InputError {
  return new InputError(`${name} is truncated: it ends before its JSON does.`);
}
