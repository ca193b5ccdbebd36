// What the script adds around the text, and the board in small windows.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertAccessible, close, drawnPlacement, hasFocus, openPage, press, siteOf } from "./harness.js";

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
  assert.deepEqual(await page.locator("main li").allTextContents(), ["1. Reti against X", "Two First. Réti loved this."]);
  await assertAccessible(page);
});

async function search(page, words) {
  await page.getByRole("searchbox").fill(words);
  await page.keyboard.press("Enter");
  await page.getByText(/^Results/).waitFor();
  return page.locator("main li").allTextContents();
}

test("search puts a label first, matches phrases, lands on the match, and comes back", async () => {
  const filler = "See Example 40 and page 37 of Game 14. The king’s own wing.\n\n".repeat(40);
  const text = `# One\n\n${filler}**Example 40.** Text.\n\n<!-- rotnbook:page 37 -->\n\n## Game No. 14\n\n1. e4 e5\n\n${filler}On the king’s wing 2. Nf3 is best.\n\n## Game 140`;
  const page = await openPage(siteOf({ "a.md": text }), "index.search.html");
  assert.equal((await search(page, "example 40"))[0], "One Example 40. Text.");
  assert.equal((await search(page, "p. 37"))[0], "Page 37");
  const games = await search(page, "Game 14");
  assert.ok(games[0] === "Game No. 14" && !games.includes("Game 140"));
  assert.match((await search(page, "king's wing"))[0], /On the king’s wing .*knight from g1 to f3/);
  await page.locator("main li a").first().click();
  assert.equal(await page.locator("mark:focus").textContent(), "king’s wing");
  assert.ok(await isInWindow(page.locator("mark")));
  await page.goBack();
  await page.locator("main li:first-child a:focus").waitFor();
});

test("a solution in prose is hidden, found by its link, hidden again, and played on the board", async () => {
  const mate = "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1";
  const site = siteOf({
    "a.md": `# Tests\n\n## Exercise 1\n\n${ENDING}\n\n## Exercise 2\n\n${mate}`,
    "b.md": "# Solutions\n\nExercise 1: 1. Ra8+ Kd7\n\nExercise 2: 1. Rb8#",
  });
  const page = await openPage(site, "a.html");
  await page.getByRole("button", { name: "Explore this position" }).last().focus();
  assert.match(await press(page, "Enter"), /To try a move, press M/);
  await page.keyboard.type("mRa8");
  assert.equal(await press(page, "Enter"), "That is not the book's move. But it is checkmate.");
  await page.keyboard.type("Rb8#");
  assert.match(await press(page, "Enter"), /^That is the book's move\..* That ends the book's line\.$/);
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await close(page);
  await page.getByRole("link", { name: "Go to the solution" }).last().click();
  await button(page, "Hide the solution: Exercise 2").waitFor();
  assert.deepEqual(await page.locator(".solution").evaluateAll((all) => all.map((own) => own.hidden)), [true, false]);
  await assertAccessible(page);
  await button(page, "Hide the solution: Exercise 2").click();
  assert.equal(await page.locator(".solution:visible").count(), 0);
});

test("a solution at the back is shown when its link is followed", async () => {
  const puzzle = `[FEN "${ENDING}"]\n\n1. Ra8+ *\n\n`;
  const page = await openPage(siteOf({ "a.pgn": puzzle.repeat(2) }, "--solutions", "end"), "a.html");
  await openBoard(page, "Explore this position");
  assert.match(await press(page, "Shift+D"), /square a8/);
  await close(page);
  await page.getByRole("link", { name: "Go to the solution" }).first().click();
  await button(page, "Hide the solution").waitFor();
  assert.equal(await page.locator(".solution:visible").count(), 1);
});

test("the index of players is one link from any page", async () => {
  const page = await openPage(siteOf({ "a.pgn": '[White "Ann Zed"]\n[Black "Bob Moss"]\n\n1. e4 *\n\n'.repeat(8) }), "a.html");
  await page.getByRole("link", { name: "Index of players" }).click();
  await page.getByRole("link", { name: "Z", exact: true }).waitFor();
  await assertAccessible(page);
});

test("the front page offers the place where the reader left off", async () => {
  const page = await openPage(siteOf({ "a.md": `# One\n\n${"Text.\n\n".repeat(80)}## Two\n\n${"More.\n\n".repeat(80)}` }), "a.html");
  await page.getByText("More.").nth(20).evaluate((paragraph) => paragraph.scrollIntoView());
  await page.waitForFunction(() => Object.values(localStorage).some((value) => value.includes("Two")));
  await page.clock.install();
  await page.evaluate(() => new Promise((resolve) => {
    addEventListener("scroll", resolve);
    scrollTo(0, 0);
  }));
  await page.clock.runFor(1000);
  await page.goto(page.url().replace("a.html", "index.html"));
  await page.getByRole("link", { name: "Continue where you left off: Two" }).click();
  await page.waitForFunction(() => document.activeElement.textContent === "More.");
  assert.ok(await hasFocus(page.getByText("More.").nth(20)));
});

