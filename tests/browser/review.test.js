// The page on which an author answers what has been read from pictures.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertAccessible, hasFocus, newFolder, newPage, openPage, rotnbook, tabTo } from "./harness.js";
import { serve } from "./served.js";

const KEPT = '# My own note.\n["photo.jpg"]\nalt = "Two players"\n';
const SPANISH = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R";
const BACK_RANK = "6k1/5ppp/8/8/8/8/5PPP/R5K1";

function bookOfPictures(positions = KEPT) {
  const folder = newFolder();
  for (const name of ["spanish.png", "back-rank.png"]) {
    copyFileSync(new URL(`../books/pictures/${name}`, import.meta.url), join(folder, name));
  }
  writeFileSync(join(folder, "a.md"), "# A\n\n![](spanish.png)\n\nAnd an ending:\n\n![Diagram 2](back-rank.png)\n\nIt is won.\n");
  writeFileSync(join(folder, "positions.toml"), positions);
  return folder;
}

/** Paints over the square d4 of the ending, whose board starts at 19, 4 and has squares of 37 pixels. */
async function paint(folder, draw) {
  const [page, file] = [await newPage(), join(folder, "back-rank.png")];
  const painted = await page.evaluate(async ([bytes, shapes]) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${bytes}` });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
    const pen = canvas.getContext("2d");
    pen.drawImage(image, 0, 0);
    for (const [colour, x, y, width, height] of shapes) {
      pen.fillStyle = colour;
      pen.fillRect(19 + 3 * 37 + x, 5 + 4 * 37 + y, width, height);
    }
    return canvas.toDataURL().split(",")[1];
  }, [readFileSync(file, "base64"), draw]);
  writeFileSync(file, painted, "base64");
}

async function review(folder = bookOfPictures(), options = {}, ...flags) {
  rotnbook(["scan", folder, "--review", join(folder, "review.html"), ...flags]);
  const page = await openPage(folder, "review.html", options);
  const [opening, ending] = ["spanish.png", "back-rank.png"].map((hasText) => page.locator("section", { hasText }));
  return { folder, page, opening, ending };
}

async function save(page, folder) {
  const download = page.waitForEvent("download");
  await page.keyboard.press("Control+s");
  await (await download).saveAs(join(folder, "positions.toml"));
  return readFileSync(join(folder, "positions.toml"), "utf8");
}

test("confirming all leaves nothing to warn of, and keeps what the file had", async () => {
  const { folder, page } = await review(bookOfPictures(), {}, "--write");
  await assertAccessible(page);
  await page.getByRole("button", { name: "Confirm all" }).click();
  const saved = await save(page, folder);
  assert.ok(saved.startsWith(KEPT) && !saved.includes("checked"), saved);
  rotnbook(["check", "--strict", "--allow", "unused-setting", folder]);
});

test("a square is corrected by keyboard and by mouse, and the other picture stays unconfirmed", async () => {
  const { folder, page, ending } = await review(bookOfPictures(), {}, "--write");
  await tabTo(ending.getByRole("button", { name: "a8, empty" }));
  for (const key of ["ArrowDown", "ArrowRight", "n"]) await page.keyboard.press(key);
  await ending.getByRole("button", { name: "a1, white rook" }).click();
  await ending.getByTitle("white queen").click();
  await ending.getByLabel("The position is right").check();
  const saved = await save(page, folder);
  assert.match(saved, /fen = "6k1\/1n3ppp\/8\/8\/8\/8\/5PPP\/Q5K1"\nchecked = true\n/);
  assert.equal(saved.match(/checked = false/g).length, 1);
});

test("what is not a diagram needs a description before it is saved", async () => {
  const { folder, page } = await review(bookOfPictures(), {}, "--write");
  await page.getByLabel("Not a diagram").first().check();
  await page.getByRole("button", { name: "Save positions.toml" }).click();
  assert.match(await page.getByRole("status").textContent(), /Not saved/);
  await page.keyboard.type('A "board" in a shop window');
  assert.match(await save(page, folder), /\["spanish.png"\]\nalt = "A \\"board\\" in a shop window"\n/);
});

test("a reload loses no answer, and a second sitting keeps those of the first", async () => {
  const { folder, page, opening, ending } = await review();
  await opening.getByLabel("The position is right").check();
  await page.reload();
  assert.ok(await opening.getByLabel("The position is right").isChecked());
  await save(page, folder);
  await page.reload();
  await ending.getByLabel("The position is right").check();
  const saved = await save(page, folder);
  assert.ok(saved.includes(SPANISH) && saved.includes(BACK_RANK), saved);
});

test("a corrected doubtful square is saved, though not as confirmed", async () => {
  const folder = bookOfPictures();
  await paint(folder, [["black", 3, 14, 31, 9], ["black", 14, 3, 9, 31]]);
  const { page, ending } = await review(folder);
  await ending.getByRole("button", { name: /d4, .*doubtful/ }).click();
  await page.keyboard.press("N");
  assert.match(await save(page, folder), /fen = "6k1\/5ppp\/8\/8\/3N4\/8\/5PPP\/R5K1"\nchecked = false\n/);
});

test("confirming an entry keeps its side to move, castling and comments, however it is written", async () => {
  const entry = `["spanish.png"]\nfen = "${SPANISH} b KQq - 3 3" # From the game.\n# Ask the author.\nchecked = false\nalt = "Ruy Lopez"\n`;
  const braces = `"back-rank.png" = { checked = false, fen = "${BACK_RANK} w" } # Short.\n`;
  const { folder, page } = await review(bookOfPictures(braces + entry));
  await page.getByRole("button", { name: "Confirm all" }).click();
  assert.equal(await save(page, folder), braces.replace("checked = false, ", "") + entry.replace("checked = false\n", ""));
});

