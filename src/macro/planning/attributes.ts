import { constant, type Operand, single } from "../../expressions/operand.js";
import { InputError, SettingError } from "../../values/errors.js";
import { freeName, matchName, nearestName, suggestion } from "../../values/names.js";
import type { Reading } from "../macro.js";
import type { MacroPath } from "../places.js";
import type { AttributeState, SourceLayout } from "./plan.js";
import type { Program } from "./program.js";
import { isNamedLikeSecret } from "./sensitivity.js";
import { checkDeclaration, type SourceAttribute, sourceAttribute } from "./source-attribute.js";

export interface Attribute {
  name: string;
  value: Operand;
  shown: boolean;
  /** Whether the macro has used this name, after which only the exact spelling writes to it. */
  named: boolean;
  /** Left out by `otherAttributes`, `map` or a column list. Actions can still read it, but its name is free. */
  leftOver?: boolean;
  readonly source?: SourceAttribute;
}

/** Stands in for what a fault has left undefined, and fits every type, so that one fault causes no more. */
export const STAND_IN = constant(single("unknown"), null);

const quoted = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(", ");

/**
 * The attributes as they stand at one point of a macro. Without a layout no file is open yet, and a name that the
 * macro has not made is taken for a column.
 */
export class Attributes {
  private current: Attribute[] = [];
  /** Under `"otherAttributes": "ignore"`, the columns that the macro has not asked for. */
  private dormant: Attribute[] = [];
  private readonly used: SourceAttribute[] = [];
  private isArranged = false;
  private readonly renamed = new Map<string, string>();
  readonly expected: string[] = [];
  readonly needed: string[] = [];

  constructor(
    private readonly program: Program,
    private readonly reading: Reading,
    private readonly layout: SourceLayout | undefined,
    path: MacroPath,
  ) {
    const declared = this.declare(path);
    const others = this.undeclared(declared);
    if (reading.otherAttributes === "fail" && others.length > 0) {
      const names = quoted(others.map(({ name }) => name));
      const owner = path.length === 0 ? "The source" : `The table "${path.at(-1)}"`;
      throw new InputError(
        `${owner} has columns that the macro does not declare, and "otherAttributes" is "fail": ${names}.`,
      );
    }
    if (reading.otherAttributes === "ignore") this.dormant = others;
    else declared.push(...others);
    for (const attribute of declared.sort(byColumn)) this.use(attribute);
  }

  get all(): readonly Attribute[] {
    return this.current;
  }

  snapshot(): AttributeState[] {
    return this.current.map(({ name, value, shown, source }) => ({
      name,
      value,
      shown,
      declaration: source?.value === value ? source.declaration : undefined,
    }));
  }

  /** In the order of their columns. */
  get sources(): SourceAttribute[] {
    return this.used.toSorted((left, right) => left.column - right.column || 0);
  }

  /** A name that nothing fits is a missing column, or else a fault. */
  read(name: string): Attribute {
    const found = this.fitting(name, this.current) ?? this.wake(name);
    if (found) return this.spell(found, name);
    const newName = this.renamed.get(name);
    if (newName !== undefined) return this.fault(`"${name}" has been renamed to "${newName}" by this point.`, name);
    const own = this.ownNames();
    const nearest = this.layout && nearestName(name, this.names());
    const isMisspelt = nearest !== undefined && own.includes(nearest);
    if (isMisspelt || this.reading.otherAttributes === "fail") {
      return this.fault(`There is no attribute "${name}".${suggestion(name, own)}`, name);
    }
    return this.spell(this.use(this.undeclaredAttribute(name, Infinity)), name);
  }

  /** The names that the macro declares or makes, as opposed to those that it only takes for columns. */
  ownNames(): string[] {
    return this.current
      .filter(({ name, source }) => source?.name !== name || source.declaration)
      .map(({ name }) => name);
  }

  /** The attribute that writing to this name would replace. */
  target(name: string): Attribute | undefined {
    const taken = this.current.filter(({ leftOver }) => !leftOver);
    const unnamed = taken.filter(({ named }) => !named);
    return taken.find((attribute) => attribute.name === name) ?? this.fitting(name, unnamed);
  }

  write(name: string, value: Operand, target = this.target(name)): void {
    if (!target) {
      this.free(name);
      this.current.push({ name, value, shown: true, named: true });
    } else Object.assign(target, { value, name: target.named ? target.name : name, named: true });
    if (target?.source ? this.program.sensitivity.holds(target.source.raw) : isNamedLikeSecret(name)) {
      this.program.sensitivity.mark(value);
    }
  }

  rename(name: string, to: string): void {
    const attribute = this.read(name);
    const taken = this.target(to);
    if (taken && taken !== attribute) throw new SettingError(`There already is an attribute "${taken.name}".`, to);
    if (to !== attribute.name) this.free(to);
    this.renamed.set(name, to);
    attribute.name = to;
    this.guardByName(attribute);
  }

