import type { Step, Table } from "../../actions/definition.js";
import {
  BOOLEAN,
  constant,
  derive,
  listOf,
  type Operand,
  recover,
  type Shape,
  single,
} from "../../expressions/operand.js";
import type { Conversion } from "../../values/conversion.js";
import { SettingError } from "../../values/errors.js";
import { suggestion } from "../../values/names.js";
import { textOf } from "../../values/text.js";
import { type DateValue, eachItem, Failure, itemsOf, type ScalarType, type Value } from "../../values/value.js";
import { resolvePath } from "../paths.js";
import type { Attribute, Attributes } from "./attributes.js";
import { columnsOf } from "./outputs.js";
import type { Cause, KeyRule } from "./plan.js";
import type { Program } from "./program.js";
import type { Tables } from "./tables.js";

const HOW_TO_CONVERT: Record<ScalarType, string> = {
  string: 'Use "convert" first.',
  number: 'Declare its "type", or use "convert" first.',
  boolean: 'Declare its "type", or use "convert" first.',
  date: 'Declare its "type", or use "to-date" first.',
};

/** The attribute as text; see `Step.text`. */
export function textOperand({ value, source }: Attribute): Operand {
  if (source?.value === value) return source.text;
  return value.type === "string" ? value : derive({ ...value, type: "string" }, [value], eachItem(textOf));
}

export interface StepSetting {
  readonly program: Program;
  readonly attributes: Attributes;
  readonly tables: Tables;
  readonly cause: Cause;
  readonly when?: Operand;
  /** The attributes that the action works on, as it spells them. */
  readonly inputs: readonly string[];
  readonly emptiesFailures: boolean;
  /** Where the stage judges duplicates after all its checks, the rules that wait for that. */
  readonly deferredKeys?: KeyRule[];
}

/** Turns what one action asks for into instructions, with its `when`, `event` and `onError` around them. */
export class ActionStep implements Step {
  readonly config: ReadonlyMap<string, string>;
  readonly now: DateValue;
  /** By their names in the statistics. */
  readonly counters = new Map<string, number>();
  private readonly program: Program;
  private readonly scope: Attributes;
  private usesSensitiveTable = false;

  constructor(private readonly setting: StepSetting) {
    this.program = setting.program;
    this.scope = setting.attributes;
    this.config = this.program.macro.config;
    this.now = this.program.now;
    if (setting.when) this.program.check(setting.when, setting.cause);
    this.program.instructions.push({ op: "count", counter: this.counter("records"), when: setting.when });
    this.counters.set("rejected", setting.cause.counter);
  }

  read(name: string, type?: ScalarType): Operand {
    const { value, name: found } = this.scope.read(name);
    if (type === undefined || value.type === type) return value;
    if (value.type === "unknown") return this.program.convert(value, { type });
    const own = this.scope.ownNames();
    const hint = own.includes(found) ? "" : suggestion(name, own);
    throw new SettingError(
      `"${name}" is a ${value.type} here, and a ${type} is needed. ${HOW_TO_CONVERT[type]}${hint}`,
      name,
    );
  }

  text(name: string): Operand {
    return textOperand(this.scope.read(name));
  }

  existing(name: string): Operand | undefined {
    return this.target(name)?.value;
  }

  attributes(): readonly string[] {
    return this.scope.all.filter(({ leftOver }) => !leftOver).map(({ name }) => name);
  }

  table(name: string): Table {
    const table = this.setting.tables.named(name);
    const { macro } = this.program;
    const source = macro.settings.tables![name].source;
    return {
      file: source && [source.path ?? source.files?.directory ?? name].flat().join(", "),
      column: (columnName) => {
        const column = table(columnName);
        this.usesSensitiveTable ||= column.sensitive;
        return column;
      },
    };
  }

  convert(value: Operand, conversion: Conversion): Operand {
    return this.program.convert(value, conversion);
  }

  write(name: string, value: Operand): void {
    const { when } = this.setting;
    let written = this.handled(value);
    if (when) {
      const old = this.existing(name) ?? constant(value, null);
      const shape: Shape = { type: old.type === value.type ? old.type : "unknown", list: old.list && value.list };
      written = recover(shape, [when, written, old], (applies, next, previous) => (applies === true ? next : previous));
    }
    if (value.kind === "ordered" && value.rule === "position") this.program.sequences.set(value, written);
    this.program.check(written, this.setting.cause);
    this.scope.write(name, written, this.target(name));
  }

