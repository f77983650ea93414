import { single } from "../../expressions/operand.js";
import { Failure } from "../../values/value.js";
import { defineAction } from "../definition.js";
import { attribute, match, table } from "../options.js";
import { searchOf } from "../search.js";

export const rejectUnknown = defineAction({
  name: "reject-unknown",
  group: "checks",
  description: "Rejects a record whose value is not in a column of a reference table, as a foreign key would.",
  options: { attribute, table, match },
  examples: [
    {
      title: "The team must exist",
      macro: { tables: { teams: { records: [{ code: "IT" }, { code: "HR" }] } } },
      settings: { attribute: "team", table: "teams", match: "code" },
      input: ["name,team", "Ada,IT", "Bo,XX"],
      result: ["name,team", "Ada,IT"],
    },
  ],
  plan({ attribute, table, match }, step) {
    const search = searchOf(step, attribute, step.table(table).column(match));
    const reason = `is not in column ${match} of the table ${table}`;
    step.check(search(single("boolean"), (row, item) => (row === undefined ? new Failure(reason, item) : null)));
  },
});
