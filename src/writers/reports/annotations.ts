import type { Statistics } from "../../statistics/document.js";
import { visible } from "./markup.js";
import { gateText, gateTitle } from "./wording.js";

const escaped = (text: string, signs: RegExp): string =>
  visible(text).replace(signs, (sign) => encodeURIComponent(sign));

/** A GitHub Actions workflow command, one line long, for each gate that failed or warned. */
export function githubAnnotations({ gates }: Statistics): string[] {
  return gates
    .filter(({ status }) => status !== "passed")
    .map((gate) => {
      const properties = Object.entries({ ...gate.lines.at(0), title: `Gate ${gate.status}: ${gateTitle(gate)}` })
        .map(([key, value]) => `${key}=${escaped(String(value), /[%\n:,]/g)}`)
        .join(",");
      return `::${gate.status === "failed" ? "error" : "warning"} ${properties}::${escaped(gateText(gate), /[%\n]/g)}`;
    });
}
