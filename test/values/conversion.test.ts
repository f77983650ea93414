import { expect, test } from "vitest";
import { converter } from "../../src/values/conversion.js";

const march15 = { millis: Date.parse("2024-03-15"), zone: null };
const failure = (reason) => expect.objectContaining({ reason: expect.stringMatching(reason) });

test.each([
  [{ type: "boolean" }, " YES ", true],
  [{ type: "boolean" }, "n", false],
  [{ type: "boolean" }, 0, false],
  [{ type: "boolean" }, " ", null],
  [{ type: "boolean" }, "on", failure(/neither true \(true, yes, y, 1\) nor false/)],
  [{ type: "boolean", trueValues: ["Oui"] }, "OUI", true],
  [{ type: "boolean", trueValues: ["Oui"] }, "yes", failure(/Oui/)],
  [{ type: "boolean", trueValues: ["0"] }, "0", true],
  [{ type: "boolean", falseValues: ["Non"] }, "non", false],
  [{ type: "number" }, true, 1],
  [{ type: "number", locale: "de" }, 1.5, 1.5],
  [{ type: "number" }, march15, failure(/is a date/)],
  [{ type: "number", fallback: 0 }, "n/a", 0],
  [{ type: "date", format: "yyyyMMdd" }, 20240315, march15],
  [{ type: "date", format: "HH:mm" }, march15, march15],
  [{ type: "string" }, march15, "20240315000000"],
  [{ type: "string" }, false, "false"],
  [{ type: "string", locale: "de" }, 1234.5, "1234,5"],
  [{ type: "string", format: "d MMMM yyyy 00:00", locale: "fr" }, "2024-03-15", "15 mars 2024 00:00"],
  [{ type: "string", format: "0.00" }, "1.5", "1.50"],
  [{ type: "string", format: "0.00" }, "x", failure(/not a number/)],
])("%j of %j", (conversion, item, result) => {
  expect(converter(conversion, 0)(item)).toEqual(result);
});

test("a cell that its file types needs no format or locale", () => {
  expect(converter({ type: "date", format: "dd/MM/yyyy" }, 0)("2024-03-15", "date")).toEqual(march15);
  expect(converter({ type: "date", format: "excel-serial" }, 0)("45366", "number")).toEqual(march15);
  expect(converter({ type: "number", locale: "de" }, 0)("1.234", "number")).toBe(1.234);
  const inParis = converter({ type: "date", format: "dd/MM/yyyy", zone: "Europe/Paris" }, 0);
  expect(inParis("2024-03-15 09:35:00", "date").millis).toBe(Date.parse("2024-03-15T08:35Z"));
});

test.each([
  [{ type: "boolean", trueValues: ["x"], falseValues: ["X"] }, /both true and false/],
  [{ type: "boolean", format: "Y/N" }, /trueValues/],
  [{ type: "number", format: "dd/MM/yyyy" }, /locale/],
  [{ type: "string", format: ["iso", "ldap"] }, /one "format"/],
])("%j is refused", (conversion, message) => {
  expect(() => converter(conversion, 0)).toThrow(message);
});
