import { bisectRight } from "d3-array";
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import type { MacroFault } from "../values/errors.js";
import type { Macro } from "./macro.js";

/** The keys and positions that lead from the top of a macro to one of its parts. */
export type MacroPath = readonly (string | number)[];

export type MacroText = Pick<Macro, "file" | "text">;

export const JSON_DIALECT = { allowTrailingComma: true };

const trees = new WeakMap<MacroText, Node | undefined>();
const lineStarts = new WeakMap<MacroText, number[]>();

export function treeOf(macro: MacroText): Node | undefined {
  if (!trees.has(macro)) trees.set(macro, parseTree(macro.text, [], JSON_DIALECT));
  return trees.get(macro);
}

export function faultAtOffset(macro: MacroText, offset: number, message: string): MacroFault {
  let starts = lineStarts.get(macro);
  if (starts === undefined) {
    starts = [0, ...Array.from(macro.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    lineStarts.set(macro, starts);
  }
  const line = bisectRight(starts, offset);
  return { file: macro.file, line, column: offset - starts[line - 1] + 1, message };
}

/** The node at `path`, or the last one on the way to it. */
function nodeAt(macro: MacroText, path: MacroPath): Node | undefined {
  let node = treeOf(macro);
  for (const step of path) {
    const child = node && findNodeAtLocation(node, [step]);
    if (child === undefined) break;
    node = child;
  }
  return node;
}

/** Keys and string values, in the order of the text. */
function stringsIn(node: Node): Node[] {
  return node.type === "string" ? [node] : (node.children?.flatMap(stringsIn) ?? []);
}

function nodeHolding(parent: Node, setting: string): Node | undefined {
  const strings = stringsIn(parent);
  return (
    strings.find(({ value }) => value === setting) ?? strings.find(({ value }) => (value as string).includes(setting))
  );
}

/** A fault at the part that `path` leads to or, within it, at the key or string that equals or else holds `setting`. */
export function faultAt(macro: MacroText, path: MacroPath, message: string, setting?: string): MacroFault {
  const node = nodeAt(macro, path);
  const within = node && setting ? nodeHolding(node, setting) : undefined;
  return faultAtOffset(macro, (within ?? node)?.offset ?? 0, message);
}

/** A fault at the key that ends `path`, rather than at its value. */
export function faultAtKey(macro: MacroText, path: MacroPath, message: string): MacroFault {
  return faultAtOffset(macro, nodeAt(macro, path)?.parent?.offset ?? 0, message);
}
