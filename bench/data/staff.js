// The reference workload: a made-up staff export of 12 columns, in which about 2% of the records have a fault.
import { seeded } from "./random.js";
import { pad, times } from "./text.js";

const STARTS = "Al Bé Ca Do El Fa Gi Hu Ir Jo Ka Lé Ma No Ol Pa Ro Sa Ti Va Zo Ch".split(" ");
const MIDDLES = "ra li no mé ta vi ko su de ba ri lo ne ça ma go".split(" ");
const ENDS = "n s l e a o rd t ux ni ez er".split(" ");
const PREFIXES = ["", "", "", "", "", "", "O'", "de "];
const DIVISIONS = "DSIO FIN HR SALES LEGAL RND MKT SUP".split(" ");
const TEAMS = "OPS DEV AUDIT PAY WEB DATA NET HELP RISK BUY".split(" ");
const SITES = "CORP EMEA APAC AMER".split(" ");
const TITLES = 'Analyst|Engineer|Director, PMO|Clerk|Manager|Auditor|Lead "Cloud"|Intern|Architect'.split("|");
const STATUSES = ["A", "A", "A", "A", "I", "L", ""];
const BAD_DATES = ["31/02/2015", "n/a", "12/25/2011"];

const withLogin = (name) => [
  name,
  name
    .normalize("NFD")
    .replace(/[^A-Za-z]/g, "")
    .toLowerCase(),
];

export function* staff(rows, seed) {
  const { random, below, pick } = seeded(seed);
  const name = (parts) => pick(STARTS) + times(parts, () => pick(MIDDLES)).join("") + pick(ENDS);
  const date = (year) => `${pad(1 + below(28), 2)}/${pad(1 + below(12), 2)}/${year}`;
  const firstNames = times(2000, () => withLogin(name(1)));
  const lastNames = times(50_000, () => withLogin(pick(PREFIXES) + name(2)));

  for (let n = 1; n <= rows; n++) {
    const [first, firstLogin] = pick(firstNames);
    const [last, lastLogin] = pick(lastNames);
    const year = 1990 + below(30);
    const division = pick(DIVISIONS);
    const fault = random();
    yield {
      id: fault < 0.003 ? "" : `E${pad(fault < 0.008 ? 1 + below(n) : n, 8)}`,
      first_name: first,
      last_name: last,
      email: `${firstLogin}.${lastLogin}${n}${random() < 0.01 ? " at " : "@"}example.com`,
      hire_date: random() < 0.005 ? pick(BAD_DATES) : date(year),
      leave_date: random() < 0.2 ? date(year + 1 + below(6)) : "",
      org: `${division}/${pick(TEAMS)}/${pick(SITES)}`,
      dn: `cn=${first} ${last},ou=${division},ou=users,dc=acme,dc=com`,
      title: pick(TITLES),
      status: pick(STATUSES),
      salary: `${20000 + below(130000)}.${pad(below(100), 2)}`,
      phone: `+33 ${1 + below(7)} ${pad(below(1e8), 8)}`,
    };
  }
}

/** Spoils about every second record, in one of three ways. */
export function* halfSpoilt(records, seed) {
  const { random, pick } = seeded(seed + 1);
  const faults = [{ id: "" }, { hire_date: "n/a" }, { email: "unknown" }];
  for (const record of records) yield random() < 0.49 ? { ...record, ...pick(faults) } : record;
}

/** Adds lines that are no records to those of a CSV file, one in twenty. The result of a run stays the same. */
export function* withMalformed(lines) {
  const damages = [(line) => `${line.slice(0, 20)}\n`, (line) => `extra,${line}`, (line) => `"${line.slice(0, 20)}\n`];
  let count = 0;
  for (const line of lines) {
    yield line;
    if (++count % 19 === 0) yield damages[count % damages.length](line);
  }
}
