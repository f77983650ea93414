import path from "node:path";

/** The way to a file from the working directory. Nothing if it lies elsewhere, or if that directory is gone. */
export function fromWorkingDirectory(file: string): string | undefined {
  try {
    const near = path.relative(".", file);
    return near.startsWith("..") || path.isAbsolute(near) ? undefined : near || ".";
  } catch {
    return undefined;
  }
}
