// Where the reader is on the board and in the game, and what is said at each step.

/** Screen readers miss a change that comes together with many others, as when a dialog opens or closes. */
const SETTLING_MS = 250;
/** Orca takes about 200 ms to follow a move of focus, and ignores it if focus has moved on by then. */
const LEAVING_MS = 500;

/** @param {Element} figure @param {string} selector */
function textsIn(figure, selector) {
  return [...figure.querySelectorAll(selector)].map((element) => element.textContent);
}

class Explorer {
  stop = loneStop("8/8/8/8/8/8/8/8");
  cursor = 0;
  /** @type {Side} */
  #bottom = "white";
  /** What the reader opened, and where focus returns. @type {{stop: Stop, figure?: HTMLElement, opener: HTMLElement} | undefined} */
  #origin;
  /** The square of the man that the reader has picked up. @type {number | undefined} */
  #held;
  #timer = 0;
  #commands = allCommands();
  view = new View(this.#commands, (command) => command.run(this, 0), () => this.close(), (text) => this.#tryTyped(text));

  constructor() {
    addEventListener("keydown", (event) => this.view.isShown && this.#press(event));
    this.view.cells.forEach((cell, index) => cell.addEventListener("click", () => this.#touch(squareOfCell(index, this.#bottom))));
    addEventListener("popstate", () => this.view.isShown && this.#hide(this.#origin?.opener));
  }

  /** The diagram that was opened, while the board shows it. It knows more than its FEN does. */
  get #figure() {
    return this.stop === this.#origin?.stop ? this.#origin.figure : undefined;
  }

  get fen() {
    return this.#figure?.dataset.fen ?? this.stop.fen;
  }

  get #position() {
    return parseFen(this.fen);
  }

  /** In the book's dialect. */
  get #rotn() {
    const printed = this.#figure && textsIn(this.#figure, ".rotn")[0];
    if (printed) return printed;
    const english = writeRotn(this.#position);
    return BOOK.dialect === "it" ? inItalian(english) : english;
  }

  /** The caption or last move, then the move number and side to move as far as they are known. */
  get #heading() {
    if (!this.#figure) return joined(sayMove(this.stop), this.stop.parent && sayStatus(this.#position));
    const [caption] = textsIn(this.#figure, "figcaption");
    const [status] = textsIn(this.#figure, ".description > p");
    return joined(withStop(caption), !status.startsWith(sayMen(this.#position.board, "white")[0]) && status);
  }

  /** @param {Stop} stop @param {HTMLElement} opener @param {HTMLElement} [figure] */
  open(stop, opener, figure) {
    this.#origin = { stop, opener, figure };
    this.stop = stop;
    this.#held = undefined;
    this.#bottom = figure ? SIDES[Number(figure.dataset.view === "black")] : stop.game.view;
    const { board } = this.#position;
    this.cursor = this.#changedSquares().find((square) => board[square]) ?? squareOfCell(56, this.#bottom);
    this.#draw();
    this.view.show();
    // Back, as a phone has it, closes the board.
    if (history.state !== "board") history.pushState("board", "");
    const greeting = joined(
      figure ? this.#heading : this.#sayStop(),
      this.#bottom === "black" && BOOK.position.from_black,
      figure?.hasAttribute("data-exercise") && continuation(stop) && BOOK.explorer.entering.invitation,
      saySquare(board, this.cursor),
    );
    this.#later(() => this.#say(greeting));
  }

  close(destination = this.#origin?.opener) {
    this.#hide(destination);
    if (history.state === "board") history.back();
  }

  /** Orca stays in focus mode, and reads nothing, unless it hears focus leave the board and then
   * the dialog while both still exist. @param {HTMLElement} [destination] */
  #hide(destination) {
    stopSpeaking();
    this.view.fade();
    // Chromium may not tell of a move of focus that comes together with those changes.
    this.#later(() => {
      this.view.message.focus();
      unfold(destination ?? null);
      this.#later(() => {
        if (destination) goTo(destination);
        this.#later(() => this.view.dialog.close(), LEAVING_MS);
      }, LEAVING_MS);
    });
  }

  /** @param {() => void} action */
  #later(action, delay = SETTLING_MS) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  readOn() {
    const { element, href } = this.stop;
    const move = href ? moveAt(href) : element;
    if (this.#figure) this.close();
    // The board has an entry of its own in the history, which the other page takes over.
    else if (href && !move) location.replace(href);
    else this.close(move);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const key = keyName(event);
    // Nobody starts a move with a space, so there too it shows more of the answer.
    if (this.view.isInAside && !(key === "space" && this.view.isInEmptyField)) {
      if (key === "escape") this.view.leaveAside();
      return;
    }
    if (this.view.keepsKey(key)) return;
    const command = this.#commands.find(({ keys }) => keys.includes(key));
    if (!command) return;
    event.preventDefault();
    command.run(this, command.keys.indexOf(key));
  }

  /** @param {string} text */
  #say(text) {
    clearTimeout(this.#timer);
    this.view.announce(text);
  }

  #changedSquares() {
    return this.stop.parent ? changedSquares(parseFen(this.stop.parent.fen).board, this.#position.board) : [];
  }

  #draw() {
    this.view.draw(this.#position.board, this.#bottom, this.cursor, this.#held === undefined ? this.#changedSquares() : [this.#held]);
    this.view.drawMarks(this.#figure?.dataset.marks?.split(" ") ?? [], this.#bottom);
  }

  /** @param {(board: Board, square: number) => string} question */
  ask(question) {
    this.#say(question(this.#position.board, this.cursor));
  }

  /** @param {number} square */
  visit(square) {
    this.cursor = square;
    this.#draw();
    this.ask(saySquare);
  }

  /** @param {number[]} step As the board is seen. */
  walk(step) {
    const [next] = ray(this.cursor, step.map((distance) => distance * forwards(this.#bottom)));
    if (next === undefined) this.ask((board, square) => joined(BOOK.explorer.edge, saySquare(board, square)));
    else this.visit(next);
  }

  /** @param {number} kind @param {1 | -1} direction Towards h8 or towards a1, and round again. */
  findMan(kind, direction) {
    const { board } = this.#position;
    const found = SQUARES.map((count) => (this.cursor + direction * (count + 1) + 64) % 64)
      .find((square) => board[square]?.kind === kind);
    if (found === undefined) this.#say(BOOK.explorer.absent[kind]);
    else this.visit(found);
  }

  flip() {
    this.#bottom = opponent(this.#bottom);
    this.stop.game.view = this.#bottom;
    this.#draw();
    this.#later(() => this.#say(this.#bottom === "white" ? BOOK.explorer.from_white : BOOK.position.from_black));
  }

  #sayStop() {
    const [played, ...variations] = alternatives(this.stop);
    const hasVariations = played === this.stop && variations.length > 0;
    return joined(sayMove(this.stop), hasVariations && fill(BOOK.explorer.variations, { count: variations.length }));
  }

  /** @param {Stop} stop @param {string} [preface] */
  stepTo(stop, preface) {
    this.stop = stop;
    this.#held = undefined;
    this.#draw();
    this.#say(joined(preface, this.#sayStop()));
  }

  stepBack() {
    const { parent } = this.stop;
    if (!parent) this.#say(BOOK.explorer.no_earlier);
    else this.stepTo(parent, continuation(parent) === this.stop ? undefined : sayLine(parent));
  }

  stepForward() {
    const next = continuation(this.stop);
    if (next) this.stepTo(next);
    else this.#say(sayEnd(this.stop));
  }

  /** A tap goes to a square, and puts down any man that is held. @param {number} square */
  #touch(square) {
    this.visit(square);
    if (this.#held !== undefined) this.pickOrPut();
  }

  pickOrPut() {
    const words = BOOK.explorer.entering;
    const position = parseFen(this.stop.fen);
    const from = this.#held;
    const isOwn = position.turn !== undefined && position.board[this.cursor]?.side === position.turn;
    const meant = legalMoves(position).filter((move) => move.from === from && goesTo(move, this.cursor));
    this.#held = isOwn && from !== this.cursor && meant.length === 0 ? this.cursor : undefined;
    this.#draw();
    if (this.#held !== undefined) this.#say(fill(words.picked, { text: saySquare(position.board, this.cursor, BOOK.explorer.placed) }));
    else if (from === undefined) this.#say(position.turn ? words.nothing_to_pick : BOOK.explorer.no_turn);
    else if (from === this.cursor) this.#say(words.put_back);
    else if (meant.length <= 1) this.#try(meant);
    else {
      // Only a promotion is several moves, and typing is the plainest way to choose.
      this.view.askForMove(coordinates(from) + coordinates(this.cursor));
      this.#later(() => this.#say(words.promotion));
    }
  }

  /** @param {string} text */
  #tryTyped(text) {
    const position = parseFen(this.stop.fen);
    if (position.turn) this.#try(movesTyped(text, position));
    else this.#say(BOOK.explorer.no_turn);
  }

  /** @param {Move[] | undefined} meant */
  #try(meant) {
    const { stop, answer } = judge(this.stop, meant);
    this.stop = stop;
    this.#held = undefined;
    this.#draw();
    this.#say(answer);
  }

  nextVariation() {
    const moves = alternatives(this.stop);
    const number = (moves.indexOf(this.stop) + 1) % moves.length;
    if (moves.length === 1) this.#say(BOOK.explorer.no_variation);
    else this.stepTo(moves[number], number > 0 ? fill(BOOK.explorer.variation, { number }) : sayLine(moves[0]));
  }

  leaveVariation() {
    const outer = replacedMove(this.stop) ?? this.stop;
    this.stepTo(outer, sayLine(outer));
  }

  repeatMove() {
    this.#say(this.stop.words ? sayMove(this.stop) : BOOK.explorer.no_earlier);
  }

  describe() {
    const printed = this.#figure && textsIn(this.#figure, ".description > p:not(.signpost)");
    this.#say(printed ? joined(...printed) : sayPosition(this.#position));
  }

  /** In the order in which the ROTN specification has a program speak. */
  speak() {
    if (stopSpeaking()) return;
    const position = this.#position;
    const men = SIDES.flatMap((side) => sayMen(position.board, side));
    speakAloud([this.#heading, sayEnPassantAndClock(position), ...men], () => this.#say(BOOK.explorer.no_voice));
  }

  /** @param {string} name @param {string} text @param {string | false} [warning] */
  async copy(name, text, warning) {
    if (await copyText(text)) this.#say(joined(fill(BOOK.explorer.copied, { text: name }), warning));
    else this.view.offerToCopy(text);
  }

  copyFen() {
    const { turn, castlingRooks } = this.#position;
    this.copy("FEN", this.fen, joined(!turn && BOOK.explorer.no_turn, !castlingRooks && BOOK.position.castling_unknown));
  }

  copyRotn() {
    this.copy("ROTN", this.#rotn, !fitsRotn(this.#position) && BOOK.explorer.lossy);
  }

  save() {
    const file = scacchiItFile(this.#rotn);
    download(file);
    this.#say(joined(
      fill(BOOK.explorer.saved, { text: file.name }),
      !fitsRotn(this.#position) && BOOK.explorer.lossy,
      tripsScacchiIt(file.text) && BOOK.explorer.scacchi_it_limit,
    ));
  }
}

/** @param {Stop} stop */
function sayLine(stop) {
  return replacedMove(stop) ? BOOK.explorer.outer_line : BOOK.explorer.main_line;
}
