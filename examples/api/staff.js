import { loadMacro, records } from "rediscover";

const macro = await loadMacro("examples/staff/staff.macro.json");
const staff = records(macro, { inputs: ["examples/staff/staff.csv"] });
for await (const record of staff) console.log(JSON.stringify(record));
console.log(`${staff.result.statistics.records.rejected} rejected`);
