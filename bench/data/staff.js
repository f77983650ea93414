// The reference workload: a made-up staff export of 12 columns, in which about 2% of the records have a fault.
import { seeded } from "./random.js";
import { pad, times } from "./text.js";

const words = (text) => text.split(" ");

const OPENINGS = words("An Bö Cé Du Ed Fi Gu Ha In Ju Ki Lu Mi Ne Os Pe Ru Si Tö Ul Wi Yv");
const SYLLABLES = words("be da fi gö ha ke lu mi na pé re sa to ul ve zi");
const ENDINGS = words("k m r i u y ck g nd tz en is");
const PARTICLES = ["D'", "af "];
const DIVISIONS = words("PORT FLEET FUEL CREW CARGO TAX LAW IT");
const TEAMS = words("NIGHT DAY DOCK YARD DESK PLAN SAFE TOW HULL GATE");
const SITES = words("OSLO RIGA CORK BARI");
const TITLES = [
  "Pilot",
  "Rigger",
  "Purser",
  "Surveyor",
  "Dispatcher",
  "Welder",
  "Steward",
  "Mate, second",
  'Cook "Galley"',
];
const STATUSES = ["", "L", "I", "A", "A", "A", "A"];
const UNREADABLE_DATES = ["30/02/2008", "06/19/2003", "tbc"];

/** How often each thing happens. */
const SHARES = { noId: 0.003, repeatedId: 0.005, badEmail: 0.01, badDate: 0.005, hasLeft: 0.2, particle: 0.25 };

export function* staff(rows, seed) {
  const { random, below, pick } = seeded(seed);
  const happens = (what) => random() < SHARES[what];
  const digits = (count) => pad(below(10 ** count), count);
  const dayIn = (year) => [pad(below(28) + 1, 2), pad(below(12) + 1, 2), year].join("/");
  const nameOf = (syllables, particle = "") => {
    const text = [particle, pick(OPENINGS), ...times(syllables, () => pick(SYLLABLES)), pick(ENDINGS)].join("");
    return { text, mailbox: text.normalize("NFD").toLowerCase().replace(/\W/g, "") };
  };
  const givenNames = times(2000, () => nameOf(1));
  const surnames = times(50_000, () => nameOf(2, happens("particle") ? pick(PARTICLES) : ""));

  for (let row = 1; row <= rows; row++) {
    const [given, surname, division] = [givenNames, surnames, DIVISIONS].map(pick);
    const number = happens("repeatedId") ? below(row) + 1 : row;
    const hiredIn = 1995 + below(30);
    yield {
      id: happens("noId") ? "" : `S${pad(number, 8)}`,
      first_name: given.text,
      last_name: surname.text,
      email: `${given.mailbox}.${surname.mailbox}${row}${happens("badEmail") ? "(a)" : "@"}example.org`,
      hire_date: happens("badDate") ? pick(UNREADABLE_DATES) : dayIn(hiredIn),
      leave_date: happens("hasLeft") ? dayIn(hiredIn + below(6) + 1) : "",
      org: [division, pick(TEAMS), pick(SITES)].join("/"),
      dn: `cn=${given.text} ${surname.text},ou=${division},ou=staff,dc=quay,dc=org`,
      title: pick(TITLES),
      status: pick(STATUSES),
      salary: `${24_000 + below(130_000)}.${digits(2)}`,
      phone: `+47 ${below(8) + 2} ${digits(8)}`,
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
