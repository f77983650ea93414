import { Type } from "@sinclair/typebox";
import { derive } from "../../expressions/operand.js";
import { MASKED } from "../../statistics/profile.js";
import { SettingError } from "../../values/errors.js";
import { suggestion } from "../../values/names.js";
import { choice } from "../../values/options.js";
import { characterCount } from "../../values/text.js";
import { eachItem } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute, optionalInto } from "../options.js";

type Masker = (text: string) => string;

const DEFAULT_COUNT = 4;
const CONFIG_REFERENCE = /^\{config\.(.*)\}$|^config\.(.*)$/;

function keepLast(count: number): Masker {
  return (text) => {
    const length = characterCount(text);
    if (length <= count) return "*".repeat(length);
    const hidden = length - count;
    return "*".repeat(hidden) + (length === text.length ? text.slice(hidden) : [...text].slice(hidden).join(""));
  };
}

/** `key` could be the secret itself, written there by mistake, so no message repeats it. */
function secretOf(key: string | undefined, config: ReadonlyMap<string, string>): string {
  const reference = CONFIG_REFERENCE.exec(key ?? "");
  const name = reference?.[1] ?? reference?.[2] ?? key ?? "";
  const secret = config.get(name);
  if (secret === undefined) {
    const hint = suggestion(name, config.keys());
    throw new SettingError(`To hash, "key" must name an entry of config, as in "{config.secret}".${hint}`, "key");
  }
  if (secret === "") throw new SettingError(`The key to hash with is empty. Give it with --set ${name}=….`, "key");
  return secret;
}

async function keyedHash(secret: string): Promise<Masker> {
  const { createHmac, createSecretKey } = await import("node:crypto");
  const key = createSecretKey(secret, "utf8");
  return (text) => createHmac("sha256", key).update(text).digest("hex");
}

export const mask = defineAction({
  name: "mask",
  group: "values",
  description: "Hides a value. The result is a string.",
  options: {
    attribute,
    into: optionalInto,
    method: Type.Optional(
      choice(["redact", "keep-last", "hash"], {
        default: "redact",
        description:
          "redact gives `***`. keep-last puts a star for each character but the last few. hash gives HMAC-SHA-256 in hexadecimal.",
      }),
    ),
    count: Type.Optional(
      Type.Integer({
        minimum: 0,
        default: DEFAULT_COUNT,
        description: "For keep-last: how many characters stay. A value that is no longer than that is hidden whole.",
      }),
    ),
    key: Type.Optional(
      Type.String({ description: "For hash: the entry of `config` that holds the key, as NAME or {config.NAME}." }),
    ),
  },
  examples: [
    {
      title: "Show the end of a card number",
      settings: { attribute: "card", method: "keep-last" },
      input: ["card", "4000123456789010"],
      result: ["card", "************9010"],
    },
    {
      title: "A pseudonym that stays the same from run to run",
      macro: { config: { secret: "change me" } },
      settings: { attribute: "login", method: "hash", key: "{config.secret}" },
      input: ["login", "ada"],
      result: ["login", "abba57d8132cd514685631e6f0b9a08c01e19c13339995876b15723b1cf53310"],
    },
  ],
  async plan({ attribute, into = attribute, method = "redact", count, key }, step) {
    if (count !== undefined && method !== "keep-last") {
      throw new SettingError('"count" needs "method": "keep-last".', "count");
    }
    if (key !== undefined && method !== "hash") throw new SettingError('"key" needs "method": "hash".', "key");
    const text = step.text(attribute);
    let hide: Masker = () => MASKED;
    if (method === "keep-last") hide = keepLast(count ?? DEFAULT_COUNT);
    if (method === "hash") hide = await keyedHash(secretOf(key, step.config));
    step.write(into, derive(text, [text], eachItem(hide)));
  },
});
