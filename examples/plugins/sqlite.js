// A reader and a writer for SQLite databases. sql.js holds the whole database in memory.
import { writeFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import initSqlJs from "sql.js";

/** The byte of the file's header that is 2 when changes may wait in a separate -wal file. */
const WRITE_VERSION = 18;

const identifier = (name) => `"${name.replaceAll('"', '""')}"`;

async function openDatabase(bytes) {
  const { Database } = await initSqlJs();
  return new Database(bytes);
}

function* rowsOf(statement) {
  while (statement.step()) {
    const cells = statement.get(null, { useBigInt: true });
    yield cells.map((cell) => (cell instanceof Uint8Array ? Buffer.from(cell).toString("base64") : cell));
  }
}

/** @param {import("rediscover").PluginKit} kit */
const reader = ({ defineReader, Type, batchesOf, chunksOf }) =>
  defineReader({
    format: "sqlite",
    description: "One table or view of an SQLite database. A blob is read as Base64.",
    extensions: [".sqlite", ".db"],
    options: { table: Type.String({ minLength: 1, description: "The table or view to read." }) },

    async *read(input, { table }, context) {
      const bytes = await buffer(chunksOf(input));
      if (bytes[WRITE_VERSION] === 2) throw new Error("it has a write-ahead log. Read a copy made with VACUUM INTO");
      const database = await openDatabase(bytes);
      try {
        const statement = database.prepare(`SELECT * FROM ${identifier(table)}`);
        yield* batchesOf(statement.getColumnNames(), rowsOf(statement), context);
      } finally {
        database.close();
      }
    },
  });

/** @param {import("rediscover").PluginKit} kit */
const writer = ({ defineWriter, Type, valueWriter }) =>
  defineWriter({
    format: "sqlite",
    description: "A new SQLite database with one table.",
    extensions: [".sqlite", ".db"],
    options: { table: Type.String({ minLength: 1, default: "records", description: "The name of the SQLite table." }) },

    async open(target, columns, settings) {
      const table = identifier(settings.table ?? "records");
      const asText = valueWriter(settings);
      const cell = (value) => (value !== null && typeof value === "object" ? asText(value) : value);
      const database = await openDatabase();
      // Columns without a type keep each value as it is given.
      database.run(`BEGIN; CREATE TABLE ${table} (${columns.map(({ name }) => identifier(name))})`);
      const insert = database.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => "?")})`);
      return {
        write(rows) {
          for (const row of rows) insert.run(row.map(cell));
        },
        async close() {
          database.run("COMMIT");
          await writeFile(target.path(), database.export());
          database.close();
        },
      };
    },
  });

export default (kit) => ({ readers: [reader(kit)], writers: [writer(kit)] });
