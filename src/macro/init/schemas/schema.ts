import type { Declaration } from "../../declarations.js";
import type { ActionSettings } from "../../macro.js";

/** What a CREATE TABLE or a Table Schema says of one table, in a macro's terms. */
export interface TableRules {
  readonly name?: string;
  readonly attributes: Map<string, Declaration>;
  readonly reject: ActionSettings[];
  readonly emptyValues: readonly string[];
  /** The rules that the macro does not have, in words. */
  readonly leftOut: string[];
}

export function sqlName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function sqlText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** As in SQL, a key of which a part is empty repeats nothing. */
export function uniqueness(names: readonly string[], { attributes }: TableRules): ActionSettings {
  const nullable = names.length > 1 ? names.filter((name) => !isRequired(attributes.get(name))) : [];
  const sql = nullable.map((name) => `${sqlName(name)} IS NOT NULL`).join(" AND ");
  return { action: "reject-duplicates", attributes: names, ...(sql !== "" && { when: { sql } }) };
}

/** As in SQL, a condition that an empty value leaves undecided is met. */
export function constraint(condition: string, names: readonly string[], { attributes }: TableRules): ActionSettings {
  const nullable = names.filter((name) => !isRequired(attributes.get(name)));
  const isSimple = names.length === 1 && !/\b(NULL|COALESCE)\b/i.test(condition);
  const lenient = isSimple
    ? `${sqlName(names[0])} IS NULL OR ${condition}`
    : `CASE WHEN NOT (${condition}) THEN FALSE ELSE TRUE END`;
  const sql = nullable.length === 0 ? condition : lenient;
  return { action: "reject-unless", condition: { sql }, event: `check:${names.join(",")}` };
}

export function setKey(names: readonly string[], { attributes }: TableRules): void {
  for (const name of names) attributes.set(name, { ...attributes.get(name), required: undefined, key: true });
}

function isRequired(declaration: Declaration = {}): boolean {
  return declaration.required === true || declaration.key === true;
}
