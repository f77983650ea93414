import { staffInput } from "../data/inputs.js";
import { prints } from "../harness/checks.js";
import { under, within } from "../harness/targets.js";
import { jobMacro, macroFile } from "./contenders.js";

export function commands({ rows, seed }) {
  const files = { "staff.csv": staffInput(rows, seed), ...macroFile(jobMacro("staff")) };
  const command = (words) => ({ name: "rediscover", files, command: `rediscover ${words} > printed` });
  const qsv = { name: "qsv frequency", needs: "qsv", files, command: "qsv frequency staff.csv > printed" };
  return [
    {
      name: "profile",
      ours: command("profile staff.csv"),
      against: [qsv],
      check: prints(`${rows.toLocaleString("en")} records`, "hire_date", "NN/NN/NNNN"),
      target: within(0.2),
    },
    { name: "preview", ours: command("preview macro.json staff.csv"), check: prints("first_name"), target: under(0.5) },
    { name: "init", ours: command("init staff.csv"), check: prints("dd/MM/yyyy"), target: under(2) },
  ];
}
