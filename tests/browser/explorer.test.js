import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  announcementOf, assertAccessible, buildSite, close, copied, drawnPlacement, explore, hasFocus, newFolder, openPage, press,
  rotnbook, tabTo,
} from "./harness.js";

const SOURCE = "tests/browser/positions.md";
const site = buildSite(SOURCE);
const openBook = (options) => openPage(site, "positions.html", options);
const openEdition = (...flags) => openPage(buildSite(SOURCE, ...flags), "positions.html");

async function openAt(heading) {
  const page = await openBook();
  await explore(page, heading);
  return page;
}

async function assertDialogue(page, steps) {
  for (const [key, expected] of steps) {
    const said = await press(page, key);
    if (expected instanceof RegExp) assert.match(said, expected, key);
    else assert.equal(said, expected, key);
  }
}

async function saved(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Shift+S")]);
  assert.match(download.suggestedFilename(), /^[a-z\d-]{1,35}\.txt$/);
  return readFileSync(await download.path(), "utf8");
}

test("a diagram opens with focus on the board, and Escape returns it", async () => {
  const page = await openBook();
  assert.equal(await explore(page, "Diagram"), "Diagram: Réti's idea. Move 21. Black to move. a1, white rook");
  assert.ok(await hasFocus(page.locator(".explorer-board")));
  await close(page);
  assert.equal(await page.getByRole("dialog").count(), 0);
  assert.ok(await hasFocus(page.getByRole("button").first()));
});

test("keys walk the board", async () => {
  await assertDialogue(await openAt("Diagram"), [
    ["ArrowUp", "a2, empty"],
    ["ArrowLeft", "Edge of the board. a2, empty"],
    ["ArrowRight", "b2, empty"],
    ["ArrowDown", "b1, empty"],
    ["k", "e1, white king"],
    ["k", "e8, black king"],
    ["k", "e1, white king"],
    ["Shift+R", "a1, white rook"],
    ["Shift+R", "h8, black rook"],
    ["q", "No queens."],
    ["4", "h4, empty"],
    ["Shift+Digit4", "d4, black pawn"],
    ["f", "The board is seen from Black's side."],
    ["ArrowLeft", "e4, white pawn"],
    ["ArrowUp", "e3, empty"],
  ]);
});