test("the side to move is shown and set, with the caption and the nearby text beside it", async () => {
  const { folder, page, opening, ending } = await review(bookOfPictures(`["spanish.png"]\nfen = "${SPANISH} b KQkq - 3 3"\n`));
  assert.equal(await opening.getByLabel("To move").inputValue(), "b");
  assert.match(await ending.textContent(), /And an ending:.*Diagram 2.*It is won\./);
  await ending.getByLabel("To move").selectOption("White");
  await ending.getByLabel("The position is right").check();
  assert.ok((await save(page, folder)).includes(`fen = "${BACK_RANK} w"`));
});

test("a false mark is removed for good", async () => {
  const folder = bookOfPictures("");
  await paint(folder, [["#e62828", 0, 0, 37, 37]]);
  const { page, ending } = await review(folder);
  const text = () => {
    rotnbook(["build", folder, "--format", "txt", "--title", "A", "-o", join(folder, "book")]);
    return readFileSync(join(folder, "book/a.txt"), "utf8");
  };
  assert.match(text(), /Marked in red: d4/);
  await ending.getByRole("button", { name: "Remove the red mark on d4" }).click();
  await save(page, folder);
  assert.doesNotMatch(text(), /Marked/);
});

test("a confirmed or described picture can be reopened", async () => {
  const answers = `["spanish.png"]\nalt = "A shop window"\n\n["back-rank.png"]\nfen = "${BACK_RANK}"\n`;
  const { folder, page, opening, ending } = await review(bookOfPictures(answers));
  assert.equal(await opening.getByLabel("What it shows").inputValue(), "A shop window");
  assert.ok(await ending.getByLabel("The position is right").isChecked());
  await ending.getByLabel("Not decided").check();
  assert.equal(await save(page, folder), `${answers}checked = false\n`);
});

test("a stray key confirms nothing, and can be undone", async () => {
  const { page, ending } = await review();
  await ending.getByRole("button", { name: "a1, white rook" }).click();
  await page.keyboard.press("q");
  assert.match(await page.getByRole("status").textContent(), /a1 is now black queen/);
  await page.getByRole("button", { name: "Confirm all" }).click();
  assert.ok(await ending.getByLabel("Not decided").isChecked());
  for (const key of ["Control+z", "Control+z"]) await page.keyboard.press(key);
  await ending.getByRole("button", { name: "a1, white rook" }).waitFor();
  assert.match(await page.getByRole("status").textContent(), /0 of 2 answered\.$/);
});

test("an empty board cannot be confirmed", async () => {
  const { page, ending } = await review();
  for (const square of ["g8", "f7", "g7", "h7", "f2", "g2", "h2", "a1", "g1"]) {
    await ending.getByTitle(square).click();
    await page.keyboard.press("Delete");
  }
  await ending.getByLabel("The position is right").click();
  assert.ok(await ending.getByLabel("Not decided").isChecked());
  assert.match(await page.getByRole("status").textContent(), /empty board cannot/);
});

test("keys lead to the next unanswered picture and save, and the save says where the file belongs", async () => {
  const { folder, page, opening, ending } = await review();
  await page.keyboard.press("Alt+n");
  assert.ok(await hasFocus(opening.getByRole("heading")));
  await page.keyboard.press("Control+Enter");
  assert.ok(await hasFocus(ending.getByRole("heading")));
  assert.ok((await save(page, folder)).includes(SPANISH));
  assert.match(await page.getByRole("status").textContent(), /^Saved .* Move it to .*book-\w+.positions\.toml\. 1 of 2 answered\.$/);
});

test("the page fits a narrow window", async () => {
  const { page, opening } = await review(bookOfPictures(), { viewport: { width: 320, height: 600 } });
  await opening.getByLabel("Not a diagram").check();
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await assertAccessible(page);
});

test("under serve, an imported book's answers go straight into its positions.toml", async (context) => {
  const manuscript = join(newFolder(), "manuscript");
  rotnbook(["import", bookOfPictures(""), "-o", manuscript]);
  const { address, built } = await serve(context, manuscript);
  await built;
  const page = await newPage();
  await page.goto(`${address}.proof/faults.html`);
  await page.getByRole("link", { name: "Answer it in the review" }).last().click();
  await page.locator("h2:focus", { hasText: "back-rank.png" }).waitFor();
  await assertAccessible(page);
  writeFileSync(join(manuscript, "positions.toml"), "# Typed meanwhile.\r\n");
  await page.getByRole("button", { name: "a1, white rook" }).last().click();
  for (const key of ["Q", "Control+Enter", "Control+Enter", "Control+s"]) await page.keyboard.press(key);
  await page.getByRole("status").getByText(/^Saved in .*positions\.toml\. 2 of 2 answered\.$/).waitFor();
  const saved = readFileSync(join(manuscript, "positions.toml"), "utf8");
  assert.ok(saved.startsWith("# Typed meanwhile.\r\n") && saved.includes('5PPP/Q5K1"\r\n'), saved);
  rotnbook(["build", "--strict", manuscript, "--format", "txt", "--title", "A"]);
  const text = readFileSync(join(manuscript, "book/a.txt"), "utf8");
  assert.ok(text.includes("Diagram 2") && text.includes("Queen on a1") && text.match(/^T:/gm).length === 2, text);
});
