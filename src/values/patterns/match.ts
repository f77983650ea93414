/** What a pattern found. Positions are indexes into the string. */
export class Match {
  readonly end: number;

  constructor(
    readonly start: number,
    /** By number, 0 being the whole match; undefined for a group that took no part. */
    readonly groups: readonly (string | undefined)[],
    private readonly names: ReadonlyMap<string, number>,
  ) {
    this.end = start + groups[0]!.length;
  }

  named(name: string): string | undefined {
    return this.groups[this.names.get(name) ?? -1];
  }
}

/** One way to run a pattern, made either for whole texts or for searching in them. */
export interface Engine {
  test(text: string): boolean;
  first(text: string, from: number): Match | undefined;
  all(text: string): Iterable<Match>;
}

/** Each match in turn. After one that took nothing, the search goes on one character further. */
export function* successiveMatches(
  text: string,
  byCodePoint: boolean,
  first: (from: number) => Match | undefined,
): Generator<Match> {
  for (let from = 0, match; from <= text.length && (match = first(from));) {
    yield match;
    from = match.end;
    if (match.end === match.start) from += byCodePoint && text.codePointAt(from)! > 0xffff ? 2 : 1;
  }
}
