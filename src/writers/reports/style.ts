import { markup } from "./markup.js";

export const STYLE = markup`<style>
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1b2230; --soft: #5b6577; --line: #e1e4ea;
  --value: #3f74d6; --shape: #8f6bd0; --good: #18794e; --warn: #9a6200; --bad: #c62f35; --grey: #97a0af; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #11141a; --card: #1a1f28; --ink: #e6e9ef; --soft: #9aa4b5; --line: #2c3340;
    --value: #6b9bf2; --shape: #ae91e6; --good: #45c28a; --warn: #e9b04a; --bad: #f4797d; --grey: #657085; }
}
* { box-sizing: border-box; margin: 0; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { max-width: 1060px; margin: auto; padding: 24px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, "Segoe UI", Roboto, Helvetica, Arial, sans-serif; font-variant-numeric: tabular-nums;
  overflow-wrap: anywhere; }
h1 { font-size: 26px; line-height: 1.2; margin-bottom: 6px; }
h2 { font-size: 19px; margin: 30px 0 8px; }
h3 { font-size: 16px; }
h4, dt, .list th { font-size: 12px; font-weight: 400; color: var(--soft); text-align: left; }
h4 { font-weight: 600; letter-spacing: .05em; text-transform: uppercase; margin-bottom: 4px; }
a { color: inherit; text-decoration-color: var(--grey); text-underline-offset: 3px; }
small, .note, summary, footer { font-size: 13px; color: var(--soft); }
summary { cursor: pointer; padding: 3px 0; }
footer { margin: 30px 0 0; text-align: center; }
ul { padding: 0; list-style: none; }
table { width: 100%; border-collapse: collapse; }
.passed, .kept { --tone: var(--good); }
.warned { --tone: var(--warn); }
.failed, .rejected { --tone: var(--bad); }
.filtered, .profiled { --tone: var(--value); }
.skipped { --tone: var(--grey); }
.card { margin-top: 10px; padding: 14px 18px; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.tag { margin-left: 4px; padding: 2px 8px; border-radius: 10px; background: var(--page); color: var(--soft);
  font-size: 12px; font-weight: 400; white-space: nowrap; vertical-align: 1px; }
.sign { flex: none; width: 20px; height: 20px; fill: var(--tone); }
.sign path { fill: none; stroke: var(--card); stroke-width: 2.4; stroke-linecap: round; stroke-linejoin: round; }

header { display: flex; gap: 18px; padding: 22px; border: 1px solid var(--tone); border-radius: 12px;
  background: color-mix(in srgb, var(--tone) 8%, var(--card)); }
header .sign { width: 48px; height: 48px; }
header .note { margin-top: 4px; }
#verdict { color: var(--tone); }
nav { display: flex; flex-wrap: wrap; gap: 4px 20px; margin: 14px 4px -10px; font-size: 14px; color: var(--soft); }

.gates { padding-block: 4px; }
.gates li { display: grid; grid-template-columns: 20px minmax(0, 1fr) minmax(0, 2.6fr); gap: 0 12px; padding: 9px 0; }
.gates li + li, .list tr + tr, .sample { border-top: 1px solid var(--line); }
.gates small { display: block; }

.flow { display: flex; flex-wrap: wrap; gap: 8px 44px; }
.flow dt { font-size: 13px; }
.flow dd { font-size: 26px; font-weight: 600; line-height: 1.2; }
.flow [class] dt::before { content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 6px;
  border-radius: 2px; background: var(--tone); }
.stack { display: block; width: 100%; height: 20px; margin: 12px 0 6px; border-radius: 5px; background: var(--line); }
.stack rect { fill: var(--tone); stroke: var(--tone); stroke-width: 2; }

.chart { table-layout: fixed; font-size: 13px; --bar: var(--value); }
.chart th { width: 45%; padding: 2px 10px 2px 0; font-weight: 400; text-align: left; }
.short .chart th { width: 28%; }
.long .chart th { width: 55%; }
.chart td:nth-child(n+3) { width: 5.6em; text-align: right; white-space: nowrap; }
.chart td:nth-child(4) { width: 4.6em; color: var(--soft); }
.chart i { display: block; min-width: 2px; height: 12px; border-radius: 0 3px 3px 0; background: var(--bar); }
.chart .rest { color: var(--soft); font-style: italic; }
.events .chart { font-size: 14px; --bar: var(--bad); }
.events .chart th { width: 28%; }
.shapes .chart { --bar: var(--shape); }
.shapes tr:not(.rest) th, pre { font: 12px/1.55 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
.chart th, .examples li, dd, pre, .sample span { white-space: pre-wrap; unicode-bidi: isolate; }

.facts { display: flex; flex-wrap: wrap; gap: 4px 28px; margin-top: 6px; font-size: 14px; }
.sample { margin-top: 10px; padding-top: 9px; }
.sample small { margin-right: 8px; }
.record { gap: 4px 22px; font-size: 13px; }
pre { margin-top: 6px; }
em { color: var(--soft); }
mark { padding: 1px 4px; border-radius: 3px; font-weight: 600; color: var(--bad);
  background: color-mix(in srgb, var(--bad) 11%, var(--card)); box-shadow: inset 0 -2px var(--bad); }
mark em { color: inherit; }
.sample + details { margin-top: 8px; }

.index { display: grid; grid-template-columns: repeat(auto-fill, minmax(130px, 1fr)); gap: 10px 22px; margin: 8px 0 4px; }
.index a { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 2px 6px; font-size: 13px; text-decoration: none; }
.index a > :first-child { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.meter { grid-column: 1 / -1; height: 5px; border-radius: 3px; background: var(--line); }
.meter i { display: block; min-width: 2px; height: 100%; border-radius: 3px; background: var(--value); }
.attribute:nth-of-type(n+21) { content-visibility: auto; contain-intrinsic-size: auto 300px; }
.attribute:target { border-color: var(--value); }
.charts { display: grid; grid-template-columns: 1fr 1fr; gap: 14px 40px; margin-top: 12px; }
.examples { font-size: 13px; line-height: 1.75; }

.list { font-size: 14px; }
.list th, .list td { padding: 5px 14px 5px 0; vertical-align: baseline; }
.list td:first-child { min-width: 9em; }
.list tr > :last-child { padding-right: 0; text-align: right; white-space: nowrap; }

@media screen and (max-width: 760px) {
  body { padding: 12px; }
  h1 { font-size: 21px; }
  header { gap: 12px; padding: 16px 14px; }
  header .sign { width: 32px; height: 32px; }
  .card { padding-inline: 12px; }
  .gates li { grid-template-columns: 20px minmax(0, 1fr); }
  .gates p { grid-column: 2; }
  .flow, .facts { column-gap: 22px; }
  .flow dd { font-size: 21px; }
  .charts { grid-template-columns: 1fr; }
  .events .chart th { width: 38%; }
  .long .chart th { width: 45%; }
  .sample small { display: block; }
  nav { gap: 4px 13px; font-size: 13px; }
  .chart td:nth-child(4) { width: 4em; }
}
@media print {
  body { max-width: none; padding: 0; background: none; zoom: .8; }
  nav, summary { display: none; }
  ::details-content, .attribute:nth-of-type(n) { content-visibility: visible; }
  article, header, tr, .gates li { break-inside: avoid; }
  h2, h2 + .note { break-after: avoid; }
}
</style>`;
