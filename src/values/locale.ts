import { SettingError } from "./errors.js";

/** The default. Its numbers and names are built in, so that a run that needs no other never loads Intl. */
export const ENGLISH = "en";

/** The canonical tag for `fr-CA`, or Java's `fr_CA`. An unknown one is refused: Intl would use the machine's. */
export function localeTag(locale: string = ENGLISH): string {
  const tag = locale.replaceAll("_", "-");
  if (/^en(-US)?$/i.test(tag)) return ENGLISH;
  const [known] = supported(tag);
  if (known !== undefined) return known;
  throw new SettingError(`"${locale}" is not a known locale. Expected a language tag such as en, fr or de-CH.`, locale);
}

function supported(tag: string): string[] {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag);
  } catch {
    return [];
  }
}

/** Gives text as it would be typed in ASCII: plain spaces, minus signs and digits, and no marks of direction. */
export function plainTyping(tag: string): (text: string) => string {
  const plain = new Map<string, string>([
    ...[..."\u00a0\u2007\u2009\u202f\u3000"].map((space) => [space, " "] as const),
    ...[..."\u061c\u200e\u200f"].map((mark) => [mark, ""] as const),
    ...[..."０１２３４５６７８９\u0660\u0661\u0662\u0663\u0664\u0665\u0666\u0667\u0668\u0669"].map(
      (digit, place) => [digit, String(place % 10)] as const,
    ),
    ["\u2212", "-"],
    ["\u2019", "'"],
  ]);
  if (tag !== ENGLISH) {
    const local = new Intl.NumberFormat(tag);
    for (let digit = 0; digit <= 9; digit++) plain.set(local.format(digit), String(digit));
  }
  const replace = (character: string): string => plain.get(character) ?? character;
  return (text) => text.replace(/[^\0-\x7f]/gu, replace);
}
