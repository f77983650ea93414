import type { Batch } from "../../engine/batches/batch.js";
import { BatchBuilder } from "../../engine/batches/builder.js";
import type { ReadContext } from "../definition.js";
import { Field } from "../nested/fields.js";
import { newVisit, StagedRecord, TOO_MANY } from "../nested/staged-record.js";
import { type Content, Element, isNamespace } from "./element.js";
import { PlainRecords } from "./plain-records.js";
import { localName } from "./xpath.js";

const OWN_TEXT = "#text";
const ANCESTOR_ATTRIBUTE = /^((?:\.\.\/)+)@(.+)$/;

/**
 * Flattens elements into rows. Within the builder an attribute is `@name` and a record's own text `#text`. A batch has
 * them without the sign, until something else in the file claims the plain name.
 */
export class ElementRows {
  readonly #builder: BatchBuilder;
  readonly #record = new StagedRecord();
  readonly #root = Field.root();
  /** Its records are for `addStaged`. */
  readonly plain = new PlainRecords(this.#record, this.#root);
  readonly #inherited: { field: Field; levels: number; attribute: string }[] = [];
  /** By the id of a field, the one that came after it last time. A match saves hashing the name. */
  readonly #followers: ({ name: string; sign: string; parent: Field; field: Field } | undefined)[] = [];
  /** The fields in which a child has come twice. The children of the others need no grouping. */
  readonly #withRepeats = new Set<Field>();
  #previous = this.#root;
  #columns: readonly string[] = [];

  constructor(private readonly context: ReadContext) {
    this.#builder = new BatchBuilder([], context.batchBytes);
    for (const name of context.expected) {
      const [, steps, attribute] = ANCESTOR_ATTRIBUTE.exec(name) ?? [];
      if (!steps) continue;
      this.#inherited.push({
        field: this.#root.child(name),
        levels: steps.length / 3,
        attribute: localName(attribute),
      });
    }
  }

  get full(): boolean {
    return this.#builder.full;
  }

  /** `raw` gives the record's text, in case it cannot be flattened. */
  add(element: Element, line: number, raw: () => string): void {
    const record = this.#record;
    record.clear();
    this.#previous = this.#root;
    this.#addAttributes(element, this.#root);
    if (element.hasText()) record.add(this.#root.child(OWN_TEXT), element.ownText());
    if (!this.#addChildren(element, this.#root)) return this.reject(line, TOO_MANY, raw());
    this.addStaged(element, line);
  }

  /** Adds the values that are staged, as those of `element` or of a sibling. */
  addStaged(element: Element, line: number): void {
    const record = this.#record;
    for (const { field, levels, attribute } of this.#inherited) {
      let ancestor: Element | undefined = element;
      for (let level = 0; level < levels; level++) ancestor = ancestor?.parent;
      for (const value of ancestor?.attributeValues(attribute) ?? []) record.add(field, value);
    }
    this.#builder.startRow(line);
    record.writeTo(this.#builder);
  }

  reject(line: number, detail: string, raw: string): void {
    this.#builder.startRow(line);
    this.#builder.unreadable("malformed", detail, raw);
  }

  take(): Batch {
    const batch = this.#builder.take();
    if (batch.columns.length !== this.#columns.length) {
      const columns = shownNames(batch.columns, this.context.expected);
      this.#columns.forEach((name, at) => name !== columns[at] && this.context.rename(name, columns[at]));
      this.#columns = columns;
    }
    return { ...batch, columns: this.#columns };
  }

  #addElement(element: Element, field: Field): boolean {
    const record = this.#record;
    this.#addAttributes(element, field);
    if (typeof element.content === "string") {
      const text = element.text();
      if (text !== "") record.add(field, text);
      return true;
    }
    if (element.hasText()) record.add(field, element.text());
    return this.#addChildren(element, field);
  }

  #addAttributes({ attributes }: Element, parent: Field): void {
    for (const name in attributes) {
      if (!isNamespace(name)) this.#record.add(this.#fieldFor(parent, name, "@"), attributes[name]);
    }
  }

  #addChildren({ content }: Element, parent: Field): boolean {
    if (typeof content === "string") return true;
    if (this.#withRepeats.has(parent)) return this.#addGroups(content, parent);
    const record = this.#record;
    const start = record.length;
    const visit = newVisit();
    for (const child of content) {
      if (!isPart(child)) continue;
      const field = this.#fieldFor(parent, child.tagName, "");
      if (field.visit === visit) {
        this.#withRepeats.add(parent);
        record.length = start;
        return this.#addGroups(content, parent);
      }
      const before = record.length;
      if (!this.#addElement(child, field)) return false;
      if (record.length === before) record.add(field, "");
      field.visit = visit;
    }
    return true;
  }

  #addGroups(content: readonly Content[], parent: Field): boolean {
    const groups = new Map<Field, Element[]>();
    for (const child of content) {
      if (!isPart(child)) continue;
      const field = this.#fieldFor(parent, child.tagName, "");
      if (groups.get(field)?.push(child) === undefined) groups.set(field, [child]);
    }
    for (const [field, group] of groups) if (!this.#addGroup(group, field)) return false;
    return true;
  }

  /** Adds the children that have one name. */
  #addGroup(group: readonly Element[], field: Field): boolean {
    const record = this.#record;
    const starts: number[] = [];
    for (const element of group) {
      starts.push(record.length);
      if (!this.#addElement(element, field)) return false;
    }
    if (record.length === starts[0]) record.add(field, "");
    return group.length === 1 || record.makeLists(starts);
  }

  #fieldFor(parent: Field, name: string, sign: "" | "@"): Field {
    let follower = this.#followers[this.#previous.id];
    if (follower?.parent !== parent || follower.sign !== sign || follower.name !== name) {
      follower = { name, sign, parent, field: parent.child(sign + localName(name)) };
      this.#followers[this.#previous.id] = follower;
    }
    return (this.#previous = follower.field);
  }
}

function isPart(content: Content): content is Element {
  return content instanceof Element && !content.isRecord;
}

/** A name that the macro writes with its sign keeps it too. */
function shownNames(names: readonly string[], expected: readonly string[]): string[] {
  const elements = new Set<string>();
  for (const name of names) {
    for (const { index } of name.matchAll(/\.|$/g)) elements.add(name.slice(0, index));
  }
  return names.map((name) => {
    const plain = name.replace(/[@#]/, "");
    const isTaken = elements.has(plain) || (name === OWN_TEXT && elements.has("@text"));
    return isTaken || expected.includes(name) ? name : plain;
  });
}
