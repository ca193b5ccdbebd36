// Adds the ways into the board. A move stays plain text, so that a game is read without "button"
// before each move and Tab does not stop at thousands of them; a click on one opens it all the same.

function addExplorer() {
  const games = new PageGames();
  /** @type {Explorer | undefined} */
  let explorer;
  /** @param {Stop | undefined} stop @param {HTMLElement} opener @param {HTMLElement} [figure] */
  const open = (stop, opener, figure) => stop && (explorer ??= new Explorer()).open(stop, opener, figure);
  /** @param {string} label @param {() => Promise<Stop | undefined>} findStop @param {HTMLElement} [figure] */
  const wayIn = (label, findStop, figure) => {
    const button = createButton(label, async () => open(await findStop(), button, figure));
    return create("div", { class: "explore", lang: BOOK.language }, button);
  };

  for (const figure of games.diagrams) {
    const button = wayIn(BOOK.explorer.open_diagram, () => games.stopOfDiagram(figure), figure);
    figure.querySelector(".description")?.after(button);
  }
  for (const game of games.all) {
    if (game.opens === undefined) continue;
    placeBefore(games.moves[game.opens], wayIn(BOOK.explorer.open_moves, () => games.startOf(game)));
  }

  document.addEventListener("click", async ({ target }) => {
    const move = target instanceof Element && !target.closest("a") ? target.closest(".move[data-fen]") : null;
    const isSelecting = getSelection()?.isCollapsed === false;
    if (move instanceof HTMLElement && !isSelecting) open(await games.stopOfMove(move), move);
  });
  document.documentElement.classList.add("explorable");
}

/** Puts a button where a reader meets it just before `move`. @param {HTMLElement} move @param {HTMLElement} button */
function placeBefore(move, button) {
  const block = move.closest("p, li, td, th, dt, dd, caption, figcaption, h1, h2, h3, h4, h5, h6");
  const whole = move.closest("table, .moves");
  if (whole?.querySelector(".move") === move && !whole.contains(move.closest(".solution"))) whole.before(button);
  else if (block?.matches("p")) block.before(button);
  else if (block?.matches("li, td, th, dt, dd, caption")) block.prepend(button);
  else block?.after(button);
}

/** The move of this page that an address leads to, if it does. @param {string} address */
function moveAt(address) {
  const { pathname, hash } = new URL(address, location.href);
  const index = /^#move\.(\d+)$/.exec(hash)?.[1];
  return index && pathname === location.pathname ? elementsOf("main .move").at(Number(index)) : undefined;
}

/** Takes the reader to the move from which they have chosen to read on, on another page. */
function landOnMove() {
  const move = moveAt(location.href);
  if (move) land(move);
}
