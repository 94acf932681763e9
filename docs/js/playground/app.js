// The playground: keeps the form, the address and the run in step.
import { byId, find, report } from "../dom.js";
import * as form from "../form.js";
import "../panels.js";
import { Python } from "../python.js";
import { chartsReady } from "./charts.js";
import { Pin } from "./pin.js";
import { drawResults } from "./results.js";
import { gathering } from "./run.js";

/** @typedef {import("../form.js").Values} Values */

/** @type {Values} Shorter names that an address may use. */
const ALIASES = {
  rate: "learning_rate",
  depth: "max_depth",
  stages: "n_estimators",
  seed: "random_state",
  patience: "n_iter_no_change",
};
const NOT_IN_THE_DEBUGGER = ["n_estimators", "n_iter_no_change", "tol", "seeds", "label"];

const python = new Python();
const status = find("#playground-app .status", HTMLElement);
const scrubber = find("#stage", HTMLInputElement);
const presets = [...byId("presets").querySelectorAll("button")];

/** @type {import("./run.js").Run | undefined} */
let run;
/** @type {Pin | undefined} */
let pin;
/** @type {HTMLButtonElement | undefined} The preset that is shown, until anything is changed. */
let preset;
/** @type {number | undefined} With none, the last stage that is kept is shown. */
let wanted;
let [fitted, player, frame] = ["", 0, 0];

function draw() {
  for (const button of presets) button.ariaPressed = String(button === preset);
  byId("sample").hidden = !form.usesTheSample();
  byId("unpin").hidden = !pin;
  byId("results").classList.toggle("blank", !run);
  byId("about").hidden = byId("solution").hidden = !run;
  if (!run) return;
  const [main] = run.seeds;
  const number = Math.min(wanted ?? main.kept, main.stages.length);
  scrubber.max = String(main.stages.length);
  scrubber.value = String(number);
  byId("pinned").textContent = pin?.describe(run) ?? "";
  drawResults(run, number, pin?.run);
  linkToDebugger(run.data.fitsDebugger, number);
}

function drawSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

/**
 * @param {boolean} possible
 * @param {number} stage
 */
function linkToDebugger(possible, stage) {
  const given = Object.entries({ ...form.changes(), max_depth: form.values().max_depth, stage });
  const used = given.filter(([name]) => !NOT_IN_THE_DEBUGGER.includes(name));
  const values = Object.fromEntries(used.map(([name, value]) => [name, String(value)]));
  find("#debug", HTMLAnchorElement).href = `../debugger/${form.addressOf(values, true)}`;
  byId("debug").hidden = !possible;
}

/** Fit what the form describes, unless that is the run already there; and then the pinned run. */
function refit() {
  const request = form.request();
  drawSoon();
  if (fitted === JSON.stringify(request)) {
    if (status.dataset.state === "done") pin?.complete(python, draw);
    return;
  }
  fitted = JSON.stringify(request);
  python.run("playground", request, {
    status,
    onMessages: gathering((grown) => {
      run = grown;
      drawSoon();
    }),
    onEnd(failure) {
      form.blame(failure);
      if (failure) run = undefined;
      else pin?.complete(python, draw);
      draw();
    },
  });
}

/** @param {"push" | "replace" | "soon"} how */
function writeAddress(how) {
  /** @type {Values} */
  const address = preset ? { preset: preset.value } : form.changes();
  if (pin && !preset) address.pin = String(new URLSearchParams(pin.settings));
  if (wanted) address.stage = String(wanted);
  form.writeAddress(address, how);
}

/** @param {Values} address */
function open(address) {
  const named = Object.entries(address).map(([name, text]) => [
    Object.hasOwn(ALIASES, name) ? ALIASES[name] : name,
    text,
  ]);
  const lesson = presets.find((button) => button.value === address.preset);
  const given = { ...JSON.parse(lesson?.dataset.address ?? "{}"), ...Object.fromEntries(named) };
  preset = named.every(([name]) => ["preset", "stage"].includes(name)) ? lesson : undefined;
  byId("lesson").textContent = preset?.dataset.lesson ?? "";
  form.fill(given, ["stage", "pin", ...(lesson ? ["preset"] : [])]);
  const stage = Math.floor(Number(given.stage ?? form.defaultsFor(form.values().data).stage));
  wanted = stage >= 1 ? stage : undefined;
  pin = "pin" in given ? new Pin(Object.fromEntries(new URLSearchParams(given.pin))) : undefined;
  play(false);
  refit();
}

/** The reader has made the run their own. */
function edited() {
  preset = undefined;
  writeAddress("replace");
  refit();
}

/** @param {boolean} playing */
function play(playing) {
  clearInterval(player);
  player = 0;
  byId("play").textContent = playing ? "Pause" : "Play";
  if (!playing) return;
  const last = () => run?.seeds[0].kept ?? 0;
  let number = scrubber.valueAsNumber < last() ? scrubber.valueAsNumber : 0;
  player = setInterval(() => {
    wanted = ++number;
    drawSoon();
    writeAddress("replace");
    if (number >= last()) play(false);
  }, 250);
}

await chartsReady.catch((error) => {
  report(status, "error", `${error.message}. The chapters do not need it.`);
  throw error;
});
form.onChange((newData) => {
  if (!newData) return edited();
  open(form.changes());
  writeAddress("push");
});
for (const button of presets) {
  button.addEventListener("click", () => {
    open({ preset: button.value });
    writeAddress("push");
  });
}
scrubber.addEventListener("input", () => {
  play(false);
  wanted = scrubber.valueAsNumber;
  writeAddress("soon");
  drawSoon();
});
byId("play").addEventListener("click", () => play(!player));
byId("pin").addEventListener("click", () => {
  pin = new Pin(form.changes(), status.dataset.state === "done" ? run : undefined);
  edited();
});
byId("unpin").addEventListener("click", () => {
  pin = undefined;
  byId("pin").focus();
  edited();
});
new MutationObserver(drawSoon).observe(document.body, {
  attributeFilter: ["data-md-color-scheme"],
});
addEventListener("popstate", () => open(form.readAddress()));
open(form.readAddress());
