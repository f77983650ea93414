// What init tells the user beside the macro. Notes name attributes and lines, and never a value.

export interface Note {
  /** "doubt": the user should decide or confirm something. "fact": what the macro does that is not plain to see. */
  readonly kind: "doubt" | "fact";
  readonly text: string;
}

export class Notes {
  readonly all: Note[] = [];

  doubt(text: string): void {
    this.all.push({ kind: "doubt", text });
  }

  fact(text: string): void {
    this.all.push({ kind: "fact", text });
  }
}

const MOST_LISTED = 6;

export function listed(items: readonly string[]): string {
  const shown = items.slice(0, MOST_LISTED).join(", ");
  return items.length > MOST_LISTED ? `${shown} and ${items.length - MOST_LISTED} more` : shown;
}

export function named(names: readonly string[]): string {
  return listed(names.map((name) => `"${name}"`));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "line 4", or "lines 4, 9". */
export function linesOf(places: readonly { readonly line: number }[]): string {
  const lines = [...new Set(places.map(({ line }) => String(line)))];
  return `${lines.length === 1 ? "line" : "lines"} ${listed(lines)}`;
}
