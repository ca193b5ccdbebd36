// Turns the author's answers into positions.toml.

/** @param {string[]} men */
function placementOf(men) {
  const ranks = [7, 6, 5, 4, 3, 2, 1, 0].map((rank) => men.slice(rank * 8, rank * 8 + 8).map((man) => man || "1").join(""));
  return ranks.join("/").replace(/1+/g, (run) => String(run.length));
}

/** JSON's strings are TOML's too, but for one control character. @param {string} text */
function tomlString(text) {
  return JSON.stringify(text).replaceAll("\u007f", "\\u007f");
}

/** @param {ReviewedPicture} picture @param {string | null} caption */
function fieldsOf(picture, caption) {
  if (picture.answer === "other") return [`alt = ${tomlString(picture.description?.trim() ?? "")}`];
  const fields = [`fen = "${placementOf(picture.men)}"`];
  if (picture.isFromBlack) fields.push('view = "black"');
  if (caption !== null) fields.push(`alt = ${tomlString(caption)}`);
  return fields;
}

/** The file as it is, with the entries of answered pictures replaced or added. */
function positionsFile() {
  const answered = new Map(REVIEW.pictures.filter(({ answer }) => answer).map((picture) => [picture.key, picture]));
  let file = "";
  for (const { text, key, caption, separator } of REVIEW.file) {
    const picture = key === null ? undefined : answered.get(key);
    file += picture ? fieldsOf(picture, caption).join(separator) : text;
    if (picture) answered.delete(picture.key);
  }
  if (file && !file.endsWith("\n")) file += "\n";
  for (const picture of answered.values()) {
    file += `${file && "\n"}[${tomlString(picture.key)}]\n${fieldsOf(picture, null).join("\n")}\n`;
  }
  return file;
}
