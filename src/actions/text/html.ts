/** Receives the text of some markup, piece by piece. */
export interface TextListener {
  text(start: number, end: number): void;
  entity?(codePoint: number): void;
  /** An element that stands apart from the text around it, such as a paragraph or a cell, opens or closes. */
  gap?(): void;
}

const NOT_TEXT = new Set(["script", "style"]);
const BLOCKS = new Set(
  (
    "address article aside blockquote br caption dd details div dl dt fieldset figcaption figure footer form " +
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol option p pre section summary table td th title tr ul"
  ).split(" "),
);

/**
 * Makes a function that walks markup, past tags, comments, scripts and styles. Without `listener.entity`, entities are
 * text. It takes tokens and builds no tree, so deep nesting costs nothing.
 */
export async function htmlWalker(listener: TextListener): Promise<(markup: string) => void> {
  const { Tokenizer } = await import("htmlparser2");
  let markup = "";
  let hidden = false;
  let opening = "";
  /** The end of the last piece of text or markup that was complete. */
  let settled = 0;

  function tagName(start: number, end: number): string {
    const name = markup.slice(start, end).toLowerCase();
    if (BLOCKS.has(name)) listener.gap?.();
    return name;
  }

  const ignore = (): void => {};
  function markupEnd(_start: number, end: number): void {
    settled = markup.indexOf(">", end) + 1 || markup.length;
  }
  function openTagEnd(end: number): void {
    hidden = NOT_TEXT.has(opening);
    settled = end + 1;
  }

  const tokenizer = new Tokenizer(
    { decodeEntities: listener.entity !== undefined },
    {
      ontext(start, end) {
        if (start < settled) return;
        if (!hidden) listener.text(start, end);
        settled = end;
      },
      ontextentity(codePoint, end) {
        listener.entity?.(codePoint);
        settled = end;
      },
      onopentagname(start, end) {
        opening = tagName(start, end);
      },
      onclosetag(start, end) {
        tagName(start, end);
        hidden = false;
        markupEnd(start, end);
      },
      onopentagend: openTagEnd,
      onselfclosingtag: openTagEnd,
      onattribdata: ignore,
      onattribentity: ignore,
      onattribend: ignore,
      onattribname: ignore,
      oncdata: markupEnd,
      oncomment: markupEnd,
      ondeclaration: markupEnd,
      onprocessinginstruction: markupEnd,
      onend: ignore,
    },
  );

  return (text) => {
    markup = text;
    hidden = false;
    settled = 0;
    tokenizer.reset();
    tokenizer.write(text);
    tokenizer.end();
    // A browser drops a tag that never closes, but in data it is far more likely to be text, as in "a<b".
    if (!hidden && settled < text.length) listener.text(settled, text.length);
  };
}
