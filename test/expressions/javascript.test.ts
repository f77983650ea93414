import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { Failure } from "../../src/values/value.js";
import { day, faultOf, holdsFor, javascript } from "./record.js";

const exact = (digits) => ({ digits });

test.each([
  ["dataset.name", "Ada"],
  ["dataset['first name']", "Zoë 😀!"],
  ["dataset.get('name').get()", "Ada"],
  ["dataset[config.column]", 36],
  ["[dataset.roles.get(), dataset.roles.get(2), dataset.roles.get(3), dataset.roles.get(-1)]", ["b", "cc", null, null]],
  ["[dataset.name.get(0), dataset.name.get(1), dataset.repeated.get(1)]", ["Ada", null, "y"]],
  ["[dataset.roles.size(), dataset.name.size(), dataset.none.size()]", [3, 1, 0]],
  ["[dataset.isEmpty('none'), dataset.isEmpty('noList'), dataset.isEmpty('age')]", [true, true, false]],
  [
    "[dataset.equals('roles', 'a'), dataset.equals('roles', 'A'), dataset.equals('roles', 'A', false)]",
    [true, false, true],
  ],
  [
    "[dataset.startsWith('name', 'A'), dataset.endsWith('name', 'A'), dataset.contains('name', 'D', false)]",
    [true, false, true],
  ],
  [
    "[dataset.equals('age', 36), dataset.contains('none', 'a'), dataset.contains('name', dataset.none)]",
    [true, false, false],
  ],
  ["[config.who, source.file, source.line, source.record]", ["Ada", "staff.csv", 3, 2]],
  ["'' + now()", "20270104000000"],
  ["dataset.one.toUpperCase()", "A"],
  ["dataset.name.map(name => name + '!')", ["Ada!"]],
  ["[dataset.repeated.includes('x'), dataset.repeated.slice(1).join(), dataset.repeated.length]", [true, "y", 2]],
  ["dataset.roles.map(upper)", ["B", "A", "CC"]],
  ["dataset.roles.sort().join() + dataset.roles.reverse().join() + dataset.roles", "a,b,cccc,a,bb|a|cc"],
  ["dataset.roles.filter(role => role != dataset.one).length", 2],
  ["dataset.roles.map(a => dataset.scores.map(b => a + b).join(' '))", ["b10 b9 b1", "a10 a9 a1", "cc10 cc9 cc1"]],
  ["dataset.roles.map(dataset => dataset.length)", [1, 1, 2]],
  ["LPAD(dataset.age, 4, '0') + substring(dataset.name, 2) + format(dataset.hired, 'yyyy')", "0036da2010"],
  [
    "[dataset.pay * 2, dataset.pay + 1, dataset.pay > 1000, dataset.pay == 900, dataset.pay === 900]",
    [1800, "9001", false, true, false],
  ],
  [
    "[dataset.active == 'yes', dataset.name == 3, dataset.one == 'a', dataset.roles == 'a']",
    [true, false, true, false],
  ],
  ["JSON.parse(dataset.json).a[1].b", "x"],
  ["JSON.parse(dataset.json)[dataset.key]", null],
  ["JSON.stringify(JSON.parse(dataset.json))", '{"a":[1,{"b":"x"}],"id":9007199254740993,"__proto__":"own"}'],
  ["({ Ada: 'first' })[dataset.name]", "first"],
  ["dataset.name.match('d.')[0] + 'banana'.search(dataset.one)", "da1"],
  ["['b', 'Z', 'é', 'a'].sort((a, b) => a.localeCompare(b)).join('')", "abéZ"],
])("%s", (expression, value) => expect(javascript(expression)).toEqual(value));

