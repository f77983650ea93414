import type { AttributeStatistics, Statistics } from "../../statistics/document.js";
import { counted, grouped, percentage } from "../../statistics/figures.js";
import { attributeFacts, uniquenessText } from "../../writers/reports/wording.js";
import { inline, type Screen } from "../terminal.js";
import { cut, fitted, flowed, GAP, paragraph, shown, widest } from "./layout.js";

const WIDEST_PAGE = 100;
const WIDEST_LABEL = 40;
const WIDEST_BAR = 30;
const SHARE_WIDTH = "99.99%".length;
const SHOWN_SHAPES = 5;
const EXAMPLES = 3;
const OTHER_VALUES = "(other values)";
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/** The widths that all charts of a page share, so that their bars can be compared. */
interface Page extends Screen {
  readonly labelWidth: number;
  readonly barWidth: number;
  readonly countWidth: number;
}

interface Bar {
  readonly label: string;
  readonly count: number;
  /** Not a value, but what is said of several. */
  readonly isRemark?: boolean;
}

function pageFor(screen: Screen, records: number, attributes: readonly AttributeStatistics[]): Page {
  const labels = attributes.flatMap(({ top, masks = [] }) => [...top, ...masks.slice(0, SHOWN_SHAPES)]);
  const longest = widest([OTHER_VALUES, ...labels.map(({ value }) => shown(value))]);
  const width = Math.min(screen.width, WIDEST_PAGE);
  const countWidth = grouped(records).length;
  const room = Math.max(width - countWidth - SHARE_WIDTH - 4 * GAP.length, 2);
  const labelWidth = Math.min(Math.ceil(room * 0.6), WIDEST_LABEL, longest);
  return { ...screen, width, labelWidth, barWidth: Math.min(room - labelWidth, WIDEST_BAR), countWidth };
}

/** However small a share is, it shows. */
function blocks(share: number, width: number): string {
  const eighths = share > 0 ? Math.max(1, Math.round(Math.min(share, 1) * width * 8)) : 0;
  return ("█".repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8]).padEnd(width);
}

function barLine({ label, count, isRemark }: Bar, whole: number, page: Page, colour: "cyan" | "green"): string {
  const { paint, labelWidth, barWidth, countWidth } = page;
  return [
    "",
    paint(isRemark ? "dim" : undefined, fitted(label, labelWidth)),
    paint(isRemark ? "dim" : colour, blocks(count / whole, barWidth)),
    grouped(count).padStart(countWidth),
    paint("dim", percentage(count, whole).padStart(SHARE_WIDTH)),
  ].join(GAP);
}

function barsOf(frequencies: AttributeStatistics["top"], filled: number, others: string): Bar[] {
  const bars = frequencies.map(({ value, count }) => ({ label: shown(value), count }));
  const rest = filled - bars.reduce((sum, { count }) => sum + count, 0);
  return rest > 0 ? [...bars, { label: others, count: rest, isRemark: true }] : bars;
}

function attributeLines(name: string, attribute: AttributeStatistics, page: Page): string[] {
  const { type, sensitive, description, filled, empty, top, masks = [] } = attribute;
  const { paint, width } = page;
  const chart = (bars: readonly Bar[], colour: "cyan" | "green" = "cyan"): string[] =>
    bars.map((bar) => barLine(bar, filled + empty, page, colour));
  const remark = (lines: readonly string[]): string[] => lines.map((line) => paint("dim", GAP + line));
  const kind = sensitive ? `${type}, sensitive` : type;
  const facts = attributeFacts(attribute)
    .filter(([term]) => term !== "Filled" && term !== "Empty")
    .map(([term, text]) => `${term.toLowerCase()} ${text}`);
  const lines = [
    paint("bold", cut(shown(name), width - widest([kind]) - GAP.length)) + GAP + paint("dim", kind),
    ...remark(description === undefined ? [] : paragraph(inline(description), width - GAP.length)),
    ...remark(flowed(facts, " · ", width - GAP.length)),
    ...chart([{ label: "(filled)", count: filled }], "green"),
  ];
  if (top.length === 0 || sensitive) return lines;
  const finding = uniquenessText(attribute, top.length);
  const examples = top.slice(0, EXAMPLES).map(({ value }) => GAP + cut(shown(value), width - GAP.length));
  return [
    ...lines,
    ...(finding === undefined
      ? chart(barsOf(top, filled, OTHER_VALUES))
      : [...remark(paragraph(`${finding} For example:`, width - GAP.length)), ...examples]),
    ...remark(masks.length > 0 ? ["Shapes:"] : []),
    ...chart(masks.length > 0 ? barsOf(masks.slice(0, SHOWN_SHAPES), filled, "(other shapes)") : []),
  ];
}

function headLines({ files, records, events, attributes }: Statistics, { paint, width }: Page): string[] {
  const source = files.length === 1 ? `${shown(files[0].name)} (${files[0].format})` : counted(files.length, "file");
  const size = `${counted(records.read, "record")}, ${counted(Object.keys(attributes).length, "attribute")}`;
  const [first] = Object.values(attributes);
  const malformed = events.malformed ?? 0;
  const unselected = first ? records.read - malformed - first.filled - first.empty : 0;
  const leftOut = [
    ...(malformed > 0 ? [`${grouped(malformed)} malformed`] : []),
    ...(unselected > 0 ? [`${grouped(unselected)} not selected`] : []),
  ];
  const caveat = leftOut.length > 0 ? paragraph(`Not counted below: ${leftOut.join(", ")}.`, width) : [];
  return [
    ...paragraph(`${source}: ${size}`, width).map((line) => paint("bold", line)),
    ...caveat.map((line) => paint("yellow", line)),
  ];
}

/** Every bar is a share of the records. */
export function profileLines(statistics: Statistics, screen: Screen): string[] {
  const { attributes, resultAttributes, records } = statistics;
  const page = pageFor(screen, records.read, [...Object.values(attributes), ...Object.values(resultAttributes ?? {})]);
  const section = (some: Statistics["attributes"]): string[] =>
    Object.entries(some).flatMap(([name, attribute]) => ["", ...attributeLines(name, attribute, page)]);
  const result = resultAttributes
    ? ["", page.paint("bold", `The result: ${counted(records.kept, "record")}`), ...section(resultAttributes)]
    : [];
  return [...headLines(statistics, page), ...section(attributes), ...result];
}
