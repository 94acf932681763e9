// Moves back and forth through a recording of one real stage.
import { find, make, report } from "./dom.js";
import { generatedUrl } from "./libraries.js";
import { renderMaths } from "./maths.js";
import { Python } from "./python.js";

/**
 * @typedef {{name: string, line: number, locals: Record<string, string>}} Frame
 * @typedef {{stack: Frame[], returned?: string}} Step
 * @typedef {{lines: [number, string][], derivation: string}} Listing
 */

const python = new Python();
const example = find("#example", HTMLSelectElement);
const status = find("#debugger .status", HTMLElement);
const position = find("#position", HTMLInputElement);
const panel = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);

/** @type {Record<string, Listing>} */
let listings = {};
/** @type {Step[]} */
let steps = [];
let current = 0;

/** @param {number} deepest The first later step that is no deeper than this. */
function nextWithin(deepest) {
  const found = steps.findIndex((step, k) => k > current && step.stack.length <= deepest);
  return found < 0 ? steps.length - 1 : found;
}

/** @type {Record<string, () => number>} */
const MOVES = {
  b: () => current - 1,
  s: () => current + 1,
  n: () => nextWithin(steps[current].stack.length),
  r: () => nextWithin(steps[current].stack.length - 1),
};

/** @param {number} target */
function goTo(target) {
  current = Math.max(0, Math.min(target, steps.length - 1));
  position.value = String(current);
  panel("count").textContent = `Step ${current + 1} of ${steps.length}`;
  show(steps[current].stack.length - 1);
}

/** @param {number} depth Which frame of the stack to look at. */
function show(depth) {
  const { stack, returned } = steps[current];
  const frame = stack[depth];
  showSource(frame);
  const buttons = stack.map(({ name, line }, k) => {
    const onclick = () => {
      show(k);
      find("#stack [aria-current=true]", HTMLElement).focus();
    };
    return make(
      "button",
      { onclick, ariaCurrent: String(k === depth) },
      `${name.split(":")[1]}:${line}`,
    );
  });
  panel("stack").replaceChildren(...buttons);
  const earlier = steps.findLast((step, k) => k < current && step.stack.length === depth + 1)
    ?.stack[depth];
  const values = Object.entries(frame.locals);
  if (returned !== undefined && depth === stack.length - 1) values.push(["(returns)", returned]);
  panel("locals").replaceChildren(
    ...values.flatMap(([name, value]) => {
      const changed = earlier?.name === frame.name && earlier.locals[name] !== value;
      return [make("dt", {}, name), make("dd", { className: changed ? "changed" : "" }, value)];
    }),
  );
}

/** @param {Frame} frame */
function showSource({ name, line }) {
  const [source, derivation] = [panel("source"), panel("derivation")];
  if (source.dataset.name !== name) {
    source.dataset.name = name;
    panel("file").textContent = `method/${name.replace(":", " · ")}`;
    source.replaceChildren(
      ...listings[name].lines.map(([number, innerHTML]) => {
        const row = make("span", { innerHTML, className: "line" });
        row.dataset.number = String(number);
        return row;
      }),
    );
    derivation.innerHTML =
      listings[name].derivation || "<p>A small helper, with no derivation.</p>";
    renderMaths(derivation);
  }
  for (const row of /** @type {HTMLCollectionOf<HTMLElement>} */ (source.children)) {
    const lit = row.dataset.number === String(line);
    row.classList.toggle("lit", lit);
    if (lit) source.scrollTop = row.offsetTop - source.clientHeight / 2;
  }
}

async function record() {
  try {
    listings = await (await fetch(generatedUrl("method.json"))).json();
  } catch (error) {
    return report(status, "error", `The source could not load (${error}).`);
  }
  const [name, stage] = example.value.split(" ");
  python.run(
    "recorder",
    { example: name, stage: Number(stage) },
    {
      status,
      onMessages(messages) {
        for (const message of messages) {
          steps = message.steps;
          position.max = String(steps.length - 1);
          panel("recording").hidden = false;
          goTo(0);
        }
      },
    },
  );
}

for (const key of Object.keys(MOVES)) {
  find(`#debugger [data-key=${key}]`, HTMLElement).addEventListener("click", () =>
    goTo(MOVES[key]()),
  );
}
panel("recording").addEventListener("keydown", (event) => {
  if (!(event.key in MOVES) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.stopPropagation(); // the theme uses these keys to search and to turn the page
  goTo(MOVES[event.key]());
});
position.addEventListener("input", () => goTo(position.valueAsNumber));
example.addEventListener("change", record);
record();
