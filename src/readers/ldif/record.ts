import { StagedRecord, TOO_MANY } from "../nested/staged-record.js";
import type { Attribute, UnfoldedLines } from "./lines.js";

const HYPHEN = 0x2d;
const ADDS = new Set(["add", "ntdsschemaadd"]);

/**
 * `additions` is a modify record that only adds values, and `change` any other change but that of a whole new entry.
 * `result` and `reference` are what ldapsearch prints between the entries. `stray` lines have no name above them.
 */
export type RecordKind = "entry" | "additions" | "change" | "result" | "reference" | "stray";

/** The lines from a `dn:` to the next blank one. It is used again and again. */
export class LdifRecord {
  kind: RecordKind = "stray";
  /** The first is its name. */
  readonly values = new StagedRecord();
  /** Why it is malformed, if it is. */
  fault: string | undefined;
  /** Its place in the block, and in the file. */
  start = 0;
  end = 0;
  line = 0;
  /** Whether only controls have followed the name, so that a `changetype` still makes this a change record. */
  #atHead = false;
  #adding: string | undefined;

  begin(kind: RecordKind, lines: UnfoldedLines): void {
    this.kind = kind;
    this.values.clear();
    this.fault = kind === "stray" ? "it does not start with dn:" : undefined;
    this.start = lines.blockStart;
    this.line = lines.number;
    this.#atHead = true;
    this.#adding = undefined;
  }

  /** Takes the current line, which starts with `attribute` if it has that form. */
  add(attribute: Attribute | undefined, lines: UnfoldedLines): void {
    this.end = lines.blockEnd;
    if (this.kind === "entry") {
      if (attribute === undefined) this.fault ??= `line ${lines.number} is not an attribute with a colon and a value`;
      else if (this.#atHead && attribute.key === "changetype") this.#becomeChange(lines.word().toLowerCase());
      else this.#addValue(attribute, lines);
    } else if (this.kind === "additions") this.#addModification(attribute, lines);
    else if (this.kind === "reference" && attribute?.key !== "ref" && attribute?.key !== "control") {
      this.kind = "stray";
      this.fault = "it does not start with dn:";
    }
  }

  /** Takes in the additions that follow this entry. */
  merge({ values, end }: LdifRecord): void {
    this.end = end;
    if (this.fault === undefined) this.values.addFrom(values, 1);
    if (this.values.isOverfull) this.fault = TOO_MANY;
  }

  #addValue(attribute: Attribute, lines: UnfoldedLines): void {
    if (this.fault !== undefined) return;
    if (this.#atHead) this.#atHead = attribute.key === "dn" || attribute.key === "control";
    if (!lines.addValue(attribute, this.values)) this.fault = `the value on line ${lines.number} is not valid base64`;
    else if (this.values.isOverfull) this.fault = TOO_MANY;
  }

  #becomeChange(type: string): void {
    this.#atHead = false;
    this.values.length = Math.min(this.values.length, 1);
    if (!ADDS.has(type)) this.kind = type === "modify" ? "additions" : "change";
  }

  #addModification(attribute: Attribute | undefined, lines: UnfoldedLines): void {
    if (attribute === undefined && lines.bytes[lines.start] === HYPHEN) this.#adding = undefined;
    else if (attribute?.key === "add") this.#adding = typeOf(lines.word().toLowerCase());
    else if (attribute !== undefined && typeOf(attribute.key) === this.#adding) this.#addValue(attribute, lines);
    else this.kind = "change";
  }
}

function typeOf(description: string): string {
  return description.includes(";") ? description.split(";")[0] : description;
}
