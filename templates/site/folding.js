// Puts ROTN and solutions behind buttons. `details` would be simpler, but Orca cannot leave one.

const ALWAYS_ROTN = "always-rotn";

/** What shows each hidden solution. @type {WeakMap<Element, () => void>} */
const unfolders = new WeakMap();

/** Shows the solution that `element` is in, if it is in one. @param {Element | null} element */
function unfold(element) {
  const solution = element?.closest(".solution");
  if (solution) unfolders.get(solution)?.();
}

/** A voice says "Ke1" and "Qe7" almost alike, unless the letter stands apart. @param {HTMLElement} block */
function setLettersApart(block) {
  const [title, ...rest] = block.textContent.split("\n");
  const parts = rest.join("\n").split(/([A-Z])(?=[a-h][1-8])/);
  block.replaceChildren(`${title}\n`, ...parts.map((part, index) => (index % 2 ? create("span", { class: "letter" }, part) : part)));
}

function foldRotn() {
  const folds = [...document.querySelectorAll("pre.rotn")].flatMap((block) => {
    if (!(block instanceof HTMLElement)) return [];
    const button = createButton(BOOK.site.rotn, () => show(block.hidden !== false));
    const show = (/** @type {boolean} */ isShown) => {
      if (isShown && block.children.length === 0) setLettersApart(block);
      block.hidden = !isShown;
      button.ariaExpanded = String(isShown);
    };
    const row = block.parentElement?.querySelector(".explore") ?? create("div", { class: "explore", lang: BOOK.language });
    row.append(" ", button);
    block.before(row);
    return [{ button, show }];
  });
  if (folds.length === 0) return;
  const box = create("input", { type: "checkbox" });
  const apply = () => folds.forEach(({ button, show }) => {
    show(box.checked);
    button.hidden = box.checked;
  });
  box.checked = recall(ALWAYS_ROTN) === true;
  box.addEventListener("change", () => {
    remember(ALWAYS_ROTN, box.checked);
    apply();
  });
  apply();
  document.querySelector("header")?.append(create("label", { lang: BOOK.language }, box, BOOK.site.always_rotn));
}

function foldSolutions() {
  const solutions = [...document.querySelectorAll("div.solution")];
  solutions.forEach((solution, index) => {
    const [link, heading] = [solution.previousElementSibling, solution.firstElementChild];
    if (!(link instanceof HTMLElement && heading instanceof HTMLElement)) return;
    const wayBack = (/** @type {Element | undefined} */ own) => own?.querySelector(":scope > .signpost:last-child");
    const next = wayBack(solutions[index + 1])?.querySelector("a")?.href ?? neighbouringPage("next")?.href;
    const text = solutions[index + 1] ? BOOK.site.next_puzzle : neighbouringPage("next")?.textContent;
    if (next && text) wayBack(solution)?.after(create("p", { class: "signpost", lang: BOOK.language }, create("a", { href: next }, text)));

    const row = create("div", { class: "explore", lang: BOOK.language }, createButton(BOOK.site.solution, () => {
      unfold(solution);
      goTo(heading);
    }));
    link.replaceWith(row);
    solution.toggleAttribute("hidden", true);
    unfolders.set(solution, () => solution.toggleAttribute("hidden", false));
  });
  const followAddress = () => unfold(document.getElementById(location.hash.slice(1)));
  addEventListener("hashchange", followAddress);
  followAddress();
}
