// Builds elements. Strings become text nodes, so a user's text is never read as markup.

export const byId = (id) => document.getElementById(id);

/** `h("button.small", {onclick, title}, "text")`. False, null and undefined are left out. */
export function h(tagAndClasses, attributes = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value);
  }
  element.append(...children.flat(2).filter(isPresent));
  return element;
}

const isPresent = (value) => value !== false && value !== null && value !== undefined;

/** Replaces an element's children. Focus passes to the new child with the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children.flat(2).filter(isPresent));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function button(text, onclick, attributes = {}) {
  return h("button", { type: "button", "data-key": text, onclick, ...attributes }, text);
}

export function table(headers, rows) {
  const cells = (row) => row.map((cell) => h("td", {}, cell));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, headers.map((header) => h("th", { scope: "col" }, header)))),
    h("tbody", {}, rows.map((row) => h("tr", {}, cells(row)))),
  );
}

export const hint = (...children) => h("p.hint", {}, ...children);

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export const isTyping = (event) => event.target.matches("textarea, input:not([type=checkbox])");

export function isShortcut(event, key) {
  return (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === key;
}

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
