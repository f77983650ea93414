import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { dateParser, dateWriter, isoOf, wallClockMillis } from "../../src/values/dates/index.js";
import { SettingError } from "../../src/values/errors.js";
import { Failure } from "../../src/values/value.js";

const NOW = Date.parse("2027-01-04T00:00:00Z");
const at = (iso, zone = "UTC") => ({ millis: Date.parse(iso), zone });
const day = (iso) => at(iso, null);
const read = (text, format, settings = {}) => dateParser({ format, ...settings }, NOW)(text);

const javaTable = (name) =>
  fs
    .readFileSync(new URL(`java/${name}.tsv`, import.meta.url), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));

describe("as Java 17 answers", () => {
  test("reading", () => {
    const table = javaTable("read");
    const ours = table.map(([format, locale, zone, text]) => {
      const date = read(text, format, { locale, zone });
      return [format, locale, zone, text, date instanceof Failure ? "refused" : isoOf({ ...date, zone })];
    });
    expect(ours).toEqual(table);
  });

  test("writing", () => {
    const table = javaTable("write");
    const ours = table.map(([format, locale, zone, iso]) => {
      return [format, locale, zone, iso, dateWriter({ format, locale, zone })(at(iso))];
    });
    expect(ours).toEqual(table);
  });
});

test.each([
  ["2024-03-15", "iso", day("2024-03-15")],
  [" 20240315 ", "iso", day("2024-03-15")],
  ["0001-01-01", "iso", day("0001-01-01")],
  ["2024-03-15 09:35", "iso", at("2024-03-15T09:35Z")],
  ["2024-03-15T00:00:00", "iso", at("2024-03-15")],
  ["2024-03-15t09:35:07,5z", "iso", at("2024-03-15T09:35:07.500Z")],
  ["2024-03-15T09:35:07.9999999999999Z", "iso", at("2024-03-15T09:35:07.999Z")],
  ["2024-03-15T09:35:07+05:30", "iso", at("2024-03-15T04:05:07Z", "UTC+05:30")],
  ["2024-03-15 09:35:07 \u22120800", "iso", at("2024-03-15T17:35:07Z", "UTC-08:00")],
  ["2024-03-15 09:35:07+01", "iso", at("2024-03-15T08:35:07Z", "UTC+01:00")],
  ["2024-03-15 09:35:07 UTC", "iso", at("2024-03-15T09:35:07Z")],
  ["20240315T093507Z", "iso", at("2024-03-15T09:35:07Z")],
  ["20240315093507", "iso", at("2024-03-15T09:35:07Z")],
  ["20240315093507.0Z", "ldap", at("2024-03-15T09:35:07Z")],
  ["2024031509.5Z", "ldap", at("2024-03-15T09:30Z")],
  ["202403150935.25-0100", "ldap", at("2024-03-15T10:35:15Z", "UTC-01:00")],
  ["133549689000019999", "filetime", at("2024-03-15T09:35:00.001Z")],
  ["0", "filetime", null],
  ["9223372036854775807", "filetime", null],
  ["1710495300", "epoch-seconds", at("2024-03-15T09:35Z")],
  ["1.001", "epoch-seconds", at("1970-01-01T00:00:01.001Z")],
  ["1710495300.9999", "epoch-seconds", at("2024-03-15T09:35:00.999Z")],
  ["-1", "epoch-millis", at("1969-12-31T23:59:59.999Z")],
  ["45366", "excel-serial", day("2024-03-15")],
  ["45366.399305555555", "excel-serial", at("2024-03-15T09:35Z")],
  ["59", "excel-serial", day("1900-02-28")],
  ["61", "excel-serial", day("1900-03-01")],
  ["3/15/2024 9:35\u202fPM", "M/d/yyyy h:mm a", at("2024-03-15T21:35Z")],
  ["15\u00a0Sept\u00a02024", "d MMM yyyy", day("2024-09-15")],
  ["12/03/2024", ["iso", "MM/dd/yyyy", "dd/MM/yyyy"], day("2024-12-03")],
  ["13/03/2024", ["iso", "MM/dd/yyyy", "dd/MM/yyyy"], day("2024-03-13")],
  ["  ", "dd/MM/yyyy", null],
])("%s is read as %s", (text, format, date) => {
  expect(read(text, format)).toEqual(date);
});

test.each([
  ["4 fe\u0301vr 2016", "d MMM yyyy", "fr_FR", "2016-02-04"],
  ["4. Feb. 2016", "d. MMM. yyyy", "de", "2016-02-04"],
  ["4 Sep 2016", "d MMM yyyy", "en-GB", "2016-09-04"],
  ["2016-02-04 오후 3", "yyyy-MM-dd a h", "ko", "2016-02-04T15:00:00Z"],
])("%s is read however it is abbreviated or composed", (text, format, locale, iso) => {
  expect(isoOf(read(text, format, { locale }))).toBe(iso);
});

