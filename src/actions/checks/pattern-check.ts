import { Type } from "@sinclair/typebox";
import { derive, single } from "../../expressions/operand.js";
import { compilePattern } from "../../values/patterns/index.js";
import { eachItem, Failure } from "../../values/value.js";
import type { Step } from "../definition.js";

export const pattern = Type.String({ description: "A pattern in Java's syntax, which has to match the whole value." });

/** Rejects the records with a value that matches the whole pattern, or else those with one that does not. */
export function checkPattern(step: Step, attribute: string, source: string, { wanted }: { wanted: boolean }): void {
  const compiled = compilePattern(source);
  const reason = `${wanted ? "does not match" : "matches"} the pattern ${source}`;
  const judge = eachItem((text: string) => (compiled.matches(text) === wanted ? null : new Failure(reason, text)));
  step.check(derive(single("boolean"), [step.text(attribute)], judge));
}
