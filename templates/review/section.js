// One picture with the text around it, its position, and the controls that answer for it.

const REVIEW_STATES = {
  unread: "Not read",
  read: "Read, and waiting for you to confirm it",
  listed: "Read, and waiting for you to confirm it",
  confirmed: "Read, and confirmed by the moves before it",
  answered: "Answered in positions.toml",
};

/** @type {[ReviewAnswer["verdict"], string][]} */
const REVIEW_VERDICTS = [
  ["undecided", "Not decided"],
  ["right", "The position is right"],
  ["other", "Not a diagram"],
  ["decoration", "Only decoration"],
];

/** @type {Record<string, string>} */
const MARK_COLOURS = { G: "green", R: "red", Y: "yellow", B: "blue" };

/** `Rd5` is "red mark on d5". @param {string} mark */
function nameOfMark(mark) {
  const [, colour, from, to] = /^([A-Z]?)(..)(.*)$/.exec(mark) ?? [];
  return `${MARK_COLOURS[colour] ?? ""} ${to ? `arrow from ${from} to ${to}` : `mark on ${from}`}`.trim();
}

/** The same picture, taken as seen from the other side. @param {ReviewAnswer} answer */
function turnedAnswer({ men, doubts, marks, isFromBlack }) {
  const opposite = (/** @type {string} */ sign) => "hgfedcba87654321"["abcdefgh12345678".indexOf(sign)];
  return {
    men: [...men].reverse(),
    doubts: doubts.map((square) => 63 - square),
    marks: marks.map((mark) => mark.replace(/[a-h1-8]/g, opposite)),
    isFromBlack: !isFromBlack,
  };
}

/** @param {ReviewedPicture} picture */
function createNearbyText({ caption, before, after }) {
  const lines = [["Before it", before], ["Caption", caption], ["After it", after]].filter(([, text]) => text);
  return lines.map(([label, text]) => create("p", { class: "nearby" }, create("b", {}, `${label}: `), text));
}

/**
 * @param {PictureReview} review @param {number} index
 * @param {(review: PictureReview, changes: Partial<ReviewAnswer>, news?: string) => void} change
 */
function createReviewSection(review, index, change) {
  const { picture } = review;
  /** A slip of the hand must never count as a confirmation. @param {Partial<ReviewAnswer>} changes @param {string} news */
  const correct = (changes, news) => change(review, { ...changes, verdict: "undecided" }, `${news} It is not confirmed.`);

  const editor = createEditor(review, (square, man) => {
    const men = review.answer.men.map((own, at) => (at === square ? man : own));
    const doubts = review.answer.doubts.filter((own) => own !== square);
    correct({ men, doubts }, `${nameOfSquare(square)} is now ${nameOfMan(man)}.`);
  });
  const side = create("input", { type: "checkbox" });
  side.addEventListener("change", () => correct(turnedAnswer(review.answer), "The board is turned."));
  const turns = [["", "Not stated"], ["w", "White"], ["b", "Black"]];
  const turn = create("select", {}, ...turns.map(([value, name]) => create("option", { value }, name)));
  turn.addEventListener("change", () => correct({ turn: turn.value }, "The side to move is changed."));
  const marks = create("div");
  const description = create("input", { type: "text" });
  description.addEventListener("input", () => change(review, { description: description.value }));
  const describing = create("label", { class: "describing" }, "What it shows, for a blind reader ", description);
  const radios = REVIEW_VERDICTS.map(([verdict]) => {
    const radio = create("input", { type: "radio", name: `answer-${index}` });
    radio.addEventListener("change", () => change(review, { verdict }));
    return radio;
  });
  const settings = [create("label", {}, "To move ", turn), create("label", {}, side, "Seen from Black's side"), marks];
  const position = create("div", {}, editor.element, ...settings);
  const heading = create("h2", {}, picture.key);
  const image = create("img", { src: picture.address, alt: `The picture ${picture.key}` });
  const verdicts = radios.map((radio, at) => create("label", {}, radio, REVIEW_VERDICTS[at][1]));
  const section = create(
    "section",
    {},
    heading,
    create("p", {}, `${REVIEW_STATES[picture.state]}${picture.cause && `: ${picture.cause}`}.`),
    ...createNearbyText(picture),
    create("div", { class: "pair" }, image, position),
    create("fieldset", { "aria-label": `Answer for ${picture.key}` }, ...verdicts, describing),
  );

  /** @param {string} name @param {string[]} others the marks that stay */
  function createRemover(name, others) {
    // An entry that lists its marks has no others, so the note on drawings goes with any of them.
    return createButton(`Remove the ${name}`, () => {
      correct({ marks: others, isDrawnOn: false }, `The ${name} is removed.`);
      (marks.querySelector("button") ?? side).focus();
    });
  }

  function draw() {
    const { answer } = review;
    editor.draw();
    side.checked = answer.isFromBlack;
    turn.value = answer.turn;
    if (description.value !== answer.description) description.value = answer.description;
    radios.forEach((radio, at) => (radio.checked = REVIEW_VERDICTS[at][0] === answer.verdict));
    marks.replaceChildren(...answer.marks.map((mark) => createRemover(nameOfMark(mark), answer.marks.filter((own) => own !== mark))));
    if (answer.isDrawnOn) marks.append(createRemover("note that something is drawn on it", answer.marks));
    describing.hidden = answer.verdict !== "other";
    position.hidden = answer.verdict === "other" || answer.verdict === "decoration";
    section.classList.toggle("answered", !review.needsAnswer);
  }

  draw();
  return { review, section, heading, description, draw };
}
