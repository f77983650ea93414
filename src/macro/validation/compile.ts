import { Ajv, type Options, type ValidateFunction } from "ajv";
import type { Definitions } from "../macro.js";
import { macroSchema } from "../schema.js";

/** Each error carries its data and its schema, from which the message is made. */
export function createAjv(code: Options["code"] = {}): Ajv {
  return new Ajv({ allErrors: true, verbose: true, messages: false, inlineRefs: false, strict: false, code });
}

/** Takes a few hundred milliseconds. */
export function compileValidator(definitions: Definitions, ajv: Ajv = createAjv()): ValidateFunction {
  return ajv.compile(macroSchema(definitions));
}
