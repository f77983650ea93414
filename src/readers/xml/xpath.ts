// The part of XPath that can be judged while a document streams by.

import { SettingError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";

export type Comparison = "=" | "!=" | "<" | "<=" | ">" | ">=";

/** What a predicate looks at: the texts of the children along `children`, or their `attribute`. */
export interface Subject {
  readonly children: readonly string[];
  readonly attribute?: string;
}

export type Predicate =
  | { readonly kind: "and" | "or"; readonly parts: readonly Predicate[] }
  | { readonly kind: "not"; readonly part: Predicate }
  | { readonly kind: "position"; readonly comparison: Comparison; readonly value: number }
  | { readonly kind: "last" }
  | ValueTest;

/** Without a comparison, the subject only has to exist. */
export interface ValueTest extends Subject {
  readonly kind: "value";
  readonly comparison?: Comparison;
  readonly value?: string | number;
}

export interface Step {
  readonly anyDepth: boolean;
  /** Without its prefix, or `*`. */
  readonly name: string;
  readonly predicates: readonly Predicate[];
}

const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_.\u00b7-]*`;
const COMPARISONS: readonly string[] = ["=", "!=", "<", "<=", ">", ">="];
const SUPPORTED = "It takes / and // steps, *, and predicates on position, attributes and the text of children.";

export function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** A path that does not start with a slash may start at any depth. */
export function parsePath(path: string): Step[] {
  return new PathParser(path).steps();
}

class PathParser {
  readonly #tokens: string[];
  #at = 0;
  #depth = 0;

  constructor(private readonly path: string) {
    const word = String.raw`${NAME}\s*::|${NAME}\s*\((?<!\b(?:and|or)\s*\()|(?:(?:${NAME}|\*):)?(?:${NAME}|\*)`;
    const token = new RegExp(String.raw`"[^"]*"|'[^']*'|-?(?:\d+\.?\d*|\.\d+)|${word}|//|\.\.|[!<>]=|\S`, "gu");
    this.#tokens = (path.match(token) ?? []).map((text) => (/^['"]/.test(text) ? text : text.replace(/\s/g, "")));
  }

  steps(): Step[] {
    const steps: Step[] = [];
    this.#accept(".");
    do {
      const isChild = this.#accept("/");
      if (!isChild && !this.#accept("//") && steps.length > 0) throw this.#refusal();
      const name = this.#name();
      const predicates: Predicate[] = [];
      while (predicates.at(-1)?.kind !== "last" && this.#accept("[")) {
        predicates.push(this.#predicate());
        this.#expect("]");
      }
      steps.push({ anyDepth: !isChild, name, predicates });
    } while (this.#at < this.#tokens.length);
    return steps;
  }

  #predicate(): Predicate {
    const ahead = this.#tokens.slice(this.#at, this.#at + 6).join("");
    const last = /^(?:position\(\)=)?last\(\)\]/.exec(ahead);
    if (last) {
      this.#at += last[0].startsWith("last") ? 2 : 5;
      return { kind: "last" };
    }
    if (/^\d+\]/.test(ahead)) return { kind: "position", comparison: "=", value: Number(this.#literal()) };
    return this.#joined("or");
  }

  #joined(kind: "and" | "or"): Predicate {
    const parts: Predicate[] = [];
    do parts.push(kind === "or" ? this.#joined("and") : this.#test());
    while (this.#accept(kind));
    return parts.length === 1 ? parts[0] : { kind, parts };
  }

  #test(): Predicate {
    if (this.#accept("not(")) return { kind: "not", part: this.#enclosed() };
    if (this.#accept("(")) return this.#enclosed();
    if (this.#accept("position(")) {
      this.#expect(")");
      const comparison = this.#comparison();
      if (comparison === undefined) throw this.#refusal();
      return { kind: "position", comparison, value: Number(this.#literal()) };
    }
    const subject = this.#subject();
    const comparison = this.#comparison();
    return { kind: "value", ...subject, comparison, value: comparison && this.#literal() };
  }

  #enclosed(): Predicate {
    if (++this.#depth > LIMITS.expressionNesting) {
      throw new SettingError(`The XPath is nested deeper than the limit of ${LIMITS.expressionNesting}.`, this.path);
    }
    const predicate = this.#joined("or");
    this.#expect(")");
    this.#depth--;
    return predicate;
  }

  #subject(): Subject {
    const children: string[] = [];
    do {
      if (this.#accept("@")) return { children, attribute: this.#name() };
      if (this.#accept("text(")) {
        this.#expect(")");
        break;
      }
      if (!this.#accept(".")) children.push(this.#name());
    } while (this.#accept("/"));
    return { children };
  }

  #comparison(): Comparison | undefined {
    return COMPARISONS.includes(this.#tokens[this.#at]) ? (this.#tokens[this.#at++] as Comparison) : undefined;
  }

  #literal(): string | number {
    const token = this.#take(/^(?:["'].|-?\.?\d)/s);
    return /^["']/.test(token) ? token.slice(1, -1) : Number(token);
  }

  #name(): string {
    this.#accept("child::");
    return localName(this.#take(/^[\p{L}_*](?:.*[^(:])?$/u));
  }

  #take(form: RegExp): string {
    if (!form.test(this.#tokens[this.#at] ?? "")) throw this.#refusal();
    return this.#tokens[this.#at++];
  }

  #accept(token: string): boolean {
    const isNext = this.#tokens[this.#at] === token;
    if (isNext) this.#at++;
    return isNext;
  }

  #expect(token: string): void {
    if (!this.#accept(token)) throw this.#refusal();
  }

  #refusal(): SettingError {
    const token = this.#tokens.at(this.#at);
    if (token === undefined) return new SettingError(`The XPath "${this.path}" ends too soon.`, this.path);
    return new SettingError(`"records" does not support ${described(token)} at this place. ${SUPPORTED}`, this.path);
  }
}

function described(token: string): string {
  if (token.endsWith("::")) return `the axis ${token}`;
  if (/.\($/.test(token)) return `the function ${token})`;
  return { "|": "a union (|)", "..": "the parent step (..)", "@": "an attribute step (@)" }[token] ?? `"${token}"`;
}
