import fs from "node:fs";
import { Writable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { styleText } from "node:util";
import { visible } from "../writers/reports/markup.js";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";
export type Paint = (style: Style | undefined, text: string) => string;

/** What may be assumed about the place where a stream's text ends up. */
export interface Screen {
  /** Infinite for a file or a pipe, where nothing needs to be cut. */
  readonly width: number;
  readonly paint: Paint;
}

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}

export function screenOf(stream: NodeJS.WriteStream): Screen {
  const isColoured = isTerminal(stream) && !process.env.NO_COLOR;
  return {
    width: stream.isTTY ? stream.columns || 80 : Infinity,
    paint: (style, text) =>
      isColoured && style && text !== "" ? styleText(style, text, { validateStream: false }) : text,
  };
}

/** Data as one line that does nothing to a terminal. */
export function inline(text: string): string {
  return visible(text).replaceAll("\n", "␊").replaceAll("\t", "␉");
}

/** JSON in which the characters that would act on a terminal are escapes. JSON itself only escapes those below space. */
export function inertJson(json: string): string {
  return json.replace(/[^\0-~]/gu, (character) =>
    visible(character) === character ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Standard output for a run's data. A terminal gets signs for the characters that would act on it. */
export function dataOutput(beforeShowing?: () => void): Writable {
  const { stdout } = process;
  if (!stdout.isTTY) return stdout;
  const decoder = new StringDecoder();
  const shown = new Writable({
    write(bytes: Buffer, _encoding, done) {
      beforeShowing?.();
      stdout.write(visible(decoder.write(bytes)), done);
    },
  });
  return Object.assign(shown, { fd: stdout.fd });
}

/** Where standard output is a file, Node takes a short write for a whole one. This makes a full disk an error. */
export function printWhole(): void {
  const { stdout } = process;
  if (!fs.fstatSync(stdout.fd).isFile()) return;
  stdout._write = (bytes: Buffer, _encoding, done) => {
    try {
      fs.writeFileSync(stdout.fd, bytes);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

export function isGitHubActions(): boolean {
  return process.env.GITHUB_ACTIONS === "true";
}

/** Lines for people. GitHub's runner obeys `::` at the start of a line and `##[` anywhere, so data must not spell them. */
export function printLines(stream: NodeJS.WriteStream, lines: readonly string[]): void {
  const text = lines.map((line) => `${line}\n`).join("");
  stream.write(isGitHubActions() ? text.replace(/^([^\S\n]*:)(?=:)|(##)(?=\[)/gm, "$1$2 ") : text);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${inertJson(JSON.stringify(value, null, 2))}\n`);
}
