// Templates, JavaScript conditions and SQL.
const input = "id,name,pay,roles,hired\nEXT1,Ada,900,a|b,2010-05-01\nINT2,,10000,b,2020-05-01\nVIP,Bo,50,,\n";
const attributes = { roles: { multivalued: true }, hired: { type: "date" } };
const ids = (list) => `id\n${list.map((id) => `${id}\n`).join("")}`;
const onlyId = { action: "map", fields: [{ name: "id", attribute: "id" }] };

const where = (query, kept) => ({
  name: `sql: ${query}`,
  macro: { attributes, config: { skip: "VIP" }, select: { query }, transform: [onlyId] },
  input,
  stdout: ids(kept),
  rejects: [],
});
const template = (value, results) => ({
  name: `template: ${value}`,
  macro: { attributes, transform: [{ action: "map", fields: [{ name: "x", value }] }] },
  input,
  records: results.map((x) => ({ x })),
});
const refused = (expression) => ({
  name: `refused: ${expression}`,
  macro: { transform: [{ action: "compute", into: "x", value: `{${expression}}` }] },
  input,
  exit: 2,
});

export default [
  where("SELECT * FROM dataset WHERE dataset.id <> config.skip", ["EXT1", "INT2"]),
  where("dataset.name <> NULL", ["EXT1", "VIP"]),
  where("NOT (name = 'Ada')", ["VIP"]),
  where("pay > 800", ["EXT1", "INT2"]),
  where("lower(id) LIKE 'ext[0123]' OR id LIKE '_IP'", ["EXT1", "VIP"]),
  where("'a' IN (dataset.roles)", ["EXT1"]),
  where("hired BETWEEN '20150101000000' AND now()", ["INT2"]),
  where("format(hired, 'yyyy') = '2010' AND substring(id, 2, 2) = 'XT'", ["EXT1"]),
  {
    name: "sql: a column list",
    macro: { select: { query: "SELECT id, concat(id, '/', pay) AS tag FROM dataset WHERE len(id) = 3" } },
    input,
    stdout: "id,tag\nVIP,VIP/50\n",
  },
  {
    name: "sql: what cannot be judged is rejected, not dropped",
    macro: { attributes: { n: { type: "number" } }, select: { query: "n > 1" } },
    input: "n\n1\n2\nx\n",
    stdout: "n\n2\n",
    rejects: [[4, "bad-type:n"]],
    stats: { records: { filtered: 1 } },
  },
  {
    name: "--set overrides config",
    macro: { config: { who: "a" }, select: { query: "v = config.who" } },
    input: "v\na\nb' OR '1'='1\n",
    args: ["--set", "who=b' OR '1'='1"],
    stdout: "v\nb' OR '1'='1\n",
  },
  template("{dataset.name != null ? dataset.name.get().toUpperCase() : '?'}", ["ADA", "?", "BO"]),
  template("{dataset.id.get() + ':' + dataset.name.get()}", ["EXT1:Ada", "INT2:", "VIP:Bo"]),
  template("{{{dataset.name.toLowerCase()}}}", ["{ada}", "{}", "{bo}"]),
  template("<{dataset.roles.get(1)}>", ["<b>", "<>", "<>"]),
  template("{dataset.id.replace(/\\d{1}/, '}')}", ["EXT}", "INT}", "VIP"]),
  {
    name: "reject-unless",
    macro: {
      reject: [
        {
          action: "reject-unless",
          condition: "!dataset.isEmpty('name') && dataset.name.get().length > 2",
          event: "short",
        },
      ],
    },
    input,
    rejects: [
      [3, "short"],
      [4, "short"],
    ],
  },
  template("{dataset.hired < now() ? 'past' : 'unknown'}", ["past", "past", "unknown"]),
  refused("process.exit(0)"),
  refused("dataset.id.constructor.constructor('return 1')()"),
  refused("import('node:fs')"),
  refused("dataset.id = 1"),
];
