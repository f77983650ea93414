import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { htmlReport } from "../../src/writers/reports/html.js";
import { folderWith } from "../support/command.js";
import { MARKUP, runHolding, SAMPLES, STATISTICS } from "../writers/sample-run.js";

let browser;

beforeAll(async () => {
  const executablePath = process.env.PATH.split(path.delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error("These tests need chromium on the PATH.");
  browser = await chromium.launch({ executablePath });
});

afterAll(() => browser?.close());

/** `incidents` gathers errors, dialogs, and requests for anything but the page. */
async function open(html, options = {}) {
  const url = pathToFileURL(folderWith({ "report.html": html }).at("report.html")).href;
  const page = await browser.newPage({ offline: true, ...options });
  onTestFinished(() => page.close());
  const incidents = [];
  page.on("request", (request) => request.url() !== url && incidents.push(request.url()));
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on("console", (message) => incidents.push(message.text()));
  page.on("dialog", (dialog) => incidents.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return { page, incidents };
}

test.each([true, false])("the verdict and a chart show, with scripts on: %s", async (javaScriptEnabled) => {
  const { page, incidents } = await open(htmlReport(STATISTICS, SAMPLES), { javaScriptEnabled });
  expect(await page.locator("h1").innerText()).toBe("Failed: Staff export");
  expect(await page.locator("mark").first().innerText()).toBe("31/02/2020");
  const bars = page.locator("#attribute-1 .chart i");
  const [active, left] = [await bars.nth(0).boundingBox(), await bars.nth(1).boundingBox()];
  expect(active.width).toBeGreaterThan(50);
  expect(active.width / left.width).toBeCloseTo(2, 1);
  expect(incidents).toEqual([]);
});

test("users' text shows as text, and fits a phone however long it is", async () => {
  const viewport = { width: 360, height: 700 };
  const { page, incidents } = await open(htmlReport(...runHolding(MARKUP + "w".repeat(300))), { viewport });
  expect(await page.locator("h1").innerText()).toContain(MARKUP);
  expect(await page.locator("img, script").count()).toBe(0);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  expect(incidents).toEqual([]);
});

test("the page is dark on a dark screen, and light on paper", async () => {
  const { page } = await open(htmlReport(STATISTICS, SAMPLES), { colorScheme: "dark" });
  const cardColour = () => page.evaluate("getComputedStyle(document.querySelector('.card')).backgroundColor");
  expect(await cardColour()).toBe("rgb(26, 31, 40)");
  await page.emulateMedia({ media: "print" });
  expect(await cardColour()).toBe("rgb(255, 255, 255)");
});
