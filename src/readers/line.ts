import { isUtf8 } from "node:buffer";
import { Type } from "@sinclair/typebox";
import type { Batch } from "../engine/batches/batch.js";
import type { Rows } from "../engine/batches/rows.js";
import { SettingError } from "../values/errors.js";
import { LIMITS } from "../values/limits.js";
import { compilePattern, type Match, type Pattern } from "../values/patterns/index.js";
import { defineReader, type ReadContext } from "./definition.js";
import { BlockBatches } from "./text/block-batches.js";
import { type TextBlock, textBlocks } from "./text/blocks.js";
import { checkEncoding } from "./text/encodings.js";
import { FORM_FEED, isBlank, LF, pastLineBreak } from "./text/line-ends.js";
import { LineCutter } from "./text/lines.js";
import { SEPARATOR_OPTION, TEXT_OPTIONS } from "./text/options.js";

const LINE = "line";

interface Extraction {
  readonly names: readonly string[];
  match(text: string): Match | undefined;
}

type LineRange = Pick<LineCutter, "start" | "end" | "number" | "isAscii">;

/** The lines of a record so far, up to the last that is not skipped. */
interface Gathered extends LineRange {
  /** Where its first line starts, with any form feed. */
  readonly position: number;
  /** Whether nothing but a LF stands between its lines. */
  isJoined: boolean;
  skippedAfter: number;
}

export const line = defineReader({
  format: "line",
  description: "Logs and reports: each line is a record with the attribute line, and a pattern can add others.",
  extensions: [".log"],
  options: {
    skipEmpty: Type.Optional(Type.Boolean({ default: true, description: "Whether blank lines are passed over." })),
    recordStart: Type.Optional(
      Type.String({ description: "A line in which this pattern is found opens a record. Others join the one before." }),
    ),
    pattern: Type.Optional(
      Type.String({
        description:
          "Adds an attribute for each named group. It must match a whole record, or its start if it opens with ^.",
      }),
    ),
    separator: SEPARATOR_OPTION,
    ...TEXT_OPTIONS,
  },
  examples: [
    {
      settings: { pattern: "(?<level>[A-Z]+) (?<message>.*)" },
      input: ["INFO started", "", "WARN disk nearly full"],
      result: ["line,level,message", "INFO started,INFO,started", "WARN disk nearly full,WARN,disk nearly full"],
    },
  ],

  async check(settings) {
    if (settings.recordStart !== undefined) compilePattern(settings.recordStart);
    if (settings.pattern !== undefined) extractionOf(settings.pattern);
    await checkEncoding(settings);
  },

  async *read(input, settings, context) {
    const records = new Records(settings, context);
    for await (const block of textBlocks(input, settings, context, { allowInvalid: true })) {
      const batch = records.of(block);
      if (batch) yield batch;
    }
  },
});

/** Makes a batch of each block's lines. A record and its groups are all spans of the same bytes. */
class Records {
  private readonly skipsEmpty: boolean;
  private readonly opener: Pattern | undefined;
  private readonly extraction: Extraction | undefined;
  private readonly batches: BlockBatches;

  constructor(
    { skipEmpty = true, recordStart, pattern }: { skipEmpty?: boolean; recordStart?: string; pattern?: string },
    private readonly context: ReadContext,
  ) {
    this.skipsEmpty = skipEmpty;
    this.opener = recordStart === undefined ? undefined : compilePattern(recordStart);
    this.extraction = pattern === undefined ? undefined : extractionOf(pattern);
    this.batches = new BlockBatches([LINE, ...(this.extraction?.names ?? [])], context.batchBytes);
  }

