import { expect, test } from "vitest";
import { compileQuery } from "../../src/expressions/index.js";
import { Failure } from "../../src/values/value.js";
import { faultOf, holdsFor, scope, sql, valueOf } from "./record.js";

test.each([
  ["name = 'Ada' and dataset.name <> 'ada' AND name != 'x' AND name = config.who", true],
  [`"first name" = dataset."first name" AND Prénom = 'Zoé' -- a comment\n`, true],
  ["'it''s \\'", "it's \\"],
  ["1 = 1 OR 1 = 2 AND 1 = 3", true],
  ["NOT 1 = 1 OR 2 = 2", true],
  ["-age * 2 - -1 + 7 / 2", -67.5],
  ["0.1 + 0.2 = 0.3 AND 19.99 * 3 = 59.97 AND 1.1 - 1 = 0.1 AND 0.3 / 0.1 = 3 AND 0.3 % 0.1 = 0", true],
  ["1 / 3 * 3", 1],
  ["pay > 1000", false],
  ["pay > '1000'", true],
  ["pay + 1", 901],
  ["big = 9007199254740993 AND big <> 9007199254740992 AND big IN (1, 9007199254740993)", true],
  ["big + 0.5", { digits: "9007199254740993.5" }],
  ["active AND active = 'yes' AND active = TRUE AND active = 1", true],
  ["none = NULL AND name <> NULL AND NULL = none AND none IS NULL AND name IS NOT NULL AND none = ''", true],
  ["trim('  ') IS NULL AND noList IS NULL", true],
  ["none = 'a'", null],
  ["NOT (none <> 'a')", null],
  ["none = 'a' OR 1 = 1", true],
  ["none = 'a' AND 1 = 2", false],
  ["none = config.blank", null],
  ["noNumber + 1", null],
  ["age BETWEEN 36 AND 40 AND age + 1 NOT BETWEEN 1 AND 36", true],
  ["hired BETWEEN '20100501000000' AND now() AND hired > config.since AND hired < LocalTimestamp", true],
  ["hired = '2010-05-01T02:00:00+02:00' AND hired = 20100501000000 AND hired IN ('2010-05-01')", true],
  ["name IN ('Bo', 'Ada') AND age IN ('36') AND pay IN (900) AND name NOT IN ('ada')", true],
  ["name NOT IN ('Bo', none)", null],
  ["name NOT IN ('Bo', NULL)", null],
  ["name NOT IN ('Bo', '') AND none IN ('Bo', '') AND name NOT IN ('')", true],
  ["'a' IN (roles) AND roles IN ('a', 'b', 'cc', 'd') AND one IN (roles) AND roles NOT IN ('a', 'b')", true],
  ["one = 'a' AND roles <> 'a' AND roles = lower(upper(roles)) AND roles <> gaps", true],
  ["roles LIKE 'c_' AND roles NOT LIKE 'z%'", true],
  ["name LIKE 'A%' AND name NOT LIKE 'a%' AND name LIKE '[A-C][^x]_' AND name NOT LIKE 'A.a' AND age LIKE '3_'", true],
  [
    `"first name" LIKE 'Zo_ _!' AND concat('a', char(10), 'b') LIKE 'a%b' AND 'a[b' LIKE 'a[b' AND '%' LIKE '[%]'`,
    true,
  ],
  ["'5%' LIKE '5!%' ESCAPE '!' AND '55' NOT LIKE '5\\%' ESCAPE '\\' AND 'Adam' LIKE concat(name, '%')", true],
  ["none LIKE '%'", null],
  ["CASE WHEN none = 'a' THEN 1 WHEN age > 1 THEN 2 ELSE 3 END", 2],
  ["CASE lower(name) WHEN 'bo' THEN 'B' WHEN 'ada' THEN 'A' END", "A"],
  ["CASE age WHEN 1 THEN 'x' END", null],
  ["concat(ascii(name), char(66), CHR(128512), none, hired) || '!'", "65B😀20100501000000!"],
  ["coalesce(none, trim(' '), name)", "Ada"],
  ["format(hired, 'd MMM yyyy')", "1 May 2010"],
  ["format('2020-01-02', 'dd/MM')", "02/01"],
  ["concat(insert('abcd', 2, 2, 'X'), insert('ab', 9, 1, 'X'), insert('ab', 1, 1, ''))", "aXdabb"],
  [
    "concat(instr('banana', 'an'), instr('banana', 'an', 3), instr('banana', 'a', 1, 3), instr('banana', 'a', -2), instr('a', 'z'))",
    "24640",
  ],
  ["concat(position('an', 'banana'), locate('an', 'banana', 3))", "24"],
  [`concat(len("first name"), left("first name", 5), right("first name", 2), instr("first name", '!'))`, "6Zoë 😀😀!6"],
  [
    "concat(substring('abcd', 2), substr('abcd', 2, 2), mid('abcd', -1), substr('abcd', 0, 2), left('a', 5), right('a', 0))",
    "bcdbcdaa",
  ],
  ["concat(lpad('7', 4, 'ab'), rpad('7', 2), lpad('abc', 2), space(1), repeat('x', 2))", "aba77 ab xx"],
  ["concat(ltrim(' a '), rtrim(' b '), lcase('C'), ucase('d'), length('ab'))", "a  bcD2"],
  ["replace(replace('a.b.c', '.', '$&'), 'c', '')", "a$&b$&"],
  [
    "concat(listget(roles, 1), listgetstring(scores, 2), listget(roles, 0), listsize(roles), listsize(none), listsize(name))",
    "b9301",
  ],
  ["number(pay)", 900],
  ["string(age)", "36"],
  ["upper(gaps)", ["A", null, "C"]],
  ["len(roles)", [1, 1, 2]],
  ["concat(roles, '-', scores)", ["b-10", "a-9", "cc-1"]],
  ["len(none)", null],
])("%s", (expression, value) => expect(sql(expression)).toEqual(value));

