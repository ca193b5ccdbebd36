// Marks the faults in a page of the book, and leads from one to the next.

const CHOSEN_FAULT = "rotnbook chosen fault";

/** @param {ProofFault} fault @param {HTMLElement} anchor @param {() => void} choose */
function createFaultMark(fault, anchor, choose) {
  const mark = createButton(isReported(fault) ? `⚑ ${fault.severity}` : "⚐", choose);
  mark.className = `proof-mark proof-${fault.severity}`;
  mark.lang = "en";
  mark.ariaLabel = `${FAULT_TITLES[fault.severity]}: ${fault.message}`;
  // No button may stand inside a link.
  const link = anchor.closest("a");
  if (link) link.before(mark);
  else anchor.prepend(mark);
  return mark;
}

/** @param {ProofFault[]} all @param {HTMLElement} details @param {(fault: ProofFault) => void} onChoice */
function markFaults(all, details, onChoice) {
  const faults = all.filter((fault) => fault.page);
  const marks = faults.map((fault, index) => {
    const anchor = document.getElementById(fault.anchor ?? "");
    return anchor && createFaultMark(fault, anchor, () => choose(index));
  });
  // Until a fault is chosen, this lies just before the first of the page.
  let chosen = Math.max(0, marks.findIndex(Boolean)) - 0.5;

  /** @param {number} index */
  function describe(index) {
    const fault = faults[index];
    marks.forEach((mark, own) => mark?.classList.toggle("proof-chosen", own === index));
    const title = create("p", {}, create("strong", {}, titleOfFault(fault)), ` (${index + 1} of ${faults.length})`);
    details.replaceChildren(title, ...detailsOfFault(fault));
    chosen = index;
    sessionStorage.setItem(CHOSEN_FAULT, JSON.stringify({ index, page: location.pathname, message: fault.message }));
    onChoice(fault);
  }

  /** @param {number} index */
  function choose(index) {
    const mark = marks[index];
    if (!mark) {
      location.assign(addressOfFault(faults[index]));
      return;
    }
    mark.closest("[hidden]")?.removeAttribute("hidden");
    describe(index);
    mark.focus({ preventScroll: true });
    mark.scrollIntoView({ block: "center" });
  }

  /** After the last fault comes the first. @param {1 | -1} step @param {(fault: ProofFault) => boolean} isWanted */
  function go(step, isWanted = () => true) {
    const wanted = [...faults.keys()].filter((index) => isWanted(faults[index]));
    if (step < 0) wanted.reverse();
    const next = wanted.find((index) => (index - chosen) * step > 0) ?? wanted.at(0);
    if (next === undefined) details.replaceChildren(create("p", {}, "The text has no such fault."));
    else choose(next);
  }

  function followAddress() {
    const index = faults.findIndex((fault) => `#${fault.anchor}` === location.hash);
    if (!marks[index]) return false;
    // After a correction, the same id belongs to another fault.
    history.replaceState(null, "", location.pathname);
    choose(index);
    return true;
  }

  /** If the chosen fault has been mended, the next one has taken its place. */
  function resume() {
    const last = JSON.parse(sessionStorage.getItem(CHOSEN_FAULT) ?? "null");
    if (last?.page !== location.pathname) return;
    if (marks[last.index] && faults[last.index].message === last.message) describe(last.index);
    else chosen = last.index - 0.5;
  }

  addEventListener("hashchange", followAddress);
  if (!followAddress()) resume();
  return go;
}
