// The page of the PDF, beside the text that was read from it.

const PRINTED_CHOICE = "rotnbook printed page";

/** How far down the window the text is whose page is shown. */
const READING_HEIGHT = 1 / 3;

/** @param {[string, ProofSheet][]} sheets */
function createPrintedPane(sheets) {
  const starts = sheets.flatMap(([id, sheet]) => {
    const anchor = document.getElementById(id);
    return anchor ? [{ anchor, sheet }] : [];
  });
  const image = create("img");
  const caption = create("span", { "aria-live": "polite" });
  const turnBy = (/** @type {number} */ step) => show({ ...shown, sheet: Math.max(1, shown.sheet + step) });
  const controls = create("p", {}, createButton("Page before", () => turnBy(-1)), createButton("Page after", () => turnBy(1)), caption);
  const pane = create("div", { class: "proof-printed" }, controls, image);
  const toggle = createButton("Printed page", () => open(pane.hidden !== false));
  let shown = sheetInView();
  let isFollowing = true;

  /** A page of the site may start in the middle of a sheet. */
  function sheetInView() {
    const passed = starts.filter(({ anchor }) => anchor.getBoundingClientRect().top < innerHeight * READING_HEIGHT);
    return (passed.at(-1) ?? starts.at(0))?.sheet ?? sheets[0][1];
  }

  /** @param {ProofSheet} sheet */
  function show(sheet) {
    shown = sheet;
    const address = `/.proof/printed/${sheet.input}/${sheet.sheet}.png`;
    if (pane.hidden || image.getAttribute("src") === address) return;
    image.src = address;
    image.alt = `Page ${sheet.sheet} of the PDF, as printed`;
    caption.textContent = `Page ${sheet.sheet} of the PDF`;
  }

  /** @param {boolean} isOpen */
  function open(isOpen) {
    pane.hidden = !isOpen;
    toggle.ariaExpanded = String(isOpen);
    document.documentElement.classList.toggle("proof-wide", isOpen);
    sessionStorage.setItem(PRINTED_CHOICE, String(isOpen));
    show(shown);
  }

  /** Scrolling to a fault must not turn the page away from it. @param {ProofSheet} sheet */
  function showFault(sheet) {
    isFollowing = false;
    show(sheet);
  }

  image.addEventListener("error", () => (caption.textContent = `The PDF has no page ${shown.sheet}`));
  for (const kind of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    addEventListener(kind, () => (isFollowing = true), { capture: true, passive: true });
  }
  addEventListener("scroll", () => isFollowing && show(sheetInView()), { passive: true });
  open(sessionStorage.getItem(PRINTED_CHOICE) === "true");
  return { pane, toggle, showFault };
}
