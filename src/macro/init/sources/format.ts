import { extensionOf } from "../../../readers/files/formats.js";
import { READERS } from "../../../readers/index.js";

interface FileStart {
  readonly name: string;
  readonly head: Buffer;
}

const SIGNATURES: readonly (readonly [format: string, start: RegExp])[] = [
  ["excel", /^(PK\x03\x04|\xd0\xcf\x11\xe0)/], // eslint-disable-line no-control-regex
  ["parquet", /^PAR1\x15/], // eslint-disable-line no-control-regex
  ["access", /^.{4}Standard (Jet|ACE) DB/s],
];

const OPENINGS: readonly (readonly [format: string, start: RegExp])[] = [
  ["xml", /^<(\?xml\s|!--|!DOCTYPE\s|[\p{L}_][\p{L}\d_.:-]*(\s+[^\s=>]+\s*=|\/?>\s*(<|$)))/u],
  ["json", /^(\{\s*("[^\n]*"\s*:|\})|\[\s*(\{\s*["}]|\]\s*$))/],
  ["ldif", /^(#.*\r?\n( .*\r?\n)*\s*|version: *1\s+)*dn::? *([\w.-]+ *=|[\w+/]{4,}=*\r?\n|\r?\n)/i],
];

/** Extensions that people put on anything. */
const VAGUE = [".txt", ".log"];

export function isBinaryFormat(format: string | undefined): boolean {
  return SIGNATURES.some(([binary]) => binary === format);
}

/** A zip file that is not a workbook. */
export function isArchive({ name, head }: FileStart): boolean {
  if (extensionOf(name) === ".zip") return true;
  if (!head.subarray(0, 4).equals(Buffer.from("PK\x03\x04")) || namedFormat(name) === "excel") return false;
  const firstMember = head.toString("latin1", 30, 60);
  return !/^(\[Content_Types\]|_rels\/|xl\/|docProps\/|mimetype)/.test(firstMember);
}

export function binaryFormat({ name, head }: FileStart): string | undefined {
  const start = head.toString("latin1", 0, 32);
  const signed = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  // Text under a binary format's extension is read as text, and anything else is for that reader to explain.
  const isText = head.length > 0 && (!start.includes("\0") || start.startsWith("\xff\xfe"));
  return signed ?? (!isText && isBinaryFormat(namedFormat(name)) ? namedFormat(name) : undefined);
}

/** The format that the text opens like, or else the one that a telling extension names. */
export function textFormat(name: string, text: string): string | undefined {
  const start = text.trimStart().slice(0, 8192);
  const named = VAGUE.includes(extensionOf(name)) ? undefined : namedFormat(name);
  return OPENINGS.find(([, opening]) => opening.test(start))?.[0] ?? (isBinaryFormat(named) ? undefined : named);
}

function namedFormat(name: string): string | undefined {
  return READERS.find(({ extensions }) => extensions.includes(extensionOf(name)))?.format;
}
