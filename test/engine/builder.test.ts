import fc from "fast-check";
import { expect, test } from "vitest";
import { NUMBER_MARK } from "../../src/engine/batches/batch.js";
import { BatchBuilder } from "../../src/engine/batches/builder.js";
import { holds } from "../support/property.js";
import { rowsOf } from "../support/reader.js";

test("rows keep their marks, lists and faults when a column comes late", () => {
  const builder = new BatchBuilder(["a"], 100, "Sheet 1");
  builder.startRow(1);
  builder.text(0, "12", NUMBER_MARK);
  builder.startRow(2);
  builder.unreadable("malformed", "why", "raw");
  builder.startRow(3);
  builder.filtered();
  builder.startRow(5);
  builder.startList(0);
  builder.text(0, "x");
  builder.text(builder.column("late"), "y");
  const batch = builder.take();
  expect([batch.part, batch.bytes[batch.spans[0]]]).toEqual(["Sheet 1", NUMBER_MARK]);
  expect(rowsOf(batch)).toEqual([
    { line: 1, record: { a: "12" }, filtered: false },
    { line: 2, record: {}, fault: { event: "malformed", detail: "why", raw: "raw" }, filtered: false },
    { line: 3, record: {}, filtered: true },
    { line: 5, record: { a: ["x"], late: "y" }, filtered: false },
  ]);
  expect(builder.take().columns).toBe(batch.columns);
});

test("what goes in comes out, and a repeated column is a list", async () => {
  const text = fc.oneof(fc.string({ unit: "grapheme" }), fc.constant("é".repeat(5000)));
  const rows = fc.array(fc.array(fc.tuple(fc.constantFrom(..."abcdefgh"), text, fc.boolean())));
  await holds(
    fc.property(rows, fc.integer({ min: 1, max: 200 }), (given, batchBytes) => {
      const builder = new BatchBuilder([], batchBytes);
      const read = [];
      for (const cells of given) {
        builder.startRow(1);
        for (const [name, value, asBytes] of cells) {
          const bytes = Buffer.from(`<${value}>`);
          if (asBytes) builder.bytes(builder.column(name), bytes, 1, bytes.length - 1);
          else builder.text(builder.column(name), value);
        }
        if (builder.full) read.push(...rowsOf(builder.take()));
      }
      read.push(...rowsOf(builder.take()));
      const recordOf = (cells) =>
        Object.fromEntries(
          cells.flatMap(([name]) => {
            const values = cells.filter(([other]) => other === name).map(([, value]) => value || null);
            return values.length > 1 ? [[name, values]] : values[0] ? [[name, values[0]]] : [];
          }),
        );
      expect(read.map(({ record }) => record)).toEqual(given.map(recordOf));
    }),
  );
});
