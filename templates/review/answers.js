// The author's answers. The browser keeps them, so that neither a reload nor a second sitting loses any.

/** What the page was made with. @param {ReviewedPicture} picture @returns {ReviewAnswer} */
function firstAnswerFor({ state, men, fen, isFromBlack, marks, isDrawnOn, doubts, description }) {
  /** @type {ReviewAnswer["verdict"]} */
  let verdict = state === "answered" ? "right" : "undecided";
  if (description !== null) verdict = description.trim() ? "other" : "decoration";
  return { verdict, men, turn: fen.split(" ")[1] ?? "", isFromBlack, marks, isDrawnOn, doubts, description: description ?? "" };
}

/** Two answers that would be saved alike have the same gist. @param {ReviewAnswer} answer */
function gistOf({ verdict, men, turn, isFromBlack, marks, isDrawnOn, description }) {
  if (verdict === "other") return JSON.stringify([verdict, description.trim()]);
  if (verdict === "decoration") return JSON.stringify([verdict]);
  return JSON.stringify([verdict, men, turn, isFromBlack, marks, isDrawnOn]);
}

/** One picture, and the answer to it. */
class PictureReview {
  /** Called whenever the answer has changed. */
  onChange = () => {};

  /** @param {ReviewedPicture} picture */
  constructor(picture) {
    this.picture = picture;
    this.first = firstAnswerFor(picture);
    this.answer = this.first;
    /** The gist of each answer that positions.toml has held, the newest last. */
    this.saved = [gistOf(this.first)];
    this.#recall();
  }

  get isSaved() {
    return gistOf(this.answer) === this.saved.at(-1);
  }

  get isChanged() {
    return gistOf(this.answer) !== gistOf(this.first);
  }

  get isEmpty() {
    return this.answer.men.every((man) => !man);
  }

  /** What the moves have confirmed needs no answer. */
  get needsAnswer() {
    return this.answer.verdict === "undecided" && (this.picture.state !== "confirmed" || this.isChanged);
  }

  /** @param {ReviewAnswer} answer */
  set(answer) {
    this.answer = answer;
    this.#remember();
    this.onChange();
  }

  /** @param {ReviewAnswer} answer */
  noteSaved(answer) {
    if (gistOf(answer) !== this.saved.at(-1)) this.saved.push(gistOf(answer));
    this.#remember();
    this.onChange();
  }

  get #storageKey() {
    return `rotnbook answer ${JSON.stringify([REVIEW.path, this.picture.key, this.picture.digest])}`;
  }

  #recall() {
    try {
      const kept = JSON.parse(localStorage.getItem(this.#storageKey) ?? "null");
      // If the file says something that this browser has never seen, it was edited elsewhere, and wins.
      if (!kept?.saved.includes(gistOf(this.first))) return;
      this.answer = kept.answer;
      // A server's page shows the real file. Any other may be older than the last save.
      if (!REVIEW.secret) this.saved = kept.saved;
    } catch {
      // A browser may refuse storage, and the page must work all the same.
    }
  }

  #remember() {
    try {
      if (REVIEW.secret && this.isSaved) localStorage.removeItem(this.#storageKey);
      else localStorage.setItem(this.#storageKey, JSON.stringify({ answer: this.answer, saved: this.saved }));
    } catch {
      // As above.
    }
  }
}
