import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";

/** sax takes an empty entity for an unknown one, so this stands in for it. XML does not allow the character. */
export const NOTHING = "\uffff";

const DECLARATION = /<!ENTITY\s+([^\s%"'>]+)\s+(?:"([^"]*)"|'([^']*)')?/g;
const CHARACTER = /&#(?:x([\da-f]{1,6})|(\d{1,7}));/gi;
const REFERENCE = /&([^\s&;]+);/g;

/** Something in a document that is not well-formed. The message holds none of its text. */
export class Damage extends Error {}

/** The entities that a document declares in its own DTD. Nothing outside the document is ever read. */
export class Entities {
  /** Whether NOTHING has been handed out. */
  gaveNothing = false;
  /** For a parser, which gets each text at the moment that it needs it. */
  readonly table: Record<string, string>;
  /** An external entity has no text. */
  readonly #declared = new Map<string, string | undefined>();
  readonly #expanded = new Map<string, string>();
  #produced = 0;

  constructor(
    private readonly name: string,
    private readonly builtIn: Readonly<Record<string, unknown>>,
    private readonly charactersRead: () => number,
  ) {
    this.table = Object.create(builtIn) as Record<string, string>;
  }

  declare(doctype: string): void {
    for (const [, name, double, single] of doctype.matchAll(DECLARATION)) {
      const text = (double ?? single) as string | undefined;
      if (this.#declared.has(name) || /^(?:lt|gt|amp|quot|apos)$/.test(name)) continue;
      this.#declared.set(name, text);
      const get = (): string => {
        const expanded = this.#counted(this.#text(name, 0));
        this.gaveNothing ||= expanded === "";
        return expanded || NOTHING;
      };
      Object.defineProperty(this.table, name, { get });
    }
  }

  #text(name: string, depth: number): string {
    const known = this.#expanded.get(name) ?? (this.#declared.has(name) ? undefined : this.builtIn[name]);
    if (typeof known === "string") return known;
    if (!this.#declared.has(name)) throw new Damage("it refers to an entity that is not declared");
    if (depth > LIMITS.nesting) throw this.#refusal(`are nested deeper than the limit of ${LIMITS.nesting} levels`);
    // As XML prescribes, characters are replaced once in the declaration, and once more with the entities in each use.
    const declared = this.#declared.get(name)?.replace(CHARACTER, character);
    if (declared === undefined) throw new Damage("it refers to an external entity, and those are never read");
    if (declared.includes("<")) throw new Damage("it refers to an entity that holds markup, which is not supported");
    const text = declared.replace(REFERENCE, (reference, inner: string) =>
      inner.startsWith("#") ? reference.replace(CHARACTER, character) : this.#counted(this.#text(inner, depth + 1)),
    );
    this.#expanded.set(name, text);
    return text;
  }

  #counted(text: string): string {
    this.#produced += text.length;
    if (this.#produced <= LIMITS.entityCharacters + LIMITS.entityRatio * this.charactersRead()) return text;
    throw this.#refusal(
      `expand past the limit of ${LIMITS.entityCharacters} characters and ${LIMITS.entityRatio} times the file's own`,
    );
  }

  #refusal(what: string): InputError {
    return new InputError(`The entities in ${this.name} ${what}.`);
  }
}

function character(_reference: string, hexadecimal: string | undefined, decimal: string): string {
  const code = hexadecimal === undefined ? Number(decimal) : parseInt(hexadecimal, 16);
  if (code === 0 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
    throw new Damage("it refers to a character that does not exist");
  }
  return String.fromCodePoint(code);
}
