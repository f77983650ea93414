import { isUtf8 } from "node:buffer";
import { Type } from "@sinclair/typebox";
import { BatchBuilder } from "../engine/batches/builder.js";
import { SettingError } from "../values/errors.js";
import { LIMITS } from "../values/limits.js";
import { compilePattern, type Match } from "../values/patterns/index.js";
import { defineReader } from "./definition.js";
import { type TextBlock, textBlocks } from "./text/blocks.js";
import { checkEncoding } from "./text/encodings.js";
import { isBlank } from "./text/line-ends.js";
import { LineCutter } from "./text/lines.js";
import { SEPARATOR_OPTION, TEXT_OPTIONS } from "./text/options.js";

const LINE = "line";

interface Extraction {
  readonly names: readonly string[];
  match(text: string): Match | undefined;
}

/** The lines of a record so far. */
interface Gathered {
  readonly number: number;
  readonly lines: string[];
  /** How many of them count: all but the blank ones at the end, if those are skipped. */
  kept: number;
  bytes: number;
  /** Why it cannot be read. */
  fault?: string;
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
    const { skipEmpty = true } = settings;
    const opener = settings.recordStart === undefined ? undefined : compilePattern(settings.recordStart);
    const extraction = settings.pattern === undefined ? undefined : extractionOf(settings.pattern);
    const builder = new BatchBuilder([LINE, ...(extraction?.names ?? [])], context.batchBytes);
    let gathered: Gathered | undefined;
    const endRecord = (): void => {
      if (gathered === undefined) return;
      const { number, lines, kept, fault } = gathered;
      if (kept < lines.length) context.blank(lines.splice(kept).length);
      addRecord(builder, number, lines.join("\n"), extraction, fault);
      gathered = undefined;
    };

    for await (const block of textBlocks(input, settings, context, { allowInvalid: true })) {
      const { bytes } = block;
      for (const lines = new LineCutter(block); lines.next();) {
        const { start, end, number } = lines;
        const isSkipped = skipEmpty && isBlank(bytes, start, end);
        const fault = block.valid ? undefined : encodingFault(block, start, end);
        if (isSkipped && gathered === undefined) {
          context.blank(1);
        } else if (opener !== undefined) {
          const text = bytes.toString("utf8", start, end);
          if (!isSkipped && opener.finds(text)) endRecord();
          gathered ??= { number, lines: [], kept: 0, bytes: -1 };
          gathered.lines.push(text);
          if (!isSkipped) gathered.kept = gathered.lines.length;
          gathered.fault ??= fault;
          gathered.bytes += end - start + 1;
          if (gathered.bytes > LIMITS.recordBytes) throw block.tooLong(gathered.number);
        } else if (extraction !== undefined || fault !== undefined) {
          addRecord(builder, number, bytes.toString("utf8", start, end), extraction, fault);
        } else {
          builder.startRow(number);
          builder.bytes(0, bytes, start, end);
        }
        if (builder.full) yield builder.take();
      }
    }
    endRecord();
    yield builder.take();
  },
});

function encodingFault({ bytes, encoding }: TextBlock, start: number, end: number): string | undefined {
  if (isUtf8(bytes.subarray(start, end))) return undefined;
  return `the line has bytes that are not valid ${encoding}; if the file has another encoding, set "encoding"`;
}

function addRecord(builder: BatchBuilder, number: number, text: string, extraction?: Extraction, fault?: string): void {
  builder.startRow(number);
  if (fault !== undefined) return builder.unreadable("malformed", fault, text);
  if (extraction !== undefined && text !== "") {
    const match = extraction.match(text);
    if (match === undefined) return builder.unreadable("malformed", "the record does not match the pattern", text);
    const { names } = extraction;
    for (let at = 0; at < names.length; at++) builder.text(at + 1, match.named(names[at]) ?? "");
  }
  builder.text(0, text);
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
      (isForStart ? pattern.find(text) : undefined),
  };
}
