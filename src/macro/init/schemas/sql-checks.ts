import type { ActionSettings } from "../../macro.js";
import { constraint, sqlName, sqlText, type TableRules } from "./schema.js";
import { type Item, keywordOf, textOf } from "./statements.js";

/** The words that go on a type's name after `::`. */
const TYPE_WORD = /^(VARYING|PRECISION|WITH|WITHOUT|TIME|ZONE)$/;
const SYNONYMS = new Map([
  ["CHAR_LENGTH", "length"],
  ["CHARACTER_LENGTH", "length"],
]);

/** The check for the condition of a CHECK. `columnOf` gives the attribute that a word names, if any. */
export function checkOf(
  condition: readonly Item[],
  table: TableRules,
  columnOf: (name: string) => string | undefined,
): ActionSettings {
  const names = new Set<string>();
  const texts: string[] = [];
  const write = (given: readonly Item[]): string => {
    const items = withoutCasts(given);
    const written = items.map((item, at): string => {
      if (item.kind === "group") {
        const inner = item.parts.map(write).join(", ");
        const isNeedless = item.parts.length === 1 && withoutCasts(item.parts[0]).length === 1;
        const takesBrackets = items[at - 1]?.kind === "word" && !/^(AND|OR|NOT|BETWEEN)$/.test(keywordOf(items[at - 1]));
        return items.length === 1 || (isNeedless && !takesBrackets) ? inner : `(${inner})`;
      }
      if (item.kind === "text") return sqlText(texts[texts.push(item.text) - 1]);
      const isCall = items[at + 1]?.kind === "group";
      const column = (item.kind === "name" || item.kind === "word") && !isCall ? columnOf(item.text) : undefined;
      if (column !== undefined) names.add(column);
      return column !== undefined || item.kind === "name" ? sqlName(column ?? item.text) : (SYNONYMS.get(keywordOf(item)) ?? item.text);
    });
    // PostgreSQL dumps IN as = ANY (ARRAY[…]).
    const isAny = (at: number): boolean => keywordOf(items[at]) === "=" && keywordOf(items[at + 1]) === "ANY";
    return written.map((text, at) => (isAny(at) ? "IN" : isAny(at - 1) ? "" : text)).filter(Boolean).join(" ");
  };
  const sql = write(condition);
  const [attribute] = names;
  const lists = [
    `${sqlName(attribute ?? "")} IN (${texts.map(sqlText).join(", ")})`,
    texts.map((text) => `${sqlName(attribute ?? "")} = ${sqlText(text)}`).join(" OR "),
  ];
  const isList = lists.includes(sql) && table.attributes.get(attribute)?.type === undefined;
  return isList ? { action: "reject-other-values", attribute, values: texts } : constraint(sql, [...names], table);
}

function withoutCasts(items: readonly Item[]): Item[] {
  const kept: Item[] = [];
  for (let at = 0; at < items.length; at++) {
    if (keywordOf(items[at]) === "::") {
      for (at++; TYPE_WORD.test(keywordOf(items[at + 1])) || items[at + 1]?.kind === "group"; ) at++;
    } else if (!/^(ARRAY|\[|\])$/.test(keywordOf(items[at]))) kept.push(items[at]);
  }
  return kept;
}

export function valuesIn(parts: readonly (readonly Item[])[]): string[] {
  return parts.map(([first]) => textOf(first));
}