test("questions are answered, and the same answer twice changes the live region twice", async () => {
  await assertDialogue(await openAt("Diagram"), [
    ["o", "a1, white rook"],
    ["o", "a1, white rook"],
    ["o", "a1, white rook"],
    ["h", "Rank 1: white rook on a1, white king on e1, white rook on h1."],
    ["Shift+H", "File a: white rook on a1, black rook on a8."],
    ["x", "Diagonal a1 to h8: white rook on a1, black pawn on d4, black rook on h8."],
    ["a", "a1, white rook. Attackers: black rook on a8. Defenders: none."],
    ["k", "e1, white king"],
    ["a", "e1, white king. Attackers: none. Defenders: white rook on a1, white rook on h1."],
    ["3", "e3, empty"],
    ["a", "e3, empty. Attackers: black pawn on d4, black pawn on f4."],
    ["x", "Diagonal c1 to h6: black pawn on f4. Diagonal a7 to g1: black pawn on d4."],
    ["w", "White's men: King on e1. Rooks on a1 and h1. Pawn on e4."],
    ["Shift+W", "Black's men: King on e8. Rooks on a8 and h8. Pawns on d4 and f4."],
    ["l", "No earlier move."],
    ["s", /^Move 21\. Black to move\. White's men: .* may be captured en passant\.$/],
  ]);
});

test("a diagram keeps its viewpoint, and an unknown side to move stays unknown", async () => {
  const page = await openBook();
  assert.equal(await explore(page, "Placement"), "Diagram. a1, empty");
  assert.equal(await copied(page, "Shift+C"), "8/8/8/3k4/8/8/1Q6/4K3");
  assert.match(await press(page, "Shift+C"), /does not say who moves\. Castling rights are not given\./);
  assert.match(await press(page, "c"), /ROTN cannot hold/);
  await close(page);
  assert.match(await explore(page, "From Black"), /seen from Black's side\. h8, white king$/);
  assert.equal(await drawnPlacement(page), "1q6/8/8/8/8/8/2k5/K7");
});

test("keys act from a button too, and leave the browser's shortcuts alone", async () => {
  const page = await openAt("Diagram");
  await page.keyboard.press("Alt+k");
  await tabTo(page.getByRole("button", { name: "This square" }));
  assert.equal(await press(page, "Enter"), "a1, white rook");
  assert.equal(await press(page, "k"), "e1, white king");
  assert.ok(await hasFocus(page.getByRole("button", { name: "This square" })));
});

for (const [heading, steps] of Object.entries({
  "Special moves": [
    [/^Move 20, Black\. The black pawn at square d7/, "r3k2r/1P6/8/3pP3/8/8/8/R3K2R"],
    [/en passant\.$/, "r3k2r/1P6/3P4/8/8/8/8/R3K2R"],
    [/^Move 21, Black\. Black castles king side\.$/, "r4rk1/1P6/3P4/8/8/8/8/R3K2R"],
    [/promotes to a knight\.$/, "N4rk1/8/3P4/8/8/8/8/R3K2R"],
    [/f7\.$/, "N5k1/5r2/3P4/8/8/8/8/R3K2R"],
    [/^Move 23, White\. White castles queen side\.$/, "N5k1/5r2/3P4/8/8/8/8/2KR3R"],
    [/^Move 23, Black\. Null move\.$/, "N5k1/5r2/3P4/8/8/8/8/2KR3R"],
    [/giving check\.$/, "N5kR/5r2/3P4/8/8/8/8/2KR4"],
  ],
  Chess960: [
    [/a3\.$/, "1r3kr1/pppppppp/8/8/8/P7/1PPPPPP1/RR3KR1"],
    [/a6\.$/, "1r3kr1/1ppppppp/p7/8/8/P7/1PPPPPP1/RR3KR1"],
    [/White castles king side\.$/, "1r3kr1/1ppppppp/p7/8/8/P7/1PPPPPP1/RR3RK1"],
    [/Black castles queen side\.$/, "2kr2r1/1ppppppp/p7/8/8/P7/1PPPPPP1/RR3RK1"],
  ],
  Stalemate: [[/g6\.$/, "7k/8/5KQ1/8/8/8/8/8"]],
})) {
  test(`${heading}: each step is drawn, and has the ROTN and description that convert gives`, async () => {
    const page = await openAt(heading);
    for (const [words, placement] of steps) {
      assert.match(await press(page, "Shift+D"), words);
      assert.equal(await drawnPlacement(page), placement);
      const fen = await copied(page, "Shift+C");
      assert.equal(fen.split(" ")[0], placement);
      assert.equal(await copied(page, "c"), rotnbook(["convert", fen]));
      assert.equal(await saved(page), `${rotnbook(["convert", "--rotn", "it", fen])}\n`);
      assert.equal(await press(page, "s"), rotnbook(["convert", "--to", "speech", fen]).replaceAll("\n", " "));
    }
    await press(page, "Shift+A", "PageDown");
    assert.equal(await drawnPlacement(page), steps.at(-1)[1]);
  });
}

test("a diagram is copied as printed, and saved as convert writes it for Scacchi-it", async () => {
  const page = await openBook();
  const folder = newFolder();
  rotnbook(["convert", SOURCE, "--rotn", "it", "--split", folder]);
  const files = readdirSync(folder).sort();
  for (const [index, heading] of ["Diagram", "Placement", "From Black"].entries()) {
    await explore(page, heading);
    assert.equal(await copied(page, "c"), await page.locator(".rotn").nth(index).textContent());
    assert.equal(await saved(page), readFileSync(join(folder, files[index]), "utf8"));
    await close(page);
  }
});

test("variations are entered, cycled and left", async () => {
  const page = await openAt("Variations");
  await assertDialogue(page, [
    ["Shift+A", "No earlier move."],
    ["Shift+D", "Move 1, White. The white pawn at square e2 moves to square e4."],
    ["v", "This move has no variation."],
    ["Shift+D", /^Move 1, Black\. .* e5\. Variations: 2\.$/],
    ["v", /^Variation 1\. Move 1, Black\. .* c5\.$/],
    ["v", /^Variation 2\. .* e6\.$/],
    ["v", /^Main line\. .* e5\./],
    ["v", /c5\.$/],
    ["Shift+D", /f3\. Variations: 1\.$/],
    ["v", /^Variation 1\. Move 2, White\. .* c3\.$/],
    ["End", /d5\.$/],
    ["Shift+D", "End of variation."],
  ]);
  assert.equal(await drawnPlacement(page), "rnbqkbnr/pp2pppp/8/2pp4/4P3/2P5/PP1P1PPP/RNBQKBNR");
  await assertDialogue(page, [
    ["Shift+V", /^Outer variation\. Move 2, White\. .* f3\./],
    ["Shift+D", /d6\.$/],
    ["Shift+V", /^Main line\. Move 1, Black\. .* e5\./],
    ["End", /^Move 7, Black\. .* giving checkmate\.$/],
    ["s", /White is checkmated\./],
    ["l", /giving checkmate\.$/],
    ["Shift+D", "Black wins. No further move."],
    ["Home", "Starting position. Move 1. White to move."],
  ]);
});

test("games with the same opening stay apart, and a suggestion in prose is a variation", async () => {
  const page = await openAt("The same opening");
  assert.match(await press(page, "End"), /^Move 2, White\. .* f4\.$/);
  await close(page);
  await explore(page, "Prose");
  await assertDialogue(page, [
    ["End", /c4\. Variations: 1\.$/],
    ["v", /^Variation 1\. Move 2, White\. The white knight .* f3\.$/],
    ["End", /e3\.$/],
  ]);
});

const FIELD = { name: "Your move" };

async function type(page, move) {
  await page.getByRole("textbox", FIELD).fill(move);
  return press(page, "Enter");
}

test("a typed move is read in any usual spelling, and judged against the book", async () => {
  const page = await openAt("Special moves");
  await page.keyboard.press("m");
  assert.ok(await hasFocus(page.getByRole("textbox", FIELD)));
  for (const [move, answer] of [
    ["hello", /^That is not a move/],
    ["Kd7", /not legal/],
    ["O-O-O", /not legal/],
    ["0-0", /^That is not the book's move\.$/],
    ["20... d7-d5", /^That is the book's move\. Move 20, Black\. .* en passant\. Your move\.$/],
    ["e8g8", /^That is the book's move\. .* promotes to a knight\. Your move\.$/],
    ["rf7", /castles queen side\. Your move\.$/],
  ]) assert.match(await type(page, move), answer, move);
  await page.keyboard.press("Escape");
  await press(page, "Home", "Shift+D", "Shift+D", "Shift+D");
  assert.match(await type(page, "bxa8"), /letter of the new piece/);
  assert.match(await type(page, "bxa8=Q"), /not the book's move/);
  assert.match(await type(page, "Bxa8"), /not legal/);
  assert.match(await type(page, "ba8n"), /^That is the book's move/);
});

test("a man is picked up and put down, and a variation leaves the position as it was", async () => {
  const page = await openAt("Variations");
  await assertDialogue(page, [
    ["Shift+D", /e4\.$/],
    ["Enter", "The side to move has no man here."],
    ["7", "a7, black pawn"],
    ["Shift+Digit3", "c7, black pawn"],
    ["Enter", /^Picked up: black pawn on c7\./],
    ["5", "c5, empty"],
    ["Enter", /^The book has that move only as a variation\. .* c5\. Move 2, White\. .* f3\. The position is as before\.$/],
  ]);
  assert.equal(await drawnPlacement(page), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
  assert.match(await press(page, "7", "Shift+Digit5", "Enter", "5", "Enter"), /^That is the book's move\. .* f3\. Your move\.$/);
});

test("reading goes on from the move shown, and no move is a tab stop", async () => {
  const page = await openAt("The same opening");
  await press(page, "End");
  await close(page, () => page.keyboard.press("g"));
  assert.ok(await hasFocus(page.locator('.move[data-uci="f2f4"]')));
  assert.equal(await page.locator(".move").evaluateAll((moves) => moves.filter((move) => move.tabIndex >= 0).length), 0);
});

test("a touch screen reaches moves, squares and questions", async () => {
  const page = await openBook({ hasTouch: true, viewport: { width: 360, height: 700 } });
  const tap = (locator) => announcementOf(page, () => locator.tap());
  const move = page.locator('.move[data-uci="f2f4"]');
  assert.match(await tap(move), /moves to square f4\. f4, white pawn$/);
  assert.equal(await tap(page.getByRole("img", { name: "e5" })), "e5, black pawn");
  assert.match(await tap(page.getByRole("button", { name: "Attackers" })), /Attackers: white pawn on f4\./);
  await close(page, () => page.getByRole("button", { name: "Close" }).tap());
  assert.ok(await hasFocus(move));
});

test("the browser's voice gets the text, move, side, en passant and men in turn", async () => {
  const page = await openAt("Diagram");
  // A test machine has no voice and no loudspeaker.
  await page.evaluate(() => {
    window.spoken = [];
    speechSynthesis.speak = (utterance) => window.spoken.push(utterance.text);
  });
  await page.keyboard.press("t");
  assert.deepEqual((await page.evaluate(() => window.spoken)).slice(0, 4), [
    "Diagram: Réti's idea. Move 21. Black to move.",
    "The pawn on e4 may be captured en passant.",
    "White's men:",
    "King on e1.",
  ]);
});

test("where copying is refused, the text is offered in a box", async () => {
  const page = await openAt("Placement");
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
  });
  await page.keyboard.press("Shift+C");
  assert.equal(await page.locator("textarea:focus").inputValue(), "8/8/8/3k4/8/8/1Q6/4K3");
  await page.keyboard.press("Escape");
  assert.ok(await hasFocus(page.locator(".explorer-board")));
});

test("announcements follow the book's alphabet, perspective and style of moves", async () => {
  const page = await openEdition("--squares", "anna", "--perspective", "black", "--moves", "brief");
  await explore(page, "Special moves");
  await assertDialogue(page, [
    ["o", "Anna 1, my rook"],
    ["8", "Anna 8, your rook"],
    ["Shift+D", "Your move 20. Pawn to David 5."],
  ]);
});

for (const [language, rook] of Object.entries({ it: "torre bianca", de: "weißer Turm", es: "torre blanca", fr: "tour blanche" })) {
  test(`the board speaks ${language}`, async () => {
    const page = await openEdition("--lang", language, "--notation", "en");
    await explore(page, "Special moves");
    assert.equal(await press(page, "o"), `a1, ${rook}`);
    for (const key of ["h", "Shift+H", "x", "a", "q", "f", "v", "Shift+D"]) {
      assert.doesNotMatch(await press(page, key), /undefined|[{}]/);
    }
    const fen = await copied(page, "Shift+C");
    const convert = (...flags) => rotnbook(["convert", "--lang", language, ...flags, fen]);
    assert.equal(await press(page, "s"), convert("--to", "speech").replaceAll("\n", " "));
    assert.equal(await copied(page, "c"), convert());
  });
}

for (const [colorScheme, width] of [["light", 1280], ["dark", 320]]) {
  test(`the open board and its list of keys pass axe-core, ${colorScheme} and ${width} pixels wide`, async () => {
    const page = await openBook({ colorScheme, viewport: { width, height: 720 } });
    await explore(page, "Diagram");
    await assertAccessible(page);
    await press(page, "s");
    await page.keyboard.press("?");
    const title = page.locator(".explorer-help > div");
    assert.ok(await hasFocus(title));
    assert.ok(await title.evaluate((own) => {
      const { x, y } = own.getBoundingClientRect();
      return document.elementFromPoint(x + 5, y + 15).parentElement.closest(".explorer-help");
    }), "a long message hides the focus");
    await assertAccessible(page);
    assert.ok(await page.getByRole("dialog").evaluate((dialog) => dialog.scrollWidth <= dialog.clientWidth));
    await page.keyboard.press("Escape");
    assert.ok(await hasFocus(page.locator(".explorer-board")));
  });
}
