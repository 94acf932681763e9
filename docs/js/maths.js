import { loadLibrary } from "./libraries.js";

/** @type {Promise<unknown> | undefined} */
let loading;

const SMALLEST = 0.75; // of the usual size

/**
 * Shrink a displayed formula that is a little too wide, even when broken at its signs.
 * @param {HTMLElement} formula
 */
function fit(formula) {
  formula.style.fontSize = "";
  const room = formula.clientWidth / formula.scrollWidth;
  if (room < 1) formula.style.fontSize = `${Math.max(0.98 * room, SMALLEST)}em`;
}

// Fitting changes sizes, which an observer may not do while it reports them.
const fitter = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    requestAnimationFrame(() => fit(/** @type {HTMLElement} */ (target)));
  }
});

/**
 * Typeset the formulas inside an element.
 * @param {HTMLElement} root
 */
export async function renderMaths(root) {
  const formulas = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(".arithmatex"));
  if (formulas.length === 0) return;
  loading ??= Promise.all(
    ["css", "js"].map((end) => loadLibrary("katex", `dist/katex.min.${end}`)),
  );
  await loading;
  /** @type {typeof import("katex").default} */
  const katex = Reflect.get(globalThis, "katex");
  for (const formula of formulas) {
    if (formula.firstElementChild) continue;
    const text = (formula.textContent ?? "").trim();
    katex.render(text.slice(2, -2), formula, {
      displayMode: text[1] === "[",
      throwOnError: false,
      macros: { "·": "\\cdot", "∅": "\\varnothing" },
    });
  }
  root.getBoundingClientRect(); // laying the formulas out starts their fonts loading
  await document.fonts.ready;
  for (const formula of root.querySelectorAll("div.arithmatex")) fitter.observe(formula);
}
