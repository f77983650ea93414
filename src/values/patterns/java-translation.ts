// Writes a Java pattern's tree as a RegExp that means the same.

import { forLatinTexts } from "./java-anchors.js";
import { ANY } from "./java-classes.js";
import { canBeEmpty, certainGroups, nodesOf, quantifierOf, type Syntax, type Tree } from "./tree.js";

type Translation = Pick<Syntax, "source" | "latinSource" | "slots" | "partsDiffer">;

/** On each turn of a loop JavaScript forgets what the loop's groups held, and it allows no turn that takes nothing. */
function loopsDiffer(tree: Tree): boolean {
  if (tree.kind !== "repeat" || tree.max <= 1) return false;
  const groups = [...nodesOf(tree.body)].filter((node) => node.kind === "group");
  return canBeEmpty(tree.body) || groups.length > certainGroups(tree.body).length;
}

export function translate(tree: Tree, refuse: (reason: string) => never): Translation {
  const slots = [0];
  const mayBeEmpty = new Set<number>();
  let nativeGroups = 0;

  /** `filled` are the groups that have certainly captured by the time that `node` is reached. */
  function write(node: Tree, filled: readonly number[], behind: boolean): string {
    switch (node.kind) {
      case "character":
      case "anchor":
        return node.source;
      case "sequence": {
        const known = [...filled];
        return node.parts.reduce((source, part) => {
          const written = write(part, known, behind);
          known.push(...certainGroups(part));
          return source + written;
        }, "");
      }
      case "choice":
        return `(?:${node.parts.map((part) => write(part, filled, behind)).join("|")})`;
      case "repeat":
        return `(?:${write(node.body, filled, behind)})${quantifierOf(node)}`;
      case "group":
        slots[node.index] = ++nativeGroups;
        if (canBeEmpty(node.body)) mayBeEmpty.add(node.index);
        return `(${write(node.body, filled, behind)})`;
      case "look":
        return `(?${node.behind ? "<" : ""}${node.negated ? "!" : "="}${write(node.body, filled, node.behind)})`;
      case "atomic": {
        if (behind) refuse("a lookbehind cannot hold an atomic group or a possessive quantifier");
        // A lookahead is never entered again, so taking what it captured gives nothing back.
        const slot = ++nativeGroups;
        return `(?=(${write(node.body, filled, behind)}))(?:\\${slot})`;
      }
      case "reference": {
        if (behind) refuse("a lookbehind cannot hold a backreference");
        const reference = `(?:\\${slots[node.index]})`;
        if (filled.includes(node.index)) return reference;
        if (mayBeEmpty.has(node.index))
          refuse(`group ${node.index} may be empty or left out, so it cannot be referred to`);
        // A reference to a group that took no part fails in Java, but matches nothing in JavaScript: even at the end.
        return `(?!(?=(${ANY}*))\\${++nativeGroups}${reference})${reference}`;
      }
    }
  }

  const source = write(tree, [], false);
  return { source, latinSource: forLatinTexts(source), slots, partsDiffer: [...nodesOf(tree)].some(loopsDiffer) };
}
