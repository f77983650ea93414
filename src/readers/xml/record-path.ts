import { SAXParser } from "sax";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { isNamespace } from "./element.js";
import { localName } from "./xpath.js";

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
  const choices = paths.slice(0, 8).join(" or ");
  throw new InputError(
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

  for (let level = [root]; level.length > 0;) {
    level = level.flatMap(structuredChildren);
    const repeated = level.filter(({ repeats }) => repeats);
    if (repeated.length > 0) return repeated.map(({ path }) => path);
  }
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

function outlineOf(sample: string): Outline | undefined {
  const document: Outline = { path: "", children: new Map(), hasAttributes: false, repeats: false };
  const open = [document];
  const parser = new SAXParser(true);
  // Damage is for the reader itself to report.
  parser.onerror = () => void parser.resume();
  parser.onopentag = ({ name: tagName, attributes }) => {
    const name = localName(tagName);
    const { children, path } = open[open.length - 1];
    const outline = children.get(name) ?? { ...document, path: `${path}/${name}`, children: new Map() };
    const parent = parser.tags.at(-2);
    outline.repeats ||= parent !== undefined && outline.lastParent === parent;
    outline.lastParent = parent;
    outline.hasAttributes ||= !Object.keys(attributes).every(isNamespace);
    if (open.length <= LIMITS.nesting) children.set(name, outline);
    open.push(outline);
  };
  parser.onclosetag = () => void open.pop();
  parser.write(sample);
  return [...document.children.values()].at(0);
}
