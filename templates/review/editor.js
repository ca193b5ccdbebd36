// A board whose men can be corrected by mouse or keyboard.

const EDITOR_LETTERS = "kqrbnp";
const EDITOR_KINDS = ["king", "queen", "rook", "bishop", "knight", "pawn"];
/** @type {Record<string, [number, number]>} */
const EDITOR_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement} element @param {string} man @returns {string} its name */
function showMan(element, man) {
  const kind = EDITOR_LETTERS.indexOf(man.toLowerCase());
  const side = man === man.toUpperCase() ? "white" : "black";
  element.innerHTML = man && `<svg class="${side}" viewBox="0 0 100 100" aria-hidden="true">${REVIEW.drawings[kind]}</svg>`;
  return man ? `${side} ${EDITOR_KINDS[kind]}` : "empty";
}

/** @param {ReviewedPicture} picture @param {() => void} onChange */
function createEditor(picture, onChange) {
  // A place counts from the upper left, as the picture has it.
  const squareAt = (/** @type {number} */ place) => (picture.isFromBlack ? place ^ 7 : place ^ 56);
  let chosen = picture.doubts.length > 0 ? squareAt(picture.doubts[0]) : 0;
  const cells = Array.from({ length: 64 }, (_, place) => createButton("", () => choose(place)));

  /** @param {number} place */
  function draw(place) {
    const [cell, square] = [cells[place], squareAt(place)];
    const isDoubtful = picture.doubts.includes(square);
    const name = `${"abcdefgh"[square % 8]}${(square >> 3) + 1}`;
    cell.ariaLabel = `${name}, ${showMan(cell, picture.men[square])}${isDoubtful ? ", doubtful" : ""}`;
    cell.title = name;
    [cell.dataset.file, cell.dataset.rank] = name;
    cell.className = `${(place + (place >> 3)) % 2 ? "dark" : ""} ${isDoubtful ? "doubtful" : ""}`;
    cell.tabIndex = place === chosen ? 0 : -1;
  }

  /** @param {number} place */
  function choose(place) {
    cells[chosen].tabIndex = -1;
    chosen = place;
    cells[place].tabIndex = 0;
    cells[place].focus();
  }

  /** @param {string} man */
  function put(man) {
    picture.men[squareAt(chosen)] = man;
    picture.doubts = picture.doubts.filter((square) => square !== squareAt(chosen));
    draw(chosen);
    cells[chosen].focus();
    onChange();
  }

  function turn() {
    picture.men.reverse();
    picture.doubts = picture.doubts.map((square) => 63 - square);
    picture.isFromBlack = !picture.isFromBlack;
    cells.forEach((_, place) => draw(place));
    onChange();
  }

  const board = create("div", { class: "board", role: "toolbar", "aria-label": `Position of ${picture.key}` }, ...cells);
  board.addEventListener("keydown", (event) => {
    const step = EDITOR_STEPS[event.key];
    const within = (/** @type {number} */ index) => Math.min(7, Math.max(0, index));
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (step) choose(within((chosen % 8) + step[0]) + 8 * within((chosen >> 3) + step[1]));
    else if (["Delete", "Backspace"].includes(event.key)) put("");
    else if (/^[kqrbnp]$/i.test(event.key)) put(event.key);
    else return;
    event.preventDefault();
  });
  const men = [..."KQRBNP", "", ..."kqrbnp"].map((man) => {
    const button = createButton("", () => put(man));
    button.title = showMan(button, man);
    // The keyboard has letters for these.
    button.tabIndex = -1;
    return button;
  });
  const side = create("input", { type: "checkbox" });
  side.checked = picture.isFromBlack;
  side.addEventListener("change", turn);
  cells.forEach((_, place) => draw(place));
  return create("div", {}, board, create("div", { class: "men" }, ...men), create("label", {}, side, "Seen from Black's side"));
}
