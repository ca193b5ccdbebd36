// Turns the author's answers into positions.toml, and changes nothing else in that file.

/** The squares that the king and the rook of each castling right stand on. @type {Record<string, number[]>} */
const CASTLING_HOMES = { K: [4, 7], Q: [4, 0], k: [60, 63], q: [60, 56] };

/** @param {string[]} men */
function placementOf(men) {
  const ranks = [7, 6, 5, 4, 3, 2, 1, 0].map((rank) => men.slice(rank * 8, rank * 8 + 8).map((man) => man || "1").join(""));
  return ranks.join("/").replace(/1+/g, (run) => String(run.length));
}

/** JSON's strings are TOML's too, but for one control character. @param {string} text */
function tomlString(text) {
  return JSON.stringify(text).replaceAll("\u007f", "\\u007f");
}

/** @param {string} right @param {string[]} men */
function mayStillCastle(right, men) {
  const homes = CASTLING_HOMES[right];
  return !homes || homes.map((square) => men[square]).join("") === (right === right.toUpperCase() ? "KR" : "kr");
}

/** The FEN of an answer, with all of the `earlier` one that can still be true. @param {ReviewAnswer} answer @param {string} earlier */
function fenOfAnswer({ men, turn }, earlier) {
  const placement = placementOf(men);
  if (!turn) return placement;
  const [oldPlacement, oldTurn, ...rest] = earlier.trim().split(/\s+/);
  if (rest.length > 0 && placement !== oldPlacement) {
    rest[0] = [...rest[0]].filter((right) => mayStillCastle(right, men)).join("") || "-";
  }
  if (rest.length > 1 && (placement !== oldPlacement || turn !== oldTurn)) rest[1] = "-";
  return [placement, turn, ...rest].join(" ");
}

/**
 * The new value of each field that is to change, or `null` for one that is to go.
 * @param {PictureReview} review @param {FilePiece[]} fields its entry so far
 * @returns {Record<string, string | null>}
 */
function changedFields({ picture, first, answer, isChanged, isEmpty }, fields) {
  const field = (/** @type {string} */ name) => fields.find((own) => own.name === name);
  const nothing = { fen: null, view: null, marks: null, checked: null };
  if (answer.verdict === "other") return { ...nothing, alt: tomlString(answer.description.trim()) };
  if (answer.verdict === "decoration") return { ...nothing, alt: '""' };
  // A guess that nobody has touched must not be spoken.
  if (isEmpty || (picture.state === "unread" && !isChanged)) return { ...nothing, alt: null };

  /** @type {Record<string, string | null>} */
  const changes = {};
  const earlier = field("fen")?.text;
  const hasOtherMen = placementOf(answer.men) !== placementOf(first.men);
  if (earlier !== "[#]" || hasOtherMen) {
    const fen = fenOfAnswer(answer, earlier ?? picture.fen);
    if (fen !== earlier) changes.fen = tomlString(fen);
  }
  if (answer.isFromBlack || field("view")) changes.view = answer.isFromBlack ? '"black"' : '"white"';
  if (field("marks") || answer.marks.join() !== first.marks.join() || answer.isDrawnOn !== first.isDrawnOn) {
    changes.marks = tomlString(answer.marks.join(" "));
  }
  // Beside a FEN, a description would become the caption.
  if (!earlier) changes.alt = null;
  // Where rotnbook sees something else in the picture, it must be told that the author has looked.
  const overrulesReading = hasOtherMen || first.doubts.length > 0 || field("checked")?.value === "true";
  if (answer.verdict === "undecided") changes.checked = "false";
  else changes.checked = overrulesReading ? "true" : null;
  return changes;
}

/** The fields that an entry lacks, as `name = value`. @param {Record<string, string | null>} changes @param {FilePiece[]} fields */
function addedFields(changes, fields) {
  const added = Object.entries(changes).filter(([name, value]) => value !== null && !fields.some((own) => own.name === name));
  return added.map(([name, value]) => `${name} = ${value}`);
}

/** The new text of each piece of one entry. @param {FilePiece[]} fields @param {Record<string, string | null>} changes */
function editedPieces(fields, changes) {
  const { separator } = fields[0];
  const texts = fields.map(({ name, head, value, tail }) => {
    if (changes[name] !== null) return `${head}${changes[name] ?? value}${tail}`;
    return tail.trim() ? `\n${tail.trim()}` : "";
  });
  texts[texts.length - 1] += addedFields(changes, fields).map((added) => separator + added).join("");
  // In an entry between braces, no comma may come first.
  const opening = texts.findIndex(Boolean);
  if (opening >= 0) texts[opening] = texts[opening].replace(/^, */, "");
  return texts;
}

/** The file with the answers of `reviews` in it. @param {FilePiece[]} pieces @param {PictureReview[]} reviews */
function positionsFile(pieces, reviews) {
  const texts = new Map(pieces.map((piece) => [piece, piece.head + piece.value + piece.tail]));
  const newEntries = [];
  for (const review of reviews) {
    const fields = pieces.filter(({ key }) => key === review.picture.key);
    const changes = changedFields(review, fields);
    const added = addedFields(changes, fields);
    if (fields.length > 0) editedPieces(fields, changes).forEach((text, index) => texts.set(fields[index], text));
    else if (added.length > 0) newEntries.push(`[${tomlString(review.picture.key)}]\n${added.join("\n")}\n`);
  }
  let file = [...texts.values()].join("");
  if (file && !file.endsWith("\n")) file += "\n";
  return [file, ...newEntries].filter(Boolean).join("\n");
}
