// Every other reader, and choosing files.
import fs from "node:fs";
import { gzipSync } from "node:zlib";

const workbook = (name) => fs.readFileSync(new URL(`workbooks/${name}.xlsx`, import.meta.url));
const cells = (name, rows) => ({
  name: `workbook: ${name}`,
  macro: { source: { header: false }, output: { header: false } },
  files: { "in.xlsx": workbook(name) },
  stdout: rows,
});
const lines = (...all) => `${all.join("\n")}\n`;
const people = lines(
  "dn: ou=People,dc=acme",
  "objectClass: organizationalUnit",
  "",
  "dn: cn=Ada, OU=people, dc=acme",
  "objectClass: top",
  "objectclass: Person",
  "",
  "dn: cn=Bo,ou=Old,ou=People,dc=acme",
  "objectClass: person",
  "",
  "dn: cn=Cy\\,ou=People,dc=acme",
  "objectClass: person",
);
const dnOnly = (source) => ({ source, attributes: { dn: {} }, otherAttributes: "ignore" });

export default [
  ...["control", "sst-last", "workbook-last", "ns-prefix"].map((name) => cells(name, "bolt,2024-03-15\n")),
  cells("multibyte", `${"倉".repeat(20_000)}\n`),
  cells("rich-phonetic", "hexbolt,倉庫,wingnut\n"),
  cells("formulas", "0,true,#DIV/0!,2024-03-15\n"),
  cells("date1904-true", "2024-03-15\n"),
  cells("iso-date", "2024-03-15\n"),
  cells("tab-order", "1\n"),
  cells("duration", "30:00:00,09:35:00\n"),
  {
    name: "a reject cites the sheet's own row",
    macro: {
      source: { header: false },
      reject: [{ action: "reject-matching", attribute: "column_1", pattern: "4", event: "four" }],
    },
    files: { "in.xlsx": workbook("row-gap") },
    rejects: [[4, "four"]],
  },
  {
    name: "a date cell satisfies any format",
    macro: { source: { header: false }, attributes: { column_2: { type: "date", format: "dd/MM/yyyy" } } },
    files: { "in.xlsx": workbook("control") },
    records: [{ column_1: "bolt", column_2: "20240315000000" }],
  },
  {
    name: "a missing sheet lists the sheets",
    macro: { source: { sheet: "Stok" } },
    files: { "in.xlsx": workbook("control") },
    exit: 3,
    stderr: /Stock/,
  },
  { name: "a truncated workbook", macro: {}, files: { "in.xlsx": workbook("control").subarray(0, 1500) }, exit: 3 },
  {
    name: "ldif: folding, base64, binary identifiers and the search trailer",
    macro: {},
    files: {
      "in.ldif": lines(
        "version: 1",
        "",
        "dn: cn=p1,dc=test",
        "description: big",
        "  red bo",
        " x",
        "l:: Y2Fmw6k=",
        "objectGUID:: ABEiM0RVZneImaq7zN3u/w==",
        "objectSid:: AQUAAAAAAAUVAAAAAQAAAAIAAAADAAAA6QMAAA==",
        "",
        "# search result",
        "search: 2",
        "result: 0 Success",
      ).replaceAll("\n", "\r\n"),
    },
    records: [
      {
        dn: "cn=p1,dc=test",
        description: "big red box",
        l: "café",
        objectGUID: "33221100-5544-7766-8899-aabbccddeeff",
        objectSid: "S-1-5-21-1-2-3-1001",
      },
    ],
    rejects: [],
  },
  {
    name: "ldif: a large group in ranges and modify records",
    macro: { attributes: { dn: {}, member: { multivalued: true } } },
    files: {
      "in.ldif": lines(
        "dn: cn=g",
        "changetype: add",
        "member;range=0-1: cn=a",
        "member;range=0-1: cn=b",
        "",
        "dn: cn=g",
        "changetype: modify",
        "add: member",
        "member: cn=c",
        "-",
        "",
        "dn: cn=h",
        "changetype: delete",
      ),
    },
    records: [{ dn: "cn=g", member: ["cn=a", "cn=b", "cn=c"] }],
    rejects: [[12, "change-record"]],
  },
  {
    name: "ldif: an export cut off by a size limit",
    macro: {},
    files: { "in.ldif": lines("dn: cn=a", "", "# search result", "search: 2", "result: 4 Size limit exceeded") },
    exit: 3,
    stderr: /size limit/i,
  },
  {
    name: "ldif: a declared attribute that no entry has",
    macro: { attributes: { mial: {} } },
    files: { "in.ldif": lines("dn: cn=a", "mail: x") },
    exit: 3,
    stderr: /mial/,
  },
  {
    name: "ldif: one level under a base",
    macro: dnOnly({ base: "ou=People,dc=acme", scope: "one" }),
    files: { "in.ldif": people },
    records: [{ dn: "cn=Ada, OU=people, dc=acme" }],
    stats: { records: { filtered: 3 } },
  },
  {
    name: "ldif: strict classes",
    macro: dnOnly({ objectClasses: ["person", "top"], strict: true }),
    files: { "in.ldif": people },
    records: [{ dn: "cn=Ada, OU=people, dc=acme" }],
  },
  {
    name: "ldif: a late attribute, from standard input",
    macro: { source: { format: "ldif" } },
    stdin: lines("dn: cn=a", "", "dn: cn=b", "mail: x", "mail: y"),
    stdout: "dn,mail\ncn=a,\ncn=b,x|y\n",
  },
  {
    name: "fixed: a report with other lines in it",
    macro: {
      source: {
        format: "fixed",
        match: "^U\\d",
        columns: [
          { name: "id", width: 4 },
          { name: "name", width: 6 },
          { name: "group", start: 12, width: 3 },
        ],
      },
    },
    files: { "in.txt": lines("PAGE 1", "U001Zoé    ADM", "U002Ada", "END") },
    stdout: "id,name,group\nU001,Zoé,ADM\nU002,Ada,\n",
  },
  {
    name: "fixed: EBCDIC without line ends",
    macro: {
      source: {
        format: "fixed",
        encoding: "IBM037",
        recordLength: 4,
        columns: [
          { name: "a", width: 2 },
          { name: "n", width: 2 },
        ],
      },
    },
    files: { "in.dat": Buffer.from("c1c2f1f2d140f0f9", "hex") },
    stdout: "a,n\nAB,12\nJ,09\n",
  },
  {
    name: "xml: attributes, children, repeats and entities",
    macro: { source: { records: "//user[@on='y']" } },
    files: {
      "in.xml":
        '<d xmlns="urn:x"><user id="1" on="y"><n>nuts &amp; <![CDATA[bolts]]></n>\n <home><city>Lyon</city></home><r>a</r><r>b</r></user><user id="2" on="n"/></d>',
    },
    stdout: "id,on,n,home.city,r\n1,y,nuts & bolts,Lyon,a|b\n",
  },
  {
    name: "xml: a declared encoding",
    macro: { source: { records: "/d/u" } },
    files: { "in.xml": Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><d><u n="café"/></d>', "latin1") },
    stdout: "n\ncafé\n",
  },
  {
    name: "xml: truncated",
    macro: { source: { records: "/d/u" } },
    files: { "in.xml": '<d><u n="1"/><u n="2"/>' },
    exit: 3,
  },
  {
    name: "line: extract, then check what was extracted",
    macro: {
      source: { format: "line" },
      transform: [
        { action: "extract", attribute: "line", into: "day", count: 10, skip: 1 },
        { action: "extract", attribute: "line", into: "user", until: " " },
        { action: "reject-bad-date", attribute: "day", format: "yyyy-MM-dd", event: "bad day" },
      ],
    },
    files: { "in.log": lines("2024-01-02 ada logged in", "", "2024-13-02 bo left") },
    stdout: "line,day,user\nlogged in,2024-01-02,ada\n",
    rejects: [[3, "bad day"]],
  },
  {
    name: "line: a report's headings reach the lines under them",
    macro: {
      source: { format: "line", pattern: "(?:GROUP (?<group>\\w+)|  (?<user>\\w+))" },
      transform: [
        { action: "fill-down", attributes: ["group"] },
        { action: "filter", condition: "!dataset.isEmpty('user')" },
        { action: "ignore", attributes: ["line"] },
      ],
    },
    files: { "in.txt": lines("GROUP ADM", "  ada", "  bo", "\fGROUP OPS", "  cy") },
    stdout: "group,user\nADM,ada\nADM,bo\nOPS,cy\n",
    stats: { records: { filtered: 2, kept: 3 } },
  },
  {
    name: "line: a stack trace joins its line",
    macro: { source: { format: "line", recordStart: "^\\d" } },
    files: { "in.log": lines("1 boom", "  in step", "2 ok") },
    records: [{ line: "1 boom\n  in step" }, { line: "2 ok" }],
  },
  {
    name: "json lines",
    macro: {},
    files: { "in.jsonl": lines('{"id":9007199254740993,"a":{"b":"x"},"t":["p","q"]}', "{oops", '{"id":2}') },
    stdout: "id,a.b,t\n9007199254740993,x,p|q\n2,,\n",
    rejects: [[2, "malformed"]],
  },
  { name: "gzip", macro: {}, files: { "in.CSV.gz": gzipSync("a\n1\n") }, stdout: "a\n1\n" },
  { name: "truncated gzip", macro: {}, files: { "in.csv.gz": gzipSync("a\n1\n2\n3\n").subarray(0, -6) }, exit: 3 },
  {
    name: "files chosen by pattern make one run",
    macro: {
      source: { files: { directory: "drop", match: "(?i)exit_\\d{8}\\.csv" } },
      reject: [{ action: "reject-duplicates", attributes: ["id"] }],
    },
    files: {
      "drop/Exit_20240101.csv": "id,n\n1,a\n",
      "drop/Exit_20240201.csv": "n,id\nb,1\nc,2\n",
      "drop/Old_Exit_20240101.csv": "id,n\n9,z\n",
    },
    command: ["run", "macro.json"],
    stdout: "id,n\n1,a\n2,c\n",
  },
  {
    name: "cleansing",
    macro: { source: { stripLineBreaks: true, longValues: { over: 5, then: "truncate" }, emptyValues: ["NULL"] } },
    input: 'a,b,c\n"x\r\ny",abcdefgh,NULL\n',
    stdout: "a,b,c\nx y,abcde,\n",
  },
  {
    name: "persistent values",
    macro: { attributes: { team: { persistent: true } } },
    input: "team,n\nIT,1\n,2\nHR,3\n",
    stdout: "team,n\nIT,1\nIT,2\nHR,3\n",
  },
];
