import { checkEncoding } from "../readers/text/encodings.js";
import { SettingError } from "../values/errors.js";
import { byteOrderMark, transcoder } from "./encoding.js";
import type { OutputSettings } from "./settings.js";
import { valueWriter } from "./value-text.js";

/** Throws a SettingError for settings under which nothing could be written, or read back. */
export async function checkOutput(settings: OutputSettings): Promise<void> {
  const { delimiter = ",", separator = "|", encoding } = settings;
  if (/["\r\n]/.test(delimiter)) {
    throw new SettingError("output.delimiter cannot hold a double quote or a line break.", "delimiter");
  }
  if (separator.includes("\\")) {
    throw new SettingError(
      "output.separator cannot hold a backslash, which marks a separator inside an item.",
      "separator",
    );
  }
  valueWriter(settings);
  await checkEncoding(settings);
  const encode = await transcoder(encoding, "");
  for (const [option, text] of Object.entries({ bom: byteOrderMark(settings), delimiter, separator })) {
    try {
      encode(Buffer.from(text));
    } catch {
      const lacking = option === "bom" ? "has no byte-order mark" : `cannot write "${text}"`;
      throw new SettingError(`output.${option} does not go with the encoding ${encoding}, which ${lacking}.`, option);
    }
  }
}
