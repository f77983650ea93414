// Finds the records of a document with sax. After an error sax's idea of the structure cannot be trusted, so a damaged
// record is cut out of the text by its tags, and a new parser takes over after it, primed with the open elements.

import { ENTITIES, SAXParser, type Tag } from "sax";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { limitAttributes } from "./attribute-limit.js";
import { Element, Verbatim } from "./element.js";
import { Damage, Entities, NOTHING } from "./entities.js";
import { judged, Match, type Verdict } from "./matching.js";
import { PLAIN_DEPTH } from "./plain-records.js";
import type { Step } from "./xpath.js";

/** Damage may cost this many readings of the document, besides two records of the largest size. */
const MOST_READINGS = 4;
const SIZE_LIMIT = `the limit of ${LIMITS.recordBytes / 1024 / 1024} MB for one record`;
const COUNT_LIMIT = `the limit of ${LIMITS.recordValues} elements in one record`;

export interface XmlRecord {
  readonly element: Element;
  readonly line: number;
  /** Why it is malformed, if it is. */
  fault?: string;
  readonly raw: () => string;
}

/** An element that is a record if its predicates hold. Positions count characters from the start of the document. */
interface Candidate extends XmlRecord {
  selected: Verdict;
  readonly start: number;
  end: number | undefined;
}

export class XmlDocument {
  readonly #entities: Entities;
  #parser: SAXParser;
  /** What to add to the parser's position and line. */
  #offset = 0;
  #lineOffset: number;
  /** The text from the first candidate, or else from the last tag, and its position. */
  #text = "";
  #textStart = 0;
  #parsedAgain = 0;
  #element: Element | undefined;
  /** That of the document, and then one for each open element. */
  readonly #matches: (Match | undefined)[];
  /** In the order of the document, until they are handed out. */
  #candidates: Candidate[] = [];
  readonly #openCandidates: Candidate[] = [];
  /** The outermost open element whose content is kept, its position, and the number of elements in it. */
  #keeper: Element | undefined;
  #keeperStart = 0;
  #keptElements = 0;
  /** Damaged text whose end has not come yet. */
  #damaged: Candidate | undefined;
  #searched = 0;
  #lastRecord: Candidate | undefined;

  constructor(
    private readonly name: string,
    steps: readonly Step[],
    firstLine: number,
    private readonly onOutsideRecords?: (element: Element) => void,
  ) {
    this.#entities = new Entities(name, ENTITIES, () => this.#position());
    this.#matches = [Match.start(steps)];
    this.#lineOffset = firstLine;
    this.#parser = this.#newParser("");
  }

