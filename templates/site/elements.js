// Makes the elements that scripts add to a page.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
function create(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} label @param {() => void} action */
function createButton(label, action) {
  const button = create("button", { type: "button" }, label);
  button.addEventListener("click", action);
  return button;
}

/** Moves the reader to an element that is no control. @param {HTMLElement} element */
function goTo(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus();
}

/** @param {"prev" | "next"} relation @returns {HTMLAnchorElement | null} */
function neighbouringPage(relation) {
  return document.querySelector(`header a[rel="${relation}"]`);
}

/** @param {string} selector */
function elementsOf(selector) {
  return [...document.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);
}

/** Takes the reader to a place in the text, even inside a hidden solution. @param {HTMLElement} element */
function land(element) {
  unfold(element);
  goTo(element);
  element.scrollIntoView();
}

/** A page that is opened from a folder may load a script, but not JSON. `take` is called as soon as
 * the script has run, and before any other can.
 * @template T @param {string} src @param {() => T} take @returns {Promise<T | undefined>} */
function runScript(src, take) {
  const script = create("script", { src });
  return new Promise((resolve) => {
    script.addEventListener("load", () => resolve(take()));
    script.addEventListener("error", () => resolve(undefined));
    document.head.append(script);
  }).finally(() => script.remove());
}
