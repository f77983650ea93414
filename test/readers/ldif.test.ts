import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ldif } from "../../src/readers/ldif/index.js";
import { LIMITS } from "../../src/values/limits.js";
import { endsAlikeInAnyBatches, mutated } from "../support/mutation.js";
import { holds } from "../support/property.js";
import { readWith } from "../support/reader.js";

const read = (text, settings) => readWith(ldif, text, settings);
const names = ({ records }) => records.map(({ dn }) => dn);

const SEARCH = `# extended LDIF
#
# filter: (objectclass=*)

# a, test
dn: cn=a
cn: a

# search reference
ref: ldap://other.test/dc=other

# search result
search: 2
result: 0 Success
control: 1.2.840.113556.1.4.319 false MA0CAQAECAIAAAAAAAAA
pagedresults: cookie=AgAAAAAAAAA=
# extended LDIF

dn: cn=b

# search result
search: 3
result: 0 Success

# numEntries: 2
`;

const RANGES = `dn: CN=g,DC=x
changetype: add
member;range=0-1: cn=a
member;range=0-1: cn=b

dn: cn=g, dc=x
changetype: modify
add: member
member;range=2-*: cn=c
-
add: objectClass
objectClass: group
-

dn: cn=h
changetype: delete
`;

describe("values", () => {
  test.each([
    ["a: big\n  red bo\n x", { a: "big red box" }],
    ["a\n b:\n : Y2\n Fmw6k=", { ab: "café" }],
    ["# one\n two: 2\na:x\nb:   y \nc:\nd: p: q # r", { a: "x", b: "y ", d: "p: q # r" }],
    ["Mail: x\ncn: é\nMAIL: y\ncn;lang-fr: z", { Mail: ["x", "y"], cn: "é", "cn;lang-fr": "z" }],
    ["a:: IHgKeSA= \nb:: YQ\nc::", { a: " x\ny ", b: "a" }],
    ["photo:: /9j/4AAQ\nb:: AAEC\nc;binary:: YWJj", { photo: "/9j/4AAQ", b: "AAEC", "c;binary": "YWJj" }],
    ["photo:< file:///no/such/file", { photo: "file:///no/such/file" }],
    ["objectGUID:: ABEiM0RVZneImaq7zN3u/w==", { objectGUID: "33221100-5544-7766-8899-aabbccddeeff" }],
    ["objectguid: 0123456789abcdef", { objectguid: "33323130-3534-3736-3839-616263646566" }],
    ["objectSid:: AQIAAAAAAAUgAAAAIAIAAA==\nobjectSid: S-1-1-0", { objectSid: ["S-1-5-32-544", "S-1-1-0"] }],
    ["control: 1.2.3 true\nchangetype: add\na: 1", { a: "1" }],
    ["n: 7\nchangeType: delete\nresult: 4\nversion: 3", { n: "7", changeType: "delete", result: "4", version: "3" }],
  ])("%j", async (lines, values) => {
    for (const lineEnd of ["\n", "\r\n", "\r"]) {
      const { records } = await read(`version: 1\nDN:: Y249w6k=\n${lines}`.replaceAll("\n", lineEnd));
      expect(records).toEqual([{ dn: "cn=é", ...values }]);
    }
  });

  test("a long value is unfolded whole", async () => {
    const value = "abcdefg".repeat(50_000);
    const { records } = await read(`dn: cn=a\nb: ${value.replace(/.{70}(?!$)/g, "$&\n ")}\nc:: YQ\n ==\n`);
    expect(records).toEqual([{ dn: "cn=a", b: value, c: "a" }]);
  });
});

test("an entry starts at its dn, even without a blank line above", async () => {
  const { records, lines } = await read("\n# c\ndn: cn=a\na: 1\ndn: cn=b\n\n  \n\ndn:\na: 2\n");
  expect([records, lines]).toEqual([
    [{ dn: "cn=a", a: "1" }, { dn: "cn=b" }, { a: "2" }],
    [3, 5, 9],
  ]);
});

test("what ldapsearch prints between the entries is not a record", async () => {
  const result = await read(SEARCH);
  expect([names(result), result.faults, result.found.searchReferences]).toEqual([["cn=a", "cn=b"], [], 1]);
});

