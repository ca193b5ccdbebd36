// The games of a page, as trees of positions. The book says how they hang together: see `plan.rs`.

/**
 * A position that the reader can step to.
 * @typedef {object} Stop
 * @property {string} fen
 * @property {Game} game
 * @property {number} rank Of the moves from one position, stepping follows that with the lowest.
 * @property {Stop[]} children
 * @property {Stop} [parent]
 * @property {string} [uci] The move that led here, with its words and its place in the text.
 * @property {string} [words]
 * @property {HTMLElement} [element]
 * @property {string} [href]
 */

/**
 * @typedef {object} Game
 * @property {Side} view
 * @property {Stop} [end] The last move of its main line, if it has one.
 * @property {string} [result]
 * @property {boolean} [isLost]
 */

const MAIN_RANK = 0;

/** A position that is in no game. @param {string} fen @param {HTMLElement} [move] @returns {Stop} */
function loneStop(fen, move) {
  const { uci } = move?.dataset ?? {};
  return { fen, game: { view: "white" }, rank: MAIN_RANK, children: [], uci, words: move?.textContent, element: move };
}

/** A diagram's counters are often made up, and its side to move may be missing.
 * @param {string} diagramFen @param {string} fen */
function shows(diagramFen, fen) {
  const fields = fen.split(" ");
  return diagramFen.split(" ", 2).every((field, index) => field === fields[index]);
}

/** The plans of the script that has just run. @type {Record<number, GamePlan>} */
let receivedPlans = {};

/** Each script of plans calls this. @param {Record<number, GamePlan>} plans */
function receivePlans(plans) {
  receivedPlans = plans;
}

class PageGames {
  moves = elementsOf("main .move");
  diagrams = elementsOf("main .diagram");
  /** @type {PageGame[]} */
  all = JSON.parse(document.querySelector("main")?.dataset.games ?? "[]");
  /** @type {Map<PageGame, Promise<(Stop | undefined)[]>>} */
  #grown = new Map();

  /** @param {PageGame} game */
  async startOf(game) {
    return (await this.#stopsOf(game))[0];
  }

  /** @param {HTMLElement} move */
  async stopOfMove(move) {
    const { fen } = move.dataset;
    return await this.#find("moves", this.moves.indexOf(move)) ?? (fen ? loneStop(fen, move) : undefined);
  }

  /** @param {HTMLElement} figure */
  async stopOfDiagram(figure) {
    const { fen = "" } = figure.dataset;
    const stop = await this.#find("diagrams", this.diagrams.indexOf(figure));
    return stop && shows(fen, stop.fen) ? stop : loneStop(fen);
  }

  /** @param {"moves" | "diagrams"} kind @param {number} wanted */
  async #find(kind, wanted) {
    for (const game of this.all) {
      const found = game[kind].find(([index]) => index === wanted);
      if (found) return (await this.#stopsOf(game))[found[1]];
    }
    return undefined;
  }

  /** @param {PageGame} game */
  #stopsOf(game) {
    const stops = this.#grown.get(game) ?? loadPlan(game).then((plan) => (plan ? this.#grow(game, plan) : []));
    this.#grown.set(game, stops);
    return stops;
  }

  /** A move that the edition leaves out has no stop. @param {PageGame} onPage @param {GamePlan} plan */
  #grow(onPage, { start, parents, ranks, texts, result, isLost }) {
    const isFromBlack = onPage.diagrams.some(([index]) => this.diagrams[index].dataset.view === "black");
    /** @type {Game} */
    const game = { view: isFromBlack ? "black" : "white", result, isLost };
    // Reversed, so that the first of several places wins.
    const elements = new Map(onPage.moves.map(([index, stop]) => /** @type {const} */ ([stop, this.moves[index]])).reverse());
    /** @type {(Stop | undefined)[]} */
    const stops = [{ ...loneStop(start), game }];
    for (let index = 1; index < parents.length; index += 1) {
      const [parent, element] = [stops[parents[index]], elements.get(index)];
      const text = texts ? texts[index] : element && loneStop(element.dataset.fen ?? "", element);
      if (!parent || !text) continue;
      const stop = { ...text, game, parent, rank: Number(ranks[index]), children: [] };
      stops[index] = stop;
      parent.children.push(stop);
      parent.children.sort((one, other) => one.rank - other.rank);
      if (stop.rank === MAIN_RANK) game.end = stop;
    }
    return stops;
  }
}

/** @param {PageGame} game @returns {Promise<GamePlan | undefined>} */
async function loadPlan({ plan, file }) {
  if (!file) return plan;
  const [script, key] = file;
  return runScript(script, () => receivedPlans[key]);
}

/** The next move of the line. A note on what might have followed the game is not one. @param {Stop} stop */
function continuation(stop) {
  return stop === stop.game.end ? undefined : stop.children.at(0);
}

/** The move played, and then the lines that replace it or that follow the end of the game. @param {Stop} stop */
function alternatives(stop) {
  const played = stop.parent ? continuation(stop.parent) ?? stop.parent : stop;
  const afterTheEnd = played === played.game.end ? played.children : [];
  return [...(played.parent?.children ?? [played]), ...afterTheEnd];
}

/** The move from which the variation that holds `stop` is entered, or nothing in the game. @param {Stop} stop */
function replacedMove(stop) {
  for (let at = stop; at.parent; at = at.parent) {
    const played = continuation(at.parent);
    if (played !== at) return played ?? at.parent;
  }
  return undefined;
}

/** @param {Stop} stop @param {(stop: Stop) => Stop | undefined} step */
function furthest(stop, step) {
  let last = stop;
  for (let next = step(last); next; next = step(last)) last = next;
  return last;
}
