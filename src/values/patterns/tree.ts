// What a pattern says, whichever syntax it was written in.

/** One character. `source` is a JavaScript expression that matches it in just one way. */
export interface Character {
  readonly kind: "character";
  readonly source: string;
  /** The character as typed, unless it is a class. */
  readonly literal?: string;
}

/** A condition on a position, such as the start of a line. */
export interface Anchor {
  readonly kind: "anchor";
  readonly source: string;
  /** The nearest anchor of the linear engine. */
  readonly linear: string;
  /** Found in the texts on which `linear` would answer otherwise. */
  readonly differsOn?: RegExp;
  /** It holds at the end of every text, and elsewhere at most before a line end. */
  readonly closing?: true;
}

export interface Repeat {
  readonly kind: "repeat";
  readonly body: Tree;
  readonly min: number;
  readonly max: number;
  readonly greedy: boolean;
}

export type Tree =
  | Character
  | Anchor
  | Repeat
  | { readonly kind: "sequence" | "choice"; readonly parts: readonly Tree[] }
  | { readonly kind: "group"; readonly body: Tree; readonly index: number }
  | { readonly kind: "atomic"; readonly body: Tree }
  | { readonly kind: "look"; readonly body: Tree; readonly behind: boolean; readonly negated: boolean }
  | { readonly kind: "reference"; readonly index: number };

export interface Syntax {
  /** As the user wrote it, for messages. */
  readonly written: string;
  readonly tree: Tree;
  /** The same as a RegExp's source, and the flags that it and the sources in the tree need. */
  readonly source: string;
  readonly flags: string;
  /** A cheaper `source` that means the same on texts with nothing past U+024F. */
  readonly latinSource?: string;
  /** For each group, 0 being the whole match, its number in `source`. */
  readonly slots: readonly number[];
  readonly names: ReadonlyMap<string, number>;
  /** RegExp would find the right texts but not always the right parts of them. */
  readonly partsDiffer: boolean;
  /** The `x` of `.*x.*`. A search for it skips through a text, where the whole would go back a character at a time. */
  readonly core?: Syntax;
}

export const TEXT_START: Anchor = { kind: "anchor", source: "^", linear: "\\A" };
export const TEXT_END: Anchor = { kind: "anchor", source: "$", linear: "\\z", closing: true };

function childrenOf(tree: Tree): readonly Tree[] {
  return "parts" in tree ? tree.parts : "body" in tree ? [tree.body] : [];
}

export function* nodesOf(tree: Tree): Generator<Tree> {
  yield tree;
  for (const child of childrenOf(tree)) yield* nodesOf(child);
}

export function canBeEmpty(tree: Tree): boolean {
  switch (tree.kind) {
    case "character":
      return false;
    case "sequence":
      return tree.parts.every(canBeEmpty);
    case "choice":
      return tree.parts.some(canBeEmpty);
    case "repeat":
      return tree.min === 0 || canBeEmpty(tree.body);
    case "group":
    case "atomic":
      return canBeEmpty(tree.body);
    default:
      return true;
  }
}

/** The groups that have captured something whenever `tree` has matched. */
export function certainGroups(tree: Tree): number[] {
  const optional = tree.kind === "repeat" ? tree.min === 0 : tree.kind === "look" && tree.negated;
  if (optional || tree.kind === "choice") return [];
  const inner = childrenOf(tree).flatMap(certainGroups);
  return tree.kind === "group" ? [tree.index, ...inner] : inner;
}

/** The longest text that every match holds, letter case aside. */
export function requiredText(tree: Tree): string {
  if (tree.kind === "character") return tree.literal ?? "";
  if (tree.kind === "group" || (tree.kind === "repeat" && tree.min > 0)) return requiredText(tree.body);
  if (tree.kind !== "sequence") return "";
  let longest = "";
  let run = "";
  for (const part of tree.parts) {
    run = part.kind === "character" && part.literal !== undefined ? run + part.literal : "";
    const candidate = run || requiredText(part);
    if (candidate.length > longest.length) longest = candidate;
  }
  return longest;
}

export function quantifierOf({ min, max, greedy }: Repeat): string {
  return `{${min},${max === Infinity ? "" : max}}${greedy ? "" : "?"}`;
}
