// What the browser remembers of a reader: their choices, and their place in each book.

const PLACES = "main :is(h1, h2, h3, h4, h5, h6, p, li, figcaption)";

/** Books on one disk or server share their storage. */
const PLACE_KEY = `place ${new URL(".", location.href).pathname}`;

/** A browser may refuse storage, and the book must work all the same. @param {string} key */
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`rotnbook ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
function remember(key, value) {
  try {
    localStorage.setItem(`rotnbook ${key}`, JSON.stringify(value));
  } catch {
    // As in `recall`.
  }
}

/** A screen reader scrolls the page as it reads, so the top of the window is near the reader. */
function keepPlace() {
  const page = location.pathname.split("/").at(-1) ?? "";
  if (/^(index|contents|print)\./.test(page)) return;
  const places = [...document.querySelectorAll(PLACES)];
  const wanted = places[Number(/^#place\.(\d+)$/.exec(location.hash)?.[1])];
  if (wanted instanceof HTMLElement) land(wanted);
  const save = () => {
    // A reader goes to the top of a page for its links, and not to start it again.
    const isAtTop = places.length > 0 && places[0].getBoundingClientRect().bottom > 1;
    if (isAtTop && recall(PLACE_KEY)?.page === page) return;
    const index = places.findIndex((place) => place.getBoundingClientRect().bottom > 1);
    const heading = places.slice(0, index + 1).filter((place) => /^H\d$/.test(place.tagName)).at(-1);
    remember(PLACE_KEY, { page, index, title: heading?.textContent ?? document.title });
  };
  let timer = setTimeout(save);
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(save, 300);
  }, { passive: true });
}

function offerPlace() {
  const place = recall(PLACE_KEY);
  if (!place) return;
  const href = `./${place.page}#place.${place.index}`;
  document.querySelector(".start")?.prepend(create("a", { href, lang: BOOK.language }, fill(BOOK.site.resume, place)), " ");
}
