import { csv } from "./csv/index.js";
import type { ReaderDefinition } from "./definition.js";
import { fixed } from "./fixed/index.js";
import { line } from "./line.js";

/** Every built-in reader, in the order of the manual. */
export const READERS: readonly ReaderDefinition[] = [csv, fixed, line];
