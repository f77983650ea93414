import type { RejectSample, Statistics } from "../../statistics/document.js";
import { counted, percentage } from "../../statistics/figures.js";
import { barChart } from "./charts.js";
import { type Markup, markup } from "./markup.js";
import { type EventSample, excerpt, placesText, raisedEvents, revealed, samplesByEvent } from "./wording.js";

const OPEN_SAMPLES = 2;
/** Besides those at fault: enough to know the record by. */
const OTHER_VALUES = 6;
const OTHER_CHARACTERS = 48;
const RAW_CHARACTERS = 600;

/** The events, most frequent first, each with some of its records. */
export function eventCards({ events, records, actions }: Statistics, samples: readonly RejectSample[]): Markup | false {
  const raised = raisedEvents(events);
  if (raised.length === 0) return false;
  const examples = samplesByEvent(samples);
  const bars = raised.map(([name, count], at) => ({
    label: examples.has(name) ? markup`<a href="#event-${at}">${name}</a>` : name,
    count,
  }));
  const cards = raised.map(([name, count], at) => {
    const shown = examples.get(name)?.map(sampleRecord);
    if (!shown) return false;
    const description = actions.find(({ event, description }) => event === name && description)?.description;
    const folded = shown.slice(OPEN_SAMPLES);
    return markup`<article class="card" id="event-${at}">
      <h3>${name} <span class="tag">${counted(count, "record")} · ${percentage(count, records.read)}</span></h3>
      ${description && markup`<p class="note">${description}</p>`}${shown.slice(0, OPEN_SAMPLES)}
      ${folded.length > 0 && markup`<details><summary>${counted(folded.length, "more example")}</summary>${folded}</details>`}</article>`;
  });
  return markup`<div class="card events">${barChart(bars, records.read, raised[0][1])}</div>${cards}`;
}

function sampleRecord({ sample, detail, attributes }: EventSample): Markup {
  let others = 0;
  const values = sample.values.map(([name, text]) => {
    const isFaulty = attributes.includes(name);
    if (!isFaulty && ++others > OTHER_VALUES) return false;
    const value =
      text === "" ? markup`<em>empty</em>` : excerpt(revealed(text), isFaulty ? undefined : OTHER_CHARACTERS);
    return markup`<div><dt>${excerpt(name, OTHER_CHARACTERS)}<dd>${isFaulty ? markup`<mark>${value}</mark>` : value}</div>`;
  });
  const record =
    sample.raw === undefined
      ? markup`<dl class="facts record">${values}</dl>`
      : markup`<pre><mark>${excerpt(sample.raw, RAW_CHARACTERS)}</mark></pre>`;
  return markup`<div class="sample"><p><small>${placesText([sample])}</small> <span>${excerpt(detail, RAW_CHARACTERS)}</span></p>${record}</div>`;
}
