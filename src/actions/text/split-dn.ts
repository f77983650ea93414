import { Type } from "@sinclair/typebox";
import { nameValues } from "../../values/distinguished-name.js";
import { choice } from "../../values/options.js";
import { Failure } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute, into } from "../options.js";
import { divided } from "./operands.js";

export const splitDn = defineAction({
  name: "split-dn",
  group: "text",
  description: "Makes a list of the values in a distinguished name, with their escapes undone.",
  options: {
    attribute,
    into,
    order: Type.Optional(
      choice(["root-first", "leaf-first"], {
        default: "root-first",
        description: "root-first starts from the name's end, so a level has one position however deep the entry is.",
      }),
    ),
  },
  examples: [
    {
      title: "The path to an entry",
      settings: { attribute: "dn", into: "path" },
      input: ["dn", '"cn=Zo\\C3\\A9,ou=Sales,dc=example,dc=org"'],
      result: ["dn,path", '"cn=Zo\\C3\\A9,ou=Sales,dc=example,dc=org",org|example|Sales|Zoé'],
    },
  ],
  plan({ attribute, into, order }, step) {
    const path = divided(step.text(attribute), (text) => {
      const values = nameValues(text);
      if (!values) return new Failure("is not a distinguished name", text);
      return order === "leaf-first" ? values : values.reverse();
    });
    step.write(into, path);
  },
});
