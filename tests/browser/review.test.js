// The page on which an author answers what scan has read.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertAccessible, newFolder, openPage, rotnbook, tabTo } from "./harness.js";

const KEPT = '# My own note.\n["photo.jpg"]\nalt = "Two players"\n';

async function review() {
  const folder = newFolder();
  for (const name of ["spanish.png", "back-rank.png"]) {
    copyFileSync(new URL(`../books/pictures/${name}`, import.meta.url), join(folder, name));
  }
  writeFileSync(join(folder, "a.md"), "# A\n\n![](spanish.png)\n\nAnd:\n\n![](back-rank.png)\n");
  writeFileSync(join(folder, "positions.toml"), KEPT);
  rotnbook(["scan", folder, "--write", "--review", join(folder, "review.html")]);
  return { folder, page: await openPage(folder, "review.html") };
}

async function save(page, folder) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save positions.toml" }).click();
  await (await download).saveAs(join(folder, "positions.toml"));
  return readFileSync(join(folder, "positions.toml"), "utf8");
}

test("confirming all leaves nothing to warn of, and keeps what the file had", async () => {
  const { folder, page } = await review();
  await assertAccessible(page);
  await page.getByRole("button", { name: "Confirm all" }).click();
  const saved = await save(page, folder);
  assert.ok(saved.startsWith(KEPT) && !saved.includes("checked"), saved);
  rotnbook(["check", "--strict", folder]);
});

test("a square is corrected by keyboard and by mouse, and the other picture stays unconfirmed", async () => {
  const { folder, page } = await review();
  const section = page.locator("section", { hasText: "back-rank.png" });
  await tabTo(section.getByRole("button", { name: "a8, empty" }));
  for (const key of ["ArrowDown", "ArrowRight", "n"]) await page.keyboard.press(key);
  await section.getByRole("button", { name: "a1, white rook" }).click();
  await section.getByTitle("white queen").click();
  const saved = await save(page, folder);
  assert.match(saved, /fen = "6k1\/1n3ppp\/8\/8\/8\/8\/5PPP\/Q5K1"\n/);
  assert.equal(saved.match(/checked = false/g).length, 1);
});

test("what is not a diagram needs a description before it is saved", async () => {
  const { folder, page } = await review();
  await page.getByLabel("Not a diagram").first().check();
  await page.getByRole("button", { name: "Save positions.toml" }).click();
  assert.match(await page.getByRole("status").textContent(), /Not saved/);
  await page.keyboard.type('A "board" in a shop window');
  assert.match(await save(page, folder), /\["spanish.png"\]\nalt = "A \\"board\\" in a shop window"\n/);
});
