// ROTN as `rotnbook convert` writes it. The browser tests compare the two.

/** Each default text in English and in Italian: White to move, Black to move, and not known. */
const ROTN_TEXTS = [
  ["White to move", "Muove il Bianco"],
  ["Black to move", "Muove il Nero"],
  ["side to move not given", "tratto non indicato"],
];
const NO_CASTLING = ["NS", "NL"];

/** The English block of a position in play. @param {Position} position */
function writeRotn(position) {
  const { board, castlingRooks = [], clock, number = 1 } = position;
  const isBlacksTurn = position.turn === "black";
  const men = (/** @type {Side} */ side) => [
    ...[...KINDS.toUpperCase()].flatMap((letter, kind) =>
      squaresOf(board, side, kind).map((square) => letter + coordinates(square)),
    ),
    ...homeRooks(board, side).flatMap((rook, wing) =>
      rook === undefined || castlingRooks.includes(rook) ? [] : NO_CASTLING[wing],
    ),
  ].map((token) => `${token};`).join("");
  const passing = enPassant(position);
  return [
    `T:${ROTN_TEXTS[Number(isBlacksTurn)][0]}`,
    "V:W;",
    `W:${men("white")}`,
    `B:${men("black")}`,
    `M:${isBlacksTurn ? "B" : "W"};`,
    `P:${isBlacksTurn ? number : number - 1};`,
    ...(passing ? [`U:${[...passing.capturers, passing.victim].map(coordinates).join("")};`] : []),
    ...(clock > 0 ? [`Z:${clock};`] : []),
  ].join("\n");
}

/** The descriptor after V tells the dialect. @param {string} rotn */
function isItalian(rotn) {
  return rotn.split("\n")[2].startsWith("B:");
}

/** @param {string} rotn In either dialect. */
function inItalian(rotn) {
  if (isItalian(rotn)) return rotn;
  const [text, view, white, black, turn, ...rest] = rotn.split("\n");
  const side = (/** @type {string} */ line) => line.replace("B", "N").replace("W", "B");
  const men = (/** @type {string} */ line) =>
    line.slice(2).replace(/[KQRBN](?=[a-h])/g, (letter) => "RDTAC"["KQRBN".indexOf(letter)]);
  const title = ROTN_TEXTS.find(([english]) => text === `T:${english}`)?.[1]
    ?? text.slice(2).replace(new RegExp(`${ROTN_TEXTS[2][0]}$`), ROTN_TEXTS[2][1]);
  return [`T:${title}`, side(view), `B:${men(white)}`, `N:${men(black)}`, side(turn), ...rest].join("\n");
}

/** @param {Position} position */
function fitsRotn(position) {
  const { board, turn, castlingRooks } = position;
  const isSound = (/** @type {Side} */ side) =>
    squaresOf(board, side, KING).length === 1 && board.filter((man) => man?.side === side).length <= 16;
  return Boolean(turn && castlingRooks) && SIDES.every(isSound) && !hasChess960Rights(position);
}

/** Scacchi-it takes the same token on both sides for two men on one square. @param {string} rotn */
function tripsScacchiIt(rotn) {
  return NO_CASTLING.some((token) => rotn.split(`;${token};`).length > 2);
}

/** Letters and signs that do not come apart into an ASCII letter and an accent.
 * @type {Record<string, string>} */
const ASCII_SPELLINGS = {
  ß: "ss", æ: "ae", Æ: "AE", œ: "oe", Œ: "OE", ø: "o", Ø: "O", ł: "l", Ł: "L", đ: "d", Đ: "D",
  "‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "--",
};

/** A file that Scacchi-it loads: Italian, ASCII, and named in one word of at most 35 characters.
 * @param {string} rotn */
function scacchiItFile(rotn) {
  const [line, ...rest] = inItalian(rotn).split("\n");
  const ascii = line.slice(2).normalize("NFKD").replace(/[^ -:<-~]/g, (sign) => ASCII_SPELLINGS[sign] ?? "").trim();
  const title = /[a-z\d]/i.test(ascii) ? ascii : "Posizione";
  const stem = title.toLowerCase().replace(/[^a-z\d]+/g, "-").slice(0, 29).replace(/^-|-$/g, "");
  // Many positions have the same title.
  const digest = [...rest.join()].reduce((sum, sign) => (sum * 31 + sign.charCodeAt(0)) % 36 ** 5, 0).toString(36);
  return { name: `${stem}-${digest}.txt`, text: [`T:${title}`, ...rest, ""].join("\n") };
}