describe("empty values", () => {
  test.each([
    ["dataset.none.trim().split(',').map(x => x).length", null],
    ["dataset.none?.toUpperCase()", null],
    ["[dataset.none.concat('x'), dataset.noList.concat('x'), ...dataset.noList, 'x']", [null, null, "x"]],
    ["dataset.noDate.getFullYear()", null],
    ["dataset.noNumber.toFixed(2)", null],
    ["'<' + dataset.none + dataset.noNumber + '>'", "<>"],
    ["`<${dataset.none}>`.concat(dataset.none)", "<>"],
    ["dataset.name.replace('A', dataset.none)", "da"],
    ["dataset.name.replace(dataset.none, 'x')", "Ada"],
    [
      "[dataset.noNumber + 1, 1 - dataset.none, -dataset.noNumber, Math.max(1, dataset.noNumber)]",
      [null, null, null, null],
    ],
    [
      "[Number(dataset.none), parseInt(dataset.none), String(dataset.none), JSON.stringify(dataset.none)]",
      [null, null, null, null],
    ],
    [
      "[dataset.noNumber < 1, dataset.noNumber <= 0, dataset.noNumber >= 0, dataset.none < 'a']",
      [false, false, false, false],
    ],
    [
      "[dataset.none == null, dataset.none === '', dataset.none == undefined, dataset.noNumber == 0]",
      [true, true, true, false],
    ],
    ["[dataset.none ?? 'a', dataset.none || 'b', config.blank ?? 'c', 0 ?? 'd']", ["a", "b", "c", 0]],
    ["dataset.gaps.map(item => item.toUpperCase()).join('-')", "A--C"],
    ["dataset.roles.filter(role => false)", null],
    ["dataset.roles.filter(role => false).length", 0],
  ])("%s", (expression, value) => expect(javascript(expression)).toEqual(value));
});

describe("dates and long numbers", () => {
  test.each([
    ["dataset.hired", day("2010-05-01")],
    ["[dataset.hired == dataset.seen, dataset.hired === dataset.seen, dataset.hired < now()]", [true, true, true]],
    ["[dataset.hired > config.since, dataset.hired == '20100501000000', dataset.noDate < now()]", [true, true, false]],
    ["(now() - dataset.hired) / 86400000", 6092],
    [
      "[dataset.hired.getFullYear(), dataset.hired.getMonth(), dataset.hired.toISOString()]",
      [2010, 4, "2010-05-01T00:00:00.000Z"],
    ],
    [
      "[dataset.big == 9007199254740993, dataset.big == 9007199254740992, dataset.big > 9007199254740992]",
      [true, false, true],
    ],
    ["dataset.big + 2", exact("9007199254740995")],
    ["[dataset.big % 10, dataset.big - dataset.big, dataset.big / 3]", [3, 0, 3002399751580331]],
    ["dataset.big / (dataset.big * 1e40)", 1e-40],
    ["-dataset.big", exact("-9007199254740993")],
    ["9007199254740991 + 2", exact("9007199254740993")],
    ["123456789 * 987654321 + ''", "121932631112635269"],
    ["3 ** 40 + ''", "12157665459056928801"],
    [
      "[Math.floor(-dataset.big / 2), Math.ceil(dataset.big / 2), Math.round(dataset.big / 2)]",
      [-4503599627370497, 4503599627370497, 4503599627370497],
    ],
    [
      "[Math.max(1, dataset.big), Math.abs(-dataset.big), Number('9007199254740993'), parseInt('9007199254740993px')]",
      Array(4).fill(exact("9007199254740993")),
    ],
    ["dataset.big.toFixed(2) + ' ' + dataset.big.toString(16)", "9007199254740993.00 20000000000001"],
  ])("%s", (expression, value) => expect(javascript(expression)).toEqual(value));
});