describe("change records", () => {
  test("additions join the entry before, and count for its classes", async () => {
    const { records, faults } = await read(RANGES, { objectClasses: ["group"] });
    expect(records).toEqual([{ dn: "CN=g,DC=x", member: ["cn=a", "cn=b", "cn=c"], objectClass: "group" }]);
    expect(faults).toMatchObject([{ line: 15, event: "change-record" }]);
  });

  test.each([
    "dn: cn=other\nchangetype: modify\nadd: b\nb: 1\n-",
    "dn: cn=a\nchangetype: modify\nadd: b\nb: 1\n-\nreplace: a\na: 2\n-",
    "dn: cn=a\nchangetype: modify\nadd: b\nc: 1\n-",
    "dn: cn=a\nchangetype: modrdn\nnewrdn: cn=b\ndeleteoldrdn: 1",
  ])("%j is rejected whole", async (change) => {
    const { records, faults, columns } = await read(`dn: cn=a\na: 1\n\n${change}\n`);
    expect([records, columns]).toEqual([[{ dn: "cn=a", a: "1" }], ["dn", "a"]]);
    expect(faults).toMatchObject([{ line: 4, event: "change-record" }]);
  });
});

test.each([
  "dn: cn=x\nno colon",
  "dn: cn=x\nb:: not*base64",
  "dn: cn=x\nb:: YWJjZ",
  "dn: cn=x\nb c: 1",
  "b: 1\nc: 2",
  "ref: u\nb: 1",
])("%j is malformed, and its neighbours survive", async (raw) => {
  const result = await read(`dn: cn=a\n\n${raw}\n\ndn: cn=b\n`);
  expect([names(result), result.columns]).toEqual([["cn=a", "cn=b"], ["dn"]]);
  expect(result.faults).toMatchObject([{ line: 3, event: "malformed", raw }]);
});

describe("selection", () => {
  const tree = [
    "dn: dc=x\nobjectClass: domain",
    "dn: ou=P,dc=x\nobjectClass: unit",
    "dn: cn=a, OU=p, dc=X\nobjectClass: top\nobjectclass: Person",
    "dn: cn=b,ou=Old,ou=P,dc=x\nobjectClass: person",
    "dn: cn=c,cn=b,ou=Old,ou=P,dc=x",
    "dn: cn=d\\,ou=P,dc=x\nobjectClass: person\nsecret: 1",
  ].join("\n\n");
  const base = "ou=p,dc=x";

  test.each([
    [{ base }, "ou=P cn=a cn=b cn=c"],
    [{ base, scope: "base" }, "ou=P"],
    [{ base, scope: 0 }, "ou=P"],
    [{ base, scope: "one" }, "cn=a"],
    [{ base, scope: 2 }, "cn=a cn=b"],
    [{ base, objectClasses: ["PERSON"] }, "cn=a cn=b"],
    [{ base, objectClasses: ["person"], strict: true }, "cn=b"],
    [{ objectClasses: ["top", "person"] }, "cn=a"],
  ])("%j", async (settings, kept) => {
    const result = await read(tree, settings);
    expect(names(result).map((dn) => dn.slice(0, 4))).toEqual(kept.split(" "));
    expect(result.filtered).toHaveLength(6 - result.records.length);
    expect(result.columns).toEqual(["dn", "objectClass"]);
  });

  test("a name that cannot be compared is malformed, not filtered", async () => {
    expect((await read("dn: nonsense\n", { base })).faults).toMatchObject([{ event: "malformed" }]);
  });
});

test.each([
  ["dn: cn=a\n\nsearch: 2\nresult: 4 Size limit exceeded\n", {}, /line 4: .*incomplete.*Size limit exceeded/],
  ["dn: cn=a\n\nSize limit exceeded (4)\n", {}, /incomplete/],
  [SEARCH.slice(0, SEARCH.lastIndexOf("# search result")), {}, /truncated/],
  ["id,name\n1,Ada\n", {}, /is not LDIF/],
  ["version: 2\ndn: cn=a\n", {}, /version 1/],
  ["", { base: "people" }, /not a distinguished name/],
  ["", { strict: true }, /needs "objectClasses"/],
])("refuses %.40s", (text, settings, message) => expect(read(text, settings)).rejects.toThrow(message));

test("mutated input has a clear outcome, the same for any size of batch", () => {
  const folded = "version: 1\r\ndn: cn=é,\r\n dc=x\r\na:: Y2Fm\r\n w6k=\r\n# c\r\n d\r\nA: 2\r\n\r\ndn: cn=b\r\n";
  const texts = mutated([SEARCH, RANGES, folded], [...":\n\r #-<=é", "\n\n", "\n ", "dn: ", "changetype: modify\n"]);
  return holds(endsAlikeInAnyBatches(ldif, texts, fc.constantFrom({}, { base: "dc=x" })), 500);
});

const members = "m: 1\n".repeat(LIMITS.recordValues / 2);

test.each([
  ["of its own", members],
  ["with those added", `\ndn: cn=a\nchangetype: modify\nadd: m\n${members}`],
])("an entry with too many values %s is malformed", async (_, more) => {
  const result = await read(`dn: cn=a\n${members}${more}\ndn: cn=b\n`);
  expect(result.faults.map(({ detail }) => detail)).toEqual(["it has more than the limit of 1000000 values"]);
  expect(names(result)).toEqual(["cn=b"]);
});
