// A position and the geometry of the board. Squares count from 0 for a1, 1 for b1, to 63 for h8.
"use strict";

/**
 * @typedef {{side: Side, kind: number}} Man `kind` is an index into KINDS.
 * @typedef {(Man | undefined)[]} Board
 * @typedef {object} Position
 * @property {Board} board
 * @property {Side | undefined} turn
 * @property {number[] | undefined} castlingRooks
 * @property {number | undefined} passedSquare
 * @property {number} clock
 * @property {number | undefined} number
 */

const KINDS = "kqrbnp";
const [KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN] = [0, 1, 2, 3, 4, 5];
/** @type {Side[]} */
const SIDES = ["white", "black"];
const SQUARES = Array.from({ length: 64 }, (_, square) => square);

const STRAIGHT = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const SLANTED = [[1, 1], [-1, -1], [1, -1], [-1, 1]];
const LEAPS = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];

const fileOf = (/** @type {number} */ square) => square % 8;
const rankOf = (/** @type {number} */ square) => Math.floor(square / 8);
const coordinates = (/** @type {number} */ square) => "abcdefgh"[fileOf(square)] + (rankOf(square) + 1);
/** @type {(side: Side) => Side} */
const opponent = (side) => (side === "white" ? "black" : "white");
const forwards = (/** @type {Side} */ side) => (side === "white" ? 1 : -1);
const queenSideCorner = (/** @type {Side} */ side) => (side === "white" ? 0 : 56);

/** @param {string} fen Any number of fields may be missing from its end. @returns {Position} */
function parseFen(fen) {
  const [placement, turn, castling, passed = "-", clock = "0", number] = fen.split(" ");
  const board = placement.split("/").reverse().flatMap((rank) =>
    [...rank.replace(/\d/g, (count) => " ".repeat(Number(count)))].map((letter) =>
      letter === " " ? undefined : { side: sideOfLetter(letter), kind: KINDS.indexOf(letter.toLowerCase()) },
    ),
  );
  return {
    board,
    turn: turn ? SIDES["wb".indexOf(turn)] : undefined,
    castlingRooks: castling ? [...castling].flatMap((letter) => castlingRook(board, letter)) : undefined,
    passedSquare: SQUARES.find((square) => coordinates(square) === passed),
    clock: Number(clock),
    number: number ? Number(number) : undefined,
  };
}

/** @param {string} letter @returns {Side} */
function sideOfLetter(letter) {
  return letter === letter.toUpperCase() ? "white" : "black";
}

/** K and Q name the outermost rook, and Chess960 names an inner one by its file.
 * @param {Board} board @param {string} letter */
function castlingRook(board, letter) {
  const [side, name] = [sideOfLetter(letter), letter.toLowerCase()];
  const rooks = squaresOf(board, side, ROOK).filter((rook) => rankOf(rook) === rankOf(queenSideCorner(side)));
  if (name === "k") return rooks.slice(-1);
  if (name === "q") return rooks.slice(0, 1);
  return rooks.filter((rook) => coordinates(rook)[0] === name);
}

/** By file and then by rank, as the book lists them.
 * @param {Board} board @param {Side} side @param {number} kind */
function squaresOf(board, side, kind) {
  return SQUARES.filter((square) => board[square]?.side === side && board[square].kind === kind)
    .sort((one, other) => fileOf(one) - fileOf(other));
}

/** The king's and the queen's rook, each if it and the king are on their usual squares.
 * @param {Board} board @param {Side} side */
function homeRooks(board, side) {
  const corner = queenSideCorner(side);
  const rooks = squaresOf(board, side, KING).includes(corner + 4) ? squaresOf(board, side, ROOK) : [];
  return [corner + 7, corner].map((home) => rooks.find((rook) => rook === home));
}

/** @param {Position} position */
function hasChess960Rights({ board, castlingRooks = [] }) {
  const usual = SIDES.flatMap((side) => homeRooks(board, side));
  return castlingRooks.some((rook) => !usual.includes(rook));
}

/** The squares from `origin`, which is left out, to the edge.
 * @param {number} origin @param {number[]} step Files, then ranks. @returns {number[]} */
function ray(origin, step) {
  const [file, rank] = [fileOf(origin) + step[0], rankOf(origin) + step[1]];
  if (file < 0 || file > 7 || rank < 0 || rank > 7) return [];
  return [rank * 8 + file, ...ray(rank * 8 + file, step)];
}

/** From edge to edge. @param {number} square @param {number[]} step */
function lineThrough(square, step) {
  return [...ray(square, [-step[0], -step[1]]).reverse(), square, ...ray(square, step)];
}

/** @param {Board} board @param {number} origin */
function attackedFrom(board, origin) {
  const man = board[origin];
  if (!man) return [];
  const all = [...STRAIGHT, ...SLANTED];
  const captures = SLANTED.filter(([, ranks]) => ranks === forwards(man.side));
  const slides = [QUEEN, ROOK, BISHOP].includes(man.kind);
  return [all, all, STRAIGHT, SLANTED, LEAPS, captures][man.kind].flatMap((step) => {
    const squares = ray(origin, step);
    const last = slides ? squares.findIndex((square) => board[square]) : 0;
    return last < 0 ? squares : squares.slice(0, last + 1);
  });
}

/** Pins are ignored. @param {Board} board @param {number} target @param {Side} side */
function attackersOf(board, target, side) {
  return SQUARES.filter((square) => board[square]?.side === side && attackedFrom(board, square).includes(target));
}

/** @param {Board} board @param {Side} side */
function isInCheck(board, side) {
  return squaresOf(board, side, KING).some((king) => attackersOf(board, king, opponent(side)).length > 0);
}

/** @param {Position} position */
function enPassant({ board, turn, passedSquare }) {
  if (!turn || passedSquare === undefined) return undefined;
  const capturers = attackersOf(board, passedSquare, turn).filter((square) => board[square]?.kind === PAWN);
  return capturers.length > 0 ? { victim: passedSquare - 8 * forwards(turn), capturers } : undefined;
}

/** @param {Board} one @param {Board} other */
function changedSquares(one, other) {
  return SQUARES.filter((square) => one[square]?.side !== other[square]?.side || one[square]?.kind !== other[square]?.kind);
}
