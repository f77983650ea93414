import { checkOf, valuesIn } from "./sql-checks.js";
import { setKey, type TableRules, uniqueness } from "./schema.js";
import { declarationOf } from "./sql-types.js";
import { after, dottedName, groupFrom, type Item, keywordOf, statementsOf, textOf } from "./statements.js";

const CONSTRAINT = /^(CONSTRAINT|PRIMARY|UNIQUE|FOREIGN|CHECK|EXCLUDE|LIKE|FULLTEXT|SPATIAL|SUPPLEMENTAL)$/;
const ADDITIONS = ["ADD", "ADD COLUMN", "NOT EXISTS"];

/** The tables that a script creates, with the constraints and comments that later statements add. */
export function tablesIn(file: string, script: string): TableRules[] {
  const tables = new Map<string, Table>();
  const enumerations = new Map<string, string[]>();
  const nameAt = (items: readonly Item[], start: number): string =>
    dottedName(items, start).parts.at(-1)?.toLowerCase() ?? "";
  for (const items of statementsOf(file, script)) {
    const opening = items.slice(0, 8);
    const start = Math.max(...["TABLE", "EXISTS", "ONLY"].map((word) => after(opening, word)));
    const { parts, end } = dottedName(items, start);
    const [verb, next] = [keywordOf(items[0]), items.at(end)];
    if (verb === "CREATE" && after(opening, "TABLE") > 0 && next?.kind === "group") {
      tables.set(nameAt(items, start), new Table(parts[parts.length - 1], next.parts, enumerations));
    } else if (verb === "CREATE" && after(items, "AS ENUM") > 0) {
      enumerations.set(nameAt(items, 2), valuesIn(groupFrom(items, 0)?.parts ?? []));
    } else if (verb === "CREATE" && keywordOf(items[1]) === "UNIQUE") {
      tables.get(nameAt(items, Math.max(after(items, "ON"), after(items, "ON ONLY"))))?.addIndex(items);
    } else if (verb === "ALTER" && start > 0) tables.get(nameAt(items, start))?.alter(items.slice(end));
    else if (after(opening, "COMMENT ON COLUMN") > 0) {
      const [column, table] = dottedName(items, 3).parts.reverse();
      tables.get(table?.toLowerCase())?.describe(column, items.at(-1));
    }
  }
  return [...tables.values()].map((table) => table.finish());
}

class Table {
  readonly #rules: TableRules;
  /** Judged last, as what they mean depends on which columns may be empty. */
  readonly #unique: string[][] = [];
  readonly #conditions: (readonly Item[])[] = [];

  constructor(
    name: string,
    elements: readonly (readonly Item[])[],
    private readonly enumerations: ReadonlyMap<string, readonly string[]>,
  ) {
    this.#rules = { name, attributes: new Map(), reject: [], emptyValues: [], leftOut: [] };
    for (const element of elements) if (element.length > 0 && !isConstraint(element)) this.#addColumn(element);
    for (const element of elements) if (isConstraint(element)) this.#addConstraints(element);
  }

  alter(items: readonly Item[]): void {
    const clauses: Item[][] = [[]];
    for (const item of items) {
      if (keywordOf(item) === ",") clauses.push([]);
      else clauses[clauses.length - 1].push(item);
    }
    for (const clause of clauses) {
      const isChange = /^(ALTER|MODIFY)$/.test(keywordOf(clause[0]));
      const start = isChange ? Math.max(1, after(clause, "COLUMN")) : Math.max(...ADDITIONS.map((words) => after(clause, words)));
      const rest = start < 0 ? [] : clause.slice(start);
      for (const element of rest[0]?.kind === "group" ? rest[0].parts : [rest]) {
        if (isChange) this.#require(element);
        else if (isConstraint(element)) this.#addConstraints(element);
        else if (element.length > 0 && keywordOf(element[0]) !== "DEFAULT") this.#addColumn(element);
      }
    }
  }

  addIndex(items: readonly Item[]): void {
    if (after(items, "WHERE") > 0) this.#rules.leftOut.push("a unique index with a WHERE");
    else this.#addUnique(this.#columnsFrom(items, 0));
  }

