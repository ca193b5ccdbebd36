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