describe("as in JavaScript", () => {
  const expressions = String.raw`
    [1 + 2 * 3 ** 2 % 5, 7 / 2, -7 % 3, 0.1 + 0.2, 1e3, 0x1f, 1_000, 5 & 3, 5 | 3, 5 ^ 3, ~5, 1 << 4, -8 >> 1, -8 >>> 28]
    [1 + '2', '3' * '4', +'5', true + 1, '10' < '9', '10' < 9, 1 == true, !0, typeof 1, typeof 'a', 0 || 'a', 1 && 2]
    ['abc'.at(-1), 'abc'[1], 'abc'.charAt(2), 'abc'.charCodeAt(1), '😀'.codePointAt(0), '😀'.length, 'abc'.concat(1, 'd')]
    ['abcabc'.indexOf('b', 2), 'abcabc'.lastIndexOf('b'), 'abc'.includes('bc'), 'abc'.startsWith('b', 1), 'abc'.endsWith('b', 2)]
    ['abcd'.slice(-3, -1), 'abcd'.substring(3, 1), 'abcd'.substr(1, 2), '5'.padStart(3, '0'), '5'.padEnd(3), 'ab'.repeat(2)]
    [' a '.trim(), ' a '.trimStart(), ' a '.trimEnd(), 'ß'.toUpperCase(), 'É'.toLowerCase(), 'é'.normalize('NFD')]
    ['a-b-c'.replace('-', '$&$&'), 'a-b-c'.replaceAll('-', '$$'), 'abc'.replaceAll('', '.'), 'abc'.replace(/b/, "$'$1")]
    ['Doe, Jo'.replace(/(\w+), (\w+)/, '$2 $10'), 'ab'.replace(/(?<x>a)/, '[$<x>]'), 'aAa'.replace(/a/gi, '-'), 'ab'.replace(/x*/g, '-')]
    'ada lovelace'.replace(/\b(\w)/g, (all, first, at) => first.toUpperCase() + at)
    ['a1b22'.split(/(\d)+/), 'abc'.split(/(?:)/), 'a,b,c'.split(',', 2), 'ab'.split(''), 'a b'.split(), ',a'.split(/,/), 'a b c'.split(/ /, 2)].map(parts => parts.join('/'))
    ['a1b22'.match(/\d+/g).join(), 'a1'.match(/(\w)(\d)/)[2], 'a1'.match(/(?<n>\d)/).groups.n, 'a1'.search(/\d/), /^A/i.test('ab'), /b(.)/.exec('abc')[1]]
    [...'a1b2'.matchAll(/(\w)(\d)/g)].map(match => match[2] + match[1])
    [[3, 1, 2].at(-1), [1, 2].concat([3], 4).join('-'), [1, [2, [3]]].flat().length, [1, 2, 1].lastIndexOf(1), [1, 2].indexOf('1'), [1, 2].toString()]
    [[1, 2].every(n => n > 1), [1, 2].some(n => n > 1), [1, 2, 3].find(n => n > 1), [1, 2, 3].findLast(n => n > 1), [1, 2].findIndex(n => n > 5), [1, 1].findLastIndex(n => n)]
    [[1, 2, 3].reduce((sum, n) => sum + n), ['a', 'b'].reduceRight((all, s, i) => all + s + i, '>'), [10, 9, 1].sort().join(), [10, 9, 1].sort((a, b) => a - b).join()]
    ['a', 'b', 'a'].filter((item, index, all) => all.indexOf(item) == index).flatMap(item => { return [item, item]; })
    [...['1', '2'].map(Number), ...[0, 5].filter(Boolean), ...[1, 2, 3].toSpliced(1, 1, 8, 9), ...[1, 2].with(-1, 7)]
    [Math.round(-2.5), Math.floor(-1.5), Math.ceil(1.2), Math.trunc(-1.7), Math.abs(-2), Math.pow(2, 0.5), Math.sqrt(9), Math.min(3, ...[2, 5]), Math.hypot(3, 4), Math.PI]
    [(1.005).toFixed(2), (1234.5).toPrecision(2), (255).toString(16), (1234).toExponential(1), Number(' 12 '), Number('0x10'), Number('x') || 0]
    [parseInt('12.9px'), parseInt('ff', 16), parseInt('0x1f'), parseFloat('1.5e2x'), parseFloat('-.5.1'), isNaN('x'), isFinite('1'), Number.isInteger(2), Number.isNaN(parseInt('x'))]
    [JSON.stringify({ a: [1, 'b"', null, {}], c: true }), JSON.stringify({ a: [1, []] }, null, 2), JSON.parse('[1,2]')[1]]
    [String(1.5), String.fromCharCode(65, 66), Array.isArray([1]), Boolean('a')]`;
  test.each(expressions.trim().split(/\n\s*/))("%s", (expression) => {
    expect(javascript(expression)).toEqual(structuredClone(runInNewContext(expression)));
  });
});

