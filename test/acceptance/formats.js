// The other readers, and how files are chosen.
import { gzipSync } from "node:zlib";
import { xlsx, zip } from "../readers/excel/workbooks.js";

const text = (...lines) => lines.map((line) => `${line}\n`).join("");
const reading = (name, file, content, source, expected) => ({
  name,
  macro: { source },
  files: { [file]: content },
  ...expected,
});

const day = (serial) => ({ style: 1, xml: `<v>${serial}</v>` });
const sowing = { name: "Beds", rows: [["crop", "sown"], [{ type: "s", xml: "<v>0</v>" }, day(45748)], null, ["kale"]] };
const garden = await xlsx(sowing, { strings: ["<t>大根</t><rPh><t>ダイコン</t></rPh>"], formats: [14] });
const LONG = "芋".repeat(30_000);
const book = (name, content, expected) => reading(`workbook: ${name}`, "garden.xlsx", content, {}, expected);

const orchard = text(
  ...["dn: ou=trees,o=farm", "objectClass: plot", ""],
  ...["dn: cn=Quince, OU=Trees, o=farm", "objectClass: plant", "OBJECTCLASS: Fruit", ""],
  ...["dn: cn=Sloe,ou=hedge,ou=trees,o=farm", "objectClass: plant", ""],
  ...["dn: cn=Fig\\,ou=trees,o=farm", "objectClass: plant"],
);
const onlyQuince = (name, source) => ({
  name: `directory: ${name}`,
  macro: { source, otherAttributes: "ignore", attributes: { dn: {} } },
  files: { "farm.ldif": orchard },
  records: [{ dn: "cn=Quince, OU=Trees, o=farm" }],
});
const packed = gzipSync("crop\nleek\nchard\n");

