// Adds the ways into the board. A move stays plain text, so that a game is read without "button"
// before each move and Tab does not stop at thousands of them; a click on one opens it all the same.

function addExplorer() {
  const lines = new Lines(document);
  /** @type {Explorer | undefined} */
  let explorer;
  /** @type {Explorer["open"]} */
  const open = (...what) => (explorer ??= new Explorer()).open(...what);
  /** @param {string} label @param {Stop} stop @param {HTMLElement} [figure] */
  const wayIn = (label, stop, figure) => {
    const button = createButton(label, () => open(stop, button, figure));
    return create("div", { class: "explore", lang: BOOK.language }, button);
  };

  for (const [element, stop] of lines.stops) {
    if (!element.matches(".diagram")) continue;
    element.querySelector(".description")?.after(wayIn(BOOK.explorer.open_diagram, stop, element));
  }

  const served = new Set();
  for (const move of lines.openingMoves) {
    const block = move.closest(`p, li, td, th, figcaption, ${HEADINGS}`);
    const start = lines.stops.get(move)?.parent;
    if (!block || !start || served.has(block)) continue;
    served.add(block);
    const button = wayIn(BOOK.explorer.open_moves, start);
    if (block.matches("li, td, th")) block.prepend(button);
    else if (block.matches("p")) block.before(button);
    else block.after(button);
  }

  document.addEventListener("click", ({ target }) => {
    const move = target instanceof Element && !target.closest("a") ? target.closest(".move") : null;
    const isSelecting = getSelection()?.isCollapsed === false;
    if (!(move instanceof HTMLElement) || isSelecting) return;
    const stop = lines.stops.get(move);
    if (stop) open(stop, move);
  });
  document.documentElement.classList.add("explorable");
  const arrival = stopFromOtherPage(lines);
  if (arrival?.move) open(arrival, arrival.move);
}

/** The move to which a reader has stepped from the page before or after. @param {Lines} lines */
function stopFromOtherPage(lines) {
  const [, way, fen] = /^#(after|at)=(.+)$/.exec(location.hash.replaceAll("%20", " ")) ?? [];
  const moves = [...lines.stops.values()].filter((stop) => stop.move);
  if (way === "at") return moves.reverse().find((stop) => stop.fen === fen);
  return way ? moves.find((stop) => stop.parent?.fen === fen)?.parent?.children[0] : undefined;
}
