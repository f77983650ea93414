// Writes just enough of an Access 2000 database to be read: a catalogue, and tables whose fields all vary in length.

const PAGE = 4096;
const TYPES = {
  boolean: 1,
  long: 4,
  currency: 5,
  float: 6,
  double: 7,
  datetime: 8,
  binary: 9,
  text: 10,
  complex: 18,
  bigint: 19,
  extended: 20,
};
const CATALOGUE = { Id: "long", Name: "text", Type: "long", Flags: "long" };

function bytesOf(size, write, value) {
  const bytes = Buffer.alloc(size);
  bytes[write](value);
  return bytes;
}

const short = (value) => bytesOf(2, "writeUInt16LE", value);

function fieldBytes(type, value) {
  if (value === null || type === "boolean") return Buffer.alloc(0);
  if (type === "text") return Buffer.from(value, "utf16le");
  if (typeof value === "bigint") return bytesOf(8, "writeBigInt64LE", value);
  if (typeof value !== "number") return Buffer.from(value);
  if (type === "float") return bytesOf(4, "writeFloatLE", value);
  return type === "double" || type === "datetime"
    ? bytesOf(8, "writeDoubleLE", value)
    : bytesOf(4, "writeInt32LE", value);
}

function rowBytes(types, values) {
  const fields = values.map((value, at) => fieldBytes(types[at], value));
  const edges = fields.reduce((all, field) => [...all, all.at(-1) + field.length], [2]);
  const present = Buffer.alloc(Math.ceil(types.length / 8));
  values.forEach((value, at) => (present[at >> 3] |= Number(value !== null && value !== false) << (at & 7)));
  return Buffer.concat([short(types.length), ...fields, ...edges.reverse().map(short), short(types.length), present]);
}

function dataPage(owner, rows) {
  const page = Buffer.alloc(PAGE);
  page[0] = 1;
  page.writeUInt32LE(owner, 4);
  page.writeUInt16LE(rows.length, 12);
  let start = PAGE;
  rows.forEach((row, at) => {
    row.copy(page, (start -= row.length));
    page.writeUInt16LE(start, 14 + at * 2);
  });
  return page;
}

/** The definition at page `first`, then the map of its data pages, then the one data page. */
function tablePages(first, { columns, rows, count = rows.length }) {
  const types = Object.values(columns);
  const head = Buffer.alloc(63);
  head[0] = 2;
  head.writeUInt32LE(count, 16);
  head.writeUInt16LE(types.length, 43);
  head.writeUInt16LE(types.length, 45);
  head.writeUInt32LE((first + 1) << 8, 55);
  const entries = types.map((type, at) => Buffer.concat([Buffer.of(TYPES[type], 0, 0, 0, 0, at, 0, at)], 25));
  const names = Object.keys(columns).flatMap((name) => [short(name.length * 2), Buffer.from(name, "utf16le")]);
  return [
    Buffer.concat([head, ...entries, ...names], PAGE),
    dataPage(0, [Buffer.of(0, first + 2, 0, 0, 0, 1)]),
    dataPage(
      first,
      rows.map((row) => rowBytes(types, row)),
    ),
  ];
}

/** The header is RC4 under a fixed key, and these are zeros under it: no password and no encoding. */
function blankHeader() {
  const key = [0xc7, 0xda, 0x39, 0x6b];
  const state = [...Array(256).keys()];
  let j = 0;
  const mix = (i, extra) => {
    j = (j + state[i] + extra) & 255;
    [state[i], state[j]] = [state[j], state[i]];
    return state[(state[i] + state[j]) & 255];
  };
  state.forEach((_, i) => mix(i, key[i % 4]));
  j = 0;
  return Buffer.from(Array.from({ length: 128 }, (_, at) => mix(at + 1, 0)));
}

/** `tables` has { columns: { name: type }, rows, count? } by name. */
export function database(tables) {
  const firstPage = (at) => 5 + at * 3;
  const rows = Object.keys(tables).map((name, at) => [firstPage(at), name, 1, 0]);
  return Buffer.concat([
    Buffer.concat([Buffer.from("\0\x01\0\0Standard Jet DB\0\x01\0\0\0"), blankHeader()], PAGE * 2),
    ...tablePages(2, { columns: CATALOGUE, rows }),
    ...Object.values(tables).flatMap((table, at) => tablePages(firstPage(at), table)),
  ]);
}
