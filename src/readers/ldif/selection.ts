import { Type } from "@sinclair/typebox";
import { parseName, relativeNameKey } from "../../values/distinguished-name.js";
import { SettingError } from "../../values/errors.js";
import { choice, type Settings } from "../../values/options.js";

export const SELECTION_OPTIONS = {
  base: Type.Optional(Type.String({ description: "The distinguished name of the subtree to read." })),
  scope: Type.Optional(
    Type.Union(
      [choice(["sub", "one", "base"], { description: "As in an LDAP search." }), Type.Integer({ minimum: 0 })],
      {
        default: "sub",
        description: "The base and all below it, its children, the base alone, or so many levels below it.",
      },
    ),
  ),
  objectClasses: Type.Optional(
    Type.Array(Type.String(), { minItems: 1, description: "Only entries that have all of these classes are read." }),
  ),
  strict: Type.Optional(Type.Boolean({ default: false, description: "An entry must have no other class either." })),
};

export type SelectionSettings = Settings<typeof SELECTION_OPTIONS>;

/** Which entries are wanted. */
export class Selection {
  readonly byName: boolean;
  readonly byClass: boolean;
  readonly #base: readonly string[];
  readonly #levels: readonly [least: number, most: number];
  readonly #classes: ReadonlySet<string>;
  readonly #strict: boolean;

  constructor({ base = "", scope = "sub", objectClasses = [], strict = false }: SelectionSettings) {
    const keys = nameKeys(base);
    if (keys === undefined) throw new SettingError(`"${base}" is not a distinguished name.`, base);
    if (strict && objectClasses.length === 0) throw new SettingError('"strict" needs "objectClasses".', "strict");
    const depth = typeof scope === "number" ? scope : { sub: Infinity, one: 1, base: 0 }[scope];
    this.#base = keys;
    this.#levels = [scope === "sub" ? 0 : Math.min(depth, 1), depth];
    this.#classes = classSet(objectClasses);
    this.#strict = strict;
    this.byName = keys.length > 0 || scope !== "sub";
    this.byClass = objectClasses.length > 0;
  }

  /** Undefined if `name` is not a distinguished name. */
  holdsName(name: string): boolean | undefined {
    const steps = parseName(name);
    if (steps === undefined) return undefined;
    const level = steps.length - this.#base.length;
    if (level < this.#levels[0] || level > this.#levels[1]) return false;
    return this.#base.every((key, at) => key === relativeNameKey(steps[level + at]));
  }

  holdsClasses(classes: readonly string[]): boolean {
    const held = classSet(classes);
    return [...this.#classes].every((name) => held.has(name)) && (!this.#strict || held.size === this.#classes.size);
  }
}

export function isSameName(a: string, b: string): boolean {
  return a === b || (nameKeys(a)?.join() ?? a) === (nameKeys(b)?.join() ?? b);
}

function nameKeys(name: string): string[] | undefined {
  return parseName(name)?.map(relativeNameKey);
}

function classSet(classes: readonly string[]): Set<string> {
  return new Set(classes.map((name) => name.trim().toLowerCase()));
}
