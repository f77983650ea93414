// Gates, routes, merging, reports and the other commands.
const input = "id,mail\n1,a@x\n2,\n,c@x\n4,d\n";
const reject = [{ action: "reject-empty", attribute: "id", event: "no id" }];
const gate = (rule, exit, status) => ({
  name: `gate: ${JSON.stringify(rule)}`,
  macro: { reject, gates: [rule] },
  input,
  exit,
  stats: { status },
});
const without = (text) => new RegExp(`^(?![\\s\\S]*${text})[\\s\\S]+$`);

export default [
  gate({ metric: "rejected", max: "25%" }, 0, "passed"),
  gate({ metric: "rejected", max: "24%" }, 1, "failed"),
  gate({ metric: "event", event: "no id", max: 0, level: "warn" }, 0, "warned"),
  gate({ metric: "filled", attribute: "mail", min: "80%" }, 1, "failed"),
  gate({ metric: "invalid", attribute: "mail", pattern: ".+@.+", max: 1 }, 0, "passed"),
  {
    name: "a failed gate keeps yesterday's result",
    macro: { reject, gates: [{ metric: "kept", min: 100 }] },
    input,
    files: { "out.csv": "old\n" },
    args: ["-o", "out.csv", "--junit", "gates.xml"],
    exit: 1,
    rejects: [[4, "no id"]],
    after: { "out.csv": "old\n", "gates.xml": /<failure/ },
  },
  {
    name: "a failed gate sends nothing down the pipe",
    macro: { reject, gates: [{ metric: "rejected", max: 0 }] },
    input,
    exit: 1,
    stdout: "",
  },
  {
    name: "a gate on read allows an empty day",
    macro: { gates: [{ metric: "read", min: 0 }] },
    input: "id,mail\n",
    stdout: "id,mail\n",
    stats: { status: "passed" },
  },
  {
    name: "a first run has no baseline yet",
    macro: { gates: [{ metric: "read", maxChange: "10%" }] },
    input,
    args: ["--baseline", "none.json"],
    stats: { status: "warned" },
  },
  {
    name: "routes",
    macro: { output: { routes: [{ when: "dataset.isEmpty('mail')", path: "no-mail.csv" }] } },
    input,
    stdout: "id,mail\n1,a@x\n,c@x\n4,d\n",
    after: { "no-mail.csv": "id,mail\n2,\n" },
  },
  {
    name: "merge updates by key",
    macro: { output: { result: "all.csv", merge: { key: ["id"], keepOnUpdate: ["since"] } } },
    input: "id,name,since\n2,Bob,2024\n3,Cy,2024\n",
    files: { "all.csv": "id,name,since\n1,Ada,2001\n2,Bo,2002\n" },
    after: { "all.csv": "id,name,since\n1,Ada,2001\n2,Bob,2002\n3,Cy,2024\n" },
  },
  {
    name: "sensitive values stay out of everything but the result",
    macro: {
      attributes: { ssn: { sensitivity: "SPII" } },
      reject: [{ action: "reject-not-matching", attribute: "ssn", pattern: "\\d+" }],
    },
    input: "id,ssn\n1,777001\n2,777x02\n",
    args: ["--report", "report.html"],
    stdout: "id,ssn\n1,777001\n",
    stderr: without("777[0x]0"),
    after: {
      "stats.json": without("777[0x]0"),
      "rejects.jsonl": without("777x02"),
      "report.html": without("777(001|x02)"),
    },
  },
  {
    name: "values stay text in the report",
    macro: {},
    input: "v\n</script><img src=x onerror=alert(1)>\n",
    args: ["--report", "report.html"],
    after: { "report.html": without("<img src=x") },
  },
  {
    name: "a character that the output encoding lacks",
    macro: { output: { encoding: "latin1" } },
    input: "v\nŁódź\n",
    args: ["-o", "out.csv"],
    exit: 3,
    after: { "out.csv": null },
  },
  {
    name: "check names a missing column",
    macro: { reject },
    input: "key,mail\n1,a\n",
    command: ["check", "macro.json", "in.csv"],
    exit: 3,
    stderr: /\bid\b/,
  },
  {
    name: "init finds the dialect and the date format",
    macro: {},
    input: "id;born\n1;24/12/2019\n2;01/02/2020\n",
    command: ["init", "in.csv"],
    stdout: /"delimiter": ";"[\s\S]*dd\/MM\/yyyy/,
  },
  {
    name: "profile counts shapes",
    macro: {},
    input: "v\nAB-12\nCD-34\nx\n",
    command: ["profile", "in.csv", "--json"],
    stdout: /AA-NN/,
  },
];
