import { CR, LF, SPACE, TAB } from "../text/line-ends.js";
import { localName } from "./xpath.js";

/** Text from a CDATA section, whose outer spaces count. */
export class Verbatim {
  constructor(readonly text: string) {}
}

export type Content = string | Verbatim | Element;

export class Element {
  /** Only kept within records, and where a predicate asks for it. Most elements hold just one text. */
  content: string | Content[] = "";
  /** A record within another is no part of that one. */
  isRecord = false;

  constructor(
    readonly tagName: string,
    readonly attributes: Readonly<Record<string, string>>,
    readonly parent: Element | undefined,
  ) {}

  /** Without its prefix. */
  get name(): string {
    return localName(this.tagName);
  }

  add(content: Content): void {
    if (typeof this.content !== "string") this.content.push(content);
    else if (typeof content === "string") this.content = this.content === "" ? content : this.content + content;
    else this.content = this.content === "" ? [content] : [this.content, content];
  }

  /** The values of the attributes of this name, whatever their prefix. */
  attributeValues(name: string): string[] {
    const fits = (key: string): boolean => !isNamespace(key) && (name === "*" || localName(key) === name);
    return Object.keys(this.attributes).flatMap((key) => (fits(key) ? [this.attributes[key]] : []));
  }

  /** Whether it has text outside its children. */
  hasText(): boolean {
    if (typeof this.content === "string") return this.text() !== "";
    for (const part of this.content) if (isText(part)) return true;
    return false;
  }

  /** All the text within it, less the spaces and line breaks around that. */
  text(): string {
    const { content } = this;
    if (typeof content === "string") {
      const text = trimmed(content, true, true);
      return text.length < content.length && this.keepsSpace() ? content : text;
    }
    const parts = this.#textParts([]);
    if (this.keepsSpace()) return parts.map(textOf).join("");
    return joined(parts);
  }

  /** The text outside its children, with a space for each of those. */
  ownText(): string {
    if (typeof this.content === "string") return this.text();
    const runs: (string | Verbatim)[][] = [[]];
    for (const part of this.content) {
      if (part instanceof Element) runs.push([]);
      else runs[runs.length - 1].push(part);
    }
    return runs.map(joined).filter(Boolean).join(" ");
  }

  #textParts(parts: (string | Verbatim)[]): (string | Verbatim)[] {
    for (const part of typeof this.content === "string" ? [this.content] : this.content) {
      if (!(part instanceof Element)) parts.push(part);
      else if (!part.isRecord) part.#textParts(parts);
    }
    return parts;
  }

  keepsSpace(): boolean {
    const space = this.attributes["xml:space"] as string | undefined;
    return space === undefined ? this.parent !== undefined && this.parent.keepsSpace() : space === "preserve";
  }
}

export function isNamespace(attribute: string): boolean {
  return attribute.startsWith("xmlns") && (attribute.length === 5 || attribute[5] === ":");
}

function isText(part: Content): boolean {
  return typeof part === "string" ? trimmed(part, true, false) !== "" : part instanceof Verbatim;
}

function textOf(part: string | Verbatim): string {
  return typeof part === "string" ? part : part.text;
}

function joined(parts: readonly (string | Verbatim)[]): string {
  const inner = parts.slice(parts.findIndex(isText), parts.findLastIndex(isText) + 1);
  return trimmed(inner.map(textOf).join(""), typeof inner[0] === "string", typeof inner.at(-1) === "string");
}

/** XML's own white space: a no-break space is text. */
function isSpace(code: number): boolean {
  return code === SPACE || code === LF || code === TAB || code === CR;
}

function trimmed(text: string, atStart: boolean, atEnd: boolean): string {
  let start = 0;
  let end = text.length;
  while (atStart && start < end && isSpace(text.charCodeAt(start))) start++;
  while (atEnd && end > start && isSpace(text.charCodeAt(end - 1))) end--;
  return end - start === text.length ? text : text.slice(start, end);
}
