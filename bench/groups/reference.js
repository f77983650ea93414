import { staffInput } from "../data/inputs.js";
import { sameAs } from "../harness/checks.js";
import { both, memoryWithin, within } from "../harness/targets.js";
import { jobFile, referenceJob, referenceTwin } from "./contenders.js";

export function reference({ rows, seed }) {
  const input = staffInput(rows, seed);
  const ours = referenceJob("rediscover", input);
  const twin = referenceTwin(input);
  const miller = {
    name: "Miller",
    needs: "mlr",
    files: { "staff.csv": input, "job.mlr": jobFile("staff.mlr") },
    command: "mlr --csv -S put -q -f job.mlr staff.csv > result.csv",
  };
  return [
    { name: "staff", ours, against: [twin], check: sameAs(twin), target: both(within(0.5), memoryWithin(400)) },
    { name: "staff beside Miller", onRequest: "miller", ours, against: [miller], check: sameAs(miller) },
  ];
}
