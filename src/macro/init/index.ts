import { basename, isAbsolute, relative } from "node:path";
import type { Readable } from "node:stream";
import type { SourceSettings } from "../../readers/source-settings.js";
import { InputError, SettingError, UsageError } from "../../values/errors.js";
import type { MacroSettings } from "../macro.js";
import { faultsIn } from "./faults.js";
import { counted, named, type Note, Notes } from "./notes.js";
import { macroText } from "./printing.js";
import { type Rules, rulesOf } from "./rules.js";
import type { Sample } from "./sample.js";
import { findSource } from "./sources/index.js";
import { Specimens } from "./specimen.js";

export interface InitRequest {
  /** The data: a path, or "-" for `stdin`. */
  readonly input?: string;
  /** A CREATE TABLE or a Table Schema, likewise. Its rules replace those that the data suggests. */
  readonly schema?: string;
  /** Which of the schema's tables. */
  readonly table?: string;
  /** Settings that win over those that are found. */
  readonly source?: SourceSettings;
  /** Where the macro will be saved, since its paths start there. Default: the working directory. */
  readonly folder?: string;
  readonly stdin?: () => Readable | undefined;
}

export interface Suggestion {
  /** The macro, as JSON. */
  readonly text: string;
  /** What it is based on, in a sentence. */
  readonly basis: string;
  readonly notes: readonly Note[];
}

/** Writes a first macro from a bounded sample of a file, from a schema, or from both. */
export async function suggestMacro(request: InitRequest): Promise<Suggestion> {
  const { input, schema, table, source: set = {} } = request;
  const notes = new Notes();
  const specimens = new Specimens(request.stdin);
  try {
    if (Object.keys(set).length > 0) await checkSettings(set);
    if (schema === undefined) {
      const { source, sample } = await examine(specimens, input ?? "-", request, notes);
      return suggestion(source, rulesOf(sample, source, notes), basisOf(source, sample), notes);
    }
    const { fittedRules, schemaRules } = await import("./schemas/index.js");
    const rules = await schemaRules((await specimens.unpack(schema)).specimen, table, notes);
    const basis = `A schema of ${counted(rules.attributes.size, "attribute")}.`;
    if (input === undefined) return suggestion(set, rules, basis, notes);
    const { source, sample } = await examine(specimens, input, request, notes);
    const fitted = fittedRules(rules, rulesOf(sample, source, new Notes()), sample, notes);
    return suggestion(source, fitted, `${basis} ${basisOf(source, sample)}`, notes);
  } catch (error) {
    if (error instanceof SettingError) throw new UsageError(error.message);
    if (!(error instanceof InputError) || !/\b[Ss]et "/.test(error.message)) throw error;
    throw new InputError(`${error.message}\nWith init, give a setting as --source NAME=VALUE.`, { cause: error });
  } finally {
    specimens.close();
  }
}

async function checkSettings(source: SourceSettings): Promise<void> {
  const faults = await faultsIn({ version: 1, source }, true);
  if (faults.length > 0) throw new UsageError(faults.map((fault) => `--source: ${fault}`).join("\n"));
}

async function examine(
  specimens: Specimens,
  input: string,
  { source: { entry: wanted, ...set } = {}, folder }: InitRequest,
  notes: Notes,
): Promise<{ source: SourceSettings; sample: Sample }> {
  const { specimen, entry, leftOut, path: typed } = await specimens.unpack(input, wanted);
  const path = typed === undefined || folder === undefined || isAbsolute(typed) ? typed : relative(folder, typed);
  if (leftOut.length > 0) notes.doubt(`The macro does not read ${named(leftOut)}. Choose with --source entry=PATTERN.`);
  const { source, sample } = await findSource(specimen, set, notes);
  // A path would take such braces for a setting.
  const isUsable = path !== undefined && !/\{ *\w+\..*\}/.test(path);
  return { source: { ...(isUsable && { path }), ...(entry !== undefined && { entry }), ...source }, sample };
}

function basisOf({ format }: SourceSettings, { columns, records, isWhole }: Sample): string {
  const extent = isWhole ? counted(records.length, "record") : `the first ${counted(records.length, "record")}`;
  return `Read ${extent} as ${format}, with ${counted(columns.length, "attribute")}.`;
}

function suggestion(
  source: SourceSettings,
  rules: Rules & { title?: string },
  basis: string,
  notes: Notes,
): Suggestion {
  const { attributes, reject, gates, emptyValues } = rules;
  const title = rules.title ?? (typeof source.path === "string" ? basename(source.path) : undefined);
  const hasDates = [...attributes.values()].some(({ type }) => type === "date");
  const settings: MacroSettings = {
    version: 1,
    ...(title !== undefined && { title }),
    source: {
      ...source,
      ...(emptyValues.length > 0 && source.emptyValues === undefined && { emptyValues: [...emptyValues] }),
    },
    attributes: Object.fromEntries(attributes),
    reject,
    gates,
    output: hasDates ? { dateFormat: "iso" } : {},
  };
  return { text: macroText(settings), basis, notes: notes.all };
}
