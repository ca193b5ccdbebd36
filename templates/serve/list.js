// The list of all faults, with the costliest first.

const LIST_CHOICE = "rotnbook only warnings";

/** A longer list is slow to show, and nobody reads to its end. */
const LISTED_AT_ONCE = 500;

/** @param {ProofFault} fault */
function createListedFault(fault) {
  const title = fault.page ? create("a", { href: addressOfFault(fault) }, titleOfFault(fault)) : titleOfFault(fault);
  return create("li", { class: `proof-${fault.severity}` }, create("h2", {}, title), ...detailsOfFault(fault));
}

/** @param {HTMLElement} holder @param {ProofFault[]} faults */
function listFaults(holder, faults) {
  // The sort is stable, so equal faults stay in the order of the book.
  const sorted = [...faults].sort((one, other) => other.cost - one.cost || Number(isReported(other)) - Number(isReported(one)));
  const onlyReported = create("input", { type: "checkbox" });
  const list = create("ol");
  const more = createButton("List more", () => fill(list.children.length + LISTED_AT_ONCE));

  /** @param {number} length */
  function fill(length) {
    const wanted = onlyReported.checked ? sorted.filter(isReported) : sorted;
    list.replaceChildren(...wanted.slice(0, length).map(createListedFault));
    more.hidden = wanted.length <= length;
  }

  onlyReported.checked = sessionStorage.getItem(LIST_CHOICE) === "true";
  onlyReported.addEventListener("change", () => {
    sessionStorage.setItem(LIST_CHOICE, String(onlyReported.checked));
    fill(LISTED_AT_ONCE);
  });
  fill(LISTED_AT_ONCE);
  holder.append(
    create("p", {}, summaryOfFaults(faults)),
    create("p", {}, create("label", {}, onlyReported, " Only errors and warnings, which fail a strict check")),
    list,
    more,
  );
}
