// Draws what the code is doing: the rows, the candidates and the tree.
import { byId, find, make, reveal } from "../dom.js";

/**
 * @typedef {{cells: string[], mark: string, note?: string, bar?: number}} Row
 * @typedef {{header: string[], rows: Row[], caption?: string}} Table
 * @typedef {{rows: Table, candidates: ?Table, searched: ?string, tree: string}} Pictures
 */

/** @param {Row} row */
function line({ cells, mark, note, bar }) {
  const [first, ...rest] = cells;
  const name = make("th", { scope: "row" }, first, note ? make("small", {}, note) : "");
  const row = make("tr", { className: mark }, name, ...rest.map((cell) => make("td", {}, cell)));
  if (bar !== undefined) row.style.setProperty("--bar", `${100 * bar}%`);
  return row;
}

/** @param {Table} table */
function drawn({ header, rows, caption }) {
  const names = header.map((name) => make("th", { scope: "col" }, name));
  const head = make("thead", {}, make("tr", {}, ...names));
  const body = make("tbody", {}, ...rows.map(line));
  const note = caption ? [make("caption", {}, caption)] : [];
  return make("table", { className: "marked" }, ...note, head, body);
}

/** @param {string} text */
const nothing = (text) => make("p", { className: "nothing" }, text);

/** @param {Pictures} pictures */
export function drawPictures({ rows, candidates, searched, tree }) {
  byId("rows").replaceChildren(drawn(rows));
  byId("searched").textContent = searched;
  const box = byId("candidates");
  box.replaceChildren(
    candidates?.rows.length ? drawn(candidates) : nothing("None has been found."),
  );
  if (tree)
    byId("tree").innerHTML = tree; // escaped by the library
  else byId("tree").replaceChildren(nothing("It has not been started."));
  revealMarks();
}

/** Scroll each picture to what the code is working on. */
function revealMarks() {
  byId("rows").scrollLeft = byId("rows").scrollWidth; // the newest columns are the last
  reveal(byId("candidates"), byId("candidates").querySelector(".here, .won"));
  const marked = [...byId("tree").querySelectorAll("g")].find(
    (box) => box.textContent.includes("◀ this node") && box.getBoundingClientRect().height > 0,
  );
  reveal(byId("tree"), marked ?? null);
}

find(".tabs", HTMLElement).addEventListener("click", revealMarks);
