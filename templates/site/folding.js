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
  const solutions = elementsOf("div.solution");
  solutions.forEach((solution, index) => {
    foldSolution(solution);
    leadOn(solution, solutions[index + 1]);
  });
  if (solutions.length === 0) return;
  // The solution must be in sight before the browser goes to it.
  document.addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (link?.pathname === location.pathname) unfoldAt(link.hash);
  });
  addEventListener("hashchange", () => unfoldAt(location.hash));
  unfoldAt(location.hash);
}

/** A link to a solution at the back leads to the heading above it. @param {string} hash */
function unfoldAt(hash) {
  const target = document.getElementById(hash.slice(1));
  const isHeadingOfSolution = /^#(solution|answer)\./.test(hash) && !target?.closest(".solution");
  unfold(isHeadingOfSolution ? target?.nextElementSibling?.nextElementSibling ?? null : target);
}

/** @param {HTMLElement} solution */
function foldSolution(solution) {
  const [above, start] = [solution.previousElementSibling, solution.firstElementChild];
  const { name } = solution.dataset;
  const show = (/** @type {boolean} */ isShown) => {
    const label = isShown ? BOOK.site.hide_solution : BOOK.site.solution;
    solution.hidden = !isShown;
    button.textContent = name ? `${label}: ${name}` : label;
  };
  const button = createButton("", () => {
    show(solution.hidden !== false);
    const first = solution.querySelector("[id]") ?? start;
    if (!solution.hidden && first instanceof HTMLElement) goTo(first);
  });
  const link = above?.matches(".signpost") ? above.querySelector("a") : null;
  // The button does the job of a link that only leads to the next line.
  if (link && solution.contains(document.getElementById(link.hash.slice(1)))) above?.remove();
  solution.before(create("div", { class: "explore", lang: BOOK.language }, button));
  show(false);
  unfolders.set(solution, () => show(true));
}

/** Ends a solution with a link to the next puzzle. @param {HTMLElement} solution @param {HTMLElement} [later] */
function leadOn(solution, later) {
  const wayBack = (/** @type {HTMLElement} */ own) => own.querySelector(":scope > .signpost:last-child");
  const next = later ? wayBack(later)?.querySelector("a") : neighbouringPage("next");
  if (!next) return;
  const link = create("a", { href: next.href }, later ? BOOK.site.next_puzzle : next.textContent);
  wayBack(solution)?.after(create("p", { class: "signpost", lang: BOOK.language }, link));
}
