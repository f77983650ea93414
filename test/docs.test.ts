// With UPDATE_DOCS=1, the pages get what their commands print now.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { filesBelow, repositoryCopy, ROOT } from "./support/transcripts.js";

const PAGES = [
  ...fs.readdirSync(ROOT),
  ...["docs", "examples", "bench"].flatMap((folder) => Object.keys(filesBelow(ROOT, folder))),
].filter((file) => file.endsWith(".md"));

const read = (page) => fs.readFileSync(path.resolve(ROOT, page), "utf8");
const withoutTimings = (text) => text.replace(/\b\d[\d.,]* ?m?s\b/g, "TIME");
const proseOf = (page) => read(page).replace(/^(`{3,})[^]*?^\1$/gm, "");

function linksOf(page) {
  const links = proseOf(page)
    .replace(/`[^`\n]*`/g, "")
    .matchAll(/\]\(([^)\s]+)\)|\b(?:src|href)="([^"]+)"/g);
  return [...links].map(([, markdown, html]) => markdown ?? html).filter((link) => !/^[a-z]+:/.test(link));
}

/** As GitHub names them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function resolves(link, page) {
  const [file, anchor] = link.split("#");
  const target = file === "" ? page : path.join(path.dirname(page), file);
  return fs.existsSync(path.join(ROOT, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

describe.each(PAGES)("%s", (page) => {
  test("has links that resolve", () => {
    expect(linksOf(page).filter((link) => !resolves(link, page))).toEqual([]);
  });

  if (!read(page).includes("```console\n")) return;
  test("shows what its commands print, and they write only under out/", () => {
    const copy = repositoryCopy();
    const before = filesBelow(copy.root);
    const replayed = copy.replay(read(page));
    if (process.env.UPDATE_DOCS) fs.writeFileSync(path.join(ROOT, page), replayed);
    expect(withoutTimings(replayed)).toBe(withoutTimings(read(page)));
    fs.rmSync(copy.at("out"), { recursive: true, force: true });
    expect(filesBelow(copy.root)).toEqual(before);
  });
});
