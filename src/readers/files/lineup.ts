import { InputError } from "../../values/errors.js";
import { LIMITS } from "../../values/limits.js";
import { looseName, matchName } from "../../values/names.js";

/** The columns of several files as one list, in order of appearance. */
export class Lineup {
  readonly columns: string[] = [];
  readonly #exact = new Map<string, number>();
  readonly #loose = new Map<string, number[]>();
  /** Where each list of names was put, which columns that come later must not change. */
  readonly #settled = new Map<string, readonly number[]>();
  #isOpenEnded = false;
  #last: { names: readonly string[]; positions?: Int32Array } = { names: [] };

  /** Gives a column to each of these names that has none yet. */
  add(names: readonly string[]): void {
    if (this.#isLast(names)) return;
    const places = this.#places(names).map((place, position) => (place < 0 ? this.#append(names[position]) : place));
    this.#settled.set(JSON.stringify(names), places);
    this.#last = { names };
  }

  /** Makes sure of a column under exactly each of these names, for files whose columns are not all known yet. */
  expect(names: readonly string[]): void {
    for (const name of names) {
      const [place, rival] = matchName(name, this.columns);
      if (place === undefined) this.#append(name);
      else if (rival === undefined) {
        this.#exact.delete(this.columns[place]);
        this.#exact.set(name, place);
        this.columns[place] = name;
      }
    }
    this.#isOpenEnded = true;
    this.#last = { names: [] };
  }

  /** For each column, its position in `names`, or -1. Like headers in a row share one array. */
  positionsIn(names: readonly string[]): Int32Array {
    let { positions } = this.#last;
    if (positions === undefined || !this.#isLast(names)) {
      positions = new Int32Array(this.columns.length).fill(-1);
      for (const [position, place] of this.#places(names).entries()) {
        if (place >= 0) positions[place] = position;
        else if (!this.#isOpenEnded) throw new InputError("The columns of an input changed while it was being read.");
      }
    }
    this.#last = { names, positions };
    return positions;
  }

  #isLast(names: readonly string[]): boolean {
    const last = this.#last.names;
    return names === last || (names.length === last.length && names.every((name, at) => name === last[at]));
  }

  /** Exact names choose first. Each other name takes the one free column that fits it loosely, if there is just one. */
  #places(names: readonly string[]): readonly number[] {
    const settled = this.#settled.get(JSON.stringify(names));
    if (settled) return settled;
    const exact = names.map((name) => this.#exact.get(name));
    const taken = new Set(exact);
    return names.map((name, position) => {
      if (exact[position] !== undefined) return exact[position];
      const free = this.#loose.get(looseName(name))?.filter((place) => !taken.has(place));
      if (free?.length !== 1) return -1;
      taken.add(free[0]);
      return free[0];
    });
  }

  #append(name: string): number {
    if (this.columns.length === LIMITS.columns) {
      throw new InputError(`The inputs together have more than the limit of ${LIMITS.columns} columns.`);
    }
    const place = this.columns.push(name) - 1;
    const loose = looseName(name);
    this.#exact.set(name, place);
    this.#loose.set(loose, [...(this.#loose.get(loose) ?? []), place]);
    return place;
  }
}
