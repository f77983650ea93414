// Finds the columns of fixed-width lines from the places at which every line has a space.

/** One item for each character or byte. */
export type Line = ArrayLike<string>;

/** Places at which some line has text, from `start` up to `end`. */
interface Strip {
  start: number;
  end: number;
}

/** Where each column starts, from 0. */
export function columnStarts(body: readonly Line[], header?: Line): number[] {
  const lines = header === undefined ? body : [header, ...body];
  if (lines.length < 2) return [];
  const columns: Strip[] = [];
  for (const strip of stripsOf(lines)) {
    const last = columns.at(-1);
    if (last === undefined || isNewColumn(last, strip, body, header)) columns.push(strip);
    else last.end = strip.end;
  }
  return columns.map((column, at) => (at === 0 ? 0 : edgeBetween(columns[at - 1], column, body)));
}

function stripsOf(lines: readonly Line[]): Strip[] {
  const filled: boolean[] = [];
  for (const line of lines) for (let at = 0; at < line.length; at++) if (line[at] !== " ") filled[at] = true;
  const strips: Strip[] = [];
  filled.forEach((_, at) => {
    if (filled[at - 1]) strips[strips.length - 1].end++;
    else strips.push({ start: at, end: at + 1 });
  });
  return strips;
}

/** A single space may as well lie between two words of a value or of a name. */
function isNewColumn(left: Strip, right: Strip, body: readonly Line[], header?: Line): boolean {
  const isWide = right.start - left.end > 1;
  const values = body.map((line) => textIn(line, right));
  if (header !== undefined) {
    if (textIn(header, right) === "" || textIn(header, left) === "") return false;
    const areNamesApart = !hasText(header, left.end - 1) || !hasText(header, right.start);
    return (
      isWide ||
      areNamesApart ||
      (values.some(Boolean) && (isPadded(left, right, body) || changesKind(left, right, body)))
    );
  }
  return isWide || isPadded(left, right, body) || changesKind(left, right, body);
}

/** Whether some line has text on both sides, with more than one space between. */
function isPadded(left: Strip, right: Strip, body: readonly Line[]): boolean {
  return body.some(
    (line) =>
      (!hasText(line, left.end - 1) || !hasText(line, right.start)) && textIn(line, left) && textIn(line, right),
  );
}

/** Whether every line has a number or a code on one side, other than a date before its time. */
function changesKind(left: Strip, right: Strip, body: readonly Line[]): boolean {
  const always = (strip: Strip, form: RegExp): boolean => body.every((line) => form.test(textIn(line, strip)));
  const isPadding = body.some((line) => textIn(line, left).includes("  ") || /\S {2}/.test(slice(line, right)));
  return (
    (always(left, /^\S*\d$/) || always(right, /^\S*\d$/) || (isPadding && body.length > 20)) &&
    !always(right, /^\d\d?:\d\d/)
  );
}

/** Numbers that are aligned to the right grow to the left, so the space before them is theirs. */
function edgeBetween(left: Strip, right: Strip, body: readonly Line[]): number {
  const growsLeft = (strip: Strip): boolean =>
    body.some((line) => !hasText(line, strip.start) && textIn(line, strip) !== "") &&
    body.every((line) => hasText(line, strip.end - 1) || textIn(line, strip) === "");
  if (!growsLeft(right)) return right.start;
  const isLeftFull = body.every((line) => hasText(line, left.end - 1));
  return isLeftFull ? left.end : Math.ceil((left.end + right.start) / 2);
}

function hasText(line: Line, at: number): boolean {
  return at < line.length && line[at] !== " ";
}

function slice(line: Line, { start, end }: Strip): string {
  return typeof line === "string" ? line.slice(start, end) : Array.from(line).slice(start, end).join("");
}

function textIn(line: Line, strip: Strip): string {
  return slice(line, strip).trim();
}
