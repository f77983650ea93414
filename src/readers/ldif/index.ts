import { defineReader } from "../definition.js";
import { checkEncoding } from "../text/encodings.js";
import { TEXT_OPTIONS } from "../text/options.js";
import { Selection, SELECTION_OPTIONS } from "./selection.js";

export const ldif = defineReader({
  format: "ldif",
  description: "A directory's entries, as slapcat, ldapsearch and ldifde write them. Repeated attributes become lists.",
  extensions: [".ldif", ".ldf"],
  options: { ...SELECTION_OPTIONS, ...TEXT_OPTIONS },
  examples: [
    {
      settings: { base: "ou=people,dc=acme", scope: "one" },
      input: [
        "dn: ou=people,dc=acme",
        "ou: people",
        "",
        "dn: uid=zoe,ou=people,dc=acme",
        "cn:: Wm/DqQ==",
        "mail: zoe@acme.test",
        "mail: z@acme.test",
      ],
      result: ["dn,cn,mail", '"uid=zoe,ou=people,dc=acme",Zoé,zoe@acme.test|z@acme.test'],
    },
  ],
  repeatsAttributes: true,
  lateColumns: () => true,
  check(settings) {
    new Selection(settings);
    return checkEncoding(settings);
  },
  async *read(input, settings, context) {
    const { readLdif } = await import("./file.js");
    yield* readLdif(input, settings, context);
  },
});
