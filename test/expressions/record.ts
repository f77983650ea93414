// One record, and a plain way to work out an operand on it.

import { compileQuery, conditionOperand, templateOperand } from "../../src/expressions/index.js";
import { single } from "../../src/expressions/operand.js";
import { SettingError } from "../../src/values/errors.js";
import { suggestion } from "../../src/values/names.js";
import { Failure } from "../../src/values/value.js";

export const day = (iso) => ({ millis: Date.parse(iso), zone: null });
export const instant = (iso) => ({ millis: Date.parse(iso), zone: "UTC" });

const RECORD = {
  name: ["string", "Ada"],
  "first name": ["string", "Zoë 😀!"],
  Prénom: ["string", "Zoé"],
  none: ["string", null],
  pay: ["string", "900"],
  json: ["string", '{"a":[1,{"b":"x"}],"id":9007199254740993,"__proto__":"own"}'],
  key: ["string", "constructor"],
  open: ["string", "(a"],
  repeated: ["string", ["x", "y"]],
  age: ["number", 36],
  noNumber: ["number", null],
  badNumber: ["number", new Failure("is not a number", "x")],
  big: ["number", { digits: "9007199254740993" }],
  active: ["boolean", true],
  hired: ["date", day("2010-05-01")],
  seen: ["date", instant("2010-05-01T00:00:00Z")],
  noDate: ["date", null],
  roles: ["string", ["b", "a", "cc"], true],
  gaps: ["string", ["a", null, "c"], true],
  one: ["string", ["a"], true],
  noList: ["string", null, true],
  scores: ["number", [10, 9, 1], true],
};
const PLACES = { file: "staff.csv", line: 3, record: 2 };

export function scopeOf(record) {
  const operands = new Map(
    Object.entries(record).map(([name, [type, value, list = false]]) => [
      name,
      { kind: "column", type, list, inputs: [], value },
    ]),
  );
  return {
    read(name) {
      if (operands.has(name)) return operands.get(name);
      throw new SettingError(`There is no attribute "${name}".${suggestion(name, operands.keys())}`, name);
    },
    config: new Map(Object.entries({ who: "Ada", since: "2010-01-01", blank: "", column: "age" })),
    now: instant("2027-01-04T00:00:00Z"),
  };
}

export const scope = scopeOf(RECORD);

export function valueOf(operand) {
  if (operand.kind === "column") return operand.value;
  if (operand.kind === "place") return PLACES[operand.place];
  const values = operand.inputs.map(valueOf);
  const failure = operand.seesFailures ? undefined : values.find((value) => value instanceof Failure);
  return failure ?? (operand.kind === "joined" ? values.join("") || null : operand.apply(...values));
}

export const template = (text, shape?) => valueOf(templateOperand(text, scope, shape));
export const javascript = (text) => template(`{ ${text} }`, single("unknown"));
export const holdsFor = (condition) => valueOf(conditionOperand(condition, scope));
export const sql = (text, within = scope) =>
  valueOf(compileQuery(`SELECT ${text} AS x FROM dataset`, within).columns[0][1]);

export function faultOf(compile) {
  try {
    compile();
  } catch (error) {
    if (error instanceof SettingError) return error;
    throw error;
  }
}
