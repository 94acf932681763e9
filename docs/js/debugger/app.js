// The debugger. Python records one real stage and keeps it, and is asked for a step at a time.
import { byId, find, report } from "../dom.js";
import * as form from "../form.js";
import { showPanel } from "../panels.js";
import { Python } from "../python.js";
import { drawCode, loadListings } from "./code.js";
import { drawPictures } from "./pictures.js";
import { Position } from "./position.js";

/** @typedef {import("../form.js").Values} Values */

const python = new Python();
const status = find("#debugger .status", HTMLElement);
const slider = find("#position", HTMLInputElement);
const landmarks = [...byId("landmarks").querySelectorAll("button")];
/** @type {Set<string>} The values that have been opened, by path. */
const opened = new Set();

/** @type {Position | undefined} There is none while a stage is being recorded. */
let position;
/** @type {Values} Where to open the next recording. */
let place = {};
let arriving = location.search !== ""; // a link to one stage opens with that stage in sight
let depth = 0; // the frame of the stack that is looked at
let [drawnStep, asking, askAgain] = [-1, false, false];

/** @param {import("../python.js").Failure} [failure] */
function ended(failure) {
  form.blame(failure);
  if (failure) byId("recording").hidden = true;
}

function record() {
  [position, drawnStep, asking] = [undefined, -1, false];
  byId("recording").ariaBusy = "true";
  python.run(
    "debugger",
    { form: form.request() },
    {
      status,
      onMessages(messages) {
        for (const outline of messages.filter(({ kind }) => kind === "outline")) {
          position = new Position(outline);
          byId("reading").innerHTML = outline.reading; // escaped by the library
          slider.max = String(position.last);
          byId("recording").style.setProperty("--lines", outline.lines);
        }
      },
      onEnd(failure) {
        ended(failure);
        move(goToPlace);
      },
    },
  );
}

/** @param {(position: Position) => void} how */
function move(how) {
  if (!position) return;
  how(position);
  [depth, place] = [position.depth - 1, position.address];
  form.writeAddress({ ...form.changes(), ...place }, "soon");
  ask();
}

/** Ask for what is now wanted. One question is out at a time, so a held key cannot swamp Python. */
function ask() {
  askAgain = asking;
  if (!position || asking) return;
  asking = true;
  byId("recording").ariaBusy = "true";
  const { step, heading, last, outline } = position;
  const request = { form: form.request(), step, depth, opened: [...opened] };
  python.run("debugger", request, {
    status,
    brief: true,
    onMessages(views) {
      for (const view of views) {
        const moved = step !== drawnStep;
        drawnStep = step;
        byId("recording").hidden = false;
        byId("count").textContent = `Step ${step + 1} of ${last + 1}`;
        byId("narration").textContent = view.narration;
        for (const button of landmarks) {
          button.ariaCurrent = button.value === heading ? "step" : null;
          button.disabled = !outline.landmarks[button.value].length;
        }
        if (moved) showPanel(view.focus);
        if (moved) drawPictures(view);
        drawCode(view, moved);
        if (arriving && scrollY === 0) byId("recording").scrollIntoView();
        arriving = false;
      }
    },
    onEnd(failure) {
      ended(failure);
      asking = false;
      slider.value = String(position?.step);
      if (askAgain) ask();
      else byId("recording").ariaBusy = "false";
    },
  });
}

function followAddress() {
  const before = position && JSON.stringify(form.request());
  const given = form.readAddress();
  form.fill(given, ["at", "step", "n_estimators"]);
  place = { ...(given.at && { at: given.at }), ...(given.step && { step: given.step }) };
  if (before !== JSON.stringify(form.request())) record();
  else move(goToPlace);
}

/** @param {Position} to */
function goToPlace(to) {
  to.seek(Number(place.step) - 1);
  if (Object.hasOwn(to.outline.landmarks, place.at)) to.seek(to.stepsOf(place.at)[0]);
}

/** @param {string} id @param {(value: string) => void} act Given the pressed button's value. */
function onPress(id, act) {
  byId(id).addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (button) act(button.value);
  });
}

onPress("moves", (name) => move((to) => to[/** @type {"back"} */ (name)]()));
onPress("landmarks", (name) => move((to) => to.jump(name)));
onPress("stack", (frame) => {
  depth = Number(frame);
  ask();
});
onPress("locals", (path) => {
  if (!opened.delete(path)) opened.add(path);
  ask();
});
slider.addEventListener("input", () => move((to) => to.seek(slider.valueAsNumber)));
document.addEventListener("keydown", (event) => {
  const typing = /** @type {Element} */ (event.target).matches(
    "select, textarea, input:not([type=range], [type=checkbox])",
  );
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !/^\w$/.test(event.key)) return;
  event.stopPropagation(); // the theme uses some letters to search and to turn the page
  const button = document.querySelector(`#debugger [aria-keyshortcuts="${event.key}"]`);
  if (button instanceof HTMLElement) button.click();
});
form.onChange((newData) => {
  arriving = false;
  if (newData) place = {};
  else if (position?.step) place = { at: position.heading }; // the same point of the new stage
  form.writeAddress({ ...form.changes(), ...place }, newData ? "push" : "replace");
  record();
});
addEventListener("popstate", followAddress);
await loadListings().then(followAddress, (error) =>
  report(status, "error", `The source could not load (${error}).`),
);
