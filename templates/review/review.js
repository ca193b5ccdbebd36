// The review page: one section for each picture, and the buttons that confirm all and save.

const REVIEW_STATES = {
  unread: "Not read",
  read: "Read, and waiting for you to confirm it",
  confirmed: "Read, and confirmed by the moves before it",
};
const reviewStatus = create("span", { role: "status" });
let hasUnsavedAnswers = false;

function countAnswers() {
  const answered = REVIEW.pictures.filter(({ answer }) => answer).length;
  reviewStatus.textContent = `${answered} of ${REVIEW.pictures.length} answered.`;
}

/** @param {ReviewedPicture} picture @param {number} index */
function createReviewSection(picture, index) {
  const description = create("input", { type: "text", size: "40" });
  const describing = create("label", {}, "What it shows, for a blind reader ", description);
  description.addEventListener("input", () => (picture.description = description.value));
  /** @type {[ReviewedPicture["answer"], string][]} */
  const choices = [[undefined, "Not decided"], ["right", "The position is right"], ["other", "Not a diagram"]];
  const radios = choices.map(([choice]) => {
    const radio = create("input", { type: "radio", name: `answer-${index}` });
    radio.addEventListener("change", () => answer(choice));
    return radio;
  });
  const labels = radios.map((radio, at) => create("label", {}, radio, choices[at][1]));
  const image = create("img", { src: picture.address, alt: `The picture ${picture.key}` });
  // To correct a reading is to confirm the rest of it. An unread position may be only half set up.
  const editor = createEditor(picture, () => answer(picture.state === "unread" ? picture.answer : "right"));
  const section = create(
    "section",
    {},
    create("h2", {}, picture.key),
    create("p", {}, `${REVIEW_STATES[picture.state]}${picture.cause && `: ${picture.cause}`}.`),
    create("div", { class: "pair" }, image, editor),
    create("fieldset", { "aria-label": `Answer for ${picture.key}` }, ...labels, describing),
  );

  /** @param {ReviewedPicture["answer"]} choice */
  function answer(choice) {
    hasUnsavedAnswers ||= choice !== undefined;
    picture.answer = choice;
    radios[choices.findIndex(([own]) => own === choice)].checked = true;
    describing.hidden = choice !== "other";
    section.classList.toggle("answered", choice !== undefined);
    countAnswers();
  }

  answer(undefined);
  return { picture, section, description, answer };
}

function startReview() {
  const sections = REVIEW.pictures.map(createReviewSection);
  const confirmAll = createButton("Confirm all that were read", () => {
    for (const { picture, answer } of sections) if (picture.state !== "unread" && !picture.answer) answer("right");
  });
  const save = createButton("Save positions.toml", () => {
    // An empty description would hide the picture from a blind reader.
    const bare = sections.find(({ picture }) => picture.answer === "other" && !picture.description?.trim());
    if (bare) {
      reviewStatus.textContent = `Not saved: say what ${bare.picture.key} shows.`;
      bare.description.focus();
      return;
    }
    const address = `data:application/toml;charset=utf-8,${encodeURIComponent(positionsFile())}`;
    create("a", { href: address, download: "positions.toml" }).click();
    hasUnsavedAnswers = false;
  });
  addEventListener("beforeunload", (event) => hasUnsavedAnswers && event.preventDefault());
  countAnswers();
  const actions = create("div", { class: "actions" }, confirmAll, save, reviewStatus);
  document.querySelector("main")?.append(actions, ...sections.map(({ section }) => section));
}

startReview();
