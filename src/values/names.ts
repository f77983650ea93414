import { distance } from "fastest-levenshtein";

/** A name without its case, outer spaces, composition, and choice between space, hyphen and underscore. */
export function looseName(name: string): string {
  return name
    .normalize("NFC")
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, " ");
}

/** The positions in `names` that fit `wanted`: the exact one alone, or else every loose one. */
export function matchName(wanted: string, names: readonly string[]): number[] {
  const exact = names.indexOf(wanted);
  if (exact >= 0) return [exact];
  const loose = looseName(wanted);
  return names.flatMap((name, position) => (looseName(name) === loose ? [position] : []));
}

/** The valid name closest to a misspelt one, if any is close enough to be what was meant. */
export function nearestName(misspelt: string, names: Iterable<string>): string | undefined {
  const wanted = looseName(misspelt);
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(wanted.length / 3)) + 1;
  for (const name of names) {
    const candidate = looseName(name);
    const edits = distance(wanted, candidate);
    if (edits < least && edits < Math.max(wanted.length, candidate.length)) [nearest, least] = [name, edits];
  }
  return nearest;
}

/** A sentence to append to a message, with its leading space, or nothing. */
export function suggestion(misspelt: string, names: Iterable<string>): string {
  const nearest = nearestName(misspelt, names);
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}

/** `name`, or `name_2` and so on if it is taken. */
export function freeName(name: string, taken: ReadonlySet<string>): string {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name}_${number}`;
  return free;
}

/** The same names, with a number after each that differs from an earlier one at most in case. */
export function distinctInAnyCase(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    const folded = name.toLowerCase();
    const free = freeName(folded, taken);
    taken.add(free);
    return name + free.slice(folded.length);
  });
}
