import Big from "big.js";
import fc from "fast-check";
import initSqlJs from "sql.js";
import { expect, test } from "vitest";
import { JAVASCRIPT_FUNCTIONS } from "../../src/expressions/functions/index.js";
import { DATE_METHODS } from "../../src/expressions/functions/date-methods.js";
import { LIST_METHODS } from "../../src/expressions/functions/list-methods.js";
import { NUMBER_METHODS } from "../../src/expressions/functions/numbers.js";
import { PATTERN_METHODS } from "../../src/expressions/functions/pattern-methods.js";
import { SQL_FUNCTIONS } from "../../src/expressions/functions/sql-functions.js";
import { TEXT_METHODS } from "../../src/expressions/functions/text-methods.js";
import { textOf } from "../../src/values/text.js";
import { Failure } from "../../src/values/value.js";
import { holds } from "../support/property.js";
import { faultOf, javascript, scopeOf, sql, template } from "./record.js";

const oneOf = (words) => fc.constantFrom(...(typeof words === "string" ? words.split(" ") : words));
/** A tagged template whose holes are arbitraries. */
const written = (texts, ...holes) => fc.tuple(...holes).map((parts) => String.raw({ raw: texts }, ...parts));
const commaList = (item, minLength, maxLength) =>
  fc.array(item, { minLength, maxLength }).map((items) => items.join(", "));

function isScalar(value) {
  if (typeof value === "string")
    return value !== "" && value.isWellFormed() && !/undefined|NaN|\[object|native code/.test(value);
  if (typeof value !== "object" || value === null)
    return value === null || typeof value === "boolean" || Number.isFinite(value);
  return ["digits", "millis,zone"].includes(Object.keys(value).join());
}

/** A value that a record can hold, a Failure, or a SettingError. Any other error is thrown. */
function expectSound(run) {
  faultOf(() => {
    const outcome = run();
    const value = outcome instanceof Failure ? outcome.found : outcome;
    const items = Array.isArray(value) && value.length > 0 ? value : [value];
    expect(
      items.filter((item) => !isScalar(item) && !(outcome instanceof Failure && typeof item !== "function")),
    ).toEqual([]);
  });
}

const HIDDEN =
  "constructor __proto__ prototype call apply bind valueOf __defineGetter__ hasOwnProperty digits millis push";
const METHODS = [DATE_METHODS, LIST_METHODS, NUMBER_METHODS, PATTERN_METHODS, TEXT_METHODS].flatMap((methods) => [
  ...methods.keys(),
]);

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    oneOf(
      "0 1 2 (-1) (0.5) (1e300) Infinity NaN '' 'a' '12' '$1' null true [] [[1],'a'] ({a:1}) now() JSON.parse(dataset.json)",
    ),
    written`dataset.${oneOf("name none pay key open repeated age big active hired roles gaps scores noList")}`,
    written`(${tie("expression")}).${oneOf(METHODS)}(${commaList(tie("argument"), 0, 2)})`,
    written`${oneOf([...JAVASCRIPT_FUNCTIONS.keys(), ...SQL_FUNCTIONS.keys()])}(${commaList(tie("expression"), 1, 3)})`,
    written`(${tie("expression")} ${oneOf("+ - * / % ** & < >= == !== && || ??")} ${tie("expression")})`,
    written`(${oneOf("- ! ~ + typeof")} ${tie("expression")})`,
    written`(${tie("expression")})[${tie("expression")}]`,
  ),
  argument: fc.oneof(tie("expression"), oneOf(["/(a)|(?<n>d)/g", "x => x", "(x, y) => x + y", "Number"])),
}));

test("any expression gives a value, a failure or a fault", () => {
  holds(
    fc.property(expression, (text) => expectSound(() => javascript(text))),
    4000,
  );
});

test("no member outside the allow-list gives anything", () => {
  const reach = fc.oneof(
    written`.${oneOf(HIDDEN)}`,
    written`.${oneOf(HIDDEN)}()`,
    written`['' + '${oneOf(HIDDEN)}']`,
    written`[dataset.none + '${oneOf(HIDDEN.replace("__proto__ ", ""))}']`,
    written`[[dataset.key]]`,
  );
  const property = fc.property(expression, reach, (owner, member) => {
    faultOf(() =>
      expect(javascript(`(${owner})${member}`)).toSatisfy((outcome) => outcome === null || outcome instanceof Failure),
    );
  });
  holds(property, 1000);
});

test.each([
  ..."process globalThis this require('fs') import('fs') eval('1') Function('1') Object.keys(1) Math.random() Date.now() Math".split(
    " ",
  ),
  ..."(()=>1)() (x=>x) function(){} class{} new~Date dataset.age++ delete~dataset.age void~0 (1,2) 'a'~in~dataset upper`a`"
    .split(" ")
    .map((text) => text.replaceAll("~", " ")),
  "dataset.name['constr' + 'uctor']",
  "JSON.parse(dataset.json).__proto__",
  "({ get a() { return 1; } })",
  "dataset.roles.map(x => { while (true); })",
  "dataset.roles.map((x = process) => x)",
  "dataset.roles.map(async x => x)",
  "dataset.roles.push('x')",
  "dataset.age.toLocaleString()",
])("%s is refused", (text) => expect(faultOf(() => javascript(text))).toBeDefined());

