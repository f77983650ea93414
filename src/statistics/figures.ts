// Figures as people read them, the same in every locale.

export function grouped(figure: number): string {
  const [whole, decimals] = String(Math.round(figure * 100) / 100).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (decimals === undefined ? "" : `.${decimals}`);
}

export function counted(figure: number, noun: string): string {
  return `${grouped(figure)} ${noun}${figure === 1 ? "" : "s"}`;
}

/** With one decimal, or as many as keep it from being rounded to 0, to 100 or to one of `unlike`. */
export function percentage(part: number, whole: number, unlike: readonly number[] = []): string {
  const share = whole === 0 ? 0 : (part * 100) / whole;
  let decimals = 1;
  const rounded = (): number => Number(share.toFixed(decimals));
  while (decimals < 6 && rounded() !== share && [0, 100, ...unlike].includes(rounded())) decimals++;
  return `${rounded()}%`;
}
