// The dialog with the board, its buttons and the live region. It knows no chess.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
function create(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} label @param {() => void} action */
function createButton(label, action) {
  const button = create("button", { type: "button" }, label);
  button.addEventListener("click", action);
  return button;
}

/** @param {Command} command */
function sayKeys({ keys, shownAs }) {
  const name = (/** @type {string} */ key) => BOOK.explorer.keys[key] ?? key.toUpperCase();
  return (shownAs ? [shownAs] : keys).map((chord) => chord.split("+").map(name).join("+")).join(", ");
}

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
  message = create("div", { class: "explorer-message", "aria-live": "polite", "aria-atomic": "true" });
  copyBox = create("textarea", { readonly: "", rows: "8", hidden: "", "aria-label": BOOK.explorer.copy_by_hand });
  helpTitle = create("summary", {}, BOOK.explorer.labels.help);
  help = create("details", {}, this.helpTitle);
  dialog = create("dialog", { class: "explorer", lang: BOOK.language, "aria-labelledby": "explorer.title" });

  /** @param {Command[]} commands @param {(command: Command) => void} run @param {() => void} close */
  constructor(commands, run, close) {
    const { board, hint, labels } = BOOK.explorer;
    const buttons = (/** @type {NonNullable<Command["group"]>} */ group) =>
      create("div", { class: `explorer-${group}`, role: "group", "aria-labelledby": `explorer.${group}` },
        create("h3", { id: `explorer.${group}` }, labels[group]),
        ...commands.filter((command) => command.group === group)
          .map((command) => createButton(command.label, () => run(command))));
    this.help.append(create("table", {}, ...commands.map((command) =>
      create("tr", {}, create("th", { scope: "row" }, command.label), create("td", {}, sayKeys(command))))));
    this.dialog.append(
      create("div", { class: "explorer-top" },
        create("h2", { id: "explorer.title" }, board),
        createButton(labels.close, close)),
      create("div", { class: "explorer-table" }, this.board, create("p", { id: "explorer.hint" }, hint)),
      create("div", { class: "explorer-panel" },
        this.message, buttons("moves"), buttons("questions"), buttons("tools"), this.copyBox, this.help),
    );
    this.copyBox.addEventListener("blur", () => (this.copyBox.hidden = true));
    document.body.append(this.dialog);
  }

  /** @param {Board} board @param {Side} bottom @param {number} cursor @param {number[]} changed */
  draw(board, bottom, cursor, changed) {
    this.cells.forEach((cell, index) => {
      const square = squareOfCell(index, bottom);
      const man = board[square];
      const [file, rank] = coordinates(square);
      cell.setAttribute("aria-label", saySquare(board, square));
      cell.className = joined(
        (fileOf(square) + rankOf(square)) % 2 === 0 && "dark",
        changed.includes(square) && "changed",
        square === cursor && "cursor",
      );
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
    this.message.replaceChildren(create("p", {}, text + difference));
    // The message sticks to the top, where it must not cover a button that takes focus.
    this.dialog.style.scrollPaddingTop = `${this.message.offsetHeight}px`;
  }

  showHelp() {
    this.help.open = true;
    this.helpTitle.focus();
    this.help.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  offerToCopy(text) {
    Object.assign(this.copyBox, { value: text, hidden: false });
    this.copyBox.focus();
    this.copyBox.select();
  }

  /** Goes back to the board from the list of keys or the box to copy from, and says if it did. */
  leaveAside() {
    const focused = document.activeElement;
    if (focused !== this.copyBox && !(this.help.open && this.help.contains(focused))) return false;
    this.help.open = false;
    this.board.focus();
    return true;
  }
}

/** @param {number} index @param {Side} bottom */
function squareOfCell(index, bottom) {
  const [row, column] = [rankOf(index), fileOf(index)];
  return bottom === "white" ? (7 - row) * 8 + column : row * 8 + 7 - column;
}
