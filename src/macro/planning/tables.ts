import type { TableColumn } from "../../actions/definition.js";
import { derive, single } from "../../expressions/operand.js";
import { SettingError } from "../../values/errors.js";
import { matchName, suggestion } from "../../values/names.js";
import { indexed } from "../../values/value-store.js";
import type { Macro, TableSettings } from "../macro.js";
import { Attributes } from "./attributes.js";
import { columnsOf, finishOutputs } from "./outputs.js";
import { type Plan, RESULT, type SourceLayout, type TableData } from "./plan.js";
import { Program } from "./program.js";
import { isMissing, planDeclarations, planSelection } from "./reading.js";

/** The columns of a table that stands in the macro, in the order in which they first appear. */
function inlineColumns({ records = [] }: TableSettings): string[] {
  return [...new Set(records.flatMap((record) => Object.keys(record)))];
}

/** In the macro, a column of JSON numbers or booleans needs no declaration to keep its type. */
function withInlineTypes(table: TableSettings): TableSettings {
  const declared = new Map(Object.entries(table.attributes ?? {}));
  const taken = [...declared].map(([name, { from = name }]) => String(from));
  for (const name of inlineColumns(table)) {
    const values = (table.records ?? []).map((record) => (Object.hasOwn(record, name) ? record[name] : null) ?? "");
    const types = new Set(values.filter((value) => value !== "").map((value) => typeof value));
    const [type] = types;
    if (types.size === 1 && (type === "number" || type === "boolean") && matchName(name, taken).length === 0) {
      declared.set(name, { type });
    }
  }
  return { ...table, attributes: Object.fromEntries(declared) };
}

interface TablePlanning {
  readonly program: Program;
  readonly attributes: Attributes;
}

function startTable(macro: Macro, name: string, now: number, layout?: SourceLayout): TablePlanning {
  const table = withInlineTypes(macro.settings.tables![name]);
  const program = new Program(macro, now);
  const attributes = new Attributes(program, table, layout, ["tables", name]);
  planSelection(program, attributes, table, ["tables", name]);
  for (const { declaration, text } of attributes.sources) {
    if (!declaration?.key) continue;
    program.instructions.push({ op: "keep", condition: derive(single("boolean"), [text], (key) => !isMissing(key)) });
  }
  const rules = planDeclarations(program, attributes);
  if (rules.length > 0) program.instructions.push({ op: "unique", rules });
  return { program, attributes };
}

/** The plan whose result is the `wanted` columns of a table. */
export function planTable(
  macro: Macro,
  name: string,
  wanted: readonly string[],
  now: number,
  layout?: SourceLayout,
): { plan: Plan; program: Program } {
  const { program, attributes } = startTable(macro, name, now, layout);
  const chosen = program.faults.at(["tables", name], () =>
    wanted.map((column) => ({ name: column, value: attributes.read(column).value })),
  );
  program.instructions.push({ op: "settle" }, { op: "deliver", to: [{ output: RESULT }] });
  program.maskDetails();
  const plan: Plan = {
    instructions: program.instructions,
    counters: program.counters,
    actions: [],
    gateCounters: [],
    profiles: [],
    resultProfilesFrom: 0,
    outputs: finishOutputs(program, attributes, { kind: "result", ...columnsOf(chosen ?? []) }),
    withholdsRaw: true,
    checkpoints: [],
    isSensitive: (operand) => program.sensitivity.holds(operand),
    expected: attributes.expected,
    needed: attributes.needed,
  };
  return { plan, program };
}

/** The tables as actions meet them. Until they are loaded they have no rows, and note which columns are wanted. */
export class Tables {
  readonly wanted = new Map<string, Set<string>>();
  private readonly drafts = new Map<string, TablePlanning>();

  constructor(
    private readonly program: Program,
    private readonly loaded?: ReadonlyMap<string, TableData>,
  ) {}

  named(name: string): (column: string) => TableColumn {
    const tables = this.program.macro.settings.tables ?? {};
    if (!Object.hasOwn(tables, name)) {
      throw new SettingError(`There is no table "${name}".${suggestion(name, Object.keys(tables))}`, name);
    }
    return (column) => {
      const stored = this.loaded?.get(name)?.get(column);
      return stored ? { ...stored, values: indexed(stored.values) } : this.draftColumn(name, column);
    };
  }

  private draftColumn(name: string, column: string): TableColumn {
    const { macro, now } = this.program;
    const table = macro.settings.tables![name];
    const draft = this.drafts.get(name) ?? startTable(macro, name, now.millis);
    this.drafts.set(name, draft);
    const known = [...inlineColumns(table), ...draft.attributes.all.map((attribute) => attribute.name)];
    if (table.records?.length && matchName(column, known).length === 0) {
      throw new SettingError(`The table "${name}" has no column "${column}".${suggestion(column, known)}`, column);
    }
    this.wanted.set(name, (this.wanted.get(name) ?? new Set<string>()).add(column));
    const { type } = draft.attributes.read(column).value;
    return { type: type === "unknown" ? "string" : type, sensitive: false, hasLists: false, values: [] };
  }
}
