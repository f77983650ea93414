import { SAXParser } from "sax";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { Element, isNamespace } from "./element.js";

/** How much of a document is looked at to find its records. */
export const SAMPLE_CHARACTERS = 256 * 1024;

const FEEDS = new Map([
  ["rss", "/rss/channel/item"],
  ["RDF", "/RDF/item"],
  ["feed", "/feed/entry"],
]);

/** The elements that one path leads to. */
interface Outline {
  readonly path: string;
  readonly children: Map<string, Outline>;
  hasAttributes: boolean;
  /** Whether one parent has several. */
  repeats: boolean;
  lastParent?: object;
}

/** Throws an InputError where there are several `recordPaths`. */
export function findRecordPath(name: string, sample: string): string {
  const paths = recordPaths(sample);
  if (paths.length === 1) return paths[0];
  throw ambiguous(name, paths);
}

function ambiguous(name: string, paths: readonly string[]): InputError {
  const choices = paths.slice(0, 8).join(" or ");
  return new InputError(
    `It is not clear which elements of ${name} are the records. Set "records" to an XPath, such as ${choices}.`,
  );
}

/** The path to a feed's items, or else those to the outermost elements that repeat and hold more than text. */
export function recordPaths(sample: string): string[] {
  const root = outlineOf(sample.slice(0, SAMPLE_CHARACTERS));
  if (root === undefined) return ["/*/*"];
  const feed = FEEDS.get(root.path.slice(1));
  const isFeed =
    feed !== undefined && (root.path === "/feed" ? root.children.has("entry") : root.children.has("channel"));
  if (isFeed || (feed !== undefined && root.children.has("updated"))) return [feed];

  const repeated = outermostRepeats(root);
  if (repeated.length > 0) return repeated;
  let only = root;
  while (only.children.size === 1 && structuredChildren(only).length === 1) [only] = structuredChildren(only);
  if (only.children.size === 1 && [...only.children.values()][0].repeats && !only.hasAttributes) {
    return [[...only.children.values()][0].path];
  }
  if (only !== root) return [only.path];
  if (root.children.size === 0) return [`${root.path}/*`];
  return [root, ...structuredChildren(root)].map(({ path }) => path);
}

function structuredChildren({ children }: Outline): Outline[] {
  return [...children.values()].filter((child) => child.hasAttributes || child.children.size > 0);
}

function outermostRepeats(root: Outline): string[] {
  for (let level = [root]; level.length > 0;) {
    level = level.flatMap(structuredChildren);
    const repeated = level.filter(({ repeats }) => repeats);
    if (repeated.length > 0) return repeated.map(({ path }) => path);
  }
  return [];
}

/** The outline of the elements that it is shown, each after its parent. */
export class Survey {
  root: Outline | undefined;
  readonly #outlines = new WeakMap<Element, Outline>();
  #size = 0;

  add(element: Element): void {
    const { name, parent, attributes } = element;
    const above = parent && this.#outlines.get(parent);
    let outline = parent ? above?.children.get(name) : this.root;
    if (outline === undefined) {
      if ((parent && !above) || ++this.#size > LIMITS.columns) return;
      outline = { path: `${above?.path ?? ""}/${name}`, children: new Map(), hasAttributes: false, repeats: false };
      above?.children.set(name, outline);
      this.root ??= outline;
    }
    outline.repeats ||= parent !== undefined && outline.lastParent === parent;
    outline.lastParent = parent;
    outline.hasAttributes ||= !Object.keys(attributes).every(isNamespace);
    this.#outlines.set(element, outline);
  }

  /** After all that lies outside the records: throws if the whole file shows rivals that its sample did not. */
  confirm(name: string, records: string): void {
    if (this.root === undefined || [...FEEDS.values()].includes(records)) return;
    const depthOf = (path: string): number => path.split("/").length;
    const rivals = outermostRepeats(this.root).filter(
      (path) => depthOf(path) <= depthOf(records) && !records.startsWith(`${path}/`),
    );
    if (rivals.length > 0) throw ambiguous(name, [records, ...rivals]);
  }
}

function outlineOf(sample: string): Outline | undefined {
  const survey = new Survey();
  let element: Element | undefined;
  const parser = new SAXParser(true);
  // Damage is for the reader itself to report.
  parser.onerror = () => void parser.resume();
  parser.onopentag = ({ name, attributes }) => survey.add((element = new Element(name, attributes, element)));
  parser.onclosetag = () => void (element = element?.parent);
  parser.write(sample);
  return survey.root;
}
