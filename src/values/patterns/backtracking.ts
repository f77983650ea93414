// Says up to which length a text is safe to give to RegExp, from an upper bound on the steps that it can take.
//
// The bound is worked out from the end of the pattern to its start. At each point it is a table: the most steps that
// the rest of the pattern can take, for each character that may come next. That is what tells a harmless loop from a
// costly one. In `\w+@rest`, the loop can stop at n places, but at all save one the next character is a letter, for
// which `@rest` costs one step. In `.+@rest` each of them may be an @, so the cost of `rest` is multiplied by n.

import type { Repeat, Tree } from "./tree.js";

/** One entry for each ASCII character, one for all others, and one for the end of the text. */
type Steps = readonly number[];
const NOT_ASCII = 128;
const everywhere = (steps: number): Steps => new Array<number>(NOT_ASCII + 2).fill(steps);
const FINISHED = everywhere(1);
const ENDLESS = everywhere(Infinity);

/** The steps that one text may take: some milliseconds at worst, and the bound is seldom near the truth. */
const ALLOWED_STEPS = 2e7;
/** An attempt this short is safe at every position of any text. */
const FEW_STEPS = 1000;
/** Past this, RegExp may run out of room for the places to which it would go back. */
const LONGEST_TEXT = 2 ** 18;
/** Turns of a loop to follow before judging how its cost grows. */
const TURNS_FOLLOWED = 4;
/** Nested loops multiply the work of finding the bound. Past this many nodes there is taken to be none. */
const MOST_VISITS = 100_000;

const MAY_LEAVE_ASCII = /[^\0-\x7f]|\^|^\.$|\(\?|\\(?:[pPusSWD23]|x[^0-7])/;

const most = (steps: Steps): number => Math.max(...steps);
const sum = (first: Steps, second: Steps): Steps => first.map((steps, next) => steps + second[next]);

const memberships = new Map<string, readonly boolean[]>();

function membersOf(source: string, flags: string): readonly boolean[] {
  const key = `${flags}/${source}`;
  let members = memberships.get(key);
  if (!members) {
    const set = new RegExp(source, flags);
    const ascii = Array.from({ length: NOT_ASCII }, (_, code) => set.test(String.fromCharCode(code)));
    memberships.set(key, (members = [...ascii, MAY_LEAVE_ASCII.test(source), false]));
  }
  return members;
}

/** The most steps of one attempt to match, in a text of this length. */
function mostSteps(tree: Tree, flags: string, length: number): number {
  let visits = 0;

  function before(rest: Steps, node: Tree, backward: boolean): Steps {
    if (++visits > MOST_VISITS) return ENDLESS;
    switch (node.kind) {
      case "character": {
        const onward = 1 + most(rest);
        return membersOf(node.source, flags).map((member) => (member ? onward : 1));
      }
      case "anchor":
        return sum(rest, FINISHED);
      case "sequence":
        return node.parts[backward ? "reduce" : "reduceRight"]((after, part) => before(after, part, backward), rest);
      case "choice":
        return node.parts.map((part) => before(rest, part, backward)).reduce(sum);
      case "group":
        return before(rest, node.body, backward);
      case "repeat":
        return beforeRepeat(rest, node, backward);
      case "look":
        return sum(rest, everywhere(most(before(FINISHED, node.body, node.behind))));
      case "atomic": {
        const once = most(before(FINISHED, node.body, backward)) + most(rest);
        return before(rest, node.body, backward).map((steps) => Math.min(steps, once));
      }
      case "reference":
        return everywhere(length + most(rest));
    }
  }

  function beforeRepeat(rest: Steps, { body, min, max }: Repeat, backward: boolean): Steps {
    const optional = turns(rest, Math.min(max - min, length + 1), (after) => sum(before(after, body, backward), rest));
    return turns(optional, min, (after) => before(after, body, backward));
  }

  return most(before(FINISHED, tree, false));
}

/** Applies `turn` `count` times: a few in fact, and the others by the growth that those show, unless it speeds up. */
function turns(rest: Steps, count: number, turn: (after: Steps) => Steps): Steps {
  const history = [rest];
  while (history.length <= Math.min(count, TURNS_FOLLOWED)) history.push(turn(history.at(-1)!));
  if (count <= TURNS_FOLLOWED) return history[count];
  const [earlier, previous, last] = history.slice(-3);
  const growth = most(last) - most(previous);
  if (!(growth <= most(previous) - most(earlier))) return ENDLESS;
  return last.map((steps, next) => (steps > previous[next] ? steps + growth * (count - TURNS_FOLLOWED) : steps));
}

/** `searching`: there is an attempt at each position, not just the first. The bound is found as lengths are asked. */
export function safeLengths(tree: Tree, flags: string, searching: boolean): (length: number) => boolean {
  const first = tree.kind === "sequence" ? tree.parts[0] : tree;
  const anchored = first?.kind === "anchor" && first.linear === "\\A";
  function isSafe(length: number): boolean {
    const steps = mostSteps(tree, flags, length);
    const attempts = searching && !anchored ? length + 1 : 1;
    return steps <= FEW_STEPS || (length <= LONGEST_TEXT && steps * attempts <= ALLOWED_STEPS);
  }
  let safeUpTo = -1;
  let unsafeFrom = Infinity;
  return (length) => {
    while (length > safeUpTo && length < unsafeFrom) {
      const tried = Math.min(Math.max(length * 2, 64), Math.floor((length + unsafeFrom) / 2));
      if (isSafe(tried)) safeUpTo = tried;
      else unsafeFrom = tried;
    }
    return length <= safeUpTo;
  };
}
