import type { ExplainedStep, Explanation, Fate, Field } from "../../engine/inspection/explain.js";
import { counted, grouped } from "../../statistics/figures.js";
import { looseName } from "../../values/names.js";
import { shortPath } from "../summary.js";
import { inline, type Screen, type Style } from "../terminal.js";
import { cut, fitted, GAP, paragraph, shown, widest } from "./layout.js";
import type { ValueText } from "./records.js";

const INDENT = "    ";
const WIDEST_NAME = 24;
const SHOWN_ROWS = 5;

const UNDELIVERED = {
  skipped: "Skipped by select.skip",
  unselected: "Filtered out by select.query",
  filtered: "Filtered out",
} as const;

type Entry = readonly [name: string, text: string];

/** What an action did to a row. An attribute whose value stayed the same is left out. */
function changes(before: readonly Field[], after: readonly Field[], textOf: (field: Field) => string): Entry[] {
  const byName = (fields: readonly Field[], key: (name: string) => string): Map<string, Field> =>
    new Map(fields.map((field) => [key(field.name), field]));
  const [exact, loose] = [byName(before, String), byName(before, looseName)];
  const remaining = byName(after, looseName);
  const gone = before.filter(({ name }) => !remaining.has(looseName(name)));
  const changed = after.flatMap((field): Entry[] => {
    const old = exact.get(field.name) ?? loose.get(looseName(field.name));
    if (!old) return [[field.name, textOf(field)]];
    if (old.shown && !field.shown) return [[field.name, "(left out of the result)"]];
    return textOf(old) === textOf(field) ? [] : [[field.name, `${textOf(old)} → ${textOf(field)}`]];
  });
  return [...gone.map(({ name }): Entry => [name, "(gone)"]), ...changed];
}

function outcomeOf({ action, outcome }: ExplainedStep, changesNothing: boolean): [text: string, style: Style] {
  if (outcome === "rejected") return [`rejected: ${inline(action.event)}`, "red"];
  if (outcome === "filtered") return ["filtered out", "yellow"];
  if (outcome === "passed over") return ['"when" does not hold', "dim"];
  return action.check ? ["passed", "green"] : [changesNothing ? "no change" : "", "dim"];
}

function fateText(fate: Fate): [text: string, style: Style] {
  if (fate.kind === "rejected") return [`Rejected: ${shown(fate.reject.events.join(", "))}`, "red"];
  if (fate.kind !== "kept") return [UNDELIVERED[fate.kind], "yellow"];
  const places = [...new Set(fate.routes)].map((path) => (path === undefined ? "the result" : shortPath(path)));
  return [`Kept, as ${counted(fate.routes.length, "row")} of ${places.join(" and ")}`, "green"];
}

export function explanationLines(explanation: Explanation, line: number, write: ValueText, screen: Screen): string[] {
  const { file, asRead, typed, steps, fate } = explanation;
  const { paint, width } = screen;
  const last = steps.at(-1)?.rows ?? (typed ? [typed] : []);
  const names = [...asRead, ...last.flat()].map(({ name }) => shown(name));
  const nameWidth = Math.min(widest(names), WIDEST_NAME, Math.floor(width / 3));
  const textOf = ({ value }: Field): string => (value === null ? "(empty)" : shown(write(value)));
  const heading = (text: string, style: Style = "bold"): string[] =>
    paragraph(text, width).map((part) => paint(style, part));
  const list = (entries: readonly Entry[]): string[] =>
    entries.map(
      ([name, text]) =>
        INDENT +
        paint("dim", fitted(shown(name), nameWidth)) +
        GAP +
        cut(text, width - nameWidth - (INDENT + GAP).length),
    );
  const whole = (fields: readonly Field[]): Entry[] => fields.map((field) => [field.name, textOf(field)]);
  const eachRow = (rows: readonly (readonly Entry[])[]): string[] => {
    if (rows.length === 1 || rows.every((entries) => entries.length === 0)) return list(rows.at(0) ?? []);
    const more = rows.length > SHOWN_ROWS ? [`${GAP}and ${grouped(rows.length - SHOWN_ROWS)} more`] : [];
    return [...rows.slice(0, SHOWN_ROWS).flatMap((entries, at) => [`${GAP}row ${at + 1}`, ...list(entries)]), ...more];
  };

  const typing = typed ? list(changes(asRead, typed, textOf)) : [];
  const stepLines = steps.flatMap((step, at) => {
    const { stage, action, description } = step.action;
    const before = at === 0 ? [typed!] : steps[at - 1].rows;
    const isPaired = before.length === step.rows.length;
    const rows = step.outcome === "done" ? step.rows : [];
    const body = eachRow(rows.map((row, position) => changes(before[isPaired ? position : 0], row, textOf)));
    const number = steps.slice(0, at + 1).filter((earlier) => earlier.action.stage === stage).length;
    const title = `${stage} ${number}: ${action}${description === undefined ? "" : ` (${inline(description)})`}`;
    const [text, style] = outcomeOf(step, body.length === 0);
    const fits = widest([title + GAP + text]) <= width;
    const head = fits
      ? [(title + GAP + paint(style, text)).trimEnd()]
      : [...paragraph(title, width), ...paragraph(text, width, INDENT).map((part) => paint(style, part))];
    return [...head, ...body];
  });
  const reasons = fate.kind === "rejected" ? [fate.reject.detail, fate.reject.raw ?? ""].filter(Boolean) : [];
  return [
    ...heading(`${shown(file)}, line ${line}`),
    ...list(whole(asRead)),
    ...(typing.length > 0 ? ["declarations", ...typing] : []),
    ...stepLines,
    ...heading(...fateText(fate)),
    ...reasons.flatMap((reason) => paragraph(shown(reason), width, INDENT)),
    ...(fate.kind === "kept" ? eachRow(last.map((row) => whole(row.filter((field) => field.shown)))) : []),
  ];
}
