import { derive, ingredients, type Operand, single } from "../../expressions/operand.js";
import { SettingError } from "../../values/errors.js";
import { Failure, isBlank } from "../../values/value.js";
import type { MergeRules } from "../../writers/merge/index.js";
import type { StoredSequence } from "../../writers/merge/numbering.js";
import type { Attribute, Attributes } from "./attributes.js";
import type { Program } from "./program.js";

const NO_KEY = new Failure("is empty, and output.merge finds rows by it");

function isNewInEachRun(operand: Operand): boolean {
  return operand.kind === "derived" ? operand.volatile : operand.kind === "ordered" && operand.rule === "position";
}

/** Has each sequence that shows in the result ask for its numbers by key, so that later actions see the stored ones. */
function linkSequences(program: Program, shown: readonly Attribute[], key: readonly Operand[]): StoredSequence[] {
  const { instructions } = program;
  const inResult = ingredients(shown.map(({ value }) => value));
  const inKey = ingredients(key);
  const sequences: StoredSequence[] = [];
  for (const [at, instruction] of instructions.entries()) {
    if (instruction.op !== "order" || instruction.operand.rule !== "position") continue;
    const { operand, when } = instruction;
    if (!inResult.has(operand)) continue;
    const column = shown.findIndex(({ value }) => value === program.sequences.get(operand));
    if (column < 0) {
      throw new SettingError(
        'A "sequence" goes on from the numbers in the merged file, so they must be in the result as it makes them. ' +
          "Keep its attribute, and put what is made from it into another.",
      );
    }
    const later = instructions
      .slice(at)
      .flatMap((next) => (next.op === "order" ? [next.operand] : next.op === "explode" ? next.items : []));
    if (later.some((made) => inKey.has(made))) {
      throw new SettingError(
        'A "sequence" finds its numbers by the key, so it must come after the "explode" or "fill-down" that makes the key.',
        "key",
      );
    }
    instructions[at] = { ...instruction, stored: { sequence: sequences.length, key } };
    sequences.push({ column, name: shown[column].name, start: operand.start, isConditional: when !== undefined });
  }
  return sequences;
}

/** `routes` are the conditions under which a record goes elsewhere, and so needs no key. */
export function planMerge(
  program: Program,
  attributes: Attributes,
  routes: readonly Operand[],
): MergeRules | undefined {
  const settings = program.macro.settings.output?.merge;
  if (settings === undefined) return undefined;
  return program.faults.at(["output", "merge"], () => {
    const inResult = (name: string): Attribute => {
      const attribute = attributes.read(name);
      if (!attribute.shown) throw new SettingError(`output.merge needs "${name}" to be in the result.`, name);
      return attribute;
    };
    const [key, kept] = [settings.key, settings.keepOnUpdate ?? []].map((names) => names.map(inResult));
    const values = key.map(({ value }) => value);
    const fickle = settings.key.find((_, at) => [...ingredients([values[at]])].some(isNewInEachRun));
    if (fickle !== undefined) {
      const message = `"${fickle}" is numbered or random, so the next run could not find a row by it. Choose another key.`;
      throw new SettingError(message, fickle);
    }

    const verdict = derive(single("boolean"), [...values, ...routes], (...given) =>
      given.slice(0, key.length).every(isBlank) && !given.includes(true, key.length) ? NO_KEY : null,
    );
    program.check(verdict, program.cause(`merge:${settings.key.join(",")}`, settings.key));
    program.instructions.push({ op: "settle" });

    const shown = attributes.all.filter((attribute) => attribute.shown);
    const [keyPlaces, keepOnUpdate] = [key, kept].map((chosen) => chosen.map((attribute) => shown.indexOf(attribute)));
    return { key: keyPlaces, keepOnUpdate, sequences: linkSequences(program, shown, values) };
  });
}
