import { readFile } from "node:fs/promises";
import { InputError, reasonOf } from "../values/errors.js";
import type { Statistics } from "./document.js";
import { gateName } from "./gate-settings.js";

export type GoodFigures = NonNullable<Statistics["lastGood"]>;

/** An earlier run's statistics, or undefined if the file does not exist yet. */
export function readBaseline(path: string): Promise<Statistics | undefined> {
  return readStatistics(path, (cause) => new InputError(`Cannot read the baseline ${path}: ${cause}.`));
}

/** Undefined if there is no such file. Only what gates read of it is checked. */
export async function readStatistics(
  path: string,
  unreadable: (cause: string) => InputError,
): Promise<Statistics | undefined> {
  let document: unknown;
  try {
    const bytes = await readFile(path);
    const plain = /\.gz$/i.test(path) ? (await import("node:zlib")).gunzipSync(bytes) : bytes;
    document = JSON.parse(new TextDecoder().decode(plain));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    // A SyntaxError quotes the file, which may be one that holds data.
    throw unreadable(error instanceof SyntaxError ? "it is not JSON" : reasonOf(error));
  }
  if (isObject(document) && typeof document.version === "number" && document.version > 1) {
    throw unreadable("a later version of rediscover wrote it. Upgrade to read it");
  }
  const statistics = isObject(document) && { events: {}, attributes: {}, gates: [], ...document };
  if (!statistics || !holdsFigures(statistics)) throw unreadable("it is not a statistics file, as --stats writes");
  return statistics as unknown as Statistics;
}

/** The figures of the last run that did not fail, by the name of the gate that would measure them. */
export function goodFigures(baseline: Statistics): GoodFigures | undefined {
  if (baseline.status === "failed") return baseline.lastGood;
  const { records, events, attributes, gates } = baseline;
  const figures = Object.fromEntries<number>([
    ...(["read", "kept", "rejected"] as const).map((metric) => [gateName({ metric }), records[metric]] as const),
    ...Object.entries(events).map(([event, count]) => [gateName({ metric: "event", event }), count] as const),
    ...Object.entries(attributes).map(
      ([attribute, { filled }]) => [gateName({ metric: "filled", attribute }), filled] as const,
    ),
    ...gates.map(({ name, value }) => [name, value] as const),
  ]);
  return { figures, attributes: Object.keys(attributes) };
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const isFigure = (value: unknown): boolean => Number.isFinite(value);
const allAre = (values: unknown, test: (value: unknown) => boolean): boolean =>
  isObject(values) && Object.values(values).every(test);

/** Checks the parts that gates read. */
function holdsFigures({
  version,
  status,
  records,
  events,
  attributes,
  gates,
  lastGood,
}: Record<string, unknown>): boolean {
  return (
    version === 1 &&
    (status === "passed" || status === "warned" || status === "failed") &&
    allAre(records, isFigure) &&
    allAre(events, isFigure) &&
    allAre(attributes, (attribute) => isObject(attribute) && isFigure(attribute.filled ?? 0)) &&
    Array.isArray(gates) &&
    gates.every((gate) => isObject(gate) && isFigure(gate.value)) &&
    (lastGood === undefined ||
      (isObject(lastGood) && allAre(lastGood.figures, isFigure) && Array.isArray(lastGood.attributes)))
  );
}
