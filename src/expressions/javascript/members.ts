// Reading a member. No name is ever looked up on a JavaScript object, so none leads anywhere but to data.

import { SettingError } from "../../values/errors.js";
import { suggestion } from "../../values/names.js";
import { isMethod } from "../functions/index.js";
import { groupsOf } from "../functions/pattern-methods.js";
import { NUMBER, type Shape, single, UNKNOWN } from "../operand.js";
import { type Datum, isFields, isItems } from "../runtime/datum.js";
import { fail, spend } from "../runtime/evaluation.js";
import { asText } from "../runtime/texts.js";
import { computed, type Term } from "../terms/term.js";

const OUT_OF_REACH = ["constructor", "prototype", "__proto__"];
const INDEX = /^-?\d+$/;

function readMember(owner: Datum, key: Datum): Datum {
  if (owner === null || key === null) return null;
  const indexed = typeof owner === "string" || isItems(owner);
  if (indexed && typeof key === "number") return owner[key] ?? null;
  const name = asText(key);
  if (!spend(name.length)) return null;
  if (isFields(owner)) return owner.get(name) ?? null;
  if (indexed && name === "length") return owner.length;
  if (indexed && INDEX.test(name)) return owner[Number(name)] ?? null;
  if (isItems(owner) && name === "groups") return groupsOf(owner);
  return fail("is not a member that an expression can read", name);
}

/** The shape of the member `name`. Throws if no value of this shape has one. */
function shapeOfMember({ type, list }: Shape, name: string): Shape {
  if (OUT_OF_REACH.includes(name)) throw new SettingError(`An expression cannot reach "${name}".`);
  if (type === "unknown" && !list) return UNKNOWN;
  if (list || type === "string") {
    if (name === "length") return NUMBER;
    if (INDEX.test(name)) return single(type);
    if (list && name === "groups") return UNKNOWN;
  }
  if (isMethod(name)) throw new SettingError(`"${name}" is a method: write .${name}().`);
  const hint = name === "length" ? " Make it text first, with string(…)." : suggestion(name, ["length"]);
  throw new SettingError(`A ${list ? "list" : type} has no member "${name}".${hint}`);
}

export function member(owner: Term, key: Term): Term {
  const name = key.constant ? asText(key.run()) : "";
  const shape = name !== "" ? shapeOfMember(owner, name) : key.type === "number" ? single(owner.type) : UNKNOWN;
  const [first, second] = [owner.run, key.run];
  return computed(shape, [owner, key], () => readMember(first(), second()));
}
