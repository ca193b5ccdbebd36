// Links the moves and diagrams of a page into games with variations, by their positions.

/**
 * A position that the reader can step to.
 * @typedef {object} Stop
 * @property {string} fen
 * @property {HTMLElement} [move] The move that led here.
 * @property {Stop} [parent]
 * @property {Stop[]} children The continuation, then the variations that replace it.
 * @property {number} remove How far this line is from the game: 0 for the game itself.
 * @property {number} length How many moves the longest line from here has.
 * @property {{view: Side}} game What all stops of one game share.
 */

const HEADINGS = "h1, h2, h3, h4, h5, h6, p.title";

/** Authors set the moves of the game in bold or apart, and mere suggestions in running text. */
const SCORE = ".score, .moves, strong";

/** @param {string} fen @returns {Stop} */
function startingStop(fen) {
  return { fen, children: [], remove: 0, length: 0, game: { view: "white" } };
}

/** A diagram's counters are often made up, and its side to move may be missing.
 * @param {string} diagramFen @param {string} fen */
function shows(diagramFen, fen) {
  const fields = fen.split(" ");
  return diagramFen.split(" ", 2).every((field, index) => field === fields[index]);
}

/** The variation around `element`, or null in the game. @param {Element | null} element */
function variationAround(element) {
  return element?.parentElement?.closest(".variation") ?? null;
}

/** @param {Element | null} variation @returns {number} */
function nesting(variation) {
  return variation ? 1 + nesting(variationAround(variation)) : 0;
}

class Lines {
  /** The stop of every move and diagram. @type {Map<HTMLElement, Stop>} */
  stops = new Map();
  /** The first move of each game, and the first under each heading. @type {HTMLElement[]} */
  openingMoves = [];

  /** The last move in the score of the game and of each variation. @type {Map<Element | null, Stop>} */
  #tips = new Map();
  /** The latest stop with each FEN since the last heading. @type {Map<string, Stop>} */
  #recent = new Map();
  /** @type {Stop | undefined} */
  #lastMove;
  /** The last diagram since the last heading, if no move led to it. @type {Stop | undefined} */
  #setUp;
  #isUnderNewHeading = true;

  /** @param {ParentNode} page */
  constructor(page) {
    for (const element of page.querySelectorAll(`${HEADINGS}, .diagram[data-fen], .move[data-fen]`)) {
      if (!(element instanceof HTMLElement)) continue;
      const { fen } = element.dataset;
      if (!fen) this.#startSection();
      else this.stops.set(element, element.matches(".move") ? this.#addMove(element, fen) : this.#addDiagram(element, fen));
    }
    this.#chooseContinuations();
  }

  #startSection() {
    this.#recent.clear();
    this.#isUnderNewHeading = true;
    // A puzzle's solution has a heading of its own.
    if (this.#setUp?.children.length) this.#setUp = undefined;
  }

  /** @param {HTMLElement} figure @param {string} fen */
  #addDiagram(figure, fen) {
    const reached = [this.#tips.get(variationAround(figure)), this.#lastMove].find((stop) => stop && shows(fen, stop.fen));
    const stop = reached ?? startingStop(fen);
    if (!reached) this.#setUp = stop;
    if (figure.dataset.view === "black") stop.game.view = "black";
    return stop;
  }

  /** @param {HTMLElement} move @param {string} fen */
  #addMove(move, fen) {
    const before = move.dataset.before ?? this.#lastMove?.fen ?? fen;
    const variation = variationAround(move);
    const isScore = move.closest(SCORE) !== null;
    const remove = 2 * nesting(variation) + Number(!isScore);
    let parent = this.#findParent(before, variation, isScore);
    // A position has one continuation in the game, so a second belongs to the next game.
    if (remove === 0 && parent?.children.some((child) => child.remove === 0)) parent = undefined;
    if (!parent || this.#isUnderNewHeading) this.openingMoves.push(move);
    parent ??= startingStop(before);

    /** @type {Stop} */
    const stop = { fen, move, parent, children: [], remove, length: 0, game: parent.game };
    parent.children.push(stop);
    this.#recent.set(before, parent).set(fen, stop);
    if (isScore) this.#tips.set(variation, stop);
    this.#lastMove = stop;
    this.#isUnderNewHeading = false;
    return stop;
  }

  /** Lines transpose, so the nearest in the text comes first.
   * @param {string} fen @param {Element | null} variation @param {boolean} isScore */
  #findParent(fen, variation, isScore) {
    const tip = this.#tips.get(variation);
    const replaced = variation ? this.#tips.get(variationAround(variation)) : undefined;
    const nearest = isScore ? [tip, replaced?.parent, this.#lastMove] : [this.#lastMove, tip, tip?.parent];
    const setUp = this.#setUp && shows(this.#setUp.fen, fen) ? this.#setUp : undefined;
    return nearest.find((stop) => stop?.fen === fen) ?? setUp ?? this.#recent.get(fen);
  }

  /** Prose may name an alternative before the move that was played, so order alone does not decide. */
  #chooseContinuations() {
    const moves = [...this.stops].filter(([element, stop]) => stop.move === element).map(([, stop]) => stop);
    for (const stop of moves.reverse()) {
      const { parent } = stop;
      if (!parent) continue;
      parent.length = Math.max(parent.length, stop.length + 1);
      parent.remove = Math.min(parent.remove, stop.remove);
      // Its later siblings and all their moves have been seen by now.
      if (stop !== parent.children[0]) continue;
      const [played] = [...parent.children].sort((one, other) => one.remove - other.remove || other.length - one.length);
      parent.children = [played, ...parent.children.filter((child) => child !== played)];
    }
  }
}

/** The move played and its variations, without comments that only repeat that move. @param {Stop} stop */
function alternatives(stop) {
  const [played, ...others] = stop.parent?.children ?? [stop];
  return [played, ...others.filter((other) => other === stop || other.fen !== played.fen || other.length > 0)];
}

/** Whether the text has more moves of the line that ends at `stop`, but with no board. @param {Stop} stop */
function isLostAfter({ move }) {
  if (!move?.closest(SCORE)) return false;
  const all = [...document.querySelectorAll(`${HEADINGS}, .move`)];
  const isOfLine = (/** @type {Element} */ other) => other.closest(SCORE) && variationAround(other) === variationAround(move);
  const next = all.slice(all.indexOf(move) + 1).find((other) => !other.matches(".move") || isOfLine(other));
  return next?.matches(".move:not([data-fen])") ?? false;
}

/** The move that the variation holding `stop` replaces, or nothing in the game. @param {Stop} stop */
function replacedMove(stop) {
  for (let at = stop; at.parent; at = at.parent) {
    if (at.parent.children[0] !== at) return at.parent.children[0];
  }
  return undefined;
}

/** @param {Stop} stop @param {(stop: Stop) => Stop | undefined} step */
function furthest(stop, step) {
  let last = stop;
  for (let next = step(last); next; next = step(last)) last = next;
  return last;
}
