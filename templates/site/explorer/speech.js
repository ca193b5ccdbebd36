// Squares, men and positions in the book's words.

/** @param {string} phrase @param {Record<string, string | number>} slots */
function fill(phrase, slots) {
  return phrase.replace(/\{(\w+)\}/g, (_, slot) => String(slots[slot]));
}

/** @template {string | string[]} T @param {ByParty<T>} phrase @param {Side} side @returns {T} */
function forSide(phrase, side) {
  return typeof phrase === "string" || Array.isArray(phrase) ? /** @type {T} */ (phrase) : phrase[BOOK.parties[side]];
}

/** @param {(string | false | undefined)[]} sentences */
function joined(...sentences) {
  return sentences.filter(Boolean).join(" ");
}

/** @param {string} text */
function withStop(text) {
  return /[.!?:]$/.test(text) ? text : `${text}.`;
}

/** @param {Board} board @param {number} square @param {string} phrase For a square with a man. */
function saySquare(board, square, phrase = BOOK.explorer.occupied) {
  const man = board[square];
  return fill(man ? phrase : BOOK.explorer.empty, {
    square: BOOK.squares[square],
    man: man ? forSide(BOOK.explorer.man, man.side)[man.kind] : "",
  });
}

/** The men that stand on any of `squares`. @param {Board} board @param {number[]} squares */
function sayOccupants(board, squares) {
  const men = squares.filter((square) => board[square]).map((square) => saySquare(board, square, BOOK.explorer.placed));
  return men.join(", ") || BOOK.explorer.nobody;
}

/** @param {number[]} squares */
function saySquares(squares) {
  const names = squares.map((square) => BOOK.squares[square]);
  return [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(BOOK.position.and);
}

/** @param {Board} board @param {number} square */
function sayRank(board, square) {
  return fill(BOOK.explorer.rank, { rank: rankOf(square) + 1, text: sayOccupants(board, lineThrough(square, [1, 0])) });
}

/** @param {Board} board @param {number} square */
function sayFile(board, square) {
  const text = sayOccupants(board, lineThrough(square, [0, 1]));
  return fill(BOOK.explorer.file, { file: BOOK.files[fileOf(square)], text });
}

/** @param {Board} board @param {number} square */
function sayDiagonals(board, square) {
  const diagonals = [lineThrough(square, [1, 1]), lineThrough(square, [1, -1])].filter((line) => line.length > 1);
  return joined(...diagonals.map((line) => fill(BOOK.explorer.diagonal, {
    from: BOOK.squares[line[0]],
    to: BOOK.squares[line[line.length - 1]],
    text: sayOccupants(board, line),
  })));
}

/** An empty square has no defenders: both sides attack it. @param {Board} board @param {number} square */
function sayAttacks(board, square) {
  const owner = board[square]?.side;
  const list = (/** @type {string} */ phrase, /** @type {Side[]} */ sides) =>
    fill(phrase, { text: sayOccupants(board, sides.flatMap((side) => attackersOf(board, square, side))) });
  return joined(
    withStop(saySquare(board, square)),
    list(BOOK.explorer.attackers, SIDES.filter((side) => side !== owner)),
    owner && list(BOOK.explorer.defenders, [owner]),
  );
}

/** A label, and a sentence for each kind of man. @param {Board} board @param {Side} side */
function sayMen(board, side) {
  const words = BOOK.position;
  const kinds = [...KINDS].flatMap((_, kind) => {
    const squares = squaresOf(board, side, kind);
    if (squares.length === 0) return [];
    return fill((squares.length > 1 ? words.many : words.one)[kind], { squares: saySquares(squares) });
  });
  return [forSide(kinds.length > 0 ? words.men : words.no_men, side), ...kinds];
}

/** @param {Position} position */
function sayStatus(position) {
  const { number, turn, board } = position;
  const isMated = turn && isInCheck(board, turn) && isOver(position);
  return joined(number !== undefined && fill(BOOK.position.number, { number }), turn && !isMated && forSide(BOOK.position.turn, turn));
}

/** @param {Position} position */
function isOver(position) {
  return position.turn !== undefined && legalMoves(position).length === 0;
}

/** Check, mate or stalemate. @param {Position} position */
function sayPeril(position) {
  const words = BOOK.position;
  const isStuck = isOver(position);
  const checked = SIDES.find((side) => isInCheck(position.board, side));
  return checked ? forSide(isStuck ? words.checkmate : words.check, checked) : isStuck && words.stalemate;
}

/** @param {Position} position */
function sayCastling(position) {
  const { board, castlingRooks = [] } = position;
  const rights = SIDES.map((side) => {
    const [king] = squaresOf(board, side, KING);
    const rooks = castlingRooks.filter((rook) => board[rook]?.side === side);
    const wings = Number(rooks.some((rook) => rook > king)) + 2 * Number(rooks.some((rook) => rook < king));
    const looksPossible = homeRooks(board, side).some((rook) => rook !== undefined);
    return (wings > 0 || looksPossible) && forSide(BOOK.position.castling, side)[wings];
  });
  const byFile = [...castlingRooks].sort((one, other) => fileOf(one) - fileOf(other) || one - other);
  return joined(...rights, hasChess960Rights(position) && fill(BOOK.position.chess960, { squares: saySquares(byFile) }));
}

/** @param {Position} position */
function sayEnPassantAndClock(position) {
  const passing = enPassant(position);
  return joined(
    passing && fill(BOOK.position.en_passant, { square: BOOK.squares[passing.victim] }),
    position.clock > 0 && fill(BOOK.position.clock, { number: position.clock }),
  );
}

/** In the order of the book's descriptions. @param {Position} position */
function sayPosition(position) {
  const men = SIDES.flatMap((side) => sayMen(position.board, side));
  const rights = !isOver(position) && joined(sayCastling(position), sayEnPassantAndClock(position));
  return joined(sayStatus(position), ...men, sayPeril(position), rights);
}

/** The move that led to `stop` in the book's words, with its number. @param {Stop} stop */
function sayMove({ fen, uci, words }) {
  const position = parseFen(fen);
  if (!uci || !words) return joined(words ?? BOOK.explorer.start, sayStatus(position));
  const { turn = "white", number = 1 } = position;
  const label = fill(forSide(BOOK.moveNumber, opponent(turn)), { number: turn === "white" ? number - 1 : number });
  return joined(label, withStop(words));
}

/** Why the line that ends at `stop` has no further move. @param {Stop} stop */
function sayEnd(stop) {
  const { result, isLost } = stop.game;
  if (replacedMove(stop)) return BOOK.variationEnds;
  return isLost ? BOOK.explorer.game_lost : joined(result, BOOK.explorer.no_later);
}
