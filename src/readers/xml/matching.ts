// Follows a path down a document as it streams by. A predicate on a child's text, or on being last, cannot be judged
// when its element opens, so what an element matches is a verdict that may have to be asked for again later.

import { Element } from "./element.js";
import type { Comparison, Predicate, Step, ValueTest } from "./xpath.js";

/** Undefined while it is too soon to say. */
type Known = boolean | undefined;
export type Verdict = boolean | (() => Known);

export function judged(verdict: Verdict): Known {
  return typeof verdict === "boolean" ? verdict : verdict();
}

/** How far along the path one element is. */
export class Match {
  /** Whether the element is a record. */
  selected: Verdict = false;
  /** Whether it would be one, but for the predicates. */
  isCandidate = false;
  /** Whether a predicate needs all that is in it. */
  needsContent = false;
  #closed = false;
  /** The value tests that one of its children has passed. */
  #passed: Set<ValueTest> | undefined;
  #watched: ValueTest[] | undefined;
  /** For each predicate, how many of its children have come as far as that one. */
  #counts: Map<Predicate | Step, number> | undefined;
  /** The verdicts that count it among its siblings, which are all known once it closes. */
  #tallies: (() => void)[] | undefined;

  private constructor(
    private readonly steps: readonly Step[],
    /** For each step, whether a child may take it. */
    private readonly open: (Verdict | undefined)[],
    private readonly parent?: Match,
    private readonly element?: Element,
  ) {}

  /** That of the document, whose child is the root. */
  static start(steps: readonly Step[]): Match {
    return new Match(steps, [true]);
  }

  /** Nothing, if neither the child nor anything within it matters to the path. */
  child(element: Element): Match | undefined {
    if (this.open.length === 0 && this.#watched === undefined) return undefined;
    const child = new Match(this.steps, [], this, element);
    for (let at = 0; at < this.open.length; at++) {
      const way = this.open[at];
      if (way === undefined) continue;
      const step = this.steps[at];
      if (step.anyDepth) child.open[at] = some([child.open[at] ?? false, way]);
      if (!fits(step.name, element)) continue;
      const verdict = step.predicates.length === 0 ? way : every([way, child.#takes(step, this, element)]);
      if (at < this.steps.length - 1) child.open[at + 1] = verdict;
      else [child.selected, child.isCandidate] = [verdict, true];
    }
    child.needsContent ||= this.#watched?.some((test) => fits(test.children[0], element)) ?? false;
    return child;
  }

  close(): void {
    const { parent, element } = this;
    this.#closed = true;
    if (parent === undefined || element === undefined) return;
    for (const tally of this.#tallies ?? []) tally();
    for (const test of parent.#watched ?? []) {
      if (fits(test.children[0], element) && passes(test, element, 1)) (parent.#passed ??= new Set()).add(test);
    }
  }

  #takes(step: Step, parent: Match, element: Element): Verdict {
    const counts = (parent.#counts ??= new Map<Predicate | Step, number>());
    let verdict: Verdict = true;
    for (const predicate of step.predicates) {
      const before: Verdict = verdict;
      const position = (counts.get(predicate) ?? 0) + 1;
      (this.#tallies ??= []).push(() => judged(before) && counts.set(predicate, position));
      const isLast = (): Known => ((counts.get(predicate) ?? 0) > position ? false : parent.#closed || undefined);
      verdict = every([before, predicate.kind === "last" ? isLast : this.#meets(predicate, position, element)]);
    }
    return verdict;
  }

  #meets(predicate: Predicate, position: number, element: Element): Verdict {
    switch (predicate.kind) {
      case "and":
      case "or":
        return (predicate.kind === "and" ? every : some)(
          predicate.parts.map((part) => this.#meets(part, position, element)),
        );
      case "not":
        return negated(this.#meets(predicate.part, position, element));
      case "position":
        return compares(position, predicate.comparison, predicate.value);
      case "value":
        return this.#meetsTest(predicate, element);
      case "last":
        return false;
    }
  }

  #meetsTest(test: ValueTest, element: Element): Verdict {
    if (test.children.length > 0) {
      (this.#watched ??= []).push(test);
      return () => this.#passed?.has(test) || (this.#closed ? false : undefined);
    }
    if (test.attribute !== undefined) return passes(test, element, 0);
    this.needsContent = true;
    return () => (this.#closed ? passes(test, element, 0) : undefined);
  }
}

function fits(name: string, element: Element): boolean {
  return name === "*" || name === element.name;
}

/** Whether the test holds for an element that is `depth` children along its subject. */
function passes(test: ValueTest, element: Element, depth: number): boolean {
  const { children, attribute, comparison, value = "" } = test;
  if (depth < children.length) {
    return [element.content]
      .flat()
      .some((child) => child instanceof Element && fits(children[depth], child) && passes(test, child, depth + 1));
  }
  const texts = attribute === undefined ? [element.text()] : element.attributeValues(attribute);
  if (comparison === undefined) return depth === 0 && attribute === undefined ? texts[0] !== "" : texts.length > 0;
  return texts.some((text) => compares(text, comparison, value));
}

/** As in XPath, only equality with a text is judged on text. */
function compares(found: string | number, comparison: Comparison, value: string | number): boolean {
  if (typeof value === "string" && comparison === "=") return found === value;
  if (typeof value === "string" && comparison === "!=") return found !== value;
  const [a, b] = [found, value].map((side) => (/^\s*-?(?:\d+(?:\.\d*)?|\.\d+)\s*$/.test(`${side}`) ? +side : NaN));
  return { "=": a === b, "!=": a !== b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b }[comparison];
}

function negated(verdict: Verdict): Verdict {
  if (typeof verdict === "boolean") return !verdict;
  return () => {
    const known = verdict();
    return known === undefined ? undefined : !known;
  };
}

function some(verdicts: readonly Verdict[]): Verdict {
  return decidedBy(true, verdicts);
}

function every(verdicts: readonly Verdict[]): Verdict {
  return decidedBy(false, verdicts);
}

/** `decisive` if any of the verdicts is, and its opposite once none can be. */
function decidedBy(decisive: boolean, verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes(decisive)) return decisive;
  const waiting = verdicts.filter((verdict) => verdict !== !decisive);
  if (waiting.length <= 1) return waiting[0] ?? !decisive;
  let settled: Known;
  return () => {
    if (settled !== undefined) return settled;
    const known = waiting.map(judged);
    return (settled = known.includes(decisive) ? decisive : known.includes(undefined) ? undefined : !decisive);
  };
}
