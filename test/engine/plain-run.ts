// Generated macros, and what they mean when one record is taken at a time. It shares no code with the product.
import fc from "fast-check";
import { COLUMNS } from "./records.js";

const FILTERED = Symbol("filtered");
const REJECTED = Symbol("rejected");

const attribute = fc.constantFrom("team", "name", "note");
const key = fc.subarray(["id", "team", "name", "note"], { minLength: 1, maxLength: 3 });
const keyOf = (row, names, fold = (text) => text) =>
  JSON.stringify(names.map((name) => fold((row[name] ?? "").normalize("NFC"))));

const CONDITIONS = {
  "dataset.team == 'IT'": (row) => row.team === "IT",
  "!dataset.isEmpty('name')": (row) => row.name !== null,
  "dataset.contains('note', '1')": (row) => row.note?.includes("1") ?? false,
  "!dataset.endsWith('id', '3')": (row) => !row.id.endsWith("3"),
};
const condition = fc.constantFrom(...Object.keys(CONDITIONS));

/** Each changes a row, or gives a verdict or the rows that take its place. `memory` lasts for the run. */
const MEANINGS = {
  "reject-empty": (row, { attribute }) => !row[attribute]?.trim() && REJECTED,
  "reject-values": (row, { attribute, values }) => values.includes(row[attribute]) && REJECTED,
  "reject-matching": (row, { attribute }) => /^[a-z]+7?$/.test(row[attribute] ?? "") && REJECTED,
  "reject-unless": (row, { condition }) => !CONDITIONS[condition](row) && REJECTED,
  "reject-duplicates"(row, { attributes, ignoreCase }, memory, claims) {
    if (attributes.every((name) => row[name] === null)) return undefined;
    const text = keyOf(row, attributes, ignoreCase ? (value) => value.toLowerCase() : undefined);
    return memory.seen.has(text) ? REJECTED : void claims.push(() => memory.seen.add(text));
  },
  filter: (row, { condition }) => !CONDITIONS[condition](row) && FILTERED,
  default: (row, { attribute, value }) => void (row[attribute] ??= value),
  update: (row, { attribute, value }) =>
    void (row[attribute] = value.replace(/\{dataset\.(\w+)\}/g, (_, name) => row[name] ?? "") || null),
  "replace-text": (row, { attribute, find, with: other }) =>
    void (row[attribute] = row[attribute]?.replaceAll(find, other) || null),
  "replace-values": (row, { attribute, values }) => void (row[attribute] = values[row[attribute]] ?? row[attribute]),
  "fill-down": (row, { attributes: [name] }, memory) => void (memory.last = row[name] ??= memory.last ?? null),
  sequence: (row, { into }, memory) => void (row[into] = ++memory.count),
  collect(row, { attributes }, memory) {
    const text = keyOf(row, attributes);
    if (attributes.every((name) => row[name] === null) || memory.seen.has(text)) return;
    memory.seen.add(text);
    memory.rows.push(Object.fromEntries(attributes.map((name) => [name, row[name]])));
  },
};

const action = (name, options) =>
  fc
    .record({ ...options, when: fc.option(condition, { freq: 2, nil: undefined }) })
    .map((settings) => ({ action: name, ...settings }));

const CHECKS = [
  action("reject-empty", { attribute }),
  action("reject-values", { attribute, values: fc.constant(["A", "HR", "a,b"]) }),
  action("reject-matching", { attribute, pattern: fc.constant("[a-z]+7?") }),
  action("reject-unless", { condition: fc.constant("!dataset.endsWith('id', '3')") }),
];
const CHANGES = [
  action("filter", { condition }),
  action("default", { attribute, value: fc.constantFrom("none", "a,b") }),
  action("update", { attribute, value: fc.constantFrom("{dataset.note}", "{dataset.team}/{dataset.name}", "same") }),
  action("replace-text", { attribute, find: fc.constantFrom("a", "1", '"'), with: fc.constantFrom("", "A", ",") }),
  action("replace-values", { attribute, values: fc.constant({ it: "IT", a: "A", b: "=B1" }) }),
];
const duplicates = action("reject-duplicates", { attributes: key, ignoreCase: fc.boolean() });
const ORDERED = [
  duplicates,
  action("fill-down", { attributes: fc.tuple(attribute) }),
  action("sequence", { into: fc.constant("n") }),
  action("collect", { attributes: key }),
];

