import type { AttributeStatistics } from "../../statistics/document.js";
import { counted, grouped, percentage } from "../../statistics/figures.js";
import { type Bar, barChart, meter } from "./charts.js";
import { type Markup, markup } from "./markup.js";
import { attributeFacts, excerpt, revealed, uniquenessText } from "./wording.js";

const OPEN_BARS = 8;
const EXAMPLES = 4;
/** In characters. The length of the labels decides how much of a row is left to the bars. */
const SHORT_LABEL = 10;
const LONG_LABEL = 24;
/** An index helps from this many attributes, and is folded away from that many. */
const INDEX_FROM = 5;
const FOLDED_INDEX_FROM = 41;

/** A card for each attribute. `id` starts their anchors. */
export function attributeCards(attributes: Readonly<Record<string, AttributeStatistics>>, id: string): Markup {
  const entries = Object.entries(attributes);
  const links = entries.map(
    ([name, { filled, empty }], at) =>
      markup`<a href="#${id}-${at}"><span>${excerpt(name)}</span><small>${percentage(filled, filled + empty)}</small>${meter(filled, filled + empty)}</a>`,
  );
  const index = markup`<details class="card"${entries.length < FOLDED_INDEX_FROM && markup` open`}>
    <summary>How full each of the ${counted(entries.length, "attribute")} is</summary><div class="index">${links}</div></details>`;
  return markup`${entries.length >= INDEX_FROM && index}${entries.map(([name, each], at) => card(`${id}-${at}`, name, each))}`;
}

function card(id: string, name: string, attribute: AttributeStatistics): Markup {
  const { type, sensitive, exact, description, filled, top, masks = [] } = attribute;
  const tags = [type, sensitive && "sensitive", !exact && "estimated"].map(
    (tag) => tag && markup` <span class="tag">${tag}</span>`,
  );
  const charts = markup`<div class="charts">
    ${top.length > 0 && markup`<div><h4>Values</h4>${values(attribute)}</div>`}
    ${masks.length > 0 && markup`<div class="shapes"><h4>Shapes</h4>${histogram(masks, filled, "other shapes")}</div>`}</div>`;
  return markup`<article class="card attribute" id="${id}"><h3>${excerpt(name)}${tags}</h3>
    ${description && markup`<p class="note">${description}</p>`}${facts(attribute)}${filled > 0 && charts}</article>`;
}

function facts(attribute: AttributeStatistics): Markup {
  const items = attributeFacts(attribute).map(([term, text]) => markup`<div><dt>${term}<dd>${excerpt(text)}</div>`);
  return markup`<dl class="facts">${items}</dl>`;
}

function values(attribute: AttributeStatistics): Markup {
  const { top, filled, sensitive } = attribute;
  const finding = uniquenessText(attribute, OPEN_BARS);
  if (finding === undefined) return histogram(top, filled, "other values");
  const examples = top.slice(0, EXAMPLES).map(({ value }) => markup`<li>${excerpt(revealed(value))}`);
  return markup`<p class="note">${finding}${!sensitive && " For example:"}</p>${!sensitive && markup`<ul class="examples">${examples}</ul>`}`;
}

function histogram(frequencies: AttributeStatistics["top"], filled: number, others: string): Markup {
  const bars: Bar[] = frequencies.map(({ value, count }) => ({ label: excerpt(revealed(value)), count }));
  const rest = filled - bars.reduce((sum, { count }) => sum + count, 0);
  const longest = frequencies.reduce((most, { value }) => Math.max(most, value.length), 0);
  const labels = longest <= SHORT_LABEL ? "short" : longest < LONG_LABEL ? "middling" : "long";
  const chart = (part: readonly Bar[]): Markup =>
    markup`<div class="${labels}">${barChart(part, filled, bars[0].count)}</div>`;
  const last = rest > 0 ? [{ label: others, count: rest, isRest: true }] : [];
  if (bars.length <= OPEN_BARS + 1) return chart([...bars, ...last]);
  return markup`${chart(bars.slice(0, OPEN_BARS))}<details><summary>${grouped(bars.length - OPEN_BARS)} more</summary>${chart([...bars.slice(OPEN_BARS), ...last])}</details>`;
}
