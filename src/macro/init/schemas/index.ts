import { converter } from "../../../values/conversion.js";
import { InputError, UsageError } from "../../../values/errors.js";
import { matchName, suggestion } from "../../../values/names.js";
import { Failure } from "../../../values/value.js";
import type { Declaration } from "../../declarations.js";
import { parseJson } from "../../json.js";
import type { ActionSettings } from "../../macro.js";
import { columnsOf, type SampledValue } from "../columns/column.js";
import { faultsIn } from "../faults.js";
import { counted, linesOf, listed, named, type Notes } from "../notes.js";
import { rejectGates, type Rules } from "../rules.js";
import type { Sample } from "../sample.js";
import { guessEncoding, headText } from "../sources/encoding.js";
import { HEAD_BYTES, type Specimen } from "../specimen.js";
import { tablesIn } from "./create-table.js";
import type { TableRules } from "./schema.js";
import { tableSchemasIn } from "./table-schema.js";

/** The rules of the table that is `wanted`, or else of the first one in a SQL script or a Table Schema. */
export async function schemaRules(specimen: Specimen, wanted: string | undefined, notes: Notes): Promise<Rules & { title?: string }> {
  const { name: file, isWhole } = specimen;
  if (!isWhole) throw new InputError(`${file} is over the limit of ${HEAD_BYTES >> 20} MB for a schema. Dump it without its data.`);
  const text = await headText(specimen, await guessEncoding(specimen));
  const tables = /^\s*\{/.test(text) ? tableSchemasIn(parseJson({ file, text }).value) : tablesIn(file, text);
  const table = chosen(file, tables.filter(({ attributes }) => attributes.size > 0), wanted, notes);
  const { name: title, attributes, emptyValues, leftOut } = table;

  const reject: ActionSettings[] = [];
  const declarations = Object.fromEntries(attributes);
  for (const check of table.reject) {
    const [fault] = await faultsIn({ version: 1, attributes: declarations, otherAttributes: "fail", reject: [check] });
    if (fault === undefined) reject.push(check);
    else leftOut.push(`the rule ${check.event ?? `${check.action}:${String(check.attribute)}`} (${fault.replace(/\.$/, "")})`);
  }
  if (leftOut.length > 0) notes.doubt(`The macro lacks ${listed(leftOut)}.`);
  return { title, attributes, reject, gates: rejectGates(), emptyValues };
}

/** A schema's rules, with what only the data shows: how its dates and numbers are spelt, and which columns it has. */
export function fittedRules(schema: Rules, data: Rules, sample: Sample, notes: Notes): Rules {
  const { columns } = sample;
  const emptyValues = [...new Set([...schema.emptyValues, ...data.emptyValues])];
  const sampled = columnsOf(sample);
  const missing: string[] = [];
  const isNumbered = columns.length === schema.attributes.size && columns.every((name, at) => name === `column_${at + 1}`);
  const attributes = [...schema.attributes].map(([name, declaration], at): [string, Declaration] => {
    const column = isNumbered ? columns[at] : columns[matchName(name, columns)[0]];
    if (column === undefined) {
      missing.push(name);
      return [name, declaration.required || declaration.key ? declaration : { ...declaration, optional: true }];
    }
    const found = data.attributes.get(column) ?? {};
    const check = data.reject.find(({ attribute }) => attribute === column);
    const spelling = spellingOf(declaration, found, check);
    if (declaration.type === "date" && (spelling.format ?? declaration.format) === undefined && found.description) {
      notes.doubt(`"${name}" is read as an ISO date until it has a "format". ${found.description}`);
    }
    const fitted = { ...(isNumbered && { from: at + 1 }), ...declaration, ...spelling, ...declaration };
    const values = sampled[columns.indexOf(column)].values.filter(({ text }) => !emptyValues.includes(text));
    noteMisfits(name, fitted, values, notes);
    return [name, fitted];
  });
  if (missing.length > 0) notes.doubt(`The file has no column for ${named(missing)}.`);
  return { ...schema, attributes: new Map(attributes), emptyValues };
}

function noteMisfits(name: string, declaration: Declaration, values: readonly SampledValue[], notes: Notes): void {
  const { type, multivalued } = declaration;
  if (type === undefined || multivalued) return;
  const convert = converter({ ...declaration, type }, Date.now());
  const misfits = values.filter(({ text, native }) => convert(text, native) instanceof Failure);
  if (misfits.length === 0) return;
  notes.doubt(`"${name}": ${counted(misfits.length, "value")} will be rejected as no ${type} (${linesOf(misfits)}).`);
}

/** How the data spells the declared type. Where the data alone would stay text, its check tells. */
function spellingOf({ type }: Declaration, found: Declaration, check: ActionSettings | undefined): Declaration {
  if (type === "boolean" && check?.action === "reject-other-values") {
    const [yes, no] = check.values as string[];
    return { trueValues: [yes], falseValues: [no] };
  }
  const isChecked = type === "date" && check?.action === "reject-bad-date";
  const { format, locale } = isChecked ? (check as Declaration) : found;
  return isChecked || type === found.type ? { format, locale } : {};
}

function chosen(file: string, tables: readonly TableRules[], wanted: string | undefined, notes: Notes): TableRules {
  if (tables.length === 0) throw new InputError(`${file} holds neither a CREATE TABLE nor a Table Schema with fields.`);
  const names = tables.map(({ name = "" }) => name);
  const [at] = wanted === undefined ? [0] : matchName(wanted, names);
  if (at === undefined) {
    throw new UsageError(`${file} has no table "${wanted}".${suggestion(wanted ?? "", names)} It has ${named(names)}.`);
  }
  if (wanted === undefined && tables.length > 1) {
    notes.doubt(`The macro is for "${names[0]}", and not ${named(names.slice(1))}. Choose another with --table NAME.`);
  }
  return tables[at];
}
