// The preview, as its proofreader sees it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertAccessible, hasFocus, newFolder, newPage, rotnbook } from "./harness.js";
import { serve } from "./served.js";

// The first slip costs one move. The second, for 2. Nf3, loses the rest of its game.
const SHORT_GAME = "# Short\n\n**1. d4 d5 2. c4 e6 3. Nc4**\n";
const LONG_GAME = "# Long\n\n**1. e4 e5 2. Nf4 Nc6 3. Bb5 a6**\n\nWhite often plays Re1 here.\n";

async function open(context, files, name, options) {
  const folder = newFolder();
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  const served = await serve(context, folder);
  await served.built;
  const page = await newPage(options);
  await page.goto(served.address + name);
  return { ...served, folder, page };
}

/** A PDF with one line of text on each page. */
function pdfOf(lines) {
  const pages = lines.flatMap((line, index) => {
    const content = `BT /F 12 Tf 72 400 Td (${line}) Tj ET`;
    const resources = "/MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >>";
    return [`<< /Type /Page /Parent 2 0 R ${resources} /Contents ${5 + 2 * index} 0 R >>`, `<< /Length ${content.length} >>\nstream\n${content}\nendstream`];
  });
  const kids = lines.map((_, index) => `${4 + 2 * index} 0 R`).join(" ");
  const font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>";
  const objects = ["<< /Type /Catalog /Pages 2 0 R >>", `<< /Type /Pages /Kids [${kids}] /Count ${lines.length} >>`, font, ...pages];
  return `%PDF-1.4\n${objects.map((own, index) => `${index + 1} 0 obj\n${own}\nendobj\n`).join("")}trailer\n<< /Root 1 0 R >>\n%%EOF\n`;
}

test("the page reloads when its manuscript changes", async (context) => {
  const { folder, page } = await open(context, { "a.md": "# A\n\nFirst words.\n" }, "a.html");
  await page.getByText("First words.").waitFor();
  writeFileSync(join(folder, "a.md"), "# A\n\nSecond words.\n");
  await page.getByText("Second words.").waitFor();
});

test("a failed build and a stopped server are shown", async (context) => {
  const { folder, page, server } = await open(context, { "a.md": "# A\n\nWords.\n" }, "a.html");
  writeFileSync(join(folder, "rotnbook.toml"), 'title = "A"\ntitel = 1\n');
  await page.getByRole("alert").getByText(/rotnbook.toml, line 2: the key "titel"/).waitFor();
  await assertAccessible(page);
  writeFileSync(join(folder, "rotnbook.toml"), "");
  await page.getByText("The build failed").waitFor({ state: "detached" });
  server.kill();
  await page.getByRole("alert").getByText("has stopped").waitFor();
});

test("a first build that fails is shown, and the book follows once it is mended", async (context) => {
  const { folder, page } = await open(context, { "a.md": "# A\n\nWords.\n", "rotnbook.toml": "titel = 1" }, "a.html");
  await page.getByRole("alert").getByText("line 1").waitFor();
  await assertAccessible(page);
  writeFileSync(join(folder, "rotnbook.toml"), "");
  await page.getByText("Words.").waitFor();
});

test("a first build in progress is shown", { skip: process.platform === "win32" }, async (context) => {
  // Nobody writes to this pipe, so the build never ends.
  const pipe = join(newFolder(), "games.pgn");
  execFileSync("mkfifo", [pipe]);
  const page = await newPage();
  await page.goto((await serve(context, pipe)).address);
  await page.getByText("Building the book…").waitFor();
});

test("keys lead from fault to fault, each with its reason, place and remedy", async (context) => {
  const { folder, page } = await open(context, { "a.md": SHORT_GAME, "b.md": LONG_GAME }, "a.html");
  const panel = page.getByRole("complementary", { name: "Proofreading" });
  await panel.getByText("2 warnings").waitFor();
  await page.keyboard.press("Alt+n");
  assert.ok(await hasFocus(page.getByRole("button", { name: /Warning: "Nc4"/ })));
  assert.match(await panel.textContent(), /cannot be played as White's move 3.*a\.md:3:24.*Remedy: check this move/);
  await assertAccessible(page);
  await page.keyboard.press("Alt+w");
  await panel.getByText("b.md:3:15").waitFor();
  await page.emulateMedia({ colorScheme: "dark" });
  await assertAccessible(page);
  writeFileSync(join(folder, "b.md"), LONG_GAME.replace("Nf4", "Nf3"));
  await panel.getByText("1 warning").waitFor();
  await page.keyboard.press("Alt+n");
  await panel.getByText('"Re1" is not played').waitFor();
});

test("the list starts with the costliest fault, and leads to it", async (context) => {
  const { page } = await open(context, { "a.md": SHORT_GAME, "b.md": LONG_GAME }, "a.html", { viewport: { width: 320, height: 600 } });
  await page.getByRole("link", { name: "All faults" }).waitFor();
  await assertAccessible(page);
  await page.keyboard.press("Alt+l");
  await page.getByRole("listitem").first().getByText('"Nf4"').waitFor();
  await assertAccessible(page);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await page.getByLabel("Only errors and warnings").check();
  assert.equal(await page.getByRole("listitem").count(), 2);
  await page.getByRole("listitem").first().getByRole("link").click();
  await page.locator(".proof-chosen:focus").waitFor();
});

test("the printed page is beside a fault, in a PDF and in its manuscript", async (context) => {
  const folder = newFolder();
  const [pdf, manuscript] = [join(folder, "a.pdf"), join(folder, "manuscript")];
  writeFileSync(pdf, pdfOf(["Here is a short game.", "1. d4 d5 2. c4 e6 3. Nc4"]));
  rotnbook(["import", pdf, "-o", manuscript]);
  assert.equal(readFileSync(join(manuscript, ".original.pdf"), "utf8"), readFileSync(pdf, "utf8"));
  for (const book of [pdf, manuscript]) {
    const { address, built } = await serve(context, book);
    await built;
    const page = await newPage();
    await page.goto(`${address}.proof/faults.html`);
    await page.getByRole("listitem").getByRole("link").first().click();
    await page.locator(".proof-chosen").waitFor();
    await page.keyboard.press("Alt+o");
    const image = page.getByRole("img", { name: "Page 2 of the PDF" });
    assert.equal(await image.evaluate((own) => own.decode().then(() => own.naturalHeight > own.naturalWidth)), true);
    // The book's own text has tests of its own.
    await page.locator("main p").evaluateAll((all) => all.forEach((paragraph) => paragraph.remove()));
    await assertAccessible(page);
  }
});
