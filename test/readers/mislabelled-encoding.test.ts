import { expect, test } from "vitest";
import { csv } from "../../src/readers/csv/index.js";
import { readWith } from "../support/reader.js";

const FILLER = "1,plain\n".repeat(20_000);
const lastName = async (bytes, encoding) => (await readWith(csv, bytes, { encoding })).records.at(-1).name;

test.each(["windows-1252", "latin1", "iso-8859-15"])("UTF-8 does not pass for %s", async (encoding) => {
  for (const text of ["id,name\n1,Zoé\n", `id,name\n1,5 €\n${FILLER}`, `id,name\n${FILLER}1,Łukasz\n`]) {
    await expect(lastName(Buffer.from(text), encoding)).rejects.toThrow(`is in UTF-8, not ${encoding}`);
  }
});

test.each([
  ["", "plain"],
  ["", "CAFÉ»"],
  [`1,ZoÃ©\n${FILLER}`, "Zoé"],
])("a file that is in the page is read, whatever part of it looks like UTF-8 (%#)", async (earlier, name) => {
  expect(await lastName(Buffer.from(`id,name\n${earlier}1,${name}\n`, "latin1"), "windows-1252")).toBe(name);
});