  check(verdict: Operand): void {
    this.program.check(this.where(verdict), this.setting.cause);
  }

  rejectRepeats(keys: readonly Operand[]): void {
    const { cause, when, deferredKeys } = this.setting;
    const rule = { operands: keys, when, repeat: cause };
    this.program.involve(cause, keys);
    if (deferredKeys) deferredKeys.push(rule);
    else this.program.instructions.push({ op: "unique", rules: [rule] });
  }

  keep(condition: Operand): void {
    const verdict = this.where(this.handled(condition), true);
    this.program.check(verdict, this.setting.cause);
    this.program.instructions.push({ op: "keep", condition: verdict, counter: this.counter("filtered") });
  }

  count(counter: string, condition: Operand): void {
    this.program.instructions.push({ op: "count", counter: this.counter(counter), when: this.where(condition) });
  }

  explode(names: readonly string[]): void {
    const { program } = this;
    const given = names.map((name) => this.where(this.read(name)));
    const lists = given.map((list, position) =>
      this.handled(
        derive(listOf(list.type), given, (...values) => unevenLists(values) ?? values[position]),
        position === 0,
      ),
    );
    program.check(lists[0], this.setting.cause);
    const items = lists.map((list) => derive(single(list.type), [list], () => null));
    program.instructions.push({ op: "settle" }, { op: "explode", lists, items });
    for (const [position, name] of names.entries()) this.write(name, items[position]);
  }

  collect(path: string, names: readonly string[]): void {
    const { program } = this;
    const columns = columnsOf(names.map((name) => this.scope.read(name)));
    const output = program.addOutput({ kind: "collect", path: resolvePath(program.macro, path), ...columns });
    program.instructions.push({ op: "collect", output, when: this.setting.when });
  }

  rename(name: string, to: string): void {
    this.refuseCondition();
    this.scope.rename(name, to);
  }

  show(name: string, shown: boolean): void {
    this.refuseCondition();
    Object.assign(this.scope.read(name), { shown }, shown && { leftOver: false });
  }

  arrange(attributes: readonly (readonly [name: string, value: Operand])[]): void {
    this.refuseCondition();
    const handled = attributes.map(([name, value]) => [name, this.handled(value)] as const);
    for (const [, value] of handled) this.program.check(value, this.setting.cause);
    this.scope.arrange(handled);
  }

  /** Working in place replaces the attribute that was read, however its name is spelt. */
  private target(name: string): Attribute | undefined {
    return this.setting.inputs.includes(name) ? this.scope.read(name) : this.scope.target(name);
  }

  private counter(name: string): number {
    const counter = this.counters.get(name) ?? this.program.counter();
    this.counters.set(name, counter);
    return counter;
  }

  /** The operand where the condition holds, and `otherwise` where it does not. */
  private where(operand: Operand, otherwise: Value = null): Operand {
    const { when } = this.setting;
    this.program.schedule(operand, when);
    return when
      ? recover(operand, [when, operand], (applies, value) => (applies === true ? value : otherwise))
      : operand;
  }

  /** Applies `onError`. What it empties is counted, so that nothing goes in silence. */
  private handled(value: Operand, counts = true): Operand {
    this.program.schedule(value, this.setting.when);
    if (this.usesSensitiveTable) this.program.sensitivity.mark(value);
    if (!this.setting.emptiesFailures) return value;
    if (counts)
      this.count(
        "emptied",
        recover(BOOLEAN, [value], (outcome) => outcome instanceof Failure),
      );
    return recover(value, [value], (outcome) => (outcome instanceof Failure ? null : outcome));
  }

  private refuseCondition(): void {
    if (!this.setting.when) return;
    throw new SettingError('This action shapes the result for all records alike, so it cannot have "when".', "when");
  }
}

function unevenLists(lists: readonly Value[]): Failure | undefined {
  const length = itemsOf(lists[0]).length;
  if (lists.every((list) => itemsOf(list).length === length)) return undefined;
  return new Failure(`the lists differ in length: ${lists.map((list) => itemsOf(list).length).join(", ")}`);
}
