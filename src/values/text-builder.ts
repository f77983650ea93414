const MOST_LOOSE = 4096;

/** Makes a text of any number of pieces. With `+=` alone, each piece would hold tens of bytes until the text is read. */
export class TextBuilder {
  length = 0;
  private settled = "";
  private loose: string[] = [];

  add(piece: string): void {
    if (piece === "") return;
    this.length += piece.length;
    if (this.loose.push(piece) < MOST_LOOSE) return;
    this.settled += this.loose.join("");
    this.loose = [];
  }

  toString(): string {
    return this.settled + this.loose.join("");
  }
}
