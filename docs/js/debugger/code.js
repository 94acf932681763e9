// Draws the code's side of a step: the lit line, the call stack and the values.
import { byId, make, reveal } from "../dom.js";
import { generatedUrl } from "../libraries.js";
import { renderMaths } from "../maths.js";

/**
 * @typedef {{name: string, line: number}} Frame
 * @typedef {{name: string, path: string, text: string, changed?: boolean, parts?: Value[]}} Value
 * @typedef {{stack: Frame[], depth: number, values: Value[]}} Code
 */

/** @type {Record<string, {lines: [number, string][], derivation: string}>} */
let listings = {};

export async function loadListings() {
  listings = await (await fetch(generatedUrl("method.json"))).json();
}

/**
 * @param {Code} code
 * @param {boolean} moved Whether the step is a new one.
 */
export function drawCode({ stack, depth, values }, moved) {
  const focused = document.activeElement?.closest("#stack, #locals")
    ? document.activeElement
    : null;
  drawSource(stack[depth]);
  byId("stack").replaceChildren(
    ...stack.map(({ name }, k) =>
      make("button", { value: k, ariaPressed: String(k === depth) }, name.split(":")[1]),
    ),
  );
  byId("stack").scrollLeft = moved ? byId("stack").scrollWidth : byId("stack").scrollLeft;
  const locals = byId("locals");
  locals.replaceChildren(...values.map(entry));
  if (moved) reveal(locals, [...locals.querySelectorAll(".changed")].at(-1) ?? null);
  if (focused instanceof HTMLButtonElement) {
    const buttons = [...byId("code").querySelectorAll("button")];
    const same = buttons.find((button) => button.value === focused.value);
    (same ?? locals).focus({ preventScroll: true });
  }
}

/**
 * @param {Value} value
 * @returns {HTMLElement}
 */
function entry({ name, path, text, changed, parts }) {
  const words = [make("b", {}, name), " ", text];
  const className = changed ? "changed" : "";
  if (!parts) return make("li", {}, make("span", { className }, ...words));
  const ariaExpanded = String(parts.length > 0);
  const opener = make("button", { className, value: path, ariaExpanded }, ...words);
  return make("li", {}, opener, parts.length ? make("ul", {}, ...parts.map(entry)) : "");
}

/** @param {Frame} frame */
function drawSource({ name, line }) {
  const [source, derivation] = [byId("source"), byId("derivation")];
  if (source.dataset.name !== name) {
    source.dataset.name = name;
    byId("file").textContent = `method/${name.split(":")[0]}`;
    source.replaceChildren(
      ...listings[name].lines.map(([number, innerHTML]) => {
        const row = make("span", { innerHTML, className: "line" });
        row.dataset.number = String(number);
        return row;
      }),
    );
    byId("derived").textContent = name.split(":")[1];
    derivation.innerHTML =
      listings[name].derivation || "<p>A small helper, with no derivation.</p>";
    renderMaths(derivation);
  }
  for (const row of /** @type {HTMLCollectionOf<HTMLElement>} */ (source.children)) {
    row.classList.toggle("lit", row.dataset.number === String(line));
  }
  reveal(source, source.querySelector(".lit"));
}
