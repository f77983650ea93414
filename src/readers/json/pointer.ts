import { SettingError } from "../../values/errors.js";

/** The keys of a JSON Pointer (RFC 6901). A lone slash is taken as the whole document, as people mean it. */
export function parsePointer(pointer: string): string[] {
  if (pointer === "" || pointer === "/") return [];
  if (!pointer.startsWith("/") || /~(?![01])/.test(pointer)) {
    throw new SettingError(
      `"${pointer}" is not a JSON Pointer. Put a slash before each key, as in /data/items, ` +
        "and write ~1 for a slash within a key and ~0 for a tilde.",
      pointer,
    );
  }
  return pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function pointerOf(keys: readonly string[]): string {
  return keys.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}
