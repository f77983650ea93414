import { derive, type Operand, single } from "../../../expressions/operand.js";
import { Failure, isList, itemsOf, type Value } from "../../../values/value.js";
import { defineAction } from "../../definition.js";
import { rewritten, severalOutputs, textIfAny } from "../operands.js";
import { type Span, splice } from "../splice.js";
import { finder } from "./finder.js";
import { checkSettings, SCAN_OPTIONS, type ScanSettings } from "./settings.js";
import { justifier } from "./spaces.js";

/** What becomes of a text in which these spans, at least one, were found. */
type Effect = (text: string, spans: readonly Span[]) => [source: string, target: string] | Failure;

function capturing({ function: name, capture = "value", retain }: ScanSettings): Effect {
  const cuts = name === "cut";
  const takesLeft = capture === "left" || capture === "all";
  const takesRight = capture === "right" || capture === "all";
  const takesFound = capture === "value" || capture === "all";
  const inTarget = retain ? retain === "target" || retain === "both" : takesFound;
  const inSource = retain ? retain === "source" || retain === "both" : !(cuts && takesFound);
  return (text, [{ start, end }]) => {
    const [left, found, right] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
    return [
      (cuts && takesLeft ? "" : left) + (inSource ? found : "") + (cuts && takesRight ? "" : right),
      (takesLeft ? left : "") + (inTarget ? found : "") + (takesRight ? right : ""),
    ];
  };
}

function effectOf(settings: ScanSettings): Effect {
  const { function: name, with: value = "", into } = settings;
  if (name === "flag") return (text) => [text, value];
  if (name !== "change") return capturing(settings);
  return (text, spans) => {
    const changed = splice(text, spans, () => value);
    return changed instanceof Failure ? changed : [into === undefined ? changed : text, changed];
  };
}

function changesSource({ function: name, into, retain }: ScanSettings): boolean {
  return name === "change" ? into === undefined : name === "cut" || retain === "target" || retain === "neither";
}

/** `target` where there was a hit, and `before` elsewhere. */
function whereHit(hit: Operand, target: Operand, before: Operand): Operand {
  const list = target.list || before.list;
  return derive({ type: "string", list }, [hit, target, before], (isHit, found, old) => {
    const value = isHit ? found : old;
    return list ? itemsOf(value) : value;
  });
}

const HIT = "hit";
const anyHit = (marks: Value): boolean => (isList(marks) ? marks.includes(HIT) : marks === HIT);

export const scan = defineAction({
  name: "scan",
  group: "text",
  description:
    "Looks for a text or a mask, and changes it, copies or cuts it or what is beside it, or sets a flag. " +
    "Where nothing is found, `into` stays as it was. The statistics count its hits.",
  options: SCAN_OPTIONS,
  examples: [
    {
      title: "Move a postcode out of an address",
      settings: { attribute: "address", find: "NNNNN", format: "mask", level: "word", function: "cut", into: "zip" },
      input: ["address", "Rue Haute 75002 Paris", "Box 123456"],
      result: ["address,zip", "Rue Haute  Paris,75002", "Box 123456,"],
    },
    {
      title: "Spell out the last St",
      settings: { attribute: "street", find: "St", direction: "right", function: "change", with: "Street" },
      input: ["street", "St Mary St"],
      result: ["street", "St Mary Street"],
    },
  ],
  plan(settings, step) {
    checkSettings(settings);
    const { attribute, into } = settings;
    const [justify, find, effect] = [justifier(settings), finder(settings), effectOf(settings)];
    const justified = justify ? rewritten(step.text(attribute), justify) : step.text(attribute);
    const [source, target, marks] = severalOutputs(justified, 3, (text) => {
      const spans = find(text);
      if (spans instanceof Failure) return spans;
      if (spans.length === 0) return [text, null, null];
      const results = effect(text, spans);
      return results instanceof Failure ? results : [results[0], results[1], HIT];
    });
    const hit = derive(single("boolean"), [marks], anyHit);
    step.count("hits", hit);
    if (changesSource(settings)) step.write(attribute, source);
    else if (justify) step.write(attribute, justified);
    if (into === undefined) return;
    step.write(into, whereHit(hit, target, textIfAny(step, into)));
  },
});