test.each(["name > 1", "number(name)", "age / 0", "roles > 'a'", "concat(roles, one)", "name = hired", "char(-1)"])(
  "%s fails the record",
  (expression) => {
    expect(sql(expression)).toBeInstanceOf(Failure);
  },
);

test("a query fails only if it needs the value that failed", () => {
  const where = (query) => valueOf(compileQuery(query, scope).where);
  const failure = valueOf(scope.read("badNumber"));
  for (const query of [
    "badNumber > 1",
    "badNumber IS NULL",
    "age > 1 AND badNumber > 1",
    "age < 1 OR NOT badNumber > 1",
  ]) {
    expect(where(query)).toBe(failure);
  }
  expect([where("badNumber > 1 AND age < 1"), where("badNumber > 1 OR age > 1")]).toEqual([false, true]);
});

test("a condition may be a whole query, and unknown is not true", () => {
  const conditions = ["select * from dataset where age = 36;", "SELECT * FROM dataset", "none = 'a'"];
  expect(conditions.map((query) => holdsFor({ sql: query }))).toEqual([true, true, false]);
});

test("columns have names and types", () => {
  const { columns, where } = compileQuery(
    `SELECT name, dataset.roles, age AS "Age now", age + 1 AS n, age > 1 AS b, coalesce(noDate, now()) AS d, upper(roles) AS l,
      CASE WHEN active THEN 1 ELSE 'a' END AS mixed FROM dataset`,
    scope,
  );
  expect(where).toBeUndefined();
  expect(columns.map(([name, { type, list }]) => `${name}:${type}${list ? "[]" : ""}`).join(" ")).toBe(
    "name:string roles:string[] Age now:number n:number b:boolean d:date l:string[] mixed:string",
  );
  expect(columns[2][1]).toBe(scope.read("age"));
  expect(valueOf(columns[7][1])).toBe("1");
});

test.each([
  ["nmae = 'a'", 'Did you mean "name"?'],
  ["datset.name = 'a'", 'Did you mean "dataset"?'],
  ["lenn(name) = 1", 'Did you mean "len"?'],
  ["substring(name) = 'a'", "takes 2 to 3 arguments, not 1"],
  ["hired > '2010-13-01'", "is not a date"],
  ["age = 'x'", "is not a number"],
  ["hired > age", "cannot be compared"],
  ["hired + 1 > now()", "add-time"],
  ["hired", "needs a boolean"],
  ["name LIKE 'a!' ESCAPE '!'", "ends with"],
  ["name LIKE 'a' ESCAPE 'ab'", "one character"],
  ["name = 'a", "A quote is not closed at character 8"],
  ["name = = 1", 'Unexpected "=" at character 8'],
  ["end = 1", "double quotes"],
  ["name =", "ends too early"],
  ["", "ends too early"],
  ["SELECT * FROM dataset ORDER BY name", 'Unexpected "ORDER"'],
  ["SELECT * FROM dataset; DROP TABLE dataset", 'Unexpected ";"'],
  ["SELECT * FROM staff", "FROM dataset"],
  ["SELECT age + 1 FROM dataset", "needs a name"],
  ["SELECT age, pay AS age FROM dataset", "two columns"],
])("%j is a fault in the macro", (query, message) => {
  expect(faultOf(() => compileQuery(query, scope))).toMatchObject({
    message: expect.stringContaining(message),
    setting: query,
  });
});
