// The search page. It loads the book's words one script at a time, so that any size fits in memory.

/** @typedef {[href: string, title: string, label: string, words: string]} Section */
/** @typedef {{href: string, title: string, quote: string}} Hit */

const MOST_RESULTS = 100;

/** How many characters a result quotes on each side of its match, and how many its link carries. */
const QUOTED = 110;
const CARRIED = 40;

/** The kinds of match, best first. */
const [LABEL_IN_TITLE, LABEL_IN_TEXT, PHRASE_IN_TITLE, PHRASE_IN_TEXT, ALL_WORDS] = [0, 1, 2, 3, 4];

/** The sections of the script that has just run. @type {Section[]} */
let receivedSections = [];

/** Each script of words calls this. @param {Section[]} sections */
function receiveSections(sections) {
  receivedSections = sections;
}

/** In lower case and without accents, so that "reti" finds "Réti". Each letter keeps its offset.
 * @param {string} text */
function folded(text) {
  const plain = (/** @type {string} */ letter) => letter.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const sameLength = (/** @type {string} */ letter) => (plain(letter).length === letter.length ? plain(letter) : letter);
  // Unicode counts one of its apostrophes as a letter.
  return text.replaceAll("\u02BC", "'").replace(/[A-Z]|[^\0-~]/gu, sameLength);
}

class Query {
  /** @param {string} typed */
  constructor(typed) {
    const words = folded(typed.normalize()).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    const gap = "[^\\p{L}\\p{N}]";
    // "Game 1" is not a part of "Game 14".
    const whole = (/** @type {string} */ pattern) => new RegExp(`(?<!\\d(?=\\d))${pattern}(?!(?<=\\d)\\d)`, "u");
    this.isEmpty = words.length === 0;
    this.phrase = whole(words.join(`${gap}+`));
    this.words = /^\s*["“„«].*["”“»]\s*$/.test(typed) ? [this.phrase] : words.map(whole);
    const [, kind, number] = /^(\p{L}+) (?:n[or]? )?(\d+)$/u.exec(words.join(" ")) ?? [];
    /** Also finds "Game No. 14" for "game 14", and "Page 37" for "p. 37". */
    this.label = kind ? new RegExp(`^${kind}\\p{L}*${gap}*(?:n[or]?${gap}+)?${number}(?!\\d)`, "u") : undefined;
  }

  /** @param {Section} section @returns {[number, Hit][]} Each hit with the kind of its match. */
  hitsIn([href, title, label, words]) {
    const heading = folded(title);
    const atTitle = { href, title, quote: "" };
    if (this.label?.test(heading) || this.label?.test(folded(label))) return [[LABEL_IN_TITLE, atTitle]];
    const text = words.normalize();
    const foldedText = folded(text);
    /** @type {[number, Hit][]} */
    const hits = this.phrase.test(heading) ? [[PHRASE_IN_TITLE, atTitle]] : [];
    if (!this.words.every((word) => word.test(heading) || word.test(foldedText))) return hits;
    const [lines, foldedLines] = [text.split("\n"), foldedText.split("\n")];
    foldedLines.forEach((line, index) => {
      const asLabel = this.label?.exec(line);
      const match = asLabel ?? this.phrase.exec(line);
      if (match) hits.push([asLabel ? LABEL_IN_TEXT : PHRASE_IN_TEXT, hitAt(atTitle, lines[index], match)]);
    });
    if (hits.length > 0) return hits;
    const counts = foldedLines.map((line) => this.words.filter((word) => word.test(line)).length);
    const best = counts.indexOf(counts.reduce((one, other) => Math.max(one, other)));
    const match = this.words.map((word) => word.exec(foldedLines[best])).find(Boolean);
    return [[ALL_WORDS, match ? hitAt(atTitle, lines[best], match) : atTitle]];
  }
}

/** A hit that quotes `match`, and whose link leads to it. @param {Hit} section @param {string} line
 * @param {RegExpExecArray} match @returns {Hit} */
