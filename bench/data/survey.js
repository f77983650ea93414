// A customer survey of 200 columns: who answered, 150 ratings, 30 ticks, 10 measures and 5 comments.
import { seeded } from "./random.js";
import { pad, times, wordOf } from "./text.js";

export function* survey(rows, seed) {
  const { random, below, pick } = seeded(seed);
  const questions = [
    ...times(150, (i) => [`q${i + 1}`, () => (random() < 0.08 ? "" : String(1 + below(random() < 0.001 ? 9 : 5)))]),
    ...times(30, (i) => [`uses_${i + 1}`, () => pick(["yes", "no", "no", ""])]),
    ...times(10, (i) => [`seconds_${i + 1}`, () => (random() * 600).toFixed(2)]),
    ...times(5, (i) => [
      `comment_${i + 1}`,
      () => (random() < 0.7 ? "" : times(6, () => wordOf(below(3000))).join(" ")),
    ]),
  ];
  for (let n = 1; n <= rows; n++) {
    yield Object.fromEntries([
      ["respondent", `R${pad(random() < 0.005 ? 1 + below(n) : n, 8)}`],
      ["email", `${wordOf(n)}@example.com`],
      ["submitted", `${pad(1 + below(12), 2)}/${pad(1 + below(28), 2)}/2025`],
      ["country", pick(["FR", "DE", "GB", "US", "JP", "BR", ""])],
      ["consent", random() < 0.01 ? "no" : "yes"],
      ...questions.map(([name, answer]) => [name, answer()]),
    ]);
  }
}
