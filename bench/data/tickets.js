// Support tickets, with long quoted bodies of several lines in several scripts.
import { seeded } from "./random.js";
import { pad, times, wordOf } from "./text.js";

const VOCABULARY = Object.entries({
  en: "the order arrived late and my invoice shows a wrong total please send refund for this broken item",
  fr: "la commande est arrivée très tard et ma facture présente un écart merci de vérifier le colis abîmé",
  ru: "заказ пришёл поздно и в счёте неверная сумма прошу проверить посылку вернуть деньги за товар",
  el: "η παραγγελία έφτασε αργά και το τιμολόγιο έχει λάθος ποσό παρακαλώ ελέγξτε το δέμα",
  ar: "وصل الطلب متأخرا والفاتورة تحتوي على مبلغ خاطئ يرجى فحص الطرد وإعادة المال",
  ja: "注文 が 遅れて 届きました 請求書 の 金額 を 確認 して ください 返金 お願いします 😀",
}).map(([language, text]) => [language, text.split(" ")]);

export function* tickets(rows, seed) {
  const { random, below, pick } = seeded(seed);
  for (let n = 1; n <= rows; n++) {
    const [language, words] = pick(VOCABULARY);
    const phrase = () => times(3 + below(5), () => pick(words)).join(" ");
    const line = () => (random() < 0.2 ? `${phrase()} "${phrase()}".` : `${phrase()}, ${phrase()}.`);
    const lines = times(2 + below(12), line);
    if (random() < 0.3) lines.push(`${wordOf(below(1e6))}@example.com`);
    if (random() < 0.01) lines.push(`4000 ${times(3, () => pad(below(1e4), 4)).join(" ")}`);
    yield {
      ticket: `T${pad(random() < 0.005 ? 1 + below(n) : n, 8)}`,
      opened: `2025-${pad(1 + below(12), 2)}-${pad(1 + below(28), 2)}`,
      language,
      priority: pick(["low", "normal", "normal", "high", ""]),
      subject: phrase(),
      body: random() < 0.005 ? "" : lines.join("\n"),
    };
  }
}
