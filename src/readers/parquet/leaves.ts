import type { SchemaElement, SchemaTree } from "hyparquet";

/** A column as Parquet stores it: one path from the root of the schema to a primitive value. */
export interface Leaf {
  /** The path joined with dots, without the groups that only wrap a list or a map. */
  readonly name: string;
  readonly element: SchemaElement;
  /** The definition level at which there is a value. */
  readonly valueLevel: number;
  /** For each list on the path, outermost first, the definition level from which it has an item. */
  readonly itemLevels: readonly number[];
}

export function leavesOf(root: SchemaTree): Leaf[] {
  const leaves: Leaf[] = [];
  const visit = (node: SchemaTree, names: string[], level: number, lists: number[], isItemWrapper: boolean): void => {
    for (const child of node.children) {
      const { element } = child;
      const isRepeated = element.repetition_type === "REPEATED";
      const isWrapper = isRepeated && node.children.length === 1 && (isList(node) || isMap(node));
      const path = isWrapper || isItemWrapper ? names : [...names, element.name];
      const valueLevel = element.repetition_type === "REQUIRED" ? level : level + 1;
      const itemLevels = isRepeated ? [...lists, valueLevel] : lists;
      if (child.children.length === 0) leaves.push({ name: path.join("."), element, valueLevel, itemLevels });
      else visit(child, path, valueLevel, itemLevels, isWrapper && isList(node) && wrapsItem(child, node));
    }
  };
  visit(root, [], 0, [], false);
  return leaves;
}

function isList({ element }: SchemaTree): boolean {
  return element.converted_type === "LIST" || element.logical_type?.type === "LIST";
}

function isMap({ element }: SchemaTree): boolean {
  return element.converted_type?.startsWith("MAP") === true || element.logical_type?.type === "MAP";
}

/** Older writers make the repeated group the item itself, which its name or its several fields give away. */
function wrapsItem(repeated: SchemaTree, list: SchemaTree): boolean {
  const { name } = repeated.element;
  return repeated.children.length === 1 && name !== "array" && name !== `${list.element.name}_tuple`;
}
