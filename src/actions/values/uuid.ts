import { Type } from "@sinclair/typebox";
import { derive, fresh, single } from "../../expressions/operand.js";
import { joinList, keyOf } from "../../values/text.js";
import type { Value } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attributes, into } from "../options.js";

/** Users store what comes of this, so it never changes. Its bytes are valid UTF-8, so it can be hashed as text. */
const NAMESPACE = "72656469-7363-41c3-a96f-7665722e6964";

/** RFC 9562, section 5.5. */
function version5(sha1: string): string {
  const variant = "89ab"[parseInt(sha1[16], 16) % 4];
  return `${sha1.slice(0, 8)}-${sha1.slice(8, 12)}-5${sha1.slice(13, 16)}-${variant}${sha1.slice(17, 20)}-${sha1.slice(20, 32)}`;
}

export const uuid = defineAction({
  name: "uuid",
  group: "values",
  description: "Gives each record a random UUID, or a stable one (version 5) that follows from some attributes.",
  options: {
    into,
    attributes: Type.Optional({
      ...attributes,
      description: `Their values, joined as a list is, are the name in the namespace ${NAMESPACE}. If all are empty, so is the result.`,
    }),
  },
  examples: [
    {
      title: "The same identifier in every run",
      settings: { into: "guid", attributes: ["login"] },
      input: ["login", "ada"],
      result: ["login,guid", "ada,ed2e2e03-b7fa-5ee3-885c-e8117489fbea"],
    },
  ],
  async plan({ into, attributes }, step) {
    const { hash, randomUUID } = await import("node:crypto");
    if (attributes === undefined) return step.write(into, fresh(single("string"), randomUUID));

    const prefix = Buffer.from(NAMESPACE.replaceAll("-", ""), "hex").toString();
    const stable = (...values: Value[]): Value => {
      if (values.every((value) => value === null)) return null;
      const keys = values.map((value) => keyOf(value));
      return version5(hash("sha1", prefix + joinList(keys, "|")));
    };
    const inputs = attributes.map((name) => step.read(name));
    step.write(into, derive(single("string"), inputs, stable));
  },
});
