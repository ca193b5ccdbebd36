// The search page. It loads the book's words one script at a time, so that any size fits in memory.

/** @typedef {[href: string, title: string, words: string]} Section */

const MOST_RESULTS = 100;

/** The sections of the script that has just run. @type {Section[]} */
let receivedSections = [];

/** Each script of words calls this. @param {Section[]} sections */
function receiveSections(sections) {
  receivedSections = sections;
}

/** @param {number} number @returns {Promise<Section[]>} */
function loadSections(number) {
  const script = create("script", { src: `search/${number}.js` });
  return new Promise((resolve) => {
    script.addEventListener("load", () => resolve(receivedSections));
    script.addEventListener("error", () => resolve([]));
    document.head.append(script);
  }).finally(() => script.remove());
}

/** In lower case and without accents, so that "reti" finds "Réti". @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The sentence in which `word` first comes. @param {string} words @param {string} word */
function excerpt(words, word) {
  const sentence = words.replace(/\s+/g, " ").split(/(?<=[.!?]) /).find((own) => folded(own).includes(word)) ?? "";
  return sentence.length > 240 ? `${sentence.slice(0, sentence.lastIndexOf(" ", 240))}…` : sentence;
}

/** Those with every word in their heading come first. @param {string[]} wanted */
async function findSections(wanted) {
  /** @type {[Section[], Section[]]} */
  const [byTitle, byText] = [[], []];
  const hasAll = (/** @type {string} */ text) => wanted.every((word) => text.includes(word));
  for (let number = 1; number <= BOOK.searchFiles && byTitle.length + byText.length <= MOST_RESULTS; number += 1) {
    for (const section of await loadSections(number)) {
      const title = folded(section[1]);
      if (hasAll(title)) byTitle.push(section);
      else if (hasAll(`${title} ${folded(section[2])}`)) byText.push(section);
    }
  }
  return [...byTitle, ...byText];
}

function addSearch() {
  const place = document.querySelector("p.search");
  if (!place) return;
  const field = create("input", { type: "search" });
  const status = create("p", { role: "status", lang: BOOK.language });
  const list = create("ol");
  const form = create("form", { role: "search", lang: BOOK.language },
    create("label", {}, `${BOOK.site.query} `, field), " ", create("button", {}, BOOK.search));
  place.replaceWith(create("div", { class: "search" }, form, status, list));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const wanted = folded(field.value).split(/\s+/).filter(Boolean);
    if (wanted.length === 0 || status.textContent === BOOK.site.searching) return;
    status.textContent = BOOK.site.searching;
    const found = await findSections(wanted);
    list.replaceChildren(...found.slice(0, MOST_RESULTS).map(([href, title, words]) =>
      create("li", {}, create("a", { href }, title), " ", excerpt(words, wanted[0]))));
    status.textContent = fill(found.length > MOST_RESULTS ? BOOK.site.found_more : BOOK.site.found, { count: list.children.length });
  });
}
