const UNITS = 0x10000;

/** Many texts, each with a number, that can all be looked for in one pass: a trie. */
export class WordIndex {
  /** The node that a first unit leads to, or 0. Most searches end here. */
  private readonly openings = new Int32Array(UNITS);
  private readonly branches: (Map<number, number> | undefined)[] = [undefined];
  private readonly numbers: (number[] | undefined)[] = [undefined];

  add(word: string, number: number): void {
    let node = (this.openings[word.charCodeAt(0)] ||= this.newNode());
    for (let at = 1; at < word.length; at++) {
      const branches = (this.branches[node] ??= new Map<number, number>());
      node = branches.get(word.charCodeAt(at)) ?? this.newNode();
      branches.set(word.charCodeAt(at), node);
    }
    (this.numbers[node] ??= []).push(number);
  }

  /** Adds to `found` the numbers of the texts that occur in `text`: anywhere, or only as whole words. */
  search(text: string, wholeWords: boolean, found: Set<number>): void {
    let afterWord = false;
    for (let start = 0; start < text.length; start++) {
      let node = afterWord ? 0 : this.openings[text.charCodeAt(start)];
      for (let end = start + 1; node !== 0; end++) {
        const numbers = this.numbers[node];
        if (numbers && !(wholeWords && isInWord(text, end))) for (const number of numbers) found.add(number);
        node = end < text.length ? (this.branches[node]?.get(text.charCodeAt(end)) ?? 0) : 0;
      }
      afterWord = wholeWords && isInWord(text, start);
    }
  }

  private newNode(): number {
    this.branches.push(undefined);
    return this.numbers.push(undefined) - 1;
  }
}

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}_]/uy;
const IN_ASCII_WORD = Array.from({ length: 128 }, (_, code) => /\w/.test(String.fromCharCode(code)));

/** Either half of a surrogate pair answers for the whole character. */
function isInWord(text: string, position: number): boolean {
  if (position >= text.length) return false;
  const code = text.charCodeAt(position);
  if (code < IN_ASCII_WORD.length) return IN_ASCII_WORD[code];
  WORD_CHARACTER.lastIndex = text.codePointAt(position - 1)! > 0xffff ? position - 1 : position;
  return WORD_CHARACTER.test(text);
}
