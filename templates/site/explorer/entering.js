// A reader tries a move, and hears whether it is the book's.

/** The legal moves that some typed text may mean, or nothing if it is no move at all.
 * @param {string} typed @param {Position} position @returns {Move[] | undefined} */
function movesTyped(typed, position) {
  const text = typed.replace(/^\s*\d*\s*[.…]+/, "").replace(/e\.?p\.?\s*$|[-–x×:=+#!?()\s]/gi, "");
  const legal = legalMoves(position);
  if (/^[0o]{2,3}$/i.test(text)) return legal.filter(({ to, rook }) => rook !== undefined && fileOf(to) === (text.length === 2 ? 6 : 2));
  // "bc3" is first tried as a pawn's capture, and "Bc3" never is.
  const kind = kindOfLetter(text.charAt(0));
  const isCapital = kind !== undefined && text.length > 2 && /^\p{Lu}/u.test(text);
  const plain = isCapital ? undefined : movesSpelt(text, undefined, position.board, legal);
  if (plain?.length || kind === undefined) return plain;
  return movesSpelt(text.slice(1), kind, position.board, legal) ?? plain;
}

/** The book's own letters come before the English ones. @param {string} letter */
function kindOfLetter(letter) {
  const kinds = [BOOK.explorer.entering.letters, KINDS].map((letters) => [...letters.toLowerCase()].indexOf(letter.toLowerCase()));
  return kinds.find((kind) => kind >= 0);
}

/** @param {string} text Squares, and the letter of any promotion. @param {number | undefined} kind
 * @param {Board} board @param {Move[]} legal */
function movesSpelt(text, kind, board, legal) {
  const parts = /^([a-h]?)([1-8]?)([a-h][1-8])([a-z]?)$/.exec(text.toLowerCase());
  if (!parts) return undefined;
  const [, file, rank, target, letter] = parts;
  const square = SQUARES.findIndex((own) => coordinates(own) === target);
  const hasOrigin = Boolean(file && rank);
  // With no letter and no whole square, it is a pawn's move, and a capture names its file.
  const origin = kind === undefined && !hasOrigin ? { kind: PAWN, file: file || target[0] } : { kind, file };
  return legal.filter((move) =>
    goesTo(move, square)
    && (origin.kind === undefined || board[move.from]?.kind === origin.kind)
    && coordinates(move.from).startsWith(origin.file) && coordinates(move.from).endsWith(rank)
    && (!letter || move.promotion !== undefined && move.promotion === kindOfLetter(letter)));
}

/** Whether `move` is the one that leads to `stop`. @param {Move} move @param {Stop} stop */
function leadsTo(move, { uci = "" }) {
  const [from, to] = [0, 2].map((at) => SQUARES.findIndex((square) => coordinates(square) === uci.slice(at, at + 2)));
  return move.from === from && goesTo(move, to) && (move.promotion === undefined || KINDS[move.promotion] === uci[4]);
}

/** What the book has to say to a move tried at `stop`, and where the board is after that.
 * @param {Stop} stop @param {Move[] | undefined} meant @returns {{stop: Stop, answer: string}} */
function judge(stop, meant) {
  const words = BOOK.explorer.entering;
  const staying = (/** @type {(string | false | undefined)[]} */ ...sentences) => ({ stop, answer: joined(...sentences) });
  if (!meant) return staying(words.unreadable);
  if (meant.length === 0) return staying(words.illegal);
  const [move, other] = meant;
  if (other) return staying(meant.every(({ from }) => from === move.from) ? words.promotion : words.ambiguous);
  if (!continuation(stop)?.uci) return staying(words.no_moves);
  const played = stop.children.find((child) => leadsTo(move, child));
  if (!played) return staying(words.wrong, isMate(parseFen(stop.fen), move) && words.also_mate);

  const reply = continuation(played);
  const moves = joined(sayMove(played), reply && sayMove(reply));
  const hasMainMove = stop.children[0].rank === MAIN_RANK;
  if (hasMainMove && played.rank !== MAIN_RANK) return staying(words.side_line, moves, words.unchanged);
  // Where the text gives several moves and none as its main line, it is not ours to pick one.
  const verdict = hasMainMove || stop.children.length === 1 ? words.right : words.discussed;
  const reached = reply ?? played;
  const isLost = reached === reached.game.end && reached.game.isLost;
  const ending = isLost ? BOOK.explorer.game_lost : words.finished;
  return { stop: reached, answer: joined(verdict, moves, continuation(reached) ? words.your_move : ending) };
}
