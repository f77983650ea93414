// Card payments, whose amounts and times nearly all differ, and the merchants that they refer to.
import { seeded } from "./random.js";
import { pad, wordOf } from "./text.js";

const MERCHANTS = 50_000;
const CATEGORIES = "groceries fuel travel dining health clothing utilities software".split(" ");
const YEAR_START = Date.UTC(2025, 0, 1);

const money = (cents) => (cents / 100).toFixed(2);
const timestamp = (seconds) => `${new Date(YEAR_START + seconds * 1000).toISOString().slice(0, 19)}Z`;

export function* merchants() {
  for (let n = 0; n < MERCHANTS; n++) {
    yield { merchant_id: `M${pad(n, 6)}`, name: `${wordOf(n)} ltd`, category: CATEGORIES[n % CATEGORIES.length] };
  }
}

export function* payments(rows, seed) {
  const { random, below, pick } = seeded(seed);
  for (let n = 1; n <= rows; n++) {
    const created = below(365 * 86_400);
    const cents = 100 + below(5_000_000);
    yield {
      payment_id: `P${pad(n, 10)}`,
      created: timestamp(created),
      settled: timestamp(created + (random() < 0.004 ? -1 : 1) * (60 + below(400_000))),
      merchant_id: `M${pad(below(MERCHANTS * 1.005), 6)}`,
      currency: pick(["EUR", "EUR", "EUR", "USD", "GBP", "CHF"]),
      quantity: String(1 + below(12)),
      price: random() < 0.003 ? "n/a" : money(random() < 0.003 ? -cents : cents),
      fee: money(below(cents * 0.03)),
      state: random() < 0.05 ? "test" : pick(["settled", "settled", "settled", "refunded"]),
    };
  }
}
