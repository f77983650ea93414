import { BUILT_IN } from "../src/macro/definitions.js";
import { macroSchema, SCHEMA_DRAFT } from "../src/macro/schema.js";
import { Statistics } from "../src/statistics/document.js";
import { actionsPage } from "./actions-page.js";

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** The committed files that follow from the definitions, each with what it should hold. */
export function generatedFiles(): [file: string, content: string][] {
  return [
    ["schemas/macro.schema.json", json(macroSchema(BUILT_IN))],
    ["schemas/statistics.schema.json", json({ $schema: SCHEMA_DRAFT, ...Statistics })],
    ["docs/actions.md", actionsPage(BUILT_IN.actions)],
  ];
}
