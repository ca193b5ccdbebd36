// What the script adds around the text, and the board in small windows.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, close, hasFocus, openPage, press, siteOf } from "./harness.js";

const ENDING = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
const button = (page, name) => page.getByRole("button", { name, exact: true }).first();
const openBoard = async (page, name) => {
  await button(page, name).focus();
  return press(page, "Enter");
};

function isInWindow(locator) {
  return locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1 && right > left;
  });
}

test("ROTN is one button away, and the choice to show it always is remembered", async () => {
  const page = await openPage(siteOf({ "a.md": ENDING, "b.md": ENDING }), "a.html");
  assert.ok(await page.locator(".rotn").isHidden());
  await button(page, "Show ROTN").click();
  assert.ok(await page.locator(".rotn").isVisible());
  assert.match(await page.locator(".rotn").textContent(), /^T:White to move\nV:W;\nW:Ke1;Ra1;NL;\n/);
  await page.getByLabel("Always show ROTN").check();
  await page.getByRole("link", { name: "Next" }).first().click();
  await page.waitForURL(/b\.html/);
  await page.locator(".rotn").waitFor();
});

test("search finds words in any case and without their accents", async () => {
  const site = siteOf({ "a.md": "# One\n\nNothing.\n\n## Two\n\nFirst. Réti loved <b>this</b>.", "b.pgn": '[White "Reti"]\n[Black "X"]\n\n1. Nf3 *' });
  const page = await openPage(site, "index.search.html");
  await page.getByRole("searchbox").fill("RETI");
  await page.keyboard.press("Enter");
  await page.getByText("Results: 2.").waitFor();
  assert.deepEqual(await page.locator("main li").allTextContents(), ["1. Reti against X Reti against X", "Two Réti loved this."]);
  await assertAccessible(page);
});

test("the front page offers the place where the reader left off", async () => {
  const page = await openPage(siteOf({ "a.md": `# One\n\n${"Text.\n\n".repeat(80)}## Two\n\n${"More.\n\n".repeat(80)}` }), "a.html");
  await page.getByText("More.").nth(20).evaluate((paragraph) => paragraph.scrollIntoView());
  await page.waitForFunction(() => Object.values(localStorage).some((value) => value.includes("Two")));
  await page.goto(page.url().replace("a.html", "index.html"));
  await page.getByRole("link", { name: "Continue where you left off: Two" }).click();
  await page.waitForFunction(() => document.activeElement.textContent === "More.");
  assert.ok(await hasFocus(page.getByText("More.").nth(20)));
});

test("the board steps over a page break both ways, and says when it has lost the game", async () => {
  const page = await openPage(siteOf({ "a.md": "# One\n\n1. e4 e5", "b.md": "# Two\n\n2. Nf3\n\n2... Qh1" }), "a.html");
  const answer = (text) => page.locator(".explorer-message", { hasText: text }).waitFor();
  await openBoard(page, "Follow these moves on a board");
  await press(page, "End");
  await page.keyboard.press("Shift+D");
  await answer("moves to square f3");
  assert.equal(await press(page, "Shift+D"), "The text goes on, but the board has lost the game.");
  await page.keyboard.press("Shift+A");
  await answer("moves to square e5");
  assert.match(page.url(), /a\.html/);
});

test("the board draws arrows and marks, and Back closes it", async () => {
  const page = await openPage(siteOf({ "a.md": `\`\`\`fen arrows=a1a8 squares=e8\n${ENDING}\n\`\`\`` }), "a.html");
  await openBoard(page, "Explore this position");
  assert.equal(await page.locator(".explorer-table > svg > *").count(), 2);
  await close(page, () => page.evaluate(() => history.back()));
  assert.ok(await hasFocus(button(page, "Explore this position")));
});

test("saved positions with one title have different names", async () => {
  const page = await openPage(siteOf({ "a.pgn": "1. e4 e5 *" }), "a.html");
  await openBoard(page, "Follow these moves on a board");
  assert.notEqual(await press(page, "Shift+S"), await press(page, "End", "Shift+S"));
});

for (const [width, height] of [[640, 360], [320, 256], [360, 700], [130, 260]]) {
  test(`at ${width} by ${height} the board, its answer, Close and the focus stay in sight`, async () => {
    const page = await openPage(siteOf({ "a.pgn": "1. e4 e5 *" }), "a.html", { viewport: { width, height } });
    await openBoard(page, "Follow these moves on a board");
    const fixed = [page.locator(".explorer-board"), page.locator(".explorer-message"), button(page, "Close")];
    for (let presses = 0; presses < 22; presses += 1) {
      await page.keyboard.press("Tab");
      await page.keyboard.press("Shift+D");
      for (const part of [...fixed, page.locator(":focus")]) assert.ok(await isInWindow(part), `${part} after ${presses}`);
    }
  });
}
