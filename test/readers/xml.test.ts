import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { xml } from "../../src/readers/xml/index.js";
import { parsePath } from "../../src/readers/xml/xpath.js";
import { SettingError } from "../../src/values/errors.js";
import { LIMITS } from "../../src/values/limits.js";
import { endsAlikeInAnyBatches, mutated, outcomeOf } from "../support/mutation.js";
import { holds } from "../support/property.js";
import { readWith } from "../support/reader.js";

const read = (text, records = "/d/u", options = {}) => readWith(xml, text, { records }, options);
const ids = ({ records }) => records.map(({ id }) => id).join();

describe("values", () => {
  test.each([
    ['<u id="1"><a x="2"><b>3</b></a><c y="4">5</c><e/></u>', { id: "1", "a.x": "2", "a.b": "3", "c.y": "4", c: "5" }],
    ['<u id="1"> own <a>x</a>text</u>', { id: "1", text: "own text", a: "x" }],
    ["<u><a>\n  x &amp;&#233;&nbsp;\n</a><b> <![CDATA[ <y> ]]> </b></u>", { a: "x &é\u00a0", b: " <y> " }],
    ['<u><a xml:space="preserve"> x\r\ny </a></u>', { "a.space": "preserve", a: " x\ny " }],
    ["<u><a>one<!-- c --> two<?p?></a></u>", { a: "one two" }],
    ["<u><p>a <b>bold</b> word</p></u>", { p: "a bold word", "p.b": "bold" }],
    ['<p:u xmlns:p="urn:p" xmlns="urn:q" p:id="1"><p:a>2</p:a></p:u>', { id: "1", a: "2" }],
    ["<u><r>a</r><s>1</s><r/><r>b</r></u>", { r: ["a", null, "b"], s: "1" }],
    ['<u><t>1</t><t k="home">2</t></u>', { t: ["1", "2"], "t.k": [null, "home"] }],
    ["<u><h><a>1</a></h><h><b>2</b></h></u>", { "h.a": ["1", null], "h.b": [null, "2"] }],
    ['<u n="1"><n>2</n><a x="3"><x>4</x></a></u>', { "@n": "1", n: "2", "a.@x": "3", "a.x": "4" }],
    ['<u text="1">2</u>', { text: "1", "#text": "2" }],
    ["<u><__proto__><constructor>1</constructor></__proto__></u>", { "__proto__.constructor": "1" }],
  ])("%s", async (element, record) => expect((await read(`<d>${element}</d>`)).records).toEqual([record]));

  test("a child that comes late takes its name from the attribute in every record", async () => {
    const { records } = await read('<d><u n="1"/><u n="2"><n>3</n></u></d>', "/d/u", { batchBytes: 1 });
    expect(records).toEqual([{ "@n": "1" }, { "@n": "2", n: "3" }]);
  });

  test("the macro reaches attributes by their XPath", async () => {
    const expected = ["../@name", "../../@v", "../@absent", "@id"];
    const result = await read('<d v="7"><g name="a"><u id="1"/></g><g><u id="2"/></g></d>', "//u", { expected });
    expect(result.columns).toEqual(["@id", "../@name", "../../@v"]);
    expect(result.records).toEqual([
      { "@id": "1", "../@name": "a", "../../@v": "7" },
      { "@id": "2", "../../@v": "7" },
    ]);
  });

  test("a record within another is its own, and no part of that one", async () => {
    const { records } = await read('<d><u id="1"><u id="2"><n>b</n></u><n>a</n></u></d>', "//u");
    expect(records).toEqual([
      { id: "1", n: "a" },
      { id: "2", n: "b" },
    ]);
  });

  test("a record's line is that of its opening bracket", async () => {
    expect((await read('<d>\r\n<u\n a="1"\n/><u/>\r<u>\n</u></d>')).lines).toEqual([2, 4, 5]);
  });

  test.each([
    [Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><d><u n="é"/></d>', "latin1")],
    [Buffer.from('\ufeff<?xml version="1.0" encoding="UTF-16"?><d><u n="é"/></d>', "utf16le")],
    [Buffer.from('<?xml version="1.0" encoding="UTF-16"?><d><u n="é"/></d>', "utf16le")],
    [Buffer.from('\n<?xml version="1.0" encoding="utf-16"?><d><u n="é"/></d>')],
  ])("declared encoding %#", async (bytes) => expect((await read(bytes)).records).toEqual([{ n: "é" }]));
});

describe("entities", () => {
  const declaring = (dtd, body) => `<!DOCTYPE d SYSTEM "absent.dtd" [${dtd}]><d>${body}</d>`;

  test("those of the document's own DTD are expanded", async () => {
    const dtd = `<!-- <!ENTITY a "no"> --><!ENTITY a 'A&#233;'><!ENTITY b "&a; &amp; &a;>"><!ENTITY none "">`;
    const { records } = await read(declaring(dtd, '<u x="&a;&none;"><y>&b;&none;</y></u>'));
    expect(records).toEqual([{ x: "Aé", y: "Aé & Aé>" }]);
  });

  test("an external one is never read, and costs its record", async () => {
    const result = await read(declaring('<!ENTITY e SYSTEM "other.txt"><!ENTITY a "1">', '<u>&e;</u><u id="&a;"/>'));
    expect([ids(result), result.faults]).toMatchObject(["1", [{ raw: "<u>&e;</u>", detail: /external/ }]]);
  });

  test.each([
    [
      Array.from({ length: 12 }, (_, n) => `<!ENTITY e${n} "${`&e${n + 1};`.repeat(10)}">`).join("") +
        '<!ENTITY e12 "x">',
      "&e0;",
    ],
    [`<!ENTITY e "${"x".repeat(100_000)}">`, "&e;".repeat(1000)],
    ['<!ENTITY a "&b;"><!ENTITY b "&a;">', "&a;"],
  ])("expansion is limited %#", (dtd, text) => expect(read(declaring(dtd, `<u>${text}</u>`))).rejects.toThrow(/limit/));
});

describe("paths", () => {
  const document = `<d xmlns:p="urn:p">
    <g n="a"><u id="1" on="y"><age>30</age></u><u id="2"><age>9</age><h c="fr"/></u><name>x</name></g>
    <g n="b"><name>y</name><u id="3" p:on="y">hi</u><v id="4"><u id="5"/></v></g></d>`;

  test.each([
    ["/d/g/u", "1,2,3"],
    ["//u", "1,2,3,5"],
    ["u", "1,2,3,5"],
    ["d/g/p:u", "1,2,3"],
    ["/d/*/*[@id]", "1,2,3,4"],
    ["/d//v//u", "5"],
    ["/u", ""],
    ["//u[1]", "1,3,5"],
    ["/d/g[2]/u", "3"],
    ["/d/g/u[position() > 1]", "2"],
    ["/d/g/u[last()]", "2,3"],
    ["/d/g[last()]//u", "3,5"],
    ["//u[@on='y']", "1,3"],
    ['//u[@on != "n"][2]', ""],
    ["//u[not(@on) and (@id=5 or age)]", "2,5"],
    ["//u[age > 10]", "1"],
    ["//u[age='9'][1]", "2"],
    ["//u[h/@c='fr']", "2"],
    ["//u[text()='hi']", "3"],
    ["//g[name='x']/u", "1,2"],
    ["//g[name='y']/u[.='hi']", "3"],
  ])("%s", async (path, selected) => expect(ids(await read(document, path, { batchBytes: 16 }))).toBe(selected));

  test.each([
    ["//u[contains(@id,'1')]", "the function contains()"],
    ["//u/following-sibling::v", "the axis following-sibling::"],
    ["//u | //v", "a union"],
    ["//u/..", "the parent step"],
    ["//u/@id", "an attribute step"],
    ["//u/text()", "the function text()"],
    ["//u[@id=", "ends too soon"],
    ["", "ends too soon"],
  ])("%s is refused by name", (path, named) => expect(() => parsePath(path)).toThrow(named));

  test("a mutated path is taken or clearly refused", () => {
    const paths = mutated(
      ["/d//g[@n='a' and not(name)][2]/u[last()]", "//u[position()<3 or h/@c]"],
      [..."/[]()'@*=.:| 1"],
    );
    const outcome = (path) => read(document, path).catch((error) => expect(error).toBeInstanceOf(SettingError));
    return holds(
      fc.asyncProperty(paths, async (path) => void (await outcome(path))),
      300,
    );
  });

  test.each([
    ["<rss><channel><title>t</title><item><id>1</id></item></channel></rss>", "/rss/channel/item"],
    ['<feed xmlns="urn:a"><link href="a"/><link href="b"/><entry><id>1</id></entry></feed>', "/feed/entry"],
    ['<x><meta v="1"/><us><u id="1"><r k="1"/><r k="2"/></u><u id="2"/></us></x>', "/x/us/u"],
    ["<x><us><u><id>1</id><r>a</r><r>b</r></u></us></x>", "/x/us/u"],
    ["<x><n>a</n><n>b</n></x>", "/x/n"],
  ])("without one, %s", async (text, path) => {
    const { found, records } = await readWith(xml, text);
    expect([found.records, records]).toEqual([path, (await read(text, path)).records]);
  });

  test("without one, two kinds of element are not guessed between", () =>
    expect(readWith(xml, '<x><u a="1"/><u a="2"/><g a="1"/><g a="2"/></x>')).rejects.toThrow("/x/u or /x/g"));
});

test.each([
  "<u><n>a & b</n></u>",
  "<u><n>a<b</n></u>",
  "<u><n>&unknown;</n></u>",
  "<u><n>a</u>",
  "<u><n>a</m>\n</u>",
  "<u><n>a</n>",
  "<u n=1/>",
  '<u n="1><m/></u>',
  '<u n="1" n="2"/>',
  "<u><![CDATA[ open</u>",
])("%j is malformed, and its neighbours survive", async (raw) => {
  for (const path of ["/d/u", "//u"]) {
    const result = await read(`<d>\n<u id="1"/>\n${raw}\n<u id="2"/>\n${raw}\n</d>`, path);
    const below = raw.split("\n").length;
    expect([ids(result), result.lines, result.columns]).toEqual(["1,2", [2, 3 + below], ["id"]]);
    expect(result.faults).toMatchObject([3, 4 + below].map((line) => ({ line, event: "malformed", raw })));
  }
});

test.each([
  ['<d><u n="1"/>', /truncated/],
  ['<d><u n="1"/><u><n>a', /truncated/],
  ['<d><u n="1"/></d><!-- open', /truncated/],
  ["", /is empty/],
  ["id,name\n1,Ada\n", /is not XML/],
  ["<d><u/></d>\n<d><u/></d>", /line 2: .*more than one root/],
  ["<d>\n<title>a & b</title><u/></d>", /line 2: .*not well-formed/],
  [`<d><u>${"<a>".repeat(300)}`, /limit of 200 levels/],
  [Buffer.from('<d>\n<u n="é"/></d>', "latin1"), /line 2: .*encoding/],
])("refuses %.40s", (text, message) => expect(read(text)).rejects.toThrow(message));

test("mutated input has a clear outcome, the same for any size of batch", () => {
  const text = `<?xml version="1.0"?><!DOCTYPE d [<!ENTITY e "é">]>\r\n<d><g n="1">
    <u id="1"><a>&e; <![CDATA[x]]></a><a k="v"/></u>\r\n<u\n id="2"><!-- c --><id>3</id><u>in</u></u>
    <name>x</name></g><g><u id="4">t</u><u id="5"/></g></d>`;
  const texts = mutated([text], [...'<>/&"=;\n\r é', "<u>", "</u>", "<!--", "<![CDATA["]);
  const paths = fc.constantFrom("//u", "/d/g/u", "//g[name='x']/u", "//u[@id][last()]", "/d", undefined);
  return holds(
    endsAlikeInAnyBatches(
      xml,
      texts,
      paths.map((records) => ({ records })),
    ),
    500,
  );
});

test("a record of too many elements is refused", async () => {
  const reading = read(`<d><u>${"<a/>".repeat(LIMITS.recordValues * 1.1)}</u></d>`);
  await expect(reading).rejects.toThrow(/limit of 1000000 elements/);
});

test("records that are found by themselves have no rival, however late it comes", async () => {
  const after = (rest) => readWith(xml, `<d><users>${'<u id="1"/>'.repeat(30_000)}</users>${rest}</d>`);
  await expect(after("<groups><g><n/></g><g><n/></g></groups>")).rejects.toThrow("/d/users/u or /d/groups/g");
  expect((await after('<total n="1"/><note>a</note><note>b</note>')).records).toHaveLength(30_000);
});

test("plain records are read as sax reads them", () => {
  const records = [
    `<u id="1" p:k='a"b'><n> Zoé B </n><h c="fr"><z>9</z><e/></h><t></t></u>`,
    '\r\n <u\n id="2" />',
    "\n<u>\n\t<n>\n x\n</n>\r<p:m k=''>y</p:m>\n</u>",
    "<u><n>1</n><n>2</n></u><u/><u><h><u><n>in</n></u></h></u>",
  ].join("");
  const texts = [
    `<d><g k="v"><u/>${records}</g><g k="w"><u/>${records}</g></d>`,
    `<d xml:space="preserve"><u/>${records}</d>`,
  ];
  const pieces = [..."<>/=\"'& \t\r\n:xé\x01\uffff", "]]>", "&amp;", "<!--", "<u>", "</u>", ' id="3"', ' xmlns="x"'];
  const outcome = (text, path, batchBytes) =>
    outcomeOf(readWith(xml, text, { records: path }, { batchBytes, expected: ["../@k"] }));
  // A predicate keeps every record with sax, and this one holds for all.
  const property = fc.asyncProperty(mutated(texts, pieces), fc.constantFrom(90, 1 << 16), async (text, batchBytes) => {
    expect(await outcome(text, "//u", batchBytes)).toEqual(await outcome(text, "//u[not(@none)]", batchBytes));
  });
  return holds(property, 500);
});

test("an element of too many attributes is refused, in a record or not", async () => {
  const attributes = Array.from({ length: LIMITS.columns + 1 }, (_, n) => `k${n}=""`).join(" ");
  await expect(read(`<d ${attributes}><u id="1"/></d>`)).rejects.toThrow(/limit of 16384 attributes/);
});
