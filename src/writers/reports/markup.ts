/** HTML or XML that is safe as it is. Only the `markup` tag makes it, so any other text gets escaped. */
class Markup {
  constructor(readonly source: string) {}
}
export type { Markup };

/** What may stand in a template. False and undefined leave nothing, for parts that depend on a condition. */
export type Content = Markup | string | number | false | undefined | readonly Content[];

/** Control characters, halves of a pair, what XML forbids, and the marks that reverse the text after them. */
const UNSHOWABLE = /(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;
const CONTROL_PICTURES = 0x2400;

/** The text with a visible sign for each character that could not be shown or would act on the display. */
export function visible(text: string): string {
  return text.replace(UNSHOWABLE, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : "\ufffd";
  });
}

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(sourceOf).join("");
  if (content === false || content === undefined) return "";
  return visible(String(content)).replace(/[&<>"'\t\n]/g, (sign) => ENTITIES[sign] ?? `&#${sign.charCodeAt(0)};`);
}

/** A template's own indentation is dropped. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, at) => part.replace(/\n\s+/g, "\n") + sourceOf(contents[at])).join(""));
}
