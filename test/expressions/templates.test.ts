import { expect, test } from "vitest";
import { conditionOperand, itemCondition, itemTemplate, templateOperand } from "../../src/expressions/index.js";
import { listOf, single } from "../../src/expressions/operand.js";
import { Failure } from "../../src/values/value.js";
import { day, faultOf, instant, scope, template } from "./record.js";

test.each([
  ["", null],
  [" plain ", " plain "],
  ["{{{dataset.name}}} {{x}}", "{Ada} {x}"],
  ["{dataset.name.replace(/d{1}/, '}')}{ (1) /* } */ }", "A}a1"],
  ["{`${dataset.name}}`}", "Ada}"],
  ["<{dataset.none}{dataset.noDate}>", "<>"],
  [
    "{dataset.age} {dataset.active} {dataset.hired} {dataset.big} {1e21} {1e-7}",
    "36 true 20100501000000 9007199254740993 1000000000000000000000 0.0000001",
  ],
  ["{dataset.roles}", "b|a|cc"],
  ["{['a|b', 'c']}", "a\\|b|c"],
])("%j gives %j", (text, value) => expect(template(text)).toBe(value));

test.each([
  ["{dataset.age / 8}", single("number"), 4.5],
  ["{dataset.pay}0", single("number"), 9000],
  ["{dataset.pay}", single("number"), 900],
  ["{dataset.none}{dataset.none}", single("number"), null],
  ["{dataset.age > 17}", single("boolean"), true],
  ["no", single("boolean"), false],
  ["{dataset.noDate ?? dataset.hired}", single("date"), day("2010-05-01")],
  ["2020-02-29", single("date"), day("2020-02-29")],
  ["20200229103000", single("date"), instant("2020-02-29T10:30:00Z")],
  ["{dataset.roles.slice(1)}", listOf("string"), ["a", "cc"]],
  ["{dataset.scores}", listOf("string"), ["10", "9", "1"]],
  ["{dataset.name + '|x'}", listOf("string"), ["Ada|x"]],
  ["{dataset.scores}|5", listOf("number"), [10, 9, 1, 5]],
  ["a|b", listOf("string"), ["a", "b"]],
  ["a|{dataset.name + '|x'}!", listOf("string"), ["a", "Ada|x!"]],
  ["", listOf("string"), null],
  ["{dataset.name}", single("number"), new Failure(expect.stringContaining("is not a number"), "Ada")],
  ["{dataset.scores}", single("number"), new Failure(expect.stringContaining("several values"), [10, 9, 1])],
])("%j as %j", (text, shape, value) => expect(template(text, shape)).toEqual(value));

test.each([
  ["{dataset.name", single("string"), 'Expected "}"'],
  ["a}", single("string"), "closes nothing"],
  ["{}", single("string"), "write {{ or }}"],
  ["many", single("number"), '"many" is not a number'],
  ["{dataset.hired}", single("number"), "gives a date, where a number is needed"],
])("%j as %j is a fault", (text, shape, message) => {
  expect(faultOf(() => template(text, shape))).toMatchObject({
    message: expect.stringContaining(message),
    setting: text,
  });
});

test("an attribute that passes through is the same operand", () => {
  expect(templateOperand("{dataset.name}", scope)).toBe(scope.read("name"));
  expect(templateOperand("{dataset.get('scores')}", scope, listOf("number"))).toBe(scope.read("scores"));
});

test("each part has only the inputs that it reads, once", () => {
  const { kind, inputs } = templateOperand(
    "{dataset.name + dataset.name}-{config.who + now()}{source.line + source.line}",
    scope,
  );
  expect(kind).toBe("joined");
  expect(inputs.map((part) => part.inputs)).toEqual([
    [scope.read("name")],
    [],
    [],
    [expect.objectContaining({ place: "line" })],
  ]);
  expect(conditionOperand({ sql: "age > 1 AND age < pay" }, scope).inputs).toEqual([
    scope.read("age"),
    scope.read("pay"),
  ]);
});

test("expressions on an item read it as value", () => {
  const rewrite = itemTemplate("{value.toUpperCase()}-{dataset.name}", scope, "string");
  expect(rewrite.inputs).toEqual([scope.read("name")]);
  const { apply: rewritten } = rewrite;
  expect([rewritten("a", "Bo"), rewritten(null, "Cy")]).toEqual(["A-Bo", "-Cy"]);
  expect(itemTemplate("{value}0", scope, "number").apply(4)).toBe(40);
  for (const condition of ["value > dataset.age", { sql: "VALUE > age" }]) {
    const { apply } = itemCondition(condition, scope, "number");
    expect([apply(2, 1), apply(1, 2), apply(null, 2)]).toEqual([true, false, false]);
  }
});

test("a failure does not reach the next record", () => {
  const { apply } = templateOperand("{dataset.pay * 2}", scope);
  expect([apply("x"), apply("2")]).toEqual([expect.any(Failure), "4"]);
});
