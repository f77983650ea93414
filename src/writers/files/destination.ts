import type { OutputStatistics } from "../../statistics/document.js";

/** Where the bytes of one output wait, or go. */
export interface Destination {
  /** One call at a time. Resolves once the bytes are no longer needed. */
  write(bytes: Uint8Array): Promise<void>;
  /** An empty file whose content stands for what would have been written. */
  path(): string;
  /** After the last write. */
  flush(): Promise<Pick<OutputStatistics, "bytes" | "modified">>;
  close(): void;
}
