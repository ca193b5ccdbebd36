// Builds books with the real program and reads them in Chromium, from file://.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = process.env.ROTNBOOK ?? join(root, "target/debug/rotnbook");
const scratch = mkdtempSync(join(tmpdir(), "rotnbook-"));
const troubles = [];
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: join(root, "tests/browser/chromium.sh"), chromiumSandbox: true });
});

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(troubles.splice(0), []);
});

after(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

export function rotnbook(args, input) {
  return execFileSync(program, [...args, "--quiet"], { cwd: root, input, encoding: "utf8", stdio: "pipe" }).trimEnd();
}

export function newFolder() {
  return mkdtempSync(join(scratch, "book-"));
}

/** Returns the folder of the site. */
export function buildSite(source, ...flags) {
  const folder = newFolder();
  rotnbook(["build", source, "--format", "html", "--output", folder, ...flags]);
  return join(folder, "html");
}

/** The site of some files, given by name and text. */
export function siteOf(files, ...flags) {
  const folder = newFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return buildSite(folder, ...flags);
}

/** A script error fails the test. */
export async function newPage(options = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => troubles.push(error.stack));
  return page;
}

/** So does a missing file, or any use of the network. */
export async function openPage(site, name, options = {}) {
  const page = await newPage(options);
  page.on("request", (request) => /^(file|data):/.test(request.url()) || troubles.push(request.url()));
  page.on("requestfailed", (request) => /not_found/i.test(request.failure().errorText) && troubles.push(request.url()));
  await page.goto(pathToFileURL(join(site, name)).href);
  return page;
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ rules: { "target-size": { enabled: true } } }));
  const findings = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
  assert.deepEqual(findings, [], page.url());
}

export function hasFocus(locator) {
  return locator.evaluate((element) => element === document.activeElement);
}

export async function tabTo(locator) {
  for (let presses = 0; !(await hasFocus(locator)); presses += 1) {
    assert.ok(presses < 100, `Tab never reaches ${locator}`);
    await locator.page().keyboard.press("Tab");
  }
}

/** Does `action`, and returns what the live region says next. A text that is unchanged does not count. */
export async function announcementOf(page, action) {
  const earlier = await page.evaluate(() => document.querySelector("dialog[open] [aria-live]")?.textContent);
  await action();
  const later = await page.waitForFunction((old) => {
    const text = document.querySelector("dialog[open] [aria-live]")?.textContent;
    return text !== old && text?.trim() && text;
  }, earlier, { polling: 10 });
  return (await later.jsonValue()).trimEnd();
}

/** Presses each key in turn, and returns what is said after the last. */
export async function press(page, ...keys) {
  let said;
  for (const key of keys) said = await announcementOf(page, () => page.keyboard.press(key));
  return said;
}

/** Opens the board with the first button after a heading, or a later one. */
export async function explore(page, heading, skip = 0) {
  await tabTo(page.locator(`xpath=(//h2[.="${heading}"]/following::button)[${skip + 1}]`));
  return press(page, "Enter");
}

/** Does `action`, or else presses Escape, and waits until the board has closed. */
export async function close(page, action = () => page.keyboard.press("Escape")) {
  await action();
  await page.locator("dialog").waitFor({ state: "hidden" });
}

/** The men that are drawn, as the first field of a FEN from the top left. */
export function drawnPlacement(page) {
  return page.locator(".explorer-board").evaluate((board) => {
    const letters = [...board.children].map((cell) => {
      const [, side, kind] = /(white|black) (\w+)/.exec(cell.ariaLabel) ?? [];
      if (!cell.querySelector(`svg.${side}`)) return "1";
      const letter = kind === "knight" ? "n" : kind[0];
      return side === "white" ? letter.toUpperCase() : letter;
    });
    return letters.join("").match(/.{8}/g).join("/").replace(/1+/g, (run) => run.length);
  });
}

export async function copied(page, key) {
  await press(page, key);
  return page.evaluate(() => navigator.clipboard.readText());
}
