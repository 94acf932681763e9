// Draws one stage of a run: the charts, the tree, the words and the worked solution.
import { byId, find, make } from "../dom.js";
import { tendTables } from "../tables.js";
import { chartOn } from "./charts.js";
import { curvePicture, fitPicture, gradientPicture } from "./pictures.js";

/** @typedef {import("./run.js").Run} Run */

/** @type {ReturnType<typeof chartOn>[] | undefined} */
let charts;

/**
 * Replace an element's content, unless it is the same already. The library has escaped it.
 * @param {string} id
 * @param {string} html
 */
function setHtml(id, html) {
  if (drawn.get(id) === html && byId(id).hasChildNodes()) return;
  drawn.set(id, html);
  const content = make("div", { innerHTML: html });
  byId(id).replaceChildren(...(html ? [content] : []));
  if (id === "solution") tendTables(content);
}

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * @param {Run} run
 * @param {number} number
 * @param {Run} [pinned]
 */
export function drawResults(run, number, pinned) {
  const [{ data }, [main]] = [run, run.seeds];
  const stage = main.stages[number - 1];
  charts ??= ["fit", "gradients", "curves"].map((id) => chartOn(find(`#${id}`, HTMLCanvasElement)));
  for (const [k, picture] of [fitPicture, gradientPicture, curvePicture].entries()) {
    charts[k](picture(run, number, pinned));
  }
  const fate = number > main.kept ? ", which is discarded" : "";
  byId("readout").replaceChildren(
    make("strong", {}, `Stage ${number} of ${main.stages.length}${fate}.`),
    ` ${stage.readout} ${main.end?.text ?? ""}`,
  );
  byId("notes").textContent = data.notes.join(" ");
  for (const key of document.querySelectorAll(".key")) {
    key.toggleAttribute("hidden", data.axes.length !== 2);
  }
  [byId("low").textContent, byId("high").textContent] = data.ends;
  setHtml("tree", stage.diagram);
  setHtml("reading", data.reading);
  setHtml("solution", stage.solution);
}
