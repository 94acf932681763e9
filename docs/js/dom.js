/**
 * The element that a selector names, which must be of the given class.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * A new element. Strings among its children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * Say how things stand in a status line.
 * @param {HTMLElement} line
 * @param {"loading" | "running" | "done" | "error"} state
 * @param {string} text
 */
export function report(line, state, text) {
  line.dataset.state = state;
  line.textContent = text;
}
