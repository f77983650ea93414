// A long run of values, such as a column of a reference table. Texts lie end to end in a few large strings, which cost
// the garbage collector nothing and cross to another thread as fast as memory is copied.

import type { Value } from "./value.js";

/** Values by position. An array will do. */
export interface Indexed {
  readonly length: number;
  at(position: number): Value | undefined;
}

const PAGE_BITS = 12;
const PAGE_SIZE = 1 << PAGE_BITS;
/** Far below the longest string that Node can make. */
const MOST_PAGE_CHARACTERS = 1 << 26;

/** Each text starts where the one before it ends. */
type Page = { readonly text: string; readonly bounds: Int32Array } | Value[];

/** Plain data. */
export interface StoredValues {
  readonly length: number;
  readonly pages: readonly Page[];
}

function packed(values: Value[]): Page {
  const bounds = new Int32Array(values.length + 1);
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? "";
    if (typeof value !== "string" || bounds[index] + value.length > MOST_PAGE_CHARACTERS) return values;
    bounds[index + 1] = bounds[index] + value.length;
  }
  return { text: (values as (string | null)[]).join(""), bounds };
}

export class ValueStore {
  private readonly pages: Page[] = [];
  private open: Value[] = [];

  add(value: Value): void {
    if (this.open.push(value) < PAGE_SIZE) return;
    this.pages.push(packed(this.open));
    this.open = [];
  }

  finish(): StoredValues {
    return { length: this.pages.length * PAGE_SIZE + this.open.length, pages: [...this.pages, this.open] };
  }
}

export function indexed({ length, pages }: StoredValues): Indexed {
  return {
    length,
    at(position) {
      const page = pages[position >> PAGE_BITS];
      const index = position & (PAGE_SIZE - 1);
      return Array.isArray(page) ? page[index] : page.text.slice(page.bounds[index], page.bounds[index + 1]) || null;
    },
  };
}