/** Without `ordered`, no record's outcome depends on another's. */
export function macros({ ordered = true } = {}) {
  const sometimes = (arbitrary) => fc.option(arbitrary, { freq: 2, nil: undefined });
  const ifOrdered = (arbitrary) => (ordered ? sometimes(arbitrary) : fc.constant(undefined));
  const some = (actions, maxLength) => fc.array(fc.oneof(...actions), { maxLength, size: "max" });
  const named = (stage) => (settings, at) => ({
    ...settings,
    event: `${stage} ${at}`,
    ...(settings.action === "collect" && { path: `collected-${at}.jsonl` }),
  });
  return fc.record({
    attributes: fc.record({
      team: fc.record({ persistent: ifOrdered(fc.constant(true)) }),
      amount: fc.record({ type: sometimes(fc.constant("number")) }),
    }),
    select: fc.record({
      skip: ifOrdered(fc.nat(30)),
      max: ifOrdered(fc.integer({ min: 200, max: 100_000 })),
      query: sometimes(fc.constant("id NOT LIKE '%5'")),
    }),
    reject: some([...CHECKS, ...(ordered ? [duplicates] : [])], 3).map((all) => all.map(named("reject"))),
    transform: some([...CHECKS.slice(1), ...CHANGES, ...(ordered ? [...ORDERED, ...ORDERED] : [])], 6).map((all) =>
      all.map(named("transform")),
    ),
    statistics: fc.record({ exactUpTo: sometimes(fc.constant(50)), masks: fc.boolean(), result: fc.boolean() }),
  });
}

function stepsOf(actions) {
  return actions.map((settings) => {
    const memory = { seen: new Set(), count: 0, rows: [] };
    const applies = CONDITIONS[settings.when] ?? (() => true);
    const apply = (row, claims) => applies(row) && MEANINGS[settings.action](row, settings, memory, claims);
    return { ...settings, memory, apply };
  });
}

function eventsOf(row, { attributes }, checks) {
  const events = [];
  if (attributes.amount.type && row.amount !== null) {
    if (Number.isNaN(+row.amount)) events.push("bad-type:amount");
    else row.amount = +row.amount;
  }
  const claims = [];
  events.push(...checks.filter((check) => check.apply(row, claims) === REJECTED).map(({ event }) => event));
  if (events.length === 0) for (const claim of claims) claim();
  return events;
}

function transformed(row, steps) {
  for (const step of steps) {
    const claims = [];
    const verdict = step.apply(row, claims);
    if (verdict === FILTERED) return FILTERED;
    if (verdict === REJECTED) return [step.event];
    for (const claim of claims) claim();
  }
  return [];
}

/** `selected` has the records that the statistics describe, and `rejects` the line and the events of each. */
export function plainRun(macro, records) {
  const { skip = 0, max = Infinity, query } = macro.select;
  const [checks, steps] = [macro.reject, macro.transform].map(stepsOf);
  const counts = { read: 0, skipped: 0, filtered: 0, rejected: 0, kept: 0 };
  const [result, rejects, selected] = [[], [], []];
  const added = steps.some(({ into }) => into) ? { n: null } : {};
  let team = null;
  const outcomeOf = (values) => {
    const row = values && { ...values, ...added };
    if (row && macro.attributes.team.persistent) team = row.team ??= team;
    if (counts.read <= skip) return { fate: "skipped" };
    if (!row) return { fate: "rejected", events: ["malformed"] };
    if (query && row.id.endsWith("5")) return { fate: "filtered" };
    selected.push(Object.fromEntries(COLUMNS.map((name) => [name, row[name]])));
    let events = eventsOf(row, macro, checks);
    if (events.length === 0) events = transformed(row, steps);
    if (events === FILTERED) return { fate: "filtered" };
    return events.length > 0 ? { fate: "rejected", events } : { fate: "kept", row };
  };
  for (const { line, values } of records.slice(0, skip + max)) {
    counts.read++;
    const { fate, events, row } = outcomeOf(values);
    counts[fate]++;
    if (events) rejects.push([line, ...events]);
    if (row) result.push(row);
  }
  const collected = steps.filter(({ path }) => path).map(({ path, memory }) => [path, memory.rows]);
  return { counts, result, rejects, selected, collected };
}