  of(block: TextBlock): Batch | undefined {
    const { batches, opener } = this;
    const { bytes } = block;
    const rows = batches.open(block, block.start);
    const lines = new LineCutter(block);
    let record: Gathered | undefined;
    for (let at = block.start; (record !== undefined || batches.takes(rows, at)) && lines.next(); at = lines.position) {
      const { start, end, number, isAscii } = lines;
      if (this.skipsEmpty && isBlank(bytes, start, end)) {
        if (record === undefined) this.context.blank(1);
        else record.skippedAfter++;
      } else if (opener === undefined) {
        this.add(block, rows, lines);
      } else if (record === undefined || opener.finds(block.text(start, end, isAscii))) {
        if (record !== undefined) this.addGathered(block, rows, record);
        if (!batches.takes(rows, at)) return batches.close(block, rows, at, number);
        record = { position: at, start, end, number, isAscii, isJoined: true, skippedAfter: 0 };
      } else {
        if (end - record.start > LIMITS.recordBytes) throw block.tooLong(record.number);
        record.isJoined &&= start === record.end + 1 && bytes[record.end] === LF;
        record.isAscii &&= isAscii;
        record.end = end;
        record.skippedAfter = 0;
      }
    }
    if (record !== undefined) {
      if (!block.last) return batches.close(block, rows, record.position, record.number);
      this.addGathered(block, rows, record);
    }
    return batches.close(block, rows, lines.position, lines.number + 1);
  }

  private addGathered(block: TextBlock, rows: Rows, record: Gathered): void {
    if (record.skippedAfter > 0) this.context.blank(record.skippedAfter);
    if (!record.isJoined) {
      record.end = joinLines(block.bytes, record.start, record.end);
      // What the block has decoded already is out of date here.
      record.isAscii = false;
    }
    this.add(block, rows, record);
  }

  private add(block: TextBlock, rows: Rows, { start, end, number, isAscii }: LineRange): void {
    const { extraction } = this;
    const place = rows.addEmpty(number);
    let fault: string | undefined;
    if (!block.valid && !isAscii && !isUtf8(block.bytes.subarray(start, end))) {
      fault = `the line has bytes that are not valid ${block.encoding}; if the file has another encoding, set "encoding"`;
    } else if (extraction !== undefined && end > start) {
      const text = block.text(start, end, isAscii);
      const match = extraction.match(text);
      if (match === undefined) fault = "the record does not match the pattern";
      else placeGroups(text, start, end, extraction.names, match, rows.spans, place + 2);
    }
    if (fault !== undefined) return rows.markUnreadable("malformed", fault, block.text(start, end));
    rows.spans[place] = start;
    rows.spans[place + 1] = end;
  }
}

/** Makes each line end a LF, and drops the form feeds that open lines, in place. Gives the new end. */
function joinLines(bytes: Buffer, start: number, end: number): number {
  let to = start;
  for (let at = start; at < end;) {
    const next = pastLineBreak(bytes, at, end);
    if (next === at) {
      bytes[to++] = bytes[at++];
      continue;
    }
    bytes[to++] = LF;
    for (at = next; at < end && bytes[at] === FORM_FEED;) at++;
  }
  return to;
}

/** Any place in the record that holds a group's text will do as its span, and searching beats asking the pattern. */
function placeGroups(
  text: string,
  start: number,
  end: number,
  names: readonly string[],
  match: Match,
  spans: Int32Array,
  place: number,
): void {
  const isAscii = text.length === end - start;
  for (let index = 0; index < names.length; index++, place += 2) {
    const group = match.named(names[index]);
    if (!group) continue;
    const at = text.indexOf(group);
    spans[place] = start + (isAscii ? at : Buffer.byteLength(text.slice(0, at)));
    spans[place + 1] = spans[place] + (isAscii ? group.length : Buffer.byteLength(group));
  }
}

function extractionOf(source: string): Extraction {
  const pattern = compilePattern(source);
  if (pattern.groupNames.includes(LINE)) {
    throw new SettingError(`The attribute "${LINE}" holds the whole record. Give that group another name.`, source);
  }
  // A pattern written for one line, such as one that ends in .*, takes in the lines that were joined to it.
  const acrossLines = compilePattern(`(?s)${source}`);
  const isForStart = source.startsWith("^");
  return {
    names: pattern.groupNames,
    match: (text) =>
      pattern.match(text) ??
      (text.includes("\n") ? acrossLines.match(text) : undefined) ??
      (isForStart ? pattern.find(text) : undefined) ??
      (text.trimEnd() === text ? undefined : pattern.match(text.trimEnd())),
  };
}
