// The legal moves of a position.

/**
 * @typedef {object} Move
 * @property {number} from
 * @property {number} to
 * @property {number} [promotion] The kind of the new man.
 * @property {number} [rook] The square of the rook, in castling.
 */

/** @param {Position} position @returns {Move[]} */
function legalMoves(position) {
  const { board, turn } = position;
  if (!turn) return [];
  const steps = SQUARES.filter((from) => board[from]?.side === turn).flatMap((from) => movesFrom(position, from, turn));
  return [...steps, ...castlings(position, turn)].filter((move) => !isInCheck(boardAfter(position, move), turn));
}

/** Without regard to check. @param {Position} position @param {number} from @param {Side} side @returns {Move[]} */
function movesFrom({ board, passedSquare }, from, side) {
  const isPawn = board[from]?.kind === PAWN;
  const targets = attackedFrom(board, from).filter((to) => (board[to] ? board[to].side !== side : !isPawn || to === passedSquare));
  if (!isPawn) return targets.map((to) => ({ from, to }));
  const ahead = ray(from, [0, forwards(side)]);
  const reach = ahead.slice(0, ahead.length === 6 ? 2 : 1);
  targets.push(...reach.filter((to) => !board[to] && !board[reach[0]]));
  const promotions = ahead.length === 1 ? [QUEEN, ROOK, BISHOP, KNIGHT] : [undefined];
  return targets.flatMap((to) => promotions.map((promotion) => ({ from, to, promotion })));
}

/** As in Chess960, of which the usual way is one case. @param {Position} position @param {Side} side @returns {Move[]} */
function castlings({ board, castlingRooks = [] }, side) {
  const [from] = squaresOf(board, side, KING);
  const span = (/** @type {number} */ one, /** @type {number} */ other) =>
    SQUARES.slice(Math.min(one, other), Math.max(one, other) + 1);
  return castlingRooks.filter((rook) => board[rook]?.side === side).flatMap((rook) => {
    const to = queenSideCorner(side) + (rook > from ? 6 : 2);
    const crossed = [...span(from, to), ...span(rook, rookAfterCastling(to))];
    const isClear = crossed.every((square) => !board[square] || square === from || square === rook);
    const isSafe = span(from, to).every((square) => attackersOf(board, square, opponent(side)).length === 0);
    return isClear && isSafe ? [{ from, to, rook }] : [];
  });
}

/** @param {number} king Where the king ends. */
function rookAfterCastling(king) {
  return fileOf(king) === 6 ? king - 1 : king + 1;
}

/** @param {Position} position @param {Move} move */
function boardAfter({ board, passedSquare }, { from, to, promotion, rook }) {
  const [after, man] = [[...board], board[from]];
  if (!man) return after;
  after[from] = undefined;
  if (rook !== undefined) {
    after[rook] = undefined;
    after[rookAfterCastling(to)] = board[rook];
  }
  if (man.kind === PAWN && to === passedSquare) after[to - 8 * forwards(man.side)] = undefined;
  after[to] = { side: man.side, kind: promotion ?? man.kind };
  return after;
}

/** @param {Position} position @param {Move} move */
function isMate(position, move) {
  if (!position.turn) return false;
  const [board, turn] = [boardAfter(position, move), opponent(position.turn)];
  const isDoubleStep = board[move.to]?.kind === PAWN && Math.abs(move.to - move.from) === 16;
  const passedSquare = isDoubleStep ? (move.to + move.from) / 2 : undefined;
  return isInCheck(board, turn) && legalMoves({ ...position, board, turn, passedSquare }).length === 0;
}

/** A king castles by going two squares, or by going to his rook. @param {Move} move @param {number} square */
function goesTo({ from, to, rook }, square) {
  return rook === undefined ? square === to : square === rook || square === to && Math.abs(to - from) === 2;
}