  describe(column: string, comment: Item | undefined): void {
    const { attributes } = this.#rules;
    const name = this.#columnOf(column);
    if (name !== undefined && comment?.kind === "text") attributes.set(name, { ...attributes.get(name), description: comment.text });
  }

  finish(): TableRules {
    const rules = this.#rules;
    rules.reject.push(...this.#conditions.map((condition) => checkOf(condition, rules, (name) => this.#columnOf(name))));
    const key = [...rules.attributes].filter(([, { key }]) => key).map(([name]) => name);
    const distinct = new Map(this.#unique.map((names) => [names.join(), names]));
    distinct.delete(key.join());
    rules.reject.push(...[...distinct.values()].map((names) => uniqueness(names, rules)));
    return rules;
  }

  #addColumn([first, ...rest]: readonly Item[]): void {
    const name = textOf(first);
    const isComputed = after(rest, "AS") > 0 && rest[after(rest, "AS")]?.kind === "group";
    const presence = isComputed ? { optional: true } : after(rest, "NOT NULL") > 0 ? { required: true } : {};
    this.#rules.attributes.set(name, { ...declarationOf(rest), ...presence });
    const type = dottedName(rest, 0).parts.at(-1)?.toLowerCase() ?? "";
    const values = type === "enum" ? valuesIn(groupFrom(rest, 0)?.parts ?? []) : this.enumerations.get(type);
    if (values?.length && after(rest, "[") < 0) this.#rules.reject.push({ action: "reject-other-values", attribute: name, values });
    if (after(rest, "COMMENT") > 0) this.describe(name, rest[after(rest, "COMMENT")]);
    this.#addConstraints(rest, name);
  }

  #require(change: readonly Item[]): void {
    const { attributes } = this.#rules;
    const name = this.#columnOf(textOf(change[0]));
    if (name === undefined || after(change, "NOT NULL") < 0 || after(change, "DROP") > 0) return;
    if (!attributes.get(name)?.key) attributes.set(name, { ...attributes.get(name), required: true });
  }

  /** Those of `column`, or else of the table, which then name their columns. */
  #addConstraints(items: readonly Item[], column?: string): void {
    const columns = (start: number): (string | undefined)[] => (column === undefined ? this.#columnsFrom(items, start) : [column]);
    const [key, unique, references] = ["PRIMARY KEY", "UNIQUE", "REFERENCES"].map((words) => after(items, words));
    if (key > 0) setKey(columns(key).filter((name) => name !== undefined), this.#rules);
    if (unique > 0) this.#addUnique(columns(unique));
    if (references > 0) this.#rules.leftOut.push(`the foreign key to "${dottedName(items, references).parts.join(".")}"`);
    items.forEach((item, at) => {
      const condition = keywordOf(item) === "CHECK" ? groupFrom(items, at)?.parts[0] : undefined;
      if (condition) this.#conditions.push(condition);
    });
  }

  #addUnique(names: readonly (string | undefined)[]): void {
    if (names.length > 0 && names.every((name) => name !== undefined)) this.#unique.push([...names]);
    else this.#rules.leftOut.push("a unique index on an expression");
  }

  /** Undefined stands for an expression. */
  #columnsFrom(items: readonly Item[], start: number): (string | undefined)[] {
    return valuesIn(groupFrom(items, start)?.parts ?? []).map((name) => this.#columnOf(name));
  }

  #columnOf(name: string): string | undefined {
    const { attributes } = this.#rules;
    return attributes.has(name) ? name : [...attributes.keys()].find((known) => known.toLowerCase() === name.toLowerCase());
  }
}

/** KEY and INDEX open an index in MySQL, whose brackets hold columns, but elsewhere they may be a column's name. */
function isConstraint(items: readonly Item[]): boolean {
  const first = keywordOf(items[0]);
  if (CONSTRAINT.test(first) || after(items, "PERIOD FOR") === 2) return true;
  const inBrackets = groupFrom(items.slice(0, 4), 1)?.parts[0][0];
  const namesColumns = inBrackets?.kind === "name" || (inBrackets?.kind === "word" && keywordOf(inBrackets) !== "MAX");
  return (first === "KEY" || first === "INDEX") && namesColumns && after(items, "CHECK") < 0;
}
