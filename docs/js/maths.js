import { loadLibrary } from "./libraries.js";

/** @type {Promise<unknown> | undefined} */
let loading;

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
      macros: { "·": "\\cdot" },
    });
  }
}