export default [
  book("shared text and dates", garden, { stdout: "crop,sown\n大根,2025-04-01\nkale,\n" }),
  book("wide characters across chunks", await xlsx({ rows: [["crop"], [LONG]] }), { stdout: `crop\n${LONG}\n` }),
  book("half a file", garden.subarray(0, garden.length >> 1), { exit: 3, stderr: /truncated/ }),
  book(
    "parts stored before those that list them, and tabs in another order",
    await zip({
      "xl/sheet1.xml": '<worksheet><sheetData><row><c t="s"><v>2</v></c></row></sheetData></worksheet>',
      "xl/sheet2.xml": `<worksheet><sheetData>${[0, 1].map((n) => `<row><c t="s"><v>${n}</v></c></row>`).join("")}</sheetData></worksheet>`,
      "xl/words.xml": "<sst><si><t>crop</t></si><si><t>leek</t></si><si><t>weeds</t></si></sst>",
      "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="sheet1.xml"/><Relationship Id="b" Type="x/worksheet" Target="sheet2.xml"/><Relationship Id="c" Type="x/sharedStrings" Target="words.xml"/></Relationships>`,
      "xl/workbook.xml": `<workbook xmlns:r="x"><sheets><sheet name="New" r:id="b"/><sheet name="Old" r:id="a"/></sheets></workbook>`,
      "_rels/.rels":
        '<Relationships><Relationship Id="w" Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>',
    }),
    { stdout: "crop\nleek\n" },
  ),
  reading("workbook: an unknown sheet", "garden.xlsx", garden, { sheet: "Pots" }, { exit: 3, stderr: /"Beds"/ }),
  {
    name: "workbook: a date needs no format, and a reject has its row's number",
    macro: { attributes: { sown: { type: "date", format: "MMM d yyyy", required: true } } },
    files: { "garden.xlsx": garden },
    records: [{ crop: "大根", sown: "20250401000000" }],
    rejects: [[4, "required:sown"]],
  },

  onlyQuince("the children of a base", { base: "ou=trees,o=farm", scope: "one" }),
  onlyQuince("exactly these classes", { objectClasses: ["fruit", "plant"], strict: true }),
  reading(
    "directory: folded and encoded values",
    "farm.ldif",
    text(
      "dn: cn=Pear,o=fa",
      " rm",
      `sn:: ${Buffer.from("Päron").toString("base64")}`,
      "",
      "search: 3",
      "result: 0 Success",
    ),
    {},
    { records: [{ dn: "cn=Pear,o=farm", sn: "Päron" }] },
  ),
  reading(
    "directory: a search that the server cut short",
    "farm.ldif",
    text("dn: o=farm", "", "search: 3", "result: 3 Time limit exceeded"),
    {},
    { exit: 3, stderr: /time limit/i },
  ),
  reading(
    "directory: a deletion is no entry",
    "farm.ldif",
    text("dn: cn=Elm", "changetype: delete", "", "dn: cn=Oak", "changetype: add", "age: 80"),
    {},
    { stdout: "dn,age\ncn=Oak,80\n", rejects: [[1, "change-record"]] },
  ),
  {
    name: "directory: the last entry of a pipe brings a column",
    macro: { source: { format: "ldif" } },
    stdin: text("dn: cn=Elm", "", "dn: cn=Oak", "pest: moth", "pest: gall"),
    stdout: "dn,pest\ncn=Elm,\ncn=Oak,moth|gall\n",
  },

  reading(
    "fixed: the detail lines of a printout",
    "yield.txt",
    text("HARVEST 2025", "07 rödbeta  41", "12 leek", "* * *"),
    {
      format: "fixed",
      match: "^\\d\\d ",
      columns: [
        { name: "bed", width: 2 },
        { name: "crop", start: 4, width: 9 },
        { name: "kg", width: 2 },
      ],
    },
    { stdout: "bed,crop,kg\n07,rödbeta,41\n12,leek,\n", stats: { records: { filtered: 2 } } },
  ),
  reading(
    "fixed: mainframe records of one length",
    "yield.dat",
    Buffer.from([0xd6, 0xc1, 0xe3, 0xf7, 0xd9, 0xe8, 0xc5, 0xf3]),
    { format: "fixed", encoding: "IBM500", recordLength: 4, widths: [3, 1], header: false },
    { stdout: "column_1,column_2\nOAT,7\nRYE,3\n" },
  ),

  reading(
    "xml: a predicate, nesting and repeats",
    "seeds.xml",
    '<shop><seed lot="8"><kind>pea</kind></seed><seed lot="9"><kind>bean &lt;dwarf&gt;</kind><bag g="50"/><tip>soak</tip><tip><![CDATA[sun & rain]]></tip></seed></shop>',
    { records: "/shop/seed[@lot='9']" },
    { stdout: "lot,kind,bag.g,tip\n9,bean <dwarf>,50,soak|sun & rain\n" },
  ),
  reading(
    "xml: the prolog's encoding",
    "seeds.xml",
    Buffer.from("<?xml version='1.0' encoding='windows-1252'?><shop><seed kind='mâche'/></shop>", "latin1"),
    { records: "//seed" },
    { stdout: "kind\nmâche\n" },
  ),
  reading("xml: an open root", "seeds.xml", "<shop><seed lot='8'/>", { records: "//seed" }, { exit: 3 }),

  reading(
    "log: continuation lines",
    "pump.log",
    text("> stalled", "valve 2 shut", "> running"),
    { recordStart: "^>" },
    { records: [{ line: "> stalled\nvalve 2 shut" }, { line: "> running" }] },
  ),
  {
    name: "log: a section's name is carried down",
    macro: {
      source: { pattern: "\\[(?<bed>\\w+)\\]|- (?<crop>\\w+)" },
      attributes: { line: { ignored: true }, bed: { persistent: true } },
      select: { query: "crop IS NOT NULL" },
    },
    files: { "plan.log": text("[east]", "- leek", "[west]", "- kale", "- chard") },
    stdout: "bed,crop\neast,leek\nwest,kale\nwest,chard\n",
  },
  reading(
    "json: a broken line among good ones",
    "seeds.ndjson",
    text('{"lot":18446744073709551617}', '{"lot":3,"bag":{"g":50},"tips":["soak","thin"]}', '{"lot" 4}'),
    {},
    { stdout: "lot,bag.g,tips\n18446744073709551617,,\n3,50,soak|thin\n", rejects: [[3, "malformed"]] },
  ),

  reading("gzip: a name in capitals", "CROPS.CSV.GZ", packed, {}, { stdout: "crop\nleek\nchard\n" }),
  reading("gzip: no trailer", "crops.csv.gz", packed.subarray(0, -8), {}, { exit: 3 }),
  reading(
    "values are cleansed as they are read",
    "crops.csv",
    'crop,pest,tip\nartichoke,none,"a\nb"\n',
    { emptyValues: ["none"], stripLineBreaks: true, longValues: { over: 4, then: "truncate" } },
    { stdout: "crop,pest,tip\narti,,a b\n" },
  ),
  {
    name: "matching files are one source, whatever the order of their columns",
    macro: { source: { files: { directory: "inbox", match: "week\\d+\\.csv" } }, attributes: { bed: { key: true } } },
    files: {
      "inbox/week1.csv": "bed,crop\n7,leek\n",
      "inbox/week2.csv": "crop,bed\nkale,8\nchard,7\n",
      "inbox/week2.csv.bak": "bed,crop\n9,weeds\n",
    },
    command: ["run", "macro.json"],
    stdout: "bed,crop\n7,leek\n8,kale\n",
  },
];
