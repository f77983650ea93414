import { SettingError } from "../../values/errors.js";
import { compileLiteral, escapePattern, type Pattern } from "../../values/patterns/index.js";
import { BOOLEAN } from "../operand.js";
import { asItems, isEmpty } from "../runtime/datum.js";
import { asText } from "../runtime/texts.js";
import { prepared, type Term, variable } from "../terms/term.js";

function setOf(characters: readonly string[]): string {
  return `[${characters.map((character, index) => (index === 0 && character === "^" && characters.length > 1 ? "^" : escapePattern(character))).join("")}]`;
}

/** A "[" that nothing closes is itself. */
function patternOf(like: string, escape: string | undefined): Pattern {
  const characters = [...like];
  const lastClose = characters.lastIndexOf("]");
  let source = "";
  for (let index = 0; index < characters.length; index++) {
    const character = characters[index];
    if (character === escape) {
      if (++index === characters.length)
        throw new SettingError(`The pattern '${like}' ends with its ESCAPE character.`);
      source += escapePattern(characters[index]);
    } else if (character === "[" && lastClose > index + 1) {
      const close = characters.indexOf("]", index + 2);
      source += setOf(characters.slice(index + 1, close));
      index = close;
    } else {
      source += character === "%" ? ".*" : character === "_" ? "." : escapePattern(character);
    }
  }
  return compileLiteral(source, "su");
}

/** For a list, one value that matches is enough. */
export function like({ run }: Term, pattern: Term, escape: string | undefined): Term {
  if (escape !== undefined && [...escape].length !== 1) throw new SettingError("ESCAPE takes one character.");
  const compiled = prepared(pattern, (text) => patternOf(text, escape), "is not a pattern for LIKE");
  return variable(BOOLEAN, () => {
    const datum = run();
    const matcher = isEmpty(datum) ? null : compiled();
    if (matcher === null) return null;
    if (typeof datum === "string") return matcher.matches(datum);
    return asItems(datum).some((item) => !isEmpty(item) && matcher.matches(asText(item)));
  });
}
