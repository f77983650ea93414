import { SettingError } from "../errors.js";
import { suggestion } from "../names.js";
import type { Match } from "./match.js";
import type { Pattern } from "./pattern.js";

type Part = (match: Match) => string | undefined;

const TOKEN = /\\(?<quoted>.)|\$(?<digits>\d+)|\$\{(?<name>\w+)\}|\$<(?<angled>\w+)>|\$[&$]|[^\\$]+|./gs;

/**
 * Reads a replacement as Java does: `$1` and `${name}` are groups, and a backslash quotes. JavaScript's `$&`, `$<name>`
 * and `$$`, which Java refuses, mean what they do there. Throws a SettingError for a group that the pattern lacks.
 */
export function replacer(pattern: Pattern, replacement: string): (match: Match) => string {
  const lacks = (group: string, hint: string): never => {
    throw new SettingError(`The replacement refers to ${group}, a group that the pattern lacks.${hint}`, replacement);
  };

  const parts = [...replacement.matchAll(TOKEN)].map(({ 0: token, groups }): Part => {
    const { quoted, digits, angled, name = angled } = groups as Record<string, string | undefined>;
    if (name !== undefined) {
      if (!pattern.groupNames.includes(name)) lacks(token, suggestion(name, pattern.groupNames));
      return (match) => match.named(name);
    }
    if (digits !== undefined) {
      // Further digits belong to the number only as long as there is such a group.
      let length = 1;
      while (length < digits.length && Number(digits.slice(0, length + 1)) <= pattern.groupCount) length++;
      const [group, rest] = [Number(digits.slice(0, length)), digits.slice(length)];
      if (group > pattern.groupCount) lacks(`$${group}`, " Write \\$ for a dollar sign.");
      return (match) => (match.groups[group] ?? "") + rest;
    }
    if (token === "$&") return (match) => match.groups[0];
    const text = quoted ?? (token === "$$" ? "$" : token);
    return () => text;
  });

  return (match) => {
    let text = "";
    for (const part of parts) text += part(match) ?? "";
    return text;
  };
}