  /** The line at the end of the text so far. */
  get lastLine(): number {
    const damaged = this.#damaged;
    return damaged ? damaged.line + lineBreaks(this.#slice(damaged.start)) : this.#line();
  }

  write(text: string): void {
    const needed = this.#candidates[0]?.start ?? (this.#keeper ? this.#keeperStart : this.#tagStart());
    if (this.#textEnd() - needed > LIMITS.recordBytes) this.#refuseSize(SIZE_LIMIT);
    else if (this.#keeper && this.#keptElements > LIMITS.recordValues) this.#refuseSize(COUNT_LIMIT);
    const from = this.#keeper || this.#candidates[0] ? needed : Math.max(needed, this.#textStart);
    if (from > this.#textStart) [this.#text, this.#textStart] = [this.#slice(from), from];
    this.#text += text;
    this.#parse(this.#damaged ? this.#resume(false) : text);
  }

  end(): void {
    // A record that is still open may only lack its closing tag, or the end of a comment in it.
    while (this.#damaged || this.#openCandidates.at(0)?.element.parent) {
      if (!this.#damaged) this.#cutOut(new Damage("it is not closed"));
      this.#parse(this.#resume(true));
    }
    if (!this.#parser.sawRoot) throw new InputError(`${this.name} is empty, or truncated before its first element.`);
    if (this.#element) throw this.#truncated();
    this.#parser.onerror = () => {
      throw this.#truncated();
    };
    this.#parser.close();
    this.#matches[0]?.close();
  }

  /** The records that are complete. Each is valid until the next `write`. */
  records(): XmlRecord[] {
    const limit = this.#openCandidates[0] ?? this.#damaged;
    const waiting = this.#candidates.findIndex((next) => next === limit || judged(next.selected) === undefined);
    let count = waiting < 0 ? this.#candidates.length : waiting;
    // A record must know which of the elements within it are records too.
    const undecided = this.#candidates[count]?.start ?? Infinity;
    const around = this.#candidates.findIndex(({ end = Infinity }) => end > undecided);
    if (around >= 0) count = Math.min(count, around);
    const records = this.#candidates.splice(0, count).filter(({ selected }) => judged(selected));
    for (const { element } of records) element.isRecord = true;
    this.#lastRecord = records.at(-1) ?? this.#lastRecord;
    return records;
  }

  /** The sound record with which the text so far ends, if nothing is open or waiting that its siblings could affect. */
  get restsAfter(): Element | undefined {
    const last = this.#lastRecord;
    const isIdle = this.#candidates.length === 0 && this.#keeper === undefined && this.#element !== undefined;
    const hasRoom = this.#matches.length + PLAIN_DEPTH <= LIMITS.nesting;
    return isIdle && hasRoom && last?.end === this.#textEnd() && last.fault === undefined ? last.element : undefined;
  }

  /** Goes on after siblings of `restsAfter` that were read without the parser. */
  passOver(length: number, breaks: number): void {
    this.#offset += length;
    this.#textStart += length;
    this.#lineOffset += breaks;
  }

  #parse(first: string | undefined): void {
    for (let text = first; text !== undefined; text = this.#resume(false)) {
      try {
        this.#parser.write(text);
        return;
      } catch (error) {
        if (!(error instanceof Damage)) throw error;
        this.#cutOut(error);
      }
    }
  }

  #newParser(opening: string): SAXParser {
    const parser = new SAXParser(true, { maxBufferLength: Infinity }).write(opening);
    limitAttributes(parser);
    parser.ENTITIES = this.#entities.table;
    parser.onopentag = (tag) => this.#open(tag);
    parser.onclosetag = () => this.#close();
    parser.ontext = (text) => this.#keeper && this.#element?.add(this.#withoutNothing(text));
    parser.oncdata = (text) => this.#keeper && this.#element?.add(new Verbatim(text));
    parser.ondoctype = (doctype) => this.#entities.declare(doctype);
    parser.onerror = ({ message }) => {
      const [what] = message.split(/[:\n]/);
      if (what.includes("XML declaration") && !parser.sawRoot) parser.resume();
      else throw new Damage(what.replace(/^.(?=[a-z])/, (first) => first.toLowerCase()).replace(/\.$/, ""));
    };
    return parser;
  }

  #open({ name, attributes }: Tag): void {
    if (this.#matches.length > LIMITS.nesting) {
      throw this.#fatal(`elements are nested deeper than the limit of ${LIMITS.nesting} levels`);
    }
    if (this.#entities.gaveNothing)
      for (const key in attributes) attributes[key] = this.#withoutNothing(attributes[key]);
    const element = new Element(name, attributes, this.#element);
    const match = this.#matches[this.#matches.length - 1]?.child(element);
    if (this.#keeper) this.#element?.add(element);
    else if (!match?.isCandidate) this.onOutsideRecords?.(element);
    this.#keptElements = this.#keeper ? this.#keptElements + 1 : 0;
    this.#element = element;
    this.#matches.push(match);
    if (match === undefined) return;
    if (match.selected !== false) this.#addCandidate(element, match.selected);
    if (this.#keeper === undefined && (match.selected !== false || match.needsContent)) {
      this.#keeper = element;
      this.#keeperStart = this.#tagStart();
    }
  }

  #addCandidate(element: Element, selected: Verdict): Candidate {
    const start = this.#tagStart();
    const position = this.#position();
    const tagLines = this.#parser.column < position - start ? lineBreaks(this.#slice(start, position)) : 0;
    const raw = (): string => this.#slice(start, candidate.end);
    const candidate: Candidate = { element, selected, start, end: undefined, line: this.#line() - tagLines, raw };
    this.#candidates.push(candidate);
    this.#openCandidates.push(candidate);
    return candidate;
  }

  #close(): void {
    const element = this.#element;
    this.#matches.pop()?.close();
    const candidate = this.#openCandidates[this.#openCandidates.length - 1] as Candidate | undefined;
    if (candidate !== undefined && candidate.element === element) {
      candidate.end = this.#position();
      this.#openCandidates.pop();
    }
    if (element === this.#keeper) this.#keeper = undefined;
    this.#element = element?.parent;
  }

  /** Gives up the outermost open record, or the one whose opening tag is being read. Other damage is fatal. */
  #cutOut({ message }: Damage): void {
    const { tag, tags, sawRoot } = this.#parser;
    if (!sawRoot) throw new InputError(`${this.name} is not XML (line ${this.#line()}: ${message}).`);
    if (this.#openCandidates.length === 0 && tag && tag !== tags.at(-1) && this.#element) {
      this.#open(tag);
      if (this.#matches.at(-1)?.isCandidate && this.#openCandidates.length === 0)
        this.#addCandidate(this.#element, true);
    }
    const damaged = this.#openCandidates.at(0);
    if (damaged?.element.parent === undefined) throw this.#fatal(`the XML is not well-formed (${message})`);
    this.#parsedAgain += this.#position() - damaged.start;
    if (this.#parsedAgain > 2 * LIMITS.recordBytes + MOST_READINGS * damaged.start) {
      throw this.#fatal(`too many records are damaged to go on (${message})`);
    }
    damaged.fault = `its XML is not well-formed: ${message}`;
    damaged.selected = true;
    while (this.#element !== damaged.element.parent) this.#close();
    this.#candidates.length = this.#candidates.lastIndexOf(damaged) + 1;
    this.#damaged = damaged;
    this.#searched = damaged.start + 1;
  }

  /** Starts a parser after the damaged record, and gives it its text. Nothing, if the record's end has not come yet. */
  #resume(isLast: boolean): string | undefined {
    const damaged = this.#damaged;
    if (damaged === undefined) return undefined;
    const end = this.#damageEnd(damaged.element);
    if (end === undefined) {
      if (isLast) throw this.#truncated();
      return undefined;
    }
    this.#damaged = undefined;
    damaged.end = damaged.start + this.#slice(damaged.start, end).trimEnd().length;
    let opening = "";
    for (let open = this.#element; open; open = open.parent) opening = `<${open.tagName}>${opening}`;
    this.#parser = this.#newParser(opening);
    this.#offset = end - opening.length;
    this.#lineOffset = damaged.line + lineBreaks(this.#slice(damaged.start, end));
    return this.#slice(end);
  }

  /** After its closing tag, or else before the next tag of its name or the one that closes its parent. */
  #damageEnd({ tagName, parent }: Element): number | undefined {
    const tags = /<(\/?)([^\s<>/]+)(?:\s*>|(?=\/|\s+[^\s>]))/g;
    tags.lastIndex = this.#searched - this.#textStart;
    for (let found; (found = tags.exec(this.#text)); this.#searched = this.#textStart + tags.lastIndex) {
      const [, closes, name] = found;
      if (closes && name === tagName) return this.#textStart + tags.lastIndex;
      if (name === (closes ? parent?.tagName : tagName)) return this.#textStart + found.index;
    }
    return undefined;
  }

  /** A record that runs into others of its name has lost its end. Any other is too large. */
  #refuseSize(limit: string): void {
    const open = this.#openCandidates.at(0);
    if (open && this.#slice(open.start + 1).includes(`<${open.element.tagName}`) && open.element.parent) {
      return this.#cutOut(new Damage("it is not closed"));
    }
    const first = this.#candidates.at(0);
    const waits = first?.end !== undefined && !this.#damaged;
    const what = waits ? "the records that wait for a predicate to be decided take" : "an element or a text is";
    throw new InputError(`${this.name}, line ${first?.line ?? this.#line()}: ${what} more than ${limit}.`);
  }

  #withoutNothing(text: string): string {
    return this.#entities.gaveNothing ? text.replaceAll(NOTHING, "") : text;
  }

  #slice(start: number, end = Infinity): string {
    return this.#text.slice(start - this.#textStart, end - this.#textStart);
  }

  #textEnd(): number {
    return this.#textStart + this.#text.length;
  }

  #position(): number {
    return this.#offset + this.#parser.position;
  }

  #tagStart(): number {
    return this.#offset + this.#parser.startTagPosition - 1;
  }

  #line(): number {
    return this.#lineOffset + this.#parser.line;
  }

  #truncated(): InputError {
    return new InputError(`${this.name} is truncated: it ends before its root element is closed.`);
  }

  #fatal(what: string): InputError {
    return new InputError(`${this.name}, line ${this.#line()}: ${what}.`);
  }
}

function lineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
