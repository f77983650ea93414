import { checkRecordSize } from "../../binary-file.js";

const ESCAPE = /_x([0-9a-fA-F]{4})_/g;

/** Undoes `_x000D_`, the spelling of characters that XML cannot hold. */
export function unescaped(text: string): string {
  if (!text.includes("_x")) return text;
  return text.replace(ESCAPE, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Joins the runs of one shared or inline string from the events within it, leaving out phonetic hints. */
export class RichText {
  private joined = "";
  private inRun = false;
  private inHint = false;

  open(element: string): void {
    if (element === "t") this.inRun = !this.inHint;
    else if (element === "rPh") this.inHint = true;
  }

  close(element: string): void {
    if (element === "t") this.inRun = false;
    else if (element === "rPh") this.inHint = false;
  }

  text(text: string): void {
    if (this.inRun) checkRecordSize((this.joined += text).length);
  }

  take(): string {
    const text = unescaped(this.joined);
    this.joined = "";
    return text;
  }
}
