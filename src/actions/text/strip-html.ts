import { TextBuilder } from "../../values/text-builder.js";
import { defineAction } from "../definition.js";
import { attribute, optionalInto } from "../options.js";
import { htmlWalker } from "./html.js";
import { rewritten } from "./operands.js";

async function stripper(): Promise<(markup: string) => string> {
  let markup = "";
  let text = new TextBuilder();
  let lastPiece = "";
  let gap = false;

  function add(piece: string): void {
    const touches = gap && /\S/.test(lastPiece.slice(-1)) && /^\S/.test(piece);
    text.add(touches ? ` ${piece}` : piece);
    lastPiece = piece;
    gap = false;
  }

  const walk = await htmlWalker({
    text: (start, end) => add(markup.slice(start, end)),
    entity: (codePoint) => add(String.fromCodePoint(codePoint)),
    gap: () => (gap = true),
  });
  return (value) => {
    if (!value.includes("<") && !value.includes("&")) return value;
    markup = value;
    text = new TextBuilder();
    lastPiece = "";
    walk(value);
    return text.toString();
  };
}

export const stripHtml = defineAction({
  name: "strip-html",
  group: "text",
  description:
    "Keeps the text of HTML: entities are decoded, and tags, comments, scripts and styles go. " +
    "A space keeps apart the words of two paragraphs, lines or cells.",
  options: { attribute, into: optionalInto },
  examples: [
    {
      title: "A description as plain text",
      settings: { attribute: "notes" },
      input: ["notes", "<p>R&amp;D <b>lead</b></p><p>Caf&eacute; team</p>"],
      result: ["notes", "R&D lead Café team"],
    },
  ],
  async plan({ attribute, into = attribute }, step) {
    const source = step.text(attribute);
    step.write(into, rewritten(source, await stripper()));
  },
});
