import fc from "fast-check";
import sax from "sax";
import { expect, test } from "vitest";
import { githubAnnotations } from "../../src/writers/reports/annotations.js";
import { htmlReport } from "../../src/writers/reports/html.js";
import { junitReport } from "../../src/writers/reports/junit.js";
import { holds } from "../support/property.js";
import { MARKUP, runHolding, SAMPLES, STATISTICS } from "./sample-run.js";

/** Each element as { tag, text, ...attributes }. Throws for XML that is not well formed. */
function elementsOf(xml) {
  const elements = [];
  const parser = sax.parser(true);
  parser.onerror = (error) => {
    throw error;
  };
  parser.onopentag = ({ name, attributes }) => elements.push({ tag: name, text: "", ...attributes });
  parser.ontext = (text) => elements.length > 0 && (elements.at(-1).text += text);
  parser.write(xml).close();
  return elements;
}

test("the page gives the verdict, gates, records, rejects and attributes in that order", () => {
  const page = htmlReport(STATISTICS, SAMPLES);
  const parts = [">Failed<", "was not written", "too many", "30 hours", "1,140", "<mark>31/02/2020</mark>", "ANNNN"];
  const places = parts.map((part) => page.indexOf(part));
  expect(places).not.toContain(-1);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
});

test("the page of a run without records has no holes", () => {
  const records = { read: 0, skipped: 0, filtered: 0, rejected: 0, kept: 0, written: 0 };
  const attributes = { id: { type: "string", filled: 0, empty: 0, distinct: 0, exact: true, top: [] } };
  expect(htmlReport({ ...STATISTICS, records, events: {}, attributes }, [])).not.toMatch(
    /NaN|undefined|Infinity|false/,
  );
});

test("users' text adds no tag to the page", () => {
  const tags = (text) => htmlReport(...runHolding(text)).match(/<\/?\w+/g);
  expect(tags(MARKUP)).toEqual(tags(""));
});

test("JUnit has a case for each gate and check, and fails only with a gate", () => {
  const elements = elementsOf(junitReport(STATISTICS, SAMPLES));
  const tagged = (tag) => elements.filter((element) => element.tag === tag);
  expect(elements[0]).toMatchObject({ tests: "7", failures: "1" });
  expect(tagged("testcase").map(({ name }) => name)).toEqual([
    "read",
    "rejected",
    "age",
    "no id",
    "bad hire date",
    "repeat",
    "malformed",
  ]);
  expect(tagged("failure").map(({ text }) => text.trim())).toEqual([
    "5.1% rejected: too many.\nFirst at staff.csv, lines 4, 19.",
  ]);
  expect(tagged("system-out")[3].text).toContain('48 records rejected.\nstaff.csv:4: "31/02/2020" is not a date');
});

test("JUnit cases of one name are told apart", () => {
  const gates = [STATISTICS.gates[0], STATISTICS.gates[0]];
  expect(junitReport({ ...STATISTICS, gates }, [])).toContain('name="read (2)"');
});

test("JUnit is well formed and an annotation is one line, whatever the characters", () => {
  const awkward = fc.constantFrom(MARKUP, "\0", "\x1b", "\r", "\n", "\ud800", "\uffff", "🙂", "%0A", "::", ",");
  holds(
    fc.property(fc.string({ unit: awkward }), (text) => {
      const [statistics, samples] = runHolding(text);
      const xml = junitReport(statistics, samples);
      expect(xml).toMatch(/^[\t\n\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]*$/u);
      expect(elementsOf(xml).filter(({ tag }) => tag === "testcase")).toHaveLength(7);
      expect(githubAnnotations(statistics)[0]).toMatch(
        /^::error file=[^:,\p{Cc}]+,line=4,title=[^:,\p{Cc}]+::\P{Cc}+$/u,
      );
    }),
  );
});

test("gates that did not pass become annotations", () => {
  expect(githubAnnotations(STATISTICS)).toEqual([
    "::error file=staff.csv,line=4,title=Gate failed%3A rejected::5.1%25 rejected: too many.%0AFirst at staff.csv, lines 4, 19.",
    "::warning title=Gate warned%3A age::The source is 30 hours old.",
  ]);
});
