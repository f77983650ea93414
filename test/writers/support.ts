import fs from "node:fs";
import { writerFor } from "../../src/writers/formats.js";
import { WRITERS } from "../../src/writers/index.js";
import { Publication } from "../../src/writers/publication.js";
import { openRecordFile } from "../../src/writers/record-file.js";
import { folderWith } from "../support/command.js";

export const columnsNamed = (names) => names.map((name) => ({ name, type: "unknown", list: false }));

export const publicationOf = (options = {}) => new Publication({ inputs: [], holdStdout: false, ...options });

/** The bytes of the file `name` once these rows are published in it. */
export async function written(name, names, rows, settings = {}, writer = writerFor(name, WRITERS)) {
  const path = folderWith().at(name);
  const publication = publicationOf();
  try {
    const file = publication.stage(path, "result");
    const records = await openRecordFile(file, writer, columnsNamed(names), settings);
    await records.writeRows(
      rows,
      rows.map((_, at) => at + 1),
    );
    await records.close();
    await publication.publish([file], () => undefined);
  } finally {
    publication.discard();
  }
  return fs.readFileSync(path);
}
