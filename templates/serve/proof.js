// What `rotnbook serve` adds to every page. No published book has any of it.

/** What Alt and each letter does. @type {Map<string, HTMLElement>} */
const proofKeys = new Map();

/** @param {string} letter @param {HTMLElement} control */
function withProofKey(letter, control) {
  control.setAttribute("aria-keyshortcuts", `Alt+${letter}`);
  control.append(" ", create("kbd", { "aria-hidden": "true" }, `Alt+${letter}`));
  proofKeys.set(letter, control);
  return control;
}

/** @param {KeyboardEvent} event */
function pressProofKey(event) {
  // With Alt, a Mac types other signs, and only the key's place tells its letter.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  const control = proofKeys.get(letter);
  if (!control || !event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  control.click();
}

function createProofLinks() {
  return [
    withProofKey("L", create("a", { href: "/.proof/faults.html" }, "All faults")),
    withProofKey("R", create("a", { href: "/.proof/review.html" }, "Review of pictures")),
  ];
}

/** @param {ProofData} data */
function addProofPanel({ faults, sheets }) {
  const details = create("div", { "aria-live": "polite" });
  const printed = sheets.length > 0 ? createPrintedPane(sheets) : null;
  const controls = create("p", { class: "proof-controls" });
  const panel = create("aside", { class: "proof-panel", lang: "en", dir: "ltr", "aria-label": "Proofreading" });
  panel.append(create("p", {}, summaryOfFaults(faults)), controls, details, printed?.pane ?? "");
  document.body.append(panel);
  document.documentElement.classList.add("proof-beside");
  const go = markFaults(faults, details, (fault) => fault.printed && printed?.showFault(fault.printed));
  controls.append(
    withProofKey("W", createButton("Next warning", () => go(1, isReported))),
    withProofKey("N", createButton("Next fault", () => go(1))),
    withProofKey("P", createButton("Previous fault", () => go(-1))),
    printed ? withProofKey("O", printed.toggle) : "",
    ...createProofLinks(),
  );
}

/** @param {string} version */
async function startProofreading(version) {
  // The review holds answers that are not saved yet, and each save starts a build.
  const isReview = document.getElementById("main.review") !== null;
  followBuilds(version, !isReview);
  if (!version) return;
  addEventListener("keydown", pressProofKey);
  const list = document.getElementById("proof.list");
  if (isReview || list) {
    const links = [create("a", { href: "/" }, "The book"), ...createProofLinks()];
    document.querySelector("main")?.before(create("nav", { class: "proof-controls", "aria-label": "Proofreading" }, ...links));
  }
  if (isReview) return;
  /** @type {ProofData | null} */
  const data = await fetch("/.proof/faults.json").then((answer) => answer.json()).catch(() => null);
  if (data && list) listFaults(list, data.faults);
  else if (data) addProofPanel(data);
}

startProofreading(document.currentScript?.dataset.version ?? "");
