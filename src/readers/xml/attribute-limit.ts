import type { SAXParser } from "sax";
import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";

/** sax gathers all the attributes of a tag before it reports the tag, and has no limit of its own on them. */
export function limitAttributes(parser: SAXParser): void {
  let tagStart = -1;
  let count = 0;
  parser.onattribute = () => {
    count = parser.startTagPosition === tagStart ? count + 1 : 1;
    tagStart = parser.startTagPosition;
    if (count > LIMITS.columns)
      throw new InputError(`An element has more than the limit of ${LIMITS.columns} attributes.`);
  };
}
