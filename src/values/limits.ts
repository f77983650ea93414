const MB = 1024 * 1024;

/** What the product refuses to go past. docs/limits.md states each one. */
export const LIMITS = {
  /** One record of any format, and so one field. */
  recordBytes: 32 * MB,
  /** The values, or elements, within one record of LDIF, XML or JSON. */
  recordValues: 1_000_000,
  columns: 16_384,
  /** Past `freeColumns`, the columns of a JSON, XML or LDIF file for each value of its largest record. */
  columnsPerValue: 100,
  freeColumns: 4096,
  /** Elements in XML, and objects and arrays in JSON. */
  nesting: 200,
  /** A cell of a header. */
  headingCharacters: 65_536,
  /** The name of a column that is made of nested keys or elements. */
  nameCharacters: 4096,
  /** What the entities of an XML file may expand to: this many characters, and so many times those of the file. */
  entityCharacters: 8 * MB,
  entityRatio: 10,
  /** How many times its own size a gzip file, a zip member or a workbook may unpack to, once past `freeExpansionBytes`. */
  expansionRatio: 700,
  freeExpansionBytes: 64 * MB,
  /** The texts of an XLSX workbook, which are held in memory while its sheets stream. */
  sharedStringsBytes: 512 * MB,
  /** An XLSX workbook's sheets, and its parts. */
  workbookParts: 100_000,
  /** Its styles, and the merged ranges of a sheet. */
  workbookListItems: 2_000_000,
  /** The XML that lists its sheets, parts or styles. A text that is kept of it may hold on to all of it. */
  workbookListBytes: 128 * MB,
  /** Files that their libraries hold in memory whole. */
  xlsBytes: 64 * MB,
  accessBytes: 1024 * MB,
  parquetFooterBytes: 64 * MB,
  parquetPageBytes: 256 * MB,
  parquetPageValues: 16_000_000,
  expressionNesting: 200,
  /** Parentheses and CASE in SQL, one inside another. */
  sqlNesting: 100,
  /** Characters and list items that one expression may go through for one record. */
  expressionWork: 200_000_000,
  /** The time that a backtracking pattern has for one value, and the characters that earn it another millisecond. */
  patternMillis: 2000,
  patternCharactersPerMilli: 500,
  /** One text, or one list, that an expression or an action produces. */
  producedCharacters: 32 * MB,
  producedItems: 1_000_000,
  /** What the records of one batch become, together: rows after `explode`, the values of all steps, and one output. */
  batchRows: 2_000_000,
  batchValueBytes: 256 * MB,
  batchOutputBytes: 1024 * MB,
  /** The distinct values that the statistics count exactly, shared equally among the attributes. */
  exactValueBytes: 1024 * MB,
  /** One table of distinct values. Duplicate keys are spread over sixteen. */
  dictionaryBytes: 2048 * MB,
  /** A number written out in full, without an exponent. */
  numberDigits: 1000,
} as const;
