// Tables on a narrow screen.
import { make } from "./dom.js";

const SENTENCE = 30; // characters: a longer cell is not squeezed to a word a line

/**
 * Keep the tables inside an element readable, and say when one has columns out of sight.
 * @param {HTMLElement} root
 */
export function tendTables(root) {
  for (const table of root.querySelectorAll("table:not([class])")) {
    for (const cell of table.querySelectorAll("td")) {
      if ((cell.textContent ?? "").length > SENTENCE) cell.classList.add("sentence");
    }
    for (const code of table.querySelectorAll("td code")) {
      if ((code.textContent ?? "").length <= SENTENCE) code.classList.add("name"); // as in --seed
    }
    const cue = make("p", { className: "wide-table" }, "Scroll the table sideways for more →");
    const update = () => {
      // The theme wraps the tables that the page came with. Any other scrolls by itself.
      const frame = table.closest(".md-typeset__scrollwrap") ?? table;
      if (table.scrollWidth > frame.clientWidth + 1) frame.before(cue);
      else cue.remove();
    };
    const observer = new ResizeObserver(() => requestAnimationFrame(update));
    observer.observe(table);
    observer.observe(root);
  }
}
