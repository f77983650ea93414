// What the first bytes of a file say about it.

const BYTE_ORDER_MARKS: readonly (readonly [mark: string, encoding: string])[] = [
  ["\xef\xbb\xbf", "UTF-8"],
  ["\xff\xfe\0\0", "UTF-32LE"],
  ["\0\0\xfe\xff", "UTF-32BE"],
  ["\xff\xfe", "UTF-16LE"],
  ["\xfe\xff", "UTF-16BE"],
];

const BINARY_FORMATS: readonly (readonly [signature: string, advice: string])[] = [
  ["PK\x03\x04", 'a zip archive or an XLSX workbook. Give it its own extension, or set "format" to "excel"'],
  ["\xd0\xcf\x11\xe0", 'an XLS workbook or another Office file. Give it its own extension, or set "format" to "excel"'],
  ["PAR1\x15", 'a Parquet file. Set "format" to "parquet"'],
  ["\0\x01\0\0Standard ", 'an Access database. Set "format" to "access"'],
  ["\x1f\x8b\x08", "compressed with gzip. Give it the extension .gz, or unpack it"],
  ["\x28\xb5\x2f\xfd", "compressed with zstd. Unpack it first"],
  ["\xfd7zXZ\0", "compressed with xz. Unpack it first"],
  ["7z\xbc\xaf\x27\x1c", "a 7-Zip archive. Unpack it first"],
  ["%PDF-", "a PDF document"],
  ["SQLite format 3\0", "an SQLite database"],
];

export function byteOrderMark(head: Buffer): { encoding: string; length: number } | undefined {
  const opening = head.toString("latin1", 0, 4);
  const found = BYTE_ORDER_MARKS.find(([mark]) => opening.startsWith(mark));
  return found && { encoding: found[1], length: found[0].length };
}

/** What the file is, if it plainly is not text in `encoding`, to follow "It is". */
export function otherContent(head: Buffer, encoding: string): string | undefined {
  const opening = head.toString("latin1", 0, 64);
  const format = BINARY_FORMATS.find(([signature]) => opening.startsWith(signature));
  if (format) return format[1];
  if (/utf.?(16|32)|ucs|unicode/i.test(encoding)) return undefined;
  const unmarked = unmarkedUtf16(head);
  return unmarked && `UTF-16 without a byte-order mark. Set "encoding" to "${unmarked}"`;
}

/** In UTF-16, every other byte of Latin text is zero. */
export function unmarkedUtf16(head: Buffer): string | undefined {
  const opening = head.toString("latin1", 0, 64);
  if (/^(?:[^\0]\0){2,}[^\0]?$/.test(opening)) return "UTF-16LE";
  return /^(?:\0[^\0]){2,}$/.test(opening) ? "UTF-16BE" : undefined;
}
