import type { SourceSettings } from "../../../readers/source-settings.js";
import { type Examination, filledLines } from "./examination.js";

const SAMPLED_LINES = 2000;
const LEVELS = ["(?<level>[A-Z]{4,8}):? +", String.raw`\[(?<level>[A-Za-z]{4,8}) *\]:? +`];
const CLOCK = String.raw`\d\d:[\d:.,+Z-]+`;
const TIMES = [
  String.raw`\d{4}-\d\d-\d\d[T ]${CLOCK}`,
  String.raw`[\d/.-]{8,10} ${CLOCK}`,
  String.raw`[A-Z][a-z]{2} +\d+ ${CLOCK}`,
  String.raw`\w{3} \w{3} +\d+ ${CLOCK} \d{4}`,
];
const ACCESS = String.raw`(?<client>\S+) (?<identity>\S+) (?<user>\S+) \[(?<time>[^\]]+)\] "(?<request>.*?)" (?<status>\d{3}) (?<bytes>\S+)`;
const COMBINED = String.raw`${ACCESS} "(?<referrer>.*?)" "(?<agent>.*)"`;

/** For the logs of web servers, and those whose records open with a time. Undefined for any other text. */
export function logLayout(text: string): SourceSettings | undefined {
  const lines = filledLines(text, SAMPLED_LINES).map((line) => line.slice(0, 2000));
  const matching = (pattern: string, among = lines): string[] => {
    const start = new RegExp(`^${pattern}`);
    return among.filter((line) => start.test(line));
  };
  if (lines.length === 0) return undefined;
  if (matching(ACCESS).length > lines.length / 2) {
    const whole = [COMBINED, ACCESS].find((pattern) => matching(`${pattern}$`).length === matching(ACCESS).length);
    return { pattern: whole ?? `${ACCESS} ?(?<rest>.*)` };
  }
  for (const [time, open, close] of TIMES.flatMap((time) => [
    [time, "", ""],
    [time, "\\[", "\\]"],
  ])) {
    const stamp = `${open}(?<time>${time})${close} +`;
    const stamped = matching(stamp);
    if (stamped.length * 2 <= lines.length && stamped.at(0) !== lines[0]) continue;
    const level = LEVELS.find((form) => matching(stamp + form, stamped).length > stamped.length * 0.8);
    const prefix = level === undefined ? stamp : `${stamp}(?:${level})?`;
    // Lines before the first time make a record of their own.
    const opening = stamped[0] === lines[0] ? prefix : `(?:${prefix})?`;
    return { recordStart: `^${open}${time}`, pattern: `${opening}(?<message>.*)` };
  }
  return undefined;
}

export function examineLog({ text, given }: Examination): SourceSettings {
  return given.pattern === undefined ? (logLayout(text) ?? {}) : {};
}
