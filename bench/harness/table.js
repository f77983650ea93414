const COLUMNS = [
  "Job",
  "Wall",
  "CPU",
  "Memory",
  "Against",
  "Its wall",
  "Its CPU",
  "Its memory",
  "Ratio",
  "CPU ratio",
  "Target",
  "Met",
  "Checked",
];

const line = (cells) => `| ${COLUMNS.map((_, index) => cells[index] ?? "").join(" | ")} |`;
const seconds = (time) => `${time.toFixed(time < 1 ? 3 : 2)} s`;
const ratio = (value) => (Number.isFinite(value) ? `${value.toFixed(2)}×` : "");
const costs = ({ wall, cpu, memory }) => [seconds(wall), `${cpu.toFixed(2)} s`, `${Math.round(memory)} MB`];

export const tableHead = (title) => `\n### ${title}\n\n${line(COLUMNS)}\n${line(COLUMNS.map(() => "---"))}`;

export function tableRow(row) {
  if (row.missing) return line([row.name, `not run: ${row.missing.join(" and ")} is not on PATH`]);
  if (row.error) return line([row.name, "**failed**"]);
  const [other] = row.against;
  return line([
    row.note ? `${row.name} (${row.note})` : row.name,
    ...costs(row.ours),
    ...(other ? [other.name, ...costs(other)] : ["", "", "", ""]),
    ratio(row.ratio),
    ratio(row.cpuRatio),
    row.target,
    row.target && (row.met ? "yes" : "**no**"),
    row.checked,
  ]);
}

export function preface({ hardware, versions, rows, seed }) {
  const programs = Object.entries(versions).map(([name, version]) => `${name} ${version ?? "is missing"}`);
  return `${hardware}. ${programs.join(", ")}. ${rows.toLocaleString("en")} records, seed ${seed}.`;
}

export function tally(rows) {
  const count = (test) => rows.filter(test).length;
  const targets = `${count((row) => row.met)} of ${count((row) => row.target)} targets met`;
  return `\n${targets}; ${count((row) => row.error)} jobs failed, ${count((row) => row.missing)} not run.`;
}
