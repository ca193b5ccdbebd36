// The dialog with the board, its buttons and the live region. It knows no chess.

/** @param {Command} command */
function sayKeys({ keys, shownAs }) {
  const name = (/** @type {string} */ key) => BOOK.explorer.keys[key] ?? key.toUpperCase();
  return (shownAs ? [shownAs] : keys).map((chord) => chord.split("+").map(name).join("+")).join(", ");
}

/** The keys with which a browser scrolls the element that has focus. */
const SCROLLING_KEYS = ["arrowup", "arrowdown", "pageup", "pagedown", "home", "end"];

class View {
  /** From the top left, as they are seen. */
  cells = SQUARES.map(() => create("div", { role: "img" }));
  // One tab stop. As an application it makes screen readers pass their keys on.
  board = create("div", {
    class: "explorer-board",
    role: "application",
    tabindex: "0",
    "aria-label": BOOK.explorer.board,
    "aria-describedby": "explorer.hint",
  }, ...this.cells);
  marks = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  answer = create("p");
  // It can be tabbed to, since a long answer must be scrolled in a small window.
  message = create("div", { class: "explorer-message", tabindex: "0", "aria-live": "polite", "aria-atomic": "true" }, this.answer);
  moveField = create("input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", size: "7" });
  moveForm = create("form", {},
    create("label", {}, `${BOOK.explorer.entering.field} `, this.moveField), create("button", {}, BOOK.explorer.entering.play));
  copyBox = create("textarea", { readonly: "", rows: "8", hidden: "", "aria-label": BOOK.explorer.copy_by_hand });
  // When focus leaves the board, Orca speaks only if it goes to an element that has a block inside.
  helpTitle = create("div", { tabindex: "-1" }, create("h3", {}, BOOK.explorer.labels.help));
  help = create("div", { class: "explorer-help", hidden: "" }, this.helpTitle);
  closeButton = create("button", { type: "button" }, BOOK.explorer.labels.close);
  dialog = create("dialog", { class: "explorer", lang: BOOK.language, "aria-labelledby": "explorer.title" });

  /** @param {Command[]} commands @param {(command: Command) => void} run @param {() => void} close
   * @param {(typed: string) => void} tryMove */
  constructor(commands, run, close, tryMove) {
    const { board, hint, labels } = BOOK.explorer;
    const buttons = (/** @type {NonNullable<Command["group"]>} */ group) =>
      create("div", { class: `explorer-${group}`, role: "group", "aria-labelledby": `explorer.${group}` },
        create("h3", { id: `explorer.${group}` }, labels[group]),
        ...commands.filter((command) => command.group === group)
          .map((command) => createButton(command.label, () => run(command))));
    this.help.append(create("table", {}, ...commands.map((command) =>
      create("tr", {}, create("th", { scope: "row" }, command.label), create("td", {}, sayKeys(command))))));
    this.dialog.append(
      // Orca passes keys on only if focus comes to the board through another application.
      create("div", { class: "explorer-table", role: "application", "aria-labelledby": "explorer.title" }, this.board, this.marks),
      this.message,
      create("div", { class: "explorer-top" }, create("h2", { id: "explorer.title" }, board), this.closeButton),
      create("div", { class: "explorer-panel" },
        buttons("moves"), this.moveForm, buttons("questions"), buttons("tools"), this.copyBox,
        create("p", { id: "explorer.hint" }, hint), createButton(labels.help, () => this.showHelp()), this.help),
    );
    this.marks.setAttribute("viewBox", "0 0 8 8");
    this.marks.ariaHidden = "true";
    this.closeButton.addEventListener("click", close);
    this.moveForm.addEventListener("submit", (event) => {
      event.preventDefault();
      tryMove(this.moveField.value);
      this.moveField.value = "";
    });
    this.copyBox.addEventListener("blur", () => (this.copyBox.hidden = true));
    this.dialog.addEventListener("keydown", (event) => this.#wrapFocus(event));
    document.body.append(this.dialog);
  }

  /** Orca falls silent on a page that has been inert, as it is behind a modal dialog. */
  show() {
    this.answer.textContent = "\u00A0";
    this.dialog.ariaModal = "true";
    this.dialog.classList.remove("faded");
    this.dialog.show();
    this.board.focus();
  }

  /** Takes it out of sight, and leaves it to be closed. */
  fade() {
    this.answer.textContent = BOOK.explorer.closed;
    this.dialog.ariaModal = null;
    this.dialog.classList.add("faded");
  }

  get isShown() {
    return this.dialog.open && !this.dialog.classList.contains("faded");
  }

  /** Keeps Tab inside the dialog. @param {KeyboardEvent} event */
  #wrapFocus(event) {
    if (event.key !== "Tab" || !this.isShown) return;
    const all = /** @type {NodeListOf<HTMLElement>} */ (this.dialog.querySelectorAll('button, input, textarea, [tabindex="0"]'));
    const stops = [...all].filter((stop) => stop.checkVisibility());
    if (event.shiftKey) stops.reverse();
    const side = event.shiftKey ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
    if (stops.some((stop) => (document.activeElement?.compareDocumentPosition(stop) ?? 0) & side)) return;
    event.preventDefault();
    stops[0].focus();
  }

  /** @param {string[]} marks Each is two squares and a colour: "e2e4#0a7a2f". @param {Side} bottom */
  drawMarks(marks, bottom) {
    const centre = (/** @type {string} */ name) => {
      const cell = SQUARES.findIndex((index) => coordinates(squareOfCell(index, bottom)) === name);
      return [fileOf(cell) + 0.5, rankOf(cell) + 0.5];
    };
    this.marks.innerHTML = marks.map((mark) => {
      const [[x, y], [toX, toY], colour] = [centre(mark.slice(0, 2)), centre(mark.slice(2, 4)), mark.slice(4)];
      const length = Math.hypot(toX - x, toY - y);
      if (length === 0) return `<circle cx="${x}" cy="${y}" r=".44" fill="none" stroke="${colour}" stroke-width=".08"/>`;
      const turn = `translate(${x} ${y}) rotate(${Math.atan2(toY - y, toX - x) * 180 / Math.PI})`;
      return `<path transform="${turn}" fill="${colour}" opacity=".8" d="M.2-.07H${length - 0.4}v-.15l.4.22-.4.22v-.15H.2z"/>`;
    }).join("");
  }

  /** @param {Board} board @param {Side} bottom @param {number} cursor @param {number[]} changed */
  draw(board, bottom, cursor, changed) {
    this.cells.forEach((cell, index) => {
      const square = squareOfCell(index, bottom);
      const man = board[square];
      const [file, rank] = coordinates(square);
      cell.className = joined(
        (fileOf(square) + rankOf(square)) % 2 === 0 && "dark",
        changed.includes(square) && "changed",
        square === cursor && "cursor",
      );
      // A screen reader hears of every change, and falls behind if there are many.
      if (cell.ariaLabel === saySquare(board, square)) return;
      cell.ariaLabel = saySquare(board, square);
      Object.assign(cell.dataset, { file, rank });
      cell.innerHTML = man
        ? `<svg viewBox="0 0 100 100" class="${man.side}" aria-hidden="true">${BOOK.drawings[man.kind]}</svg>`
        : "";
    });
  }

  /** @param {string} text */
  announce(text) {
    // Screen readers skip a live region whose text has not changed.
    const difference = this.message.textContent === text ? "\u00A0" : "";
    this.answer.textContent = text + difference;
    this.message.scrollTop = 0;
    // A long answer may have pushed the control that has focus out of sight.
    if (document.activeElement?.matches("button, input")) document.activeElement.scrollIntoView({ block: "nearest" });
  }

  /** Scrolls an answer that is too long for its box, and from its end goes back to its start. */
  showMore() {
    const { scrollTop, clientHeight, scrollHeight } = this.message;
    const line = parseFloat(getComputedStyle(this.answer).lineHeight);
    const isAtEnd = scrollTop + clientHeight >= scrollHeight - 1;
    this.message.scrollTop = isAtEnd ? 0 : scrollTop + Math.max(line, clientHeight - line);
  }

  /** Whether the element that has focus needs a key for itself. @param {string} key */
  keepsKey(key) {
    const focused = document.activeElement;
    if (focused === this.message) return SCROLLING_KEYS.includes(key);
    return focused instanceof HTMLButtonElement && (key === "enter" || key === "space");
  }

  askForMove(start = "") {
    this.moveField.value = start;
    this.moveField.focus();
  }

  showHelp() {
    this.help.hidden = false;
    this.helpTitle.focus();
  }

  /** @param {string} text */
  offerToCopy(text) {
    Object.assign(this.copyBox, { value: text, hidden: false });
    this.copyBox.focus();
    this.copyBox.select();
  }

  /** Whether the reader is in the list of keys or in a box of text, which need the keys themselves. */
  get isInAside() {
    const focused = document.activeElement;
    // A screen reader that reads the list leaves focus on no control.
    return focused === this.copyBox || focused === this.moveField || !this.help.hidden && !focused?.matches("button, .explorer-board");
  }

  get isInEmptyField() {
    return document.activeElement === this.moveField && this.moveField.value === "";
  }

  leaveAside() {
    this.board.focus();
    this.help.hidden = true;
  }
}

/** @param {number} index @param {Side} bottom */
function squareOfCell(index, bottom) {
  const [row, column] = [rankOf(index), fileOf(index)];
  return bottom === "white" ? (7 - row) * 8 + column : row * 8 + 7 - column;
}
