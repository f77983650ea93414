import type { GateVerdict, RejectSample, Statistics } from "../../statistics/document.js";
import { counted, grouped, percentage } from "../../statistics/figures.js";
import { outputName } from "../files/staged-file.js";
import { attributeCards } from "./attributes.js";
import { stackedBar } from "./charts.js";
import { eventCards } from "./events.js";
import { type Content, type Markup, markup } from "./markup.js";
import { STYLE } from "./style.js";
import { gateTitle, placesText } from "./wording.js";

const VERDICTS = { passed: "Passed", warned: "Passed with warnings", failed: "Failed", profiled: "Profile" } as const;
const SIGNS = {
  passed: "M7 12.5l3.5 3.5 6.5-7.5",
  warned: "M12 6.5v7M12 17.4v.1",
  failed: "M8 8l8 8M16 8l-8 8",
  profiled: "M7.5 16.5v-4M12 16.5v-9M16.5 16.5v-6.5",
} as const;
const WORST_FIRST = ["failed", "warned", "passed"] as const;
const NAMED_FILES = 3;

/** A profile judges nothing. */
type Verdict = keyof typeof VERDICTS;

/** One page that needs no network and has no script. */
export function htmlReport(
  statistics: Statistics,
  samples: readonly RejectSample[],
  status: Verdict = statistics.status,
): string {
  const { now, timings, attributes, resultAttributes = {} } = statistics;
  const title = statistics.title ?? statistics.files.at(0)?.name ?? "rediscover";
  const hasAny = (some: object): boolean => Object.keys(some).length > 0;
  const sections = [
    { id: "gates", heading: "Gates", body: gates(statistics.gates) },
    { id: "records", heading: "Records", body: !isPlainProfile(statistics, status) && flow(statistics) },
    {
      id: "events",
      heading: "Rejects",
      note: "Why records were rejected. A record can have several reasons. Shares are of the records read.",
      body: eventCards(statistics, samples),
    },
    {
      id: "attributes",
      heading: "Attributes",
      note: "The records as they came, before any check. In a shape, A stands for a letter and N for a digit.",
      body: hasAny(attributes) && attributeCards(attributes, "attribute"),
    },
    { id: "result", heading: "Result", body: hasAny(resultAttributes) && attributeCards(resultAttributes, "result") },
    { id: "steps", heading: "Steps", body: steps(statistics) },
    { id: "files", heading: "Files", body: files(statistics) },
  ].filter(({ body }) => body);

  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${VERDICTS[status]}: ${title}</title>
    ${STYLE}
    </head>
    <body>
    ${verdict(statistics, status, title)}
    <nav>${sections.map(({ id, heading }) => markup`<a href="#${id}">${heading}</a> `)}</nav>
    <main>${sections.map(
      ({ id, heading, note, body }) =>
        markup`<section id="${id}"><h2>${heading}</h2>${note && markup`<p class="note">${note}</p>`}${body}</section>\n`,
    )}</main>
    <footer>Made by rediscover on ${minuteOf(now)}, in ${counted(timings.seconds, "second")}.</footer>
    </body>
    </html>\n`.source;
}

/** Where nothing was judged or left out, there is no flow of records to tell of. */
const isPlainProfile = ({ records }: Statistics, status: Verdict): boolean =>
  status === "profiled" && records.kept === records.read;

const minuteOf = (iso: string): string => `${iso.slice(0, 10)} at ${iso.slice(11, 16)} UTC`;

function sign(status: Verdict): Markup {
  return markup`<svg class="sign" viewBox="0 0 24 24" role="img" aria-label="${status}"><circle cx="12" cy="12" r="12"/><path d="${SIGNS[status]}"/></svg>`;
}

function outcomeText(statistics: Statistics, status: Verdict): string {
  const { records, attributes, outputs } = statistics;
  if (isPlainProfile(statistics, status)) {
    return `${counted(records.read, "record")} with ${counted(Object.keys(attributes).length, "attribute")}.`;
  }
  const fates = `${grouped(records.kept)} of ${counted(records.read, "record")} kept, ${grouped(records.rejected)} rejected.`;
  if (status !== "failed") return fates;
  return outputs.some(({ kind }) => kind === "result")
    ? `The result was written all the same: ${fates}`
    : "The result was not written, so any earlier one stays in place.";
}

function verdict(statistics: Statistics, status: Verdict, title: string): Markup {
  const { description, gates, files, now } = statistics;
  const atFault = gates.filter((gate) => gate.status === status).length;
  const sentences = [
    status !== "passed" && atFault > 0 && `${grouped(atFault)} of ${counted(gates.length, "gate")} ${status}.`,
    outcomeText(statistics, status),
  ];
  const sources = files.length > NAMED_FILES ? counted(files.length, "file") : files.map(({ name }) => name).join(", ");
  return markup`<header class="${status}">${sign(status)}<div>
    <h1><span id="verdict">${VERDICTS[status]}</span>: ${title}</h1>
    <p>${sentences.filter(Boolean).join(" ")}</p>
    <p class="note">${[description, sources !== title && sources, minuteOf(now)].filter(Boolean).join(" · ")}</p></div></header>`;
}

function gates(verdicts: readonly GateVerdict[]): Markup | false {
  const items = WORST_FIRST.flatMap((status) => verdicts.filter((gate) => gate.status === status)).map(
    (gate) => markup`<li class="${gate.status}">${sign(gate.status)}<b>${gateTitle(gate)}</b><p>${gate.message}
      ${gate.status !== "passed" && gate.lines.length > 0 && markup`<small>First at ${placesText(gate.lines)}</small>`}</p>`,
  );
  return items.length > 0 && markup`<ul class="card gates">${items}</ul>`;
}

function flow({ records, escapedFormulas }: Statistics): Markup {
  const parts = (["kept", "rejected", "filtered", "skipped"] as const).map((name) => ({ name, count: records[name] }));
  const figures = parts
    .filter(({ name, count }) => count > 0 || name === "kept" || name === "rejected")
    .map(
      ({ name, count }) =>
        markup`<div class="${name}"><dt>${name} · ${percentage(count, records.read)}<dd>${grouped(count)}</div>`,
    );
  const notes = [
    records.written > 0 &&
      records.written !== records.kept &&
      `The kept records became ${counted(records.written, "row")}.`,
    escapedFormulas > 0 &&
      `${counted(escapedFormulas, "value")} that a spreadsheet would run as a formula got a leading apostrophe.`,
  ].map((note) => note && markup`<p class="note">${note}</p>`);
  return markup`<div class="card"><dl class="flow"><div><dt>read<dd>${grouped(records.read)}</div>${figures}</dl>
    ${stackedBar(parts, records.read)}${notes}</div>`;
}

function table(headings: readonly string[], rows: readonly (readonly Content[])[]): Markup | false {
  const body = rows.map((cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}`)}`);
  return (
    rows.length > 0 &&
    markup`<div class="card"><table class="list"><tr>${headings.map((heading) => markup`<th>${heading}`)}${body}</table></div>`
  );
}

function steps({ actions }: Statistics): Markup | false {
  const rows = actions.map(({ action, description, event, check, counts: { records = 0, ...others } }) => {
    const outcomes = Object.entries(others).filter(([name, count]) => count > 0 || (check && name === "rejected"));
    const about = description ?? (event !== action && event.replace(`${action}:`, ""));
    return [
      markup`${action} <small>${about}</small>`,
      outcomes.map(([name, count]) => `${grouped(count)} ${name}`).join(", "),
      grouped(records),
    ];
  });
  return table(["Action", "Outcome", "Records"], rows);
}

function files({ files, outputs, expired = [] }: Statistics): Markup | false {
  const read = files.map(({ name, format, found, records }) => {
    const settings = Object.entries(found).map(([setting, value]) => `${setting} ${JSON.stringify(value)}`);
    return [name, markup`read as ${format} <small>${settings.join(", ")}</small>`, grouped(records)];
  });
  const written = outputs
    .filter(({ kind }) => kind !== "histogram")
    .map(({ path, kind, records }) => [outputName(path), kind, records !== undefined && grouped(records)]);
  return table(
    ["File", "Role", "Records"],
    [...read, ...expired.map((name) => [name, "left out for its age", ""]), ...written],
  );
}
