import type { ValidateFunction } from "ajv";
import type { MacroPath } from "../places.js";
import { violationsOf } from "./violations.js";

type Part = Record<string | number, unknown> | null | undefined;

/** The lists in which a faulty item is replaced rather than removed, so that the others keep their positions. */
const STAND_INS: Readonly<Record<string, (faulty: Part) => object>> = {
  reject: actionStandIn,
  transform: actionStandIn,
  gates: () => ({ metric: "read", min: 0 }),
};

function actionStandIn(faulty: Part): object {
  return typeof faulty?.into === "string" ? { action: "", into: faulty.into } : { action: "" };
}

/** Removes the innermost key on `path`. */
function removeKey(document: Part, path: MacroPath): void {
  const depth = path.findLastIndex((step) => typeof step === "string");
  const owner = path.slice(0, depth).reduce((part: Part, step) => part?.[step] as Part, document);
  if (owner) delete owner[path[depth]];
}

/** Takes the faulty parts out of a macro. An object that thereby loses a required key goes in the next round. */
export function prune(document: object, validator: ValidateFunction): void {
  const macro = document as Record<string, unknown>;
  const replaced = new Set<string>();
  macro.version = 1;
  for (let removed = true; removed;) {
    removed = false;
    for (const { keyword, path, key } of violationsOf(validator, macro)) {
      const [list, position] = path;
      if (typeof position !== "number") {
        removeKey(macro, keyword === "additionalProperties" && key !== undefined ? [...path, key] : path);
        removed = true;
      } else if (!replaced.has(`${list}/${position}`)) {
        replaced.add(`${list}/${position}`);
        const items = macro[list] as Part[];
        items[position] = STAND_INS[list](items[position]) as Part;
      }
    }
  }
}