test.each([
  ["dataset.name * 2", "is not a number", "Ada"],
  ["dataset.name > 2", "is not a number", "Ada"],
  ["dataset.name < now()", "is not a date", "Ada"],
  ["dataset.age / 0", "divided by zero", 36],
  ["'a' + Number(dataset.name)", "no finite number", null],
  ["Math.sqrt(-dataset.age)", "no finite number", null],
  ["dataset.roles.toUpperCase()", "several values", ["b", "a", "cc"]],
  ["dataset.name[dataset.key]", "is not a member", "constructor"],
  ["dataset.name.match(dataset.open)", "is not a regular expression", "(a"],
  ["JSON.parse(dataset.name)", "is not JSON", "Ada"],
  ["dataset['first name'].slice(4, 5)", "half of a character", "\ud83d"],
  ["dataset.big & 1", "too many digits", exact("9007199254740993")],
  ["dataset.age.toFixed(101)", "is not between", 101],
])("%s fails the record", (expression, reason, found) => {
  expect(javascript(expression)).toEqual(new Failure(expect.stringContaining(reason), found));
});

test("a branch that does not run cannot fail", () => {
  expect(javascript("dataset.active ? 1 : 1 / 0")).toBe(1);
  expect(holdsFor("dataset.active || dataset.name > 2")).toBe(true);
});

test.each([
  ["dataset.nmae", 'Did you mean "name"?'],
  ["datset.name", 'Did you mean "dataset"?'],
  ["salary", "dataset.salary"],
  ["config.woh", 'Did you mean "who"?'],
  ["source.lien", 'Did you mean "line"?'],
  ["dataset.name.toUppercase()", 'Did you mean "toUpperCase"?'],
  ["dataset.name.lenght", 'Did you mean "length"?'],
  ["dataset.name.trim", "write .trim()"],
  ["dataset.isEmty('name')", 'Did you mean "isEmpty"?'],
  ["uper(dataset.name)", 'Did you mean "upper"?'],
  ["left(dataset.name)", "left() takes 2 arguments, not 1."],
  ["dataset.name.trim(1)", ".trim() takes 0 arguments, not 1."],
  ["left(dataset.name, 'x')", '"x" is not a number'],
  ["dataset.age.toUpperCase()", "needs a string, not a number"],
  ["dataset.hired + 1", "add-time"],
  ["dataset.hired > '2010-02-30'", "is not a date"],
  ["format(dataset.hired, 'yyyy-qq')", "q"],
  ["dataset[dataset.key]", "must be written out"],
  ["dataset.name[dataset.key]()", "must be written out"],
  ["dataset.name.match('(')", "("],
  ["dataset.roles.map('x')", "needs a function"],
  ["dataset.age = 1", "cannot assign"],
  ["dataset.pay == 0900", "octal"],
  ["value", "is not a value"],
  ["1 +", "at character"],
])("%s is a fault in the macro", (expression, message) => {
  expect(faultOf(() => javascript(expression))).toMatchObject({
    message: expect.stringContaining(message),
    setting: `{ ${expression} }`,
  });
});

test.each([
  ["dataset.name", true],
  ["dataset.none", false],
  ["dataset.age - 36", false],
  ["dataset.roles.filter(role => role == 'z')", false],
  ["!dataset.none.startsWith('a'); ", true],
])("the condition %s is %s", (condition, value) => expect(holdsFor(condition)).toBe(value));

test.each(["", "{dataset.age > 1}", "{value}", "age = 1 AND name = 'a'", "1; 2"])("%j is no condition", (condition) => {
  expect(faultOf(() => holdsFor(condition))?.setting).toBe(condition);
});
