import path from "node:path";
import { SettingError } from "../values/errors.js";
import { suggestion } from "../values/names.js";
import type { Macro } from "./macro.js";

const PLACEHOLDER = /\{ *(\w+)\.([^{}]*)\}/g;

/** Replaces each `{config.name}`. Other braces, such as those around a GUID, are part of the path. */
export function fillPath(text: string, config: ReadonlyMap<string, string>): string {
  const filled = text.replace(PLACEHOLDER, (placeholder, owner: string, spacedName: string) => {
    if (owner !== "config") throw new SettingError(`A path can hold {config.name}, but not ${placeholder}.`, text);
    const name = spacedName.trim();
    const value = config.get(name);
    if (value !== undefined) return value;
    throw new SettingError(`There is no "${name}" in config.${suggestion(name, config.keys())}`, text);
  });
  if (filled === "") throw new SettingError(`The path "${text}" is empty. Give it a value with --set.`, text);
  return filled;
}

/** The absolute path that a path in the macro stands for. "-", a standard stream, stays as it is. */
export function resolvePath(macro: Pick<Macro, "folder" | "config">, text: string): string {
  const filled = fillPath(text, macro.config);
  return filled === "-" ? filled : path.resolve(macro.folder, filled);
}
