// The date formats that one text could be in, going by its shape alone.

const TIME =
  /^(?<day>.*?\d{2})(?<gap>[ T:]|,? +|,? at )\d\d?:\d\d(?<seconds>:\d\d(?<fraction>[.,]\d{3})?)?(?<half> ?[AP]M)?(?<zone> ?(?:Z|[+-]\d\d:?\d\d)| [A-Z]{2,4})?$/i;
/** As C's ctime and the date command write it. */
const YEAR_LAST = /^\p{L}{3} \p{L}{3} +\d\d? \d\d:\d\d:\d\d( [A-Z]{3,4})? \d{4}$/u;
const LONGEST = 60;

/** Where day and month could be either way round, the format has the day first. */
export function formatOf(text: string): string | undefined {
  if (text.length > LONGEST) return undefined;
  if (/^\d{4}-\d\d-\d\d(?:$|[T ]\d\d:\d\d[^AP]*$)/.test(text)) return "iso";
  if (/^\d{14}(?:\.\d+)?Z$/.test(text)) return "ldap";
  const yearLast = YEAR_LAST.exec(text);
  if (yearLast) return `EEE MMM d HH:mm:ss${yearLast[1] ? " z" : ""} yyyy`;
  const time = TIME.exec(text)?.groups;
  const day = dayFormat(time?.day ?? text);
  if (day === undefined || time === undefined) return day;
  const { gap, seconds, fraction, half, zone } = time as Record<string, string | undefined>;
  const spaced = (found: string | undefined, letters: string): string =>
    found === undefined ? "" : (found.startsWith(" ") ? " " : "") + letters;
  const zoneLetters = /:|^ ?Z$/.test(zone ?? "") ? "XXX" : /\d/.test(zone ?? "") ? "Z" : "z";
  return [
    day + (gap ?? "").replace(/[a-z]+/i, "'$&'"),
    half === undefined ? "HH:mm" : "hh:mm",
    seconds === undefined ? "" : ":ss",
    fraction === undefined ? "" : `${fraction[0]}SSS`,
    spaced(half, "a") + spaced(zone, zoneLetters),
  ].join("");
}

/** The same format with the month first, or itself if its order is in no doubt. */
export function monthFirst(format: string): string {
  return format.replace(/^dd(\W+)MM(?!M)/, "MM$1dd");
}

function dayFormat(text: string): string | undefined {
  const yearFirst = /^\d{4}([-/.])\d\d?\1\d\d?$/.exec(text);
  if (yearFirst) return ["yyyy", "MM", "dd"].join(yearFirst[1]);
  const yearLast = /^\d\d?([-/]|\. ?)\d\d?\1(\d{4}|\d\d)$/.exec(text);
  // 1.2.10 is a version.
  if (yearLast)
    return /^(\d\.\d+|\d+\.\d)\.\d\d$/.test(text)
      ? undefined
      : ["dd", "MM", "y".repeat(yearLast[2].length)].join(yearLast[1]);
  return namedMonthFormat(text);
}

function namedMonthFormat(text: string): string | undefined {
  if (/[^\p{L}\p{M}\d ,./-]/u.test(text)) return undefined;
  const words = text.match(/[\p{L}\p{M}]{3,}/gu) ?? [];
  const numbers = text.match(/\d+/g) ?? [];
  if (words.length < 1 || words.length > 2 || numbers.length !== 2) return undefined;
  const [first, second] = numbers.map(({ length }) => length);
  if (first === 4 ? second > 2 : first > 2 || (second !== 2 && second !== 4)) return undefined;
  const forNumbers = first === 4 ? ["yyyy", "dd"] : ["dd", "y".repeat(second)];
  const forWords = ["EEE", "MMM"].slice(-words.length);
  return text.replace(/\d+|[\p{L}\p{M}]{3,}\.?|[\p{L}\p{M}]+/gu, (token) => {
    if (/\d/.test(token)) return forNumbers.shift() ?? "";
    return token.length < 3 ? `'${token}'` : (forWords.shift() ?? "");
  });
}