test.each([
  ["soon", "dd/MM/yyyy", /^is not a date in the format dd\/MM\/yyyy$/],
  ["1/2/20", "dd/MM/yyyy", /four digits/],
  ["1/2/20245", "dd/MM/yyyy", /four digits/],
  ["11024", "ddMMyy", /leading zero/],
  ["50112", "yyMMdd", /leading zero/],
  ["1022024", "ddMMyyyy", /leading zero/],
  ["130", "HHmm", /leading zero/],
  ["31/02/2024", "dd/MM/yyyy", /no such day/],
  ["12/24/2024", "dd/MM/yyyy", /month is not between 1 and 12/],
  ["01/02/2024 ", "dd/MM/yyyy", /spaces follow/],
  ["01/02/2024 10:00", "dd/MM/yyyy", /more text/],
  [`${"9".repeat(1e6)}/02/2024`, "dd/MM/yyyy", /day is not between/],
  ["4 juin 2024", "d MMM yyyy", /no month as the locale en/],
  ["Mon 2024-03-15", "EEE yyyy-MM-dd", /weekday does not agree/],
  ["2024-03-15 09:05", "yyyy-MM-dd HH:MM", /twice/],
  ["2024-03-15 09:35 IST", "yyyy-MM-dd HH:mm z", /"zone" setting/],
  ["44 BC", "yyy G", /years 1 to 9999/],
  ["2024-03-31 02:30", "iso", /clocks in Europe\/Paris skip/],
  ["2024-03-15T24:00:00", "iso", /no such time/],
  ["2024-03-15 09.30", "iso", /iso \(2024-03-15 or/],
  ["2024-03-15T09:", "iso", /iso/],
  ["2024-03", "iso", /iso/],
  ["2024-13-01", "iso", /month/],
  ["0000-01-01", "iso", /years 1 to 9999/],
  ["2024-03-15T09:35Z", "ldap", /ldap/],
  ["1.3355E+17", "filetime", /filetime/],
  ["9223372036854775806", "filetime", /years 1 to 9999/],
  ["1710495300000", "epoch-seconds", /years 1 to 9999/],
  ["1.7105E+12", "epoch-millis", /epoch-millis/],
  ["60", "excel-serial", /no day/],
  ["0", "excel-serial", /no day/],
  ["9".repeat(400), "excel-serial", /years 1 to 9999/],
])("failure %# names its cause", (text, format, reason) => {
  expect(read(text, format, { zone: "Europe/Paris" })).toEqual({ reason: expect.stringMatching(reason), found: text });
});

test.each([
  [{ format: "yyyy-MM-ddTHH:mm" }, /letter T.*single quotes/],
  [{ format: "ISO" }, /Did you mean "iso"/],
  [{ format: "epoch" }, /letter e/],
  [{ format: "yyyy 'at" }, /not closed/],
  [{ format: "HH XXXX" }, /three X/],
  [{ format: "" }, /no part of a date/],
  [{ format: "YYYY-MM-DD" }, /year is yyyy/],
  [{ format: "dd/mm/yyyy" }, /month is MM/],
  [{ locale: "french!" }, /not a known locale/],
  [{ locale: "xx" }, /not a known locale/],
  [{ zone: "Europe/Pariss" }, /Europe\/Paris,/],
  [{ zone: "local" }, /time zone/],
  [{ zone: "BST" }, /one time zone/],
])("%j is refused before any value", (settings, message) => {
  expect(() => dateParser(settings, NOW)).toThrow(SettingError);
  expect(() => dateParser(settings, NOW)).toThrow(message);
});

test("a value belongs to the zone unless its own offset differs, and a day to none", () => {
  const inParis = (text, format) => read(text, format, { zone: "Europe/Paris" });
  expect(inParis("2024-07-01 12:00")).toEqual(at("2024-07-01T10:00Z", "Europe/Paris"));
  expect(inParis("2024-07-01 12:00+02:00")).toEqual(at("2024-07-01T10:00Z", "Europe/Paris"));
  expect(inParis("2024-07-01 12:00Z")).toEqual(at("2024-07-01T12:00Z"));
  expect(inParis("45474.5", "excel-serial")).toEqual(at("2024-07-01T10:00Z", "Europe/Paris"));
  expect(inParis("01/07/2024", "dd/MM/yyyy")).toEqual(day("2024-07-01"));
  expect(read("2024-07-01 12:00", "iso", { zone: "-3" })).toEqual(at("2024-07-01T15:00Z", "UTC-03:00"));
});

test.each([
  [undefined, "20240314213500", "20240315000000"],
  ["dd/MM/yyyy HH:mm:ss.SSS", "14/03/2024 21:35:00.020", "15/03/2024 00:00:00.000"],
  ["d MMM H:mm XXX", "14 Mar 21:35 -04:00", "15 Mar 0:00 Z"],
  ["iso", "2024-03-14T21:35:00.020-04:00", "2024-03-15"],
  ["ldap", "20240315013500.020Z", "20240315000000Z"],
  ["filetime", "133549401000200000", "133549344000000000"],
  ["epoch-seconds", "1710466500", "1710460800"],
  ["epoch-millis", "1710466500020", "1710460800000"],
  ["excel-serial", "45365.89930578704", "45366"],
])("written as %s, a zone shifts a time but not a day", (format, time, calendarDay) => {
  const write = dateWriter({ format, zone: "America/New_York" });
  expect([write(at("2024-03-15T01:35:00.020Z")), write(day("2024-03-15"))]).toEqual([time, calendarDay]);
});

test("the end of time stays the end of time in a zone to the east", () => {
  const write = (format) => dateWriter({ format, zone: "+01:00" })(at("9999-12-31T23:59:59Z"));
  expect([undefined, "yyyy-MM-dd", "iso"].map(write)).toEqual([
    "100000101005959",
    "10000-01-01",
    "9999-12-31T23:59:59Z",
  ]);
});

test("wall clock time", () => {
  expect(wallClockMillis(at("2024-07-01T10:00Z"), "Europe/Paris")).toBe(Date.parse("2024-07-01T12:00Z"));
  expect(wallClockMillis(day("2024-07-01"), "Europe/Paris")).toBe(Date.parse("2024-07-01"));
});
