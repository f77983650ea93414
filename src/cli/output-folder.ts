import { fstatSync, realpathSync } from "node:fs";
import { dirname } from "node:path";

/** The folder of the file into which the shell has sent standard output, where the system tells it. */
export function outputFolder(): string | undefined {
  const stats = fstatSync(process.stdout.fd);
  const isNamedFile = process.platform === "linux" && stats.isFile() && stats.nlink > 0;
  return isNamedFile ? dirname(realpathSync("/dev/stdout")) : undefined;
}
