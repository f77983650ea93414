/** Where the items of one row's lists lie, chained by column. Its arrays last, since most rows of some files have lists. */
export class ListItems {
  /** The first `count` are the columns that have a list. */
  readonly columns: number[] = [];
  count = 0;
  /** For each item its start, its end, and the place in here of the next one or 0. Each list opens with a dummy. */
  readonly links: number[] = [];
  private used = 0;
  /** By column, the place in `links` of its dummy and of its last item. */
  private readonly firsts: number[] = [];
  private readonly lasts: number[] = [];

  addColumn(): void {
    this.firsts.push(-1);
    this.lasts.push(-1);
  }

  has(column: number): boolean {
    return this.firsts[column] >= 0;
  }

  start(column: number): void {
    this.columns[this.count++] = column;
    this.firsts[column] = this.lasts[column] = this.link(0, 0);
  }

  add(column: number, start: number, end: number): void {
    const item = this.link(start, end);
    this.links[this.lasts[column] + 2] = item;
    this.lasts[column] = item;
  }

  /** The place in `links` of the column's first item, or 0. */
  first(column: number): number {
    return this.links[this.firsts[column] + 2];
  }

  clear(): void {
    while (this.count > 0) this.firsts[this.columns[--this.count]] = -1;
    this.used = 0;
  }

  private link(start: number, end: number): number {
    const { links, used } = this;
    links[used] = start;
    links[used + 1] = end;
    links[used + 2] = 0;
    this.used += 3;
    return used;
  }
}
