// Puts one fault into words, for the list and for the panel beside the book.

const FAULT_TITLES = { error: "Error", warning: "Warning", unplayed: "Unplayed moves" };

/** @param {number} count @param {string} noun */
function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {ProofFault} fault */
function isReported(fault) {
  return fault.severity !== "unplayed";
}

/** @param {ProofFault[]} faults */
function summaryOfFaults(faults) {
  const count = (/** @type {string} */ severity) => faults.filter((fault) => fault.severity === severity).length;
  return `${countOf(count("error"), "error")}, ${countOf(count("warning"), "warning")} and ${countOf(count("unplayed"), "run")} of unplayed moves.`;
}

/** @param {ProofFault} fault */
function titleOfFault(fault) {
  const code = fault.code ? ` ${fault.code}` : "";
  return `${FAULT_TITLES[fault.severity]}${code}${fault.cost > 0 ? `, costing ${countOf(fault.cost, "move")}` : ""}`;
}

/** @param {ProofFault} fault */
function addressOfFault(fault) {
  return `${encodeURI(fault.page ?? "")}#${fault.anchor}`;
}

/** Its reason, its place in the source and its remedy. @param {ProofFault} fault */
function detailsOfFault(fault) {
  const [before, after] = fault.source;
  const source = create("p", {}, "In ", create("code", { class: "proof-place" }, fault.place));
  if (before || after) source.append(": ", create("code", {}, before, create("mark", {}, after)));
  const remedy = create("p", {}, `Remedy: ${fault.hint}.`);
  if (fault.picture) {
    const href = `/.proof/review.html#${encodeURIComponent(fault.picture)}`;
    remedy.prepend(create("a", { href }, "Answer it in the review of pictures"), ". ");
  }
  return [create("p", {}, `${fault.message[0].toUpperCase()}${fault.message.slice(1)}.`), source, remedy];
}