function hitAt({ href, title }, line, { index: start, 0: { length } }) {
  const [before, found, after] = [line.slice(0, start), line.slice(start, start + length), line.slice(start + length)];
  const lead = before.length > QUOTED ? before.slice(-QUOTED).replace(/^\S*/, "…") : before;
  const tail = after.length > QUOTED ? after.slice(0, QUOTED).replace(/\S*$/, "…") : after;
  const [page, section = ""] = href.split("#");
  const place = new URLSearchParams({ found, section, before: before.slice(-CARRIED), after: after.slice(0, CARRIED) });
  return { href: `${page}#${place}`, title, quote: lead + found + tail };
}

/** The best hits, and one more if there are more. @param {Query} query */
async function findHits(query) {
  /** @type {Hit[][]} */
  const byKind = Array.from({ length: ALL_WORDS + 1 }, () => []);
  for (let number = 1; number <= BOOK.searchFiles; number += 1) {
    const sections = await runScript(`search/${number}.js`, () => receivedSections) ?? [];
    for (const [kind, hit] of sections.flatMap((section) => query.hitsIn(section))) {
      if (byKind[kind].length <= MOST_RESULTS) byKind[kind].push(hit);
    }
    // Nothing later could come before these.
    if (byKind[query.label ? LABEL_IN_TITLE : PHRASE_IN_TITLE].length > MOST_RESULTS) break;
  }
  return byKind.flat();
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

  // The history keeps the words and the result that was chosen, so that Back returns to both.
  const search = async (/** @type {string} */ typed) => {
    const query = new Query(typed);
    if (query.isEmpty || status.textContent === BOOK.site.searching) return;
    status.textContent = BOOK.site.searching;
    const hits = await findHits(query);
    list.replaceChildren(...hits.slice(0, MOST_RESULTS).map(({ href, title, quote }, chosen) => {
      const link = create("a", { href }, title);
      link.addEventListener("click", () => history.replaceState({ typed, chosen }, ""));
      return create("li", {}, link, quote && ` ${quote}`);
    }));
    status.textContent = fill(hits.length > MOST_RESULTS ? BOOK.site.found_more : BOOK.site.found, { count: list.children.length });
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    history.replaceState({ typed: field.value }, "");
    search(field.value);
  });
  const { typed, chosen } = history.state ?? {};
  if (typeof typed !== "string") return;
  field.value = typed;
  search(typed).then(() => list.querySelectorAll("a")[chosen]?.focus());
}

/** Marks the words that a search has led to, and takes the reader there. */
function landOnMatch() {
  const place = new URLSearchParams(location.hash.slice(1));
  const main = document.querySelector("main");
  if (!main || !place.has("found")) return;
  const squeezed = (/** @type {string} */ text) => text.replace(/\s/g, "");
  const [before, found, after] = ["before", "found", "after"].map((name) => squeezed(place.get(name) ?? ""));
  const section = document.getElementById(place.get("section") ?? "");
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  walker.currentNode = section?.lastChild ?? main;
  /** @type {Text[]} */
  const nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  const text = nodes.map((node) => squeezed(node.data)).join("");
  // The words around it may be those of a picture, which are no part of the text.
  const withContext = text.indexOf(before + found + after);
  let offset = withContext < 0 ? text.indexOf(found) : withContext + before.length;
  for (const node of offset < 0 ? [] : nodes) {
    const inks = [...node.data.matchAll(/\S/g)];
    if (offset < inks.length) return land(markPart(node, inks[offset].index, (inks[offset + found.length - 1]?.index ?? node.length - 1) + 1));
    offset -= inks.length;
  }
  if (section) land(section);
}

/** @param {Text} node @param {number} start @param {number} end */
function markPart(node, start, end) {
  const [range, mark] = [new Range(), create("mark")];
  range.setStart(node, start);
  range.setEnd(node, end);
  range.surroundContents(mark);
  return mark;
}

/** Only the finished book knows whether it has an index of players, so the script adds the link. */
function offerPlayers() {
  if (!BOOK.players) return;
  const [href, title] = BOOK.players;
  document.querySelector('header a[href="index.search.html"]')?.after(" ", create("a", { href, lang: BOOK.language }, title));
}
