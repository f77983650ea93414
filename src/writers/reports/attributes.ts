import type { AttributeStatistics } from "../../statistics/document.js";
import { counted, grouped, percentage } from "../../statistics/figures.js";
import { type Bar, barChart, excerpt, meter } from "./charts.js";
import { type Content, type Markup, markup } from "./markup.js";

const OPEN_BARS = 8;
const EXAMPLES = 4;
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

function facts({ filled, empty, distinct, exact, length, min, max, mean }: AttributeStatistics): Markup {
  const range = (low: number, high: number): string =>
    low === high ? grouped(low) : `${grouped(low)} to ${grouped(high)}`;
  const shown: Record<string, Content> = {
    Filled: percentage(filled, filled + empty),
    Empty: grouped(empty),
    Distinct: (exact ? "" : "about ") + grouped(distinct),
    Length: length && range(length.min, length.max),
    Least: extreme(min),
    Mean: typeof mean === "number" ? String(Number(mean.toPrecision(Math.abs(mean) < 1e5 ? 6 : 12))) : extreme(mean),
    Most: extreme(max),
  };
  const items = Object.entries(shown).map(
    ([term, text]) => text !== undefined && markup`<div><dt>${term}<dd>${text}</div>`,
  );
  return markup`<dl class="facts">${items}</dl>`;
}

/** A number as it is, and an ISO date as people write it. */
function extreme(value: number | string | undefined): string | undefined {
  return value === undefined
    ? undefined
    : excerpt(
        String(value)
          .replace(/T00:00:00(\.000)?Z$|(\.\d+)?Z$/, "")
          .replace("T", " "),
      );
}

function values({ top, filled, exact, sensitive }: AttributeStatistics): Markup {
  if (top[0].count > 1 || filled <= OPEN_BARS) return histogram(top, filled, "other values");
  const examples = top.slice(0, EXAMPLES).map(({ value }) => markup`<li>${excerpt(value)}`);
  const finding = exact ? "Every value is different." : "No value stands out.";
  return markup`<p class="note">${finding}${!sensitive && " For example:"}</p>${!sensitive && markup`<ul class="examples">${examples}</ul>`}`;
}

function histogram(frequencies: AttributeStatistics["top"], filled: number, others: string): Markup {
  const bars: Bar[] = frequencies.map(({ value, count }) => ({ label: excerpt(value), count }));
  const rest = filled - bars.reduce((sum, { count }) => sum + count, 0);
  const chart = (part: readonly Bar[]): Markup => barChart(part, filled, bars[0].count);
  const last = rest > 0 ? [{ label: others, count: rest, isRest: true }] : [];
  if (bars.length <= OPEN_BARS + 1) return chart([...bars, ...last]);
  return markup`${chart(bars.slice(0, OPEN_BARS))}<details><summary>${grouped(bars.length - OPEN_BARS)} more</summary>${chart([...bars.slice(OPEN_BARS), ...last])}</details>`;
}