  /** The others stay within reach of actions, hidden. */
  arrange(chosen: readonly (readonly [name: string, value: Operand])[]): void {
    const before = this.current;
    this.current = [];
    this.isArranged = true;
    for (const [name, value] of chosen) {
      if (this.target(name)) throw new SettingError(`"${name}" is listed twice.`, name);
      const source = before.find((attribute) => attribute.value === value)?.source;
      const attribute = { name, value, shown: true, named: true, source };
      this.current.push(attribute);
      this.guardByName(attribute);
    }
    const names = new Set(this.names());
    for (const attribute of before) {
      if (!names.has(attribute.name)) this.current.push({ ...attribute, shown: false, leftOver: true });
    }
  }

  /** A new name can tell that a column holds secrets. */
  private guardByName({ name, value, source }: Attribute): void {
    if (!isNamedLikeSecret(name) || source?.declaration?.sensitivity !== undefined) return;
    this.program.sensitivity.mark(value);
    if (source) this.program.sensitivity.mark(source.raw);
  }

  private free(name: string): void {
    this.current = this.current.filter((attribute) => attribute.name !== name);
  }

  private names(): string[] {
    return this.current.map(({ name }) => name);
  }

  private declare(path: MacroPath): Attribute[] {
    const { program, reading, layout } = this;
    const ownSeparator = reading.source?.separator as string | undefined;
    const separator = ownSeparator ?? (layout?.repeatsAttributes ? undefined : "|");
    return Object.entries(reading.attributes ?? {}).map(([name, declaration]) => {
      const { from = name, optional = false, ignored = false } = declaration;
      const column = typeof from === "number" ? this.columnAt(from, name, optional) : this.columnNamed(from);
      if (typeof from === "string") this.expect(from, optional);
      const source = program.faults.at([...path, "attributes", name], () => {
        checkDeclaration(declaration);
        return sourceAttribute(program, { name, column, columnName: layout?.columns[column], declaration, separator });
      });
      return { name, value: source?.value ?? STAND_IN, shown: !ignored, named: true, source };
    });
  }

  private undeclared(declared: readonly Attribute[]): Attribute[] {
    const columns = this.layout?.columns ?? [];
    const takenColumns = new Set(declared.map(({ source }) => source?.column));
    const declaredNames = new Set(declared.map(({ name }) => name));
    const takenNames = new Set([...declaredNames, ...columns]);
    return columns.flatMap((name, column) =>
      takenColumns.has(column)
        ? []
        : [this.undeclaredAttribute(declaredNames.has(name) ? freeName(name, takenNames) : name, column)],
    );
  }

  private undeclaredAttribute(name: string, column: number): Attribute {
    const source = sourceAttribute(this.program, { name, column });
    const leftOver = this.isArranged || this.reading.otherAttributes === "ignore";
    return { name, value: source.value, shown: !leftOver, leftOver, named: false, source };
  }

  private columnNamed(name: string): number {
    return onlyMatch(name, this.layout?.columns ?? []) ?? Infinity;
  }

  private columnAt(position: number, name: string, optional: boolean): number {
    if (!this.layout) return Infinity;
    const { columns } = this.layout;
    if (position <= columns.length) return position - 1;
    if (optional) return Infinity;
    throw new InputError(
      `The macro takes "${name}" from column ${position}, but the source has only ${columns.length}.`,
    );
  }

  private fitting(name: string, candidates: readonly Attribute[]): Attribute | undefined {
    const position = onlyMatch(
      name,
      candidates.map((candidate) => candidate.name),
    );
    return position === undefined ? undefined : candidates[position];
  }

  private wake(name: string): Attribute | undefined {
    const attribute = this.fitting(name, this.dormant);
    this.dormant = this.dormant.filter((other) => other !== attribute);
    if (!attribute) return undefined;
    const later = this.isArranged ? -1 : this.current.findIndex((other) => byColumn(attribute, other) < 0);
    return this.use(attribute, later < 0 ? this.current.length : later);
  }

  private use(attribute: Attribute, position = this.current.length): Attribute {
    this.current.splice(position, 0, attribute);
    if (attribute.source) this.used.push(attribute.source);
    return attribute;
  }

  private spell(attribute: Attribute, name: string): Attribute {
    if (attribute.named) return attribute;
    this.expect(name, false);
    if (attribute.source) attribute.source.name = name;
    return Object.assign(attribute, { name, named: true });
  }

  private expect(name: string, optional: boolean): void {
    this.expected.push(name);
    if (!optional) this.needed.push(name);
  }

  private fault(message: string, name: string): Attribute {
    this.program.faults.add(message, name);
    return { name, value: STAND_IN, shown: false, named: true };
  }
}

function byColumn(left: Attribute, right: Attribute): number {
  return (left.source?.column ?? Infinity) - (right.source?.column ?? Infinity) || 0;
}

function onlyMatch(name: string, names: readonly string[]): number | undefined {
  const matches = matchName(name, names);
  if (matches.length <= 1) return matches[0];
  const fitting = quoted(matches.map((position) => names[position]));
  throw new InputError(`"${name}" in the macro fits several columns: ${fitting}. Spell it exactly as one of them.`);
}
