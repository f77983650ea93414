// The rules of CSV records once more, slowly and on strings, for the scanner to be held to.

const BREAK = /^(?:\r\n?|\n)/;

/** Gives the sound `records` as lists of cells, their `lines`, the `faults` as [line, raw], and the `blank` count. */
export function plainCsv(text, width, settings) {
  const { delimiter, quote = '"', escape, rowDelimiter, comment, trim = true, ragged } = settings;
  const holds = (at, mark) => Boolean(mark) && text.startsWith(mark, at);
  const breakAt = (at) => BREAK.exec(text.slice(at, at + 2))?.[0] ?? "";
  const lineEndAt = (at) => (holds(at, rowDelimiter) ? rowDelimiter + breakAt(at + rowDelimiter.length) : breakAt(at));
  const endsRecord = (at) =>
    at >= text.length ||
    (rowDelimiter ? holds(at, rowDelimiter) || at + breakAt(at).length === text.length : breakAt(at) !== "");
  const endsField = (at) => endsRecord(at) || holds(at, delimiter);
  const pastSpaces = (at) => (trim && text[at] === " " && !endsField(at) ? pastSpaces(at + 1) : at);
  const literalAt = (at) =>
    holds(at, escape)
      ? ([rowDelimiter, quote, escape, delimiter].find((mark) => holds(at + escape.length, mark)) ??
        breakAt(at + escape.length))
      : "";

  function textOf(from, to, isQuoted) {
    let value = "";
    let literalLength = 0;
    for (let at = from; at < to;) {
      const literal = literalAt(at);
      const isDoubled = isQuoted && holds(at, quote + quote) && at + quote.length * 2 <= to;
      value += literal || (isDoubled ? quote : text[at]);
      if (literal) literalLength = value.length;
      at += literal ? escape.length + literal.length : isDoubled ? quote.length * 2 : 1;
    }
    return { value, trimmed: value.slice(0, literalLength) + value.slice(literalLength).replace(/ +$/, "") };
  }

  function fieldAt(from) {
    const step = (at) => (literalAt(at) ? escape.length + literalAt(at).length : lineEndAt(at).length || 1);
    const isQuoted = holds(from, quote);
    let at = from;
    let spans;
    if (isQuoted) {
      for (at += quote.length; at < text.length && (!holds(at, quote) || holds(at, quote + quote));) {
        if (!holds(at, quote) && endsRecord(at)) spans ??= at;
        at += holds(at, quote) ? quote.length * 2 : step(at);
      }
      if (at >= text.length) return { spans, isBroken: true };
      const end = pastSpaces(at + quote.length);
      if (endsField(end)) return { value: textOf(from + quote.length, at, true).value, end, spans, isQuoted };
      if (spans !== undefined) return { spans, isBroken: true };
      at = end;
    }
    while (!endsField(at)) at += step(at);
    return { value: textOf(from, at, isQuoted)[trim ? "trimmed" : "value"], end: at };
  }

  function recordAt(start) {
    let at = start;
    while (text[at] === "\f") at++;
    if (holds(at, comment)) {
      while (at < text.length && !lineEndAt(at)) at++;
      return { end: at };
    }
    if (breakAt(at)) return { end: at, isBlank: true };
    const fields = [fieldAt(pastSpaces(at))];
    while (!fields.at(-1).isBroken && !endsRecord(fields.at(-1).end)) {
      fields.push(fieldAt(pastSpaces(fields.at(-1).end + delimiter.length)));
    }
    const { end, isBroken, isQuoted } = fields.at(-1);
    const spans = fields.find((field) => field.spans !== undefined)?.spans;
    const cells = fields.map(({ value }) => value);
    const isLong = cells.slice(width).some(Boolean);
    if (isBroken || (spans !== undefined && (isLong || cells.length < width))) {
      return { end: spans ?? text.length, isMalformed: true };
    }
    const isEmptyValue = width === 1 && cells.length === 1 && isQuoted;
    const isWhiteSpace = cells.length === 1 && /^[ \t-\r]*$/.test(text.slice(start, end));
    if ((!cells.some(Boolean) && !isEmptyValue) || isWhiteSpace) return { end, isBlank: true };
    if (isLong || (cells.length < width && ragged !== "pad")) return { end, isMalformed: true };
    return { end, cells: Array.from({ length: width }, (_, column) => cells[column] ?? "") };
  }

  const read = { records: [], lines: [], faults: [], blank: 0 };
  for (let at = 0, line = 1; at < text.length;) {
    const { end, cells, isBlank, isMalformed } = recordAt(at);
    if (isBlank) read.blank++;
    if (isMalformed) read.faults.push([line, text.slice(at, end)]);
    if (cells) read.records.push(cells);
    if (cells) read.lines.push(line);
    for (const next = end + lineEndAt(end).length; at < next; at += lineEndAt(at).length || 1) {
      if (lineEndAt(at)) line++;
    }
  }
  return read;
}
