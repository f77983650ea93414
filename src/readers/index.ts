import { csv } from "./csv/index.js";
import type { ReaderDefinition } from "./definition.js";

/** Every built-in reader, in the order of the manual. */
export const READERS: readonly ReaderDefinition[] = [csv];
