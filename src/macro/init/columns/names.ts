// What the words of a column's name say about its values.

const anyOf = (words: string): RegExp => new RegExp(`(?:^| )(?:${words.split(" ").join("|")})(?: |$)`, "u");

const CODE = anyOf(
  "\\p{L}*(?:code|phone|nummer|nr)s? (?:user|emp|cust|u|g|gu|uu|s|p)?ids? keys? no num numéro numero # ref reference " +
    "zip postal plz cp tel téléphone fax mobile cell ext extension account acct iban ssn sku ean upc isbn pin " +
    "matricule badge serial version siret siren \\p{L}*empno",
);
const NUMBERED = /(?:^| )number$/;
const QUANTITY = anyOf(
  "amount balance budget bytes cost count income pay population price qty quantity revenue salary sales size sum total " +
    "value wage betrag gehalt preis umsatz montant prix salaire",
);
const TIME = anyOf(
  "\\p{L}*(?:date|datum|time|timestamp) date\\p{L}+ dt ts at on day dob born birth hired created updated modified expires epoch fecha",
);
const KEY = /^(?:id|dn|uid|uuid|guid|key)$/;
const KEY_LIKE = /(?:^| )(?:\p{L}*id|key|no|\p{L}*nr|\p{L}*nummer|number|matricule|sku|empno)$/u;
const HIGHLY_SENSITIVE =
  /(?:^| )(?:ssn|social security|national id|passport|iban|credit card|card (?:number|no)|cvv|tax id)(?: |$)/;

export const namesCode = (words: string): boolean =>
  (CODE.test(words) || NUMBERED.test(words)) && !QUANTITY.test(words);
export const namesQuantity = (words: string): boolean => QUANTITY.test(words);
export const namesTime = (words: string): boolean => TIME.test(words);
/** The name of a record's own identifier, wherever the column stands. */
export const namesKey = (words: string): boolean => KEY.test(words);
/** The name of some identifier, which may be another record's. */
export const namesIdentifier = (words: string): boolean => KEY_LIKE.test(words) && !/(?:paid|valid|void)$/.test(words);
export const namesSensitiveData = (words: string): boolean => HIGHLY_SENSITIVE.test(words);
