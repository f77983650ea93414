import { grouped, percentage } from "../../statistics/figures.js";
import { type Content, type Markup, markup } from "./markup.js";

export interface Bar {
  readonly label: Content;
  readonly count: number;
  /** Not a value, but the sum of those that are not listed. */
  readonly isRest?: boolean;
}

const width = (part: number, whole: number): string =>
  `${whole > 0 ? +Math.min((part * 100) / whole, 100).toFixed(2) : 0}%`;

export function meter(part: number, whole: number): Markup {
  return markup`<span class="meter">${part > 0 && markup`<i style="width:${width(part, whole)}"></i>`}</span>`;
}

/** A table, so that it reads the same without its style. Shares are of `whole`, and `scale` fills a row. */
export function barChart(bars: readonly Bar[], whole: number, scale: number): Markup {
  const rows = bars.map(
    ({ label, count, isRest }) =>
      markup`<tr${isRest && markup` class="rest"`}><th scope="row">${label}<td>${
        !isRest && markup`<i style="width:${width(count, scale)}"></i>`
      }<td>${grouped(count)}<td>${percentage(count, whole)}`,
  );
  return markup`<table class="chart">${rows}</table>`;
}

/** One bar, cut into parts that have their name as their class. */
export function stackedBar(parts: readonly { name: string; count: number }[], whole: number): Markup {
  let before = 0;
  const shown = parts.filter(({ count }) => count > 0);
  const rectangles = shown.map(({ name, count }) => {
    before += count;
    return markup`<rect class="${name}" x="${width(before - count, whole)}" width="${width(count, whole)}" height="100%"/>`;
  });
  const label = shown.map(({ name, count }) => `${grouped(count)} ${name}`).join(", ");
  return markup`<svg class="stack" role="img" aria-label="${label || "No records"}">${rectangles}</svg>`;
}
