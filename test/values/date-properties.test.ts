import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { timeAdder, timeCounter, UNITS } from "../../src/values/dates/arithmetic.js";
import { dateParser, dateWriter, isoOf } from "../../src/values/dates/index.js";
import { zoneNamed } from "../../src/values/dates/zones.js";
import { SettingError } from "../../src/values/errors.js";
import { textOf } from "../../src/values/text.js";
import { Failure } from "../../src/values/value.js";
import { holds } from "../support/property.js";

const NOW = Date.parse("2027-01-04T00:00:00Z");
const between = (from, to) =>
  fc.noBias(fc.integer({ min: Date.parse(`${from}T00:00Z`), max: Date.parse(`${to}T00:00Z`) }));
const anyTime = between("0001-01-02", "9999-12-30");
const recent = between("1975-01-01", "2040-01-01");
const zones = fc.constantFrom("UTC", "-03:30", "Europe/Paris", "America/Sao_Paulo", "Australia/Lord_Howe");
const locales = fc.constantFrom("en", "fr-FR", "de-DE", "ru", "ja", "tr");

test("the calendar agrees with JavaScript's", () => {
  const agrees = (millis) => {
    const iso = new Date(millis).toISOString();
    expect(isoOf({ millis, zone: "UTC" })).toBe(iso.replace(".000", ""));
    expect(textOf({ millis, zone: "UTC" })).toBe(iso.replace(/\D/g, "").slice(0, 14));
    expect(dateParser({}, NOW)(iso).millis).toBe(millis);
  };
  holds(fc.property(anyTime, agrees), 1000);
});

test("remembered offsets agree with luxon's", () => {
  const places = fc.constantFrom("Europe/Paris", "Africa/Casablanca", "America/Boa_Vista", "Asia/Gaza");
  const agrees = (millis, zone) =>
    zoneNamed(zone).offsetAt(millis) === DateTime.fromMillis(millis, { zone }).offset * 6e4;
  holds(fc.property(recent, places, agrees), 1000);
});

test("a written date reads back the same", () => {
  const days = ["yyyy-MM-dd", "EEEE d MMMM yyyy G", "yyyy/DDD", "YYYY-ww-u", "yyyy LLL W E", "yyyy M F EEE"];
  const times = ["HH:mm:ss.SSS XXX", "h:m:s S a Z", "kkmmssSSSXX", "a K.mm.ss,SSS z"];
  const patterns = fc.tuple(fc.constantFrom(...days), fc.constantFrom(...times)).map((both) => both.join(" "));
  const formats = fc.oneof(patterns, fc.constantFrom("iso", "ldap", "filetime", "epoch-millis"));
  const readsBack = (millis, format, locale, zone) => {
    const text = dateWriter({ format, locale, zone })({ millis, zone: "UTC" });
    expect(dateParser({ format, locale, zone }, NOW)(text), text).toMatchObject({ millis });
  };
  holds(fc.property(recent, formats, locales, zones, readsBack), 400);
});

const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom("", ..."0139 -+:/.TZa\u00a0é\ud800")), { maxLength: 3 });
const edited = (text, changes) =>
  changes.reduce((now, [at, put]) => now.slice(0, at % 30) + put + now.slice((at % 30) + (at % 2)), text);

test("any format and text end in a date, a failure or a setting's fault", () => {
  const pieces = fc.constantFrom(..."GyYMLwWDdFEuaHkKhmsSzZX'' /-:.T0é", "yyyy", "MM", "MMM", "dd", "HH", "mm", "XXX");
  const patterns = fc.array(pieces, { maxLength: 8 }).map((all) => all.join(""));
  const formats = fc.oneof(
    patterns,
    patterns,
    fc.constantFrom("iso", "ldap", "filetime", "epoch-seconds", "excel-serial"),
  );
  const ends = (format, zone, millis, changes) => {
    let parse;
    try {
      parse = dateParser({ format, zone }, NOW);
    } catch (error) {
      return error instanceof SettingError;
    }
    const date = parse(edited(dateWriter({ format, zone })({ millis, zone: "UTC" }), changes));
    if (date === null || date instanceof Failure) return true;
    return Number.isInteger(date.millis) && Date.parse(isoOf(date)) === date.millis;
  };
  holds(fc.property(formats, zones, anyTime, edits, ends), 2000);
});

test("a fixed layout reads as its fields do", () => {
  // The last field takes all its digits whatever its count, and a count of one has no fixed layout.
  const [fixed, free] = ["yyyy-MM-dd HHmm:ss", "yyyy-MM-dd HHmm:s"].map((format) => dateParser({ format }, NOW));
  const write = dateWriter({ format: "yyyy-MM-dd HHmm:ss" });
  const agrees = (millis, changes) => {
    const text = edited(write({ millis, zone: "UTC" }), changes);
    return fixed(text).millis === free(text).millis;
  };
  holds(fc.property(anyTime, edits, agrees), 2000);
});

test("adding agrees with luxon, and counting is the most that can be added", () => {
  const agrees = (millis, other, place, unit, amount) => {
    const zone = zoneNamed(place).name;
    const [add, count] = [timeAdder(unit), timeCounter(unit)];
    const expected = DateTime.fromMillis(millis, { zone }).plus({ [unit]: amount });
    expect(add({ millis, zone }, amount).millis).toBe(expected.toMillis());
    const [early, late] = [Math.min(millis, other), Math.max(millis, other)].map((one) => ({ millis: one, zone }));
    const whole = count(early, late);
    expect(add(early, whole).millis).toBeLessThanOrEqual(late.millis);
    expect(add(early, whole + 1).millis).toBeGreaterThan(late.millis);
    expect(count(late, early)).toBe(0 - whole);
  };
  const amounts = fc.integer({ min: -4, max: 400 });
  holds(fc.property(recent, recent, zones, fc.constantFrom(...UNITS), amounts, agrees), 1000);
});