test("the board steps over a page break, says when it has lost the game, and reads on there", async () => {
  const page = await openPage(siteOf({ "a.md": "# One\n\n1. e4 e5", "b.md": "# Two\n\n2. Nf3\n\n2... Qh1" }), "a.html");
  await openBoard(page, "Follow these moves on a board");
  assert.match(await press(page, "End"), /moves to square f3/);
  assert.equal(await press(page, "Shift+D"), "The text goes on, but the board has lost the game.");
  await page.keyboard.press("g");
  await page.locator('.move[data-uci="g1f3"]:focus').waitFor();
  assert.match(page.url(), /b\.html/);
});

/** Games that start alike and repeat their positions, with so many notes that each fills pages. */
function longBook() {
  const shuffle = [["Nf3", "Nf6"], ["Ng1", "Ng8"]];
  const remark = `${"The players take their time. ".repeat(900)}\n\n`;
  return ["a", "b", "c", "h"].map((file, index) => {
    const moves = [["e4", "e5"], ...Array(5 + index).fill(shuffle).flat(), [`${file}3`, `${file}6`]];
    const text = moves.map(([white, black], at) =>
      `**${at + 1}. ${white} ${black}**${at === moves.length - 1 ? " **0-1**" : ""}\n\n\\[${at + 1}... d6 ${at + 2}. d3\\]\n\n${remark}`);
    return `## Game ${index + 1}\n\nWhite: Ann Lee. Black: Bob Ray.\n\n${text.join("")}After ${moves.length + 1}. d4 it might go on.\n\n`;
  }).join("");
}

/** The square that each move of each game's main line goes to. */
function squaresOfGames(pgn) {
  return pgn.split("[Event ").slice(1).map((game) => {
    let moves = game.slice(game.indexOf("\n\n")).replace(/\{[^}]*\}/g, "");
    while (moves.includes("(")) moves = moves.replace(/\([^()]*\)/g, "");
    return moves.match(/[a-h][1-8]/g);
  });
}

for (const kind of ["prose", "PGN"]) {
  test(`every game of a long book in ${kind} has one button, and steps as its PGN has it`, async () => {
    const prose = siteOf({ "a.md": `# Games\n\n${longBook()}` }, "--format", "pgn", "--title", "Long");
    const pgn = readFileSync(join(prose, "../long.pgn"), "utf8");
    const site = kind === "prose" ? prose : siteOf({ "a.pgn": pgn });
    const games = squaresOfGames(pgn);
    assert.deepEqual(games.map((moves) => moves.length), [24, 28, 32, 36]);
    const names = readdirSync(site).filter((name) => /^a.*html$/.test(name)).sort((one, other) => one.length - other.length || one.localeCompare(other));
    assert.ok(names.length > games.length);
    const squareIn = (said) => /moves to square (\w\d)/.exec(said)?.[1];
    for (const name of names) {
      const page = await openPage(site, name);
      for (const opener of await page.getByRole("button", { name: "Follow these moves" }).all()) {
        const squares = games.shift();
        await opener.focus();
        await press(page, "Enter", "f");
        const flipped = await drawnPlacement(page);
        for (const square of squares) assert.equal(squareIn(await press(page, "Shift+D")), square);
        assert.equal(await press(page, "Shift+D"), "Black wins. No further move.");
        for (const square of squares.slice(0, -1).reverse()) assert.equal(squareIn(await press(page, "Shift+A")), square);
        await press(page, "Shift+A");
        assert.equal(await drawnPlacement(page), flipped);
        await close(page);
      }
      await page.close();
    }
    assert.deepEqual(games, []);
  });
}

test("no word of a table of moves is broken on a phone", async () => {
  const table = "| | White | Black |\n|-|-|-|\n| 1. | f3 | e5 |\n| 2. | g4 | Qh4# |";
  const page = await openPage(siteOf({ "a.md": table }), "a.html", { viewport: { width: 200, height: 400 } });
  const broken = await page.locator(".move").evaluateAll((moves) => moves.flatMap(({ firstChild: text }) =>
    [...text.data.matchAll(/\w+/g)].filter(({ index, 0: word }) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return range.getClientRects().length > 1;
    }).map(([word]) => word)));
  assert.deepEqual(broken, []);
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

  test(`at ${width} by ${height} every answer can be read to its end`, async () => {
    const page = await openPage(siteOf({ "a.pgn": "1. e4 e5 *" }), "a.html", { viewport: { width, height } });
    const message = page.locator(".explorer-message");
    const unread = () => message.evaluate((box) => box.scrollHeight - box.clientHeight - box.scrollTop);
    await openBoard(page, "Follow these moves on a board");
    await press(page, "Shift+D");
    if (width >= 320) assert.ok(await unread() <= 1, "a move is cut off");
    const answer = await press(page, "s");
    for (let presses = 0; await unread() > 1; presses += 1) {
      assert.ok(presses < 60);
      await page.keyboard.press("Space");
    }
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowUp");
    assert.equal(await message.textContent(), answer);
    assert.ok(await isInWindow(message));
  });
}
