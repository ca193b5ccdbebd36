// The review page: one section for each picture, and the actions that are for all of them.

const reviewStatus = create("p", { role: "status" });
const reviewSections = REVIEW.pictures.map((picture, index) => createReviewSection(new PictureReview(picture), index, changeAnswer));
const pictureReviews = reviewSections.map(({ review }) => review);

/** For each step that can be undone, the answers before it. @type {[PictureReview, ReviewAnswer][][]} */
const reviewHistory = [];

/** The index of the section that the author is at. */
let currentSection = -1;

/** @param {string} [news] */
function tellProgress(news = "") {
  const answered = pictureReviews.filter((review) => !review.needsAnswer).length;
  const unsaved = pictureReviews.filter((review) => !review.isSaved).length;
  reviewStatus.textContent = `${news} ${answered} of ${pictureReviews.length} answered${unsaved ? `, ${unsaved} not saved` : ""}.`.trim();
}

/** @param {PictureReview} review @param {Partial<ReviewAnswer>} changes @param {string} [news] */
function changeAnswer(review, changes, news) {
  if (changes.verdict === "right" && review.isEmpty) {
    review.onChange();
    tellProgress("An empty board cannot be confirmed. Set up its men, or say that it is not a diagram.");
    return;
  }
  // A text field has its own undo.
  if (changes.description === undefined) reviewHistory.push([[review, review.answer]]);
  review.set({ ...review.answer, ...changes });
  tellProgress(news);
}

function undoAnswer() {
  const step = reviewHistory.pop() ?? [];
  for (const [review, answer] of step) review.set(answer);
  tellProgress(step.length > 0 ? `Undone for ${step.length === 1 ? step[0][0].picture.key : "all"}.` : "Nothing to undo.");
}

function confirmAllRead() {
  const read = pictureReviews.filter((review) => review.answer.verdict === "undecided" && review.picture.state !== "unread");
  // One that has been changed may have been changed by mistake, and needs a look of its own.
  const untouched = read.filter((review) => !review.isChanged && !review.isEmpty);
  reviewHistory.push(untouched.map((review) => [review, review.answer]));
  for (const review of untouched) review.set({ ...review.answer, verdict: "right" });
  tellProgress(`Confirmed ${untouched.length}.`);
}

/** @param {number} index */
function goToSection(index) {
  goTo(reviewSections[index].heading);
  reviewSections[index].heading.scrollIntoView();
}

function goToUnanswered() {
  const open = [...pictureReviews.keys()].filter((index) => pictureReviews[index].needsAnswer);
  const next = open.find((index) => index > currentSection) ?? open.at(0);
  if (next === undefined) tellProgress("No picture is unanswered.");
  else goToSection(next);
}

function confirmAndGoOn() {
  const review = pictureReviews[currentSection];
  if (review?.answer.verdict === "undecided") changeAnswer(review, { verdict: "right" });
  if (!review?.needsAnswer) goToUnanswered();
}

async function saveReview() {
  // An empty description would hide the picture from a blind reader.
  const bare = reviewSections.find(({ review: { answer } }) => answer.verdict === "other" && !answer.description.trim());
  if (bare) {
    tellProgress(`Not saved: say what ${bare.review.picture.key} shows.`);
    bare.description.focus();
    return;
  }
  tellProgress(await saveAnswers(pictureReviews));
}

/** @param {KeyboardEvent} event */
function reviewActionFor({ key, code, altKey, ctrlKey, metaKey, target }) {
  // With Alt, a Mac types other signs, and only the key's place tells its letter.
  if (altKey) return !ctrlKey && (key === "n" || code === "KeyN") ? goToUnanswered : null;
  if (!ctrlKey && !metaKey) return null;
  if (key === "Enter") return confirmAndGoOn;
  if (key.toLowerCase() === "s") return saveReview;
  const isTyping = target instanceof HTMLInputElement && target.type === "text";
  return key.toLowerCase() === "z" && !isTyping ? undoAnswer : null;
}

/** @param {string} label @param {string} keys @param {() => void} action */
function createReviewAction(label, keys, action) {
  const button = createButton(label, action);
  button.setAttribute("aria-keyshortcuts", keys);
  return button;
}

function startReview() {
  reviewSections.forEach(({ review, section, draw }, index) => {
    review.onChange = draw;
    section.addEventListener("focusin", () => (currentSection = index));
  });
  const actions = create(
    "div",
    { class: "actions" },
    createReviewAction("Save positions.toml", "Control+S", saveReview),
    createReviewAction("Next unanswered", "Alt+N", goToUnanswered),
    createReviewAction("Undo", "Control+Z", undoAnswer),
    createButton("Confirm all that were read", confirmAllRead),
    reviewStatus,
  );
  document.querySelector("main")?.append(actions, ...reviewSections.map(({ section }) => section));
  addEventListener("keydown", (event) => {
    const action = reviewActionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  tellProgress();
  const wanted = REVIEW.pictures.findIndex(({ key }) => location.hash === `#${encodeURIComponent(key)}`);
  if (wanted >= 0) goToSection(wanted);
}

startReview();
