import { textInput } from "../data/inputs.js";
import { merchants, payments } from "../data/payments.js";
import { survey } from "../data/survey.js";
import { csv } from "../data/text.js";
import { tickets } from "../data/tickets.js";
import { sameAs } from "../harness/checks.js";
import { fasterBy } from "../harness/targets.js";
import { duckdb, jobFile, jobMacro, replay } from "./contenders.js";

export function workloads({ rows, seed }) {
  const workload = (job, about, generate, count, tables) => {
    const files = {
      [`${job}.csv`]: textInput(`${job}-${count}-${seed}.csv`, () => csv(generate(count, seed))),
      ...tables,
    };
    const twin = duckdb(jobFile(`${job}.duckdb.sql`), files);
    const ours = replay("rediscover", jobMacro(job), files);
    return { name: `${job}: ${about}`, ours, against: [twin], check: sameAs(twin), target: fasterBy(1.5) };
  };
  return [
    workload("payments", "numbers and times", payments, rows, {
      "merchants.csv": textInput("merchants.csv", () => csv(merchants())),
    }),
    workload("survey", "200 columns", survey, rows / 5),
    workload("tickets", "long text", tickets, rows / 5),
  ];
}