function mutations(samples) {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(3),
    fc.oneof(
      oneOf([..."{}()[]'\"`\\/.,-*%_ 0e", "", " NOT ", " NULL ", "=>"]),
      fc.string({ unit: "binary", maxLength: 1 }),
    ),
  );
  return fc
    .tuple(oneOf(samples), fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([sample, edits]) =>
      edits.reduce(
        (text, [at, removed, added]) =>
          text.slice(0, at % text.length) + added + text.slice((at % text.length) + removed),
        sample,
      ),
    );
}

test("a mutated template gives a value, a failure or a fault", () => {
  const samples = [
    "{{{dataset.name.replace(/(d){1}/g, '$1}')}}} {`${dataset.age * 2}`}",
    "{dataset.roles.map((r, i) => r + i).join('-')}/{format(dataset.hired, 'dd/MM')}",
    "{dataset.hired < '2020-01-01' ? dataset['first name'] : JSON.parse(dataset.json).a[0]}",
  ];
  holds(
    fc.property(mutations(samples), (text) => expectSound(() => template(text))),
    2000,
  );
});

test("mutated SQL gives a value, a failure or a fault", () => {
  const samples = [
    `"first name" LIKE '[A-Z]%!_' ESCAPE '!' OR age NOT IN (1, -2.5e3, scores)`,
    "CASE WHEN hired BETWEEN '20100101000000' AND now() THEN lpad(name, 5, '-') ELSE pay / 3 END",
  ];
  holds(
    fc.property(mutations(samples), (text) => expectSound(() => sql(text))),
    2000,
  );
});

test("SQL adds, subtracts and multiplies amounts without a rounding error", () => {
  const amount = fc
    .tuple(fc.integer({ min: -1e13, max: 1e13 }), fc.nat(13), fc.nat(8))
    .map(([units, cut, decimals]) => Big(`${Math.trunc(units / 10 ** cut)}e-${decimals}`));
  const operation = oneOf(Object.entries({ "+": "plus", "-": "minus", "*": "times" }));
  const property = fc.property(amount, operation, amount, (n, [operator, method], m) => {
    const scope = scopeOf({ n: ["number", n.toNumber()], m: ["number", m.toNumber()] });
    expect(textOf(sql(`n ${operator} m`, scope))).toBe(n[method](m).toFixed());
  });
  holds(property, 1000);
});

// Leaves out what this dialect does otherwise: the empty text, `= NULL`, whole division, and text against numbers.
const { condition } = fc.letrec((tie) => ({
  number: fc.oneof(
    { maxDepth: 3 },
    oneOf("n m 0 1 2 2.5"),
    written`${tie("number")} ${oneOf("+ - *")} ${tie("number")}`,
    written`(- ${tie("number")} / 2.0)`,
    written`length(${tie("text")})`,
    written`instr(${tie("text")}, ${tie("text")})`,
    written`coalesce(${tie("number")}, ${tie("number")})`,
    written`CASE ${tie("text")} WHEN ${tie("text")} THEN ${tie("number")} END`,
  ),
  text: fc.oneof(
    { maxDepth: 3 },
    oneOf("s t 'a' 'ab' 'B' 'a''%'"),
    written`${oneOf("upper lower trim")}(${tie("text")})`,
    written`substr(${tie("text")}, ${oneOf("1 -1")}, ${oneOf("1 2")})`,
    written`replace(${tie("text")}, 'a', 'bb')`,
    written`CASE WHEN ${tie("condition")} THEN ${tie("text")} ELSE ${tie("text")} END`,
  ),
  condition: fc.oneof(
    { maxDepth: 4 },
    ...["number", "text"].flatMap((type) => [
      written`${tie(type)} ${oneOf("= <> != < <= > >=")} ${tie(type)}`,
      written`${tie(type)} ${oneOf(["IS", "IS NOT"])} NULL`,
      written`${tie(type)} ${oneOf(["", "NOT"])} BETWEEN ${tie(type)} AND ${tie(type)}`,
      written`${tie(type)} ${oneOf(["", "NOT"])} IN (${commaList(tie(type), 1, 3)})`,
    ]),
    written`${tie("text")} ${oneOf(["", "NOT"])} LIKE ${oneOf("'a%' '%b' '_' '%a_%' '%!%' t")} ESCAPE '!'`,
    { weight: 6, arbitrary: written`${tie("condition")} ${oneOf("AND OR")} ${tie("condition")}` },
    { weight: 2, arbitrary: written`NOT ${tie("condition")}` },
    { weight: 2, arbitrary: written`(${tie("condition")})` },
  ),
}));

test("conditions agree with SQLite", async () => {
  const database = new (await initSqlJs()).Database();
  database.run("PRAGMA case_sensitive_like = ON");
  const [number, text] = [oneOf([null, 0, 1, -3, 2.5]), oneOf([null, "a", "ab", "B", "b a", "a%", "😀b"])];
  const property = fc.property(condition, number, number, text, text, (where, n, m, s, t) => {
    const [[theirs]] = database.exec(`SELECT ${where} FROM (SELECT ? AS n, ? AS m, ? AS s, ? AS t)`, [n, m, s, t])[0]
      .values;
    const scope = scopeOf({ n: ["number", n], m: ["number", m], s: ["string", s], t: ["string", t] });
    expect(sql(where, scope)).toBe(theirs === null ? null : theirs === 1);
  });
  holds(property, 1500);
});
