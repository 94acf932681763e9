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

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * Scroll a box, and not the page, until something inside it can be seen.
 * @param {Element} box
 * @param {?Element} inside
 */
export function reveal(box, inside) {
  if (!inside) return;
  const [outer, inner] = [box.getBoundingClientRect(), inside.getBoundingClientRect()];
  const margin = Math.min(2 * inner.height, outer.height / 4);
  const centred = Math.max(0, outer.height - inner.height) / 2;
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - centred;
  }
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
