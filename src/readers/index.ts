import { access } from "./access/index.js";
import { csv } from "./csv/index.js";
import type { ReaderDefinition } from "./definition.js";
import { excel } from "./excel/index.js";
import { fixed } from "./fixed/index.js";
import { json } from "./json/index.js";
import { ldif } from "./ldif/index.js";
import { line } from "./line.js";
import { parquet } from "./parquet/index.js";
import { xml } from "./xml/index.js";

/** Every built-in reader, in the order of the manual. */
export const READERS: readonly ReaderDefinition[] = [csv, excel, ldif, fixed, xml, line, json, parquet, access];
