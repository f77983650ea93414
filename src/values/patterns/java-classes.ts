// Java's sets of characters, each as the source of a JavaScript expression for one character, under the flag u.

export interface ClassFlags {
  readonly ignoreCase: boolean;
  readonly unicodeCase: boolean;
  readonly unicodeClasses: boolean;
}

export const ANY = "[\\s\\S]";

const isPlain = (set: string): boolean => set.startsWith("[") && !set.startsWith("[^");

export function complement(set: string): string {
  return isPlain(set) ? `[^${set.slice(1)}` : `(?:(?!${set})${ANY})`;
}

export function union(sets: readonly string[]): string {
  const plain = sets.filter(isPlain).map((set) => set.slice(1, -1));
  const merged = [...(plain.length > 0 ? [`[${plain.join("")}]`] : []), ...sets.filter((set) => !isPlain(set))];
  // Inside a lookahead, a character that is in two of the sets is not tried twice.
  return merged.length === 1 ? merged[0] : `(?:(?=${merged.join("|")})${ANY})`;
}

export function intersection(first: string, second: string): string {
  return `(?:(?=${first})${second})`;
}

function escaped(code: number): string {
  return code < 128 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u{${code.toString(16)}}`;
}

const LAST_CASED = 0x1e943;
/** Letters that are neither the capital nor the small form of the letter that they equal. */
const THIRD_FORMS = "\u00b5\u0131\u017f\u01c5\u01c8\u01cb\u01f2\u03c2\u03d0\u03d1\u03d5\u03d6\u1e9e\u2126\u212a\u212b";

function otherCases(code: number): number[] {
  const letter = String.fromCodePoint(code);
  return [letter.toUpperCase(), letter.toLowerCase(), letter.toUpperCase().toLowerCase()]
    .filter((other) => other.length === letter.length)
    .map((other) => other.codePointAt(0)!);
}

/** The characters from `first` to `last`, in either case if the flags say so. */
export function range(first: number, last: number, { ignoreCase, unicodeCase }: ClassFlags): string {
  const within = (code: number): boolean => code >= first && code <= last;
  const others = new Set<number>();
  if (ignoreCase) {
    for (let code = first; code <= Math.min(last, unicodeCase ? LAST_CASED : 127); code++) {
      for (const other of otherCases(code)) if (!within(other)) others.add(other);
    }
    for (const form of unicodeCase ? THIRD_FORMS : "") {
      if (otherCases(form.charCodeAt(0)).some(within)) others.add(form.charCodeAt(0));
    }
  }
  return `[${escaped(first)}${last > first ? `-${escaped(last)}` : ""}${[...others].map(escaped).join("")}]`;
}

export const UNICODE_WORD = "[\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control}]";
const INVISIBLE = "\\p{Cc}\\p{Cs}\\p{Cn}\\p{Zl}\\p{Zp}";
const CASED = "[\\p{Lowercase}\\p{Uppercase}\\p{Lt}]";

/** Each in ASCII, and in Unicode for the flag U. */
const POSIX = new Map<string, readonly [ascii: string, unicode: string]>([
  ["lower", ["[a-z]", "[\\p{Lowercase}]"]],
  ["upper", ["[A-Z]", "[\\p{Uppercase}]"]],
  ["alpha", ["[a-zA-Z]", "[\\p{Alphabetic}]"]],
  ["digit", ["[0-9]", "[\\p{Nd}]"]],
  ["alnum", ["[a-zA-Z0-9]", "[\\p{Alphabetic}\\p{Nd}]"]],
  ["punct", ["[\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e]", "[\\p{P}]"]],
  ["graph", ["[\\x21-\\x7e]", `[^${INVISIBLE}\\p{Zs}]`]],
  ["print", ["[\\x20-\\x7e]", `[^${INVISIBLE}]`]],
  ["blank", ["[\\x20\\t]", "[\\p{Zs}\\t]"]],
  ["cntrl", ["[\\x00-\\x1f\\x7f]", "[\\p{Cc}]"]],
  ["xdigit", ["[0-9a-fA-F]", "[\\p{Nd}\\p{Hex_Digit}]"]],
  ["space", ["[\\x20\\t-\\r]", "[\\p{White_Space}]"]],
  ["word", ["[a-zA-Z0-9_]", UNICODE_WORD]],
  ["ascii", ["[\\x00-\\x7f]", "[\\x00-\\x7f]"]],
]);

const NAMED = new Map([
  ["javalowercase", "[\\p{Lowercase}]"],
  ["javauppercase", "[\\p{Uppercase}]"],
  ["javaletter", "[\\p{L}]"],
  ["javaalphabetic", "[\\p{Alphabetic}]"],
  ["javadigit", "[\\p{Nd}]"],
  ["javaletterordigit", "[\\p{L}\\p{Nd}]"],
  ["javaspacechar", "[\\p{Z}]"],
  ["javaisocontrol", "[\\p{Cc}]"],
  ["javawhitespace", "[\\t-\\r\\x1c-\\x20\\u1680\\u2000-\\u2006\\u2008-\\u200a\\u2028\\u2029\\u205f\\u3000]"],
  ["ld", "[\\p{L}\\p{Nd}]"],
  ["l1", "[\\x00-\\u00ff]"],
  ["all", ANY],
  ["istitlecase", "[\\p{Lt}]"],
  ["iswhitespace", "[\\p{White_Space}]"],
  ["ishexdigit", "[\\p{Nd}\\p{Hex_Digit}]"],
  // JavaScript knows no blocks, so these are the ones that patterns commonly name.
  ["inbasiclatin", "[\\x00-\\x7f]"],
  ["inlatin1supplement", "[\\u0080-\\u00ff]"],
  ["inlatinextendeda", "[\\u0100-\\u017f]"],
  ["inlatinextendedb", "[\\u0180-\\u024f]"],
  ["incombiningdiacriticalmarks", "[\\u0300-\\u036f]"],
  ["ingreek", "[\\u0370-\\u03ff]"],
  ["incyrillic", "[\\u0400-\\u04ff]"],
  ["inhebrew", "[\\u0590-\\u05ff]"],
  ["inarabic", "[\\u0600-\\u06ff]"],
  ["inthai", "[\\u0e00-\\u0e7f]"],
  ["inhiragana", "[\\u3040-\\u309f]"],
  ["inkatakana", "[\\u30a0-\\u30ff]"],
  ["incjkunifiedideographs", "[\\u4e00-\\u9fff]"],
  ["inhangulsyllables", "[\\uac00-\\ud7af]"],
]);

/** The sets of one case, which hold both where case is ignored. */
const ONE_CASE = new Map([
  ...["[a-z]", "[A-Z]"].map((set) => [set, "[a-zA-Z]"] as const),
  ...["Lowercase", "Uppercase"].map((name) => [`[\\p{${name}}]`, CASED] as const),
  ...["Ll", "Lu", "Lt"].map((name) => [`[\\p{${name}}]`, "[\\p{LC}]"] as const),
]);

function posixClass(name: string, unicode: boolean): string | undefined {
  return POSIX.get(name)?.[unicode ? 1 : 0];
}

function unicodeProperty(name: string): string | undefined {
  if (!/^[\w=]+$/.test(name)) return undefined;
  try {
    return new RegExp(`[\\p{${name}}]`, "u").source;
  } catch {
    return undefined;
  }
}

function property(name: string, flags: ClassFlags): string | undefined {
  const [, prefix = "", rest] = /^(Is|(?:sc|script|gc|general_category)=)?(.*)$/is.exec(name)!;
  const loose = name.toLowerCase().replace(/^(blk|block)=/, "in").replace(/[ _-]/g, ""); // prettier-ignore
  const known = NAMED.get(loose) ?? posixClass(rest.toLowerCase(), flags.unicodeClasses || prefix !== "");
  if (known !== undefined) return known;
  const titled = rest.toLowerCase().replace(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase());
  return unicodeProperty(rest) ?? unicodeProperty(`Script=${titled}`) ?? unicodeProperty(titled);
}

/** What `\p{name}` stands for, if anything. */
export function namedClass(name: string, flags: ClassFlags): string | undefined {
  const set = property(name, flags);
  return set !== undefined && flags.ignoreCase ? (ONE_CASE.get(set) ?? set) : set;
}

export const VERTICAL_SPACE = "[\\n-\\r\\u0085\\u2028\\u2029]";
const HORIZONTAL_SPACE = "[\\x20\\t\\u00a0\\u1680\\u180e\\u2000-\\u200a\\u202f\\u205f\\u3000]";

/** What a backslash and this letter stand for, if it is a set such as `\d` or `\H`. */
export function shorthandClass(letter: string, { unicodeClasses }: ClassFlags): string | undefined {
  if (/[DSWHV]/.test(letter)) return complement(shorthand(letter.toLowerCase())!);
  return shorthand(letter);

  function shorthand(small: string): string | undefined {
    if (small === "h") return HORIZONTAL_SPACE;
    if (small === "v") return VERTICAL_SPACE;
    return posixClass({ d: "digit", s: "space", w: "word" }[small] ?? "", unicodeClasses);
  }
}
