import { Type } from "@sinclair/typebox";
import { defineReader } from "../definition.js";
import { checkEncoding } from "../text/encodings.js";
import { TEXT_OPTIONS } from "../text/options.js";
import { parsePath } from "./xpath.js";

export const xml = defineReader({
  format: "xml",
  description: "XML, RSS and Atom. Each record is an element, whose attributes and children give the values.",
  extensions: [".xml", ".rss", ".atom"],
  options: {
    records: Type.Optional(
      Type.String({
        description: "In xml, an XPath to the elements that are records. Default: the outermost element that repeats.",
      }),
    ),
    ...TEXT_OPTIONS,
  },
  examples: [
    {
      settings: { records: "//user[@active='y']" },
      input: [
        "<users>",
        '  <user id="1" active="y"><home><city>Lyon</city></home><role>dev</role><role>ops</role></user>',
        '  <user id="2" active="n"/>',
        "</users>",
      ],
      result: ["id,active,home.city,role", "1,y,Lyon,dev|ops"],
    },
  ],
  repeatsAttributes: true,
  lateColumns: () => true,
  check(settings) {
    if (settings.records !== undefined) parsePath(settings.records);
    return checkEncoding(settings);
  },
  async *read(input, settings, context) {
    const { readXml } = await import("./file.js");
    yield* readXml(input, settings, context);
  },
});
