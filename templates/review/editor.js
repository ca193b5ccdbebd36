// A board whose men can be corrected by mouse or keyboard.

const EDITOR_LETTERS = "kqrbnp";
const EDITOR_KINDS = ["king", "queen", "rook", "bishop", "knight", "pawn"];
/** @type {Record<string, [number, number]>} */
const EDITOR_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string} man */
function nameOfMan(man) {
  if (!man) return "empty";
  return `${man === man.toUpperCase() ? "white" : "black"} ${EDITOR_KINDS[EDITOR_LETTERS.indexOf(man.toLowerCase())]}`;
}

/** @param {number} square */
function nameOfSquare(square) {
  return `${"abcdefgh"[square % 8]}${(square >> 3) + 1}`;
}

/** @param {HTMLElement} element @param {string} man */
function showMan(element, man) {
  const drawing = REVIEW.drawings[EDITOR_LETTERS.indexOf(man.toLowerCase())];
  const side = man === man.toUpperCase() ? "white" : "black";
  element.innerHTML = man && `<svg class="${side}" viewBox="0 0 100 100" aria-hidden="true">${drawing}</svg>`;
}

/** @param {PictureReview} review @param {(square: number, man: string) => void} onPut */
function createEditor(review, onPut) {
  // A place counts from the upper left, as the picture has it.
  const squareAt = (/** @type {number} */ place) => (review.answer.isFromBlack ? place ^ 7 : place ^ 56);
  let chosen = review.answer.doubts.length > 0 ? squareAt(review.answer.doubts[0]) : 0;
  const cells = Array.from({ length: 64 }, (_, place) => createButton("", () => choose(place)));

  function draw() {
    const { men, doubts } = review.answer;
    cells.forEach((cell, place) => {
      const square = squareAt(place);
      const isDoubtful = doubts.includes(square);
      const label = `${nameOfSquare(square)}, ${nameOfMan(men[square])}${isDoubtful ? ", doubtful" : ""}`;
      if (cell.ariaLabel === label) return;
      showMan(cell, men[square]);
      cell.ariaLabel = label;
      cell.title = nameOfSquare(square);
      [cell.dataset.file, cell.dataset.rank] = nameOfSquare(square);
      cell.className = `${(place + (place >> 3)) % 2 ? "dark" : ""} ${isDoubtful ? "doubtful" : ""}`;
      cell.tabIndex = place === chosen ? 0 : -1;
    });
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
    onPut(squareAt(chosen), man);
    cells[chosen].focus();
  }

  const board = create("div", { class: "board", role: "toolbar", "aria-label": `Position of ${review.picture.key}` }, ...cells);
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
  const palette = [..."KQRBNP", "", ..."kqrbnp"].map((man) => {
    const button = createButton("", () => put(man));
    showMan(button, man);
    button.title = nameOfMan(man);
    // The keyboard has letters for these.
    button.tabIndex = -1;
    return button;
  });
  return { element: create("div", {}, board, create("div", { class: "men" }, ...palette)), draw };
}
