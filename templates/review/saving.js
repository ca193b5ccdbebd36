// Saves positions.toml: through the server that shows the page, or else as a download.

/** @param {RequestInit} [request] */
async function askServer(request) {
  const answer = await fetch("answers", request).catch(() => null);
  if (!answer) throw new Error("rotnbook serve has stopped");
  if (!answer.ok) throw new Error(await answer.text());
  return answer;
}

/** The file is fetched first, since it may have been edited by hand. @param {PictureReview[]} reviews @param {string} secret */
async function saveToServer(reviews, secret) {
  const { digest, file } = await (await askServer()).json();
  const text = positionsFile(file, reviews.filter((review) => !review.isSaved));
  await askServer({ method: "POST", headers: { "X-Rotnbook": secret }, body: JSON.stringify({ digest, text }) });
  return `Saved in ${REVIEW.path}.`;
}

/** The page knows only the file that it was made with, so each download has every answer since. @param {PictureReview[]} reviews */
function saveAsDownload(reviews) {
  const text = positionsFile(REVIEW.file, reviews.filter((review) => review.isChanged));
  create("a", { href: `data:application/toml;charset=utf-8,${encodeURIComponent(text)}`, download: "positions.toml" }).click();
  return `Saved among your downloads. Move it to ${REVIEW.path}.`;
}

/** @param {PictureReview[]} reviews @returns {Promise<string>} what has happened */
async function saveAnswers(reviews) {
  const answers = reviews.map((review) => review.answer);
  try {
    const news = REVIEW.secret ? await saveToServer(reviews, REVIEW.secret) : saveAsDownload(reviews);
    reviews.forEach((review, index) => review.noteSaved(answers[index]));
    return news;
  } catch (cause) {
    return `Not saved: ${cause instanceof Error ? cause.message : cause}. This browser keeps your answers.`;
  }
}
