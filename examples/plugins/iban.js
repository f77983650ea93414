// A check that rejects a record whose IBAN is mistyped.

const SHAPE = /^[A-Z]{2}\d{2}[A-Z\d]{11,30}$/;

/** ISO 13616: with its first four characters moved to the end and letters as 10 to 35, it leaves 1 when divided by 97. */
function hasRightDigits(iban) {
  const digits = [...iban.slice(4), ...iban.slice(0, 4)].map((character) => parseInt(character, 36));
  return BigInt(digits.join("")) % 97n === 1n;
}

/** @type {import("rediscover").Plugin} */
export default ({ defineAction, Type, options, derive, single, eachItem, Failure }) => ({
  actions: [
    defineAction({
      name: "reject-bad-iban",
      group: "checks",
      description: "Rejects a record whose IBAN has the wrong shape or check digits.",
      options: {
        attribute: options.attribute,
        countries: Type.Optional(Type.Array(Type.String({ pattern: "^[A-Z]{2}$" }), { description: "Only these." })),
      },
      examples: [
        {
          title: "One digit is wrong",
          settings: { attribute: "iban" },
          input: ["iban", "GB82WEST12345698765432", "GB82WEST12345698765433"],
          result: ["iban", "GB82WEST12345698765432"],
        },
      ],
      plan({ attribute, countries }, step) {
        const judge = (text) => {
          const iban = text.replaceAll(" ", "").toUpperCase();
          if (!SHAPE.test(iban) || !hasRightDigits(iban)) return new Failure("is not an IBAN", text);
          return countries?.includes(iban.slice(0, 2)) === false ? new Failure("is from another country", text) : null;
        };
        step.check(derive(single("boolean"), [step.text(attribute)], eachItem(judge)));
      },
    }),
  ],
});
