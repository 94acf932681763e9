// The playground: keeps every stage that Python sends, so that scrubbing needs no refit.
import { find, report } from "../dom.js";
import { Python } from "../python.js";
import { chartOn, chartsReady } from "./charts.js";
import { at, curvePicture, fitPicture, gradientPicture } from "./pictures.js";
import * as settings from "./settings.js";

/** @typedef {import("./types.js").Run} Run */

const element = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const status = find("#playground-app .status", HTMLElement);
const scrubber = find("#stage", HTMLInputElement);
const rateSlider = find("#rate-slider", HTMLInputElement);
await chartsReady.catch((error) => {
  report(status, "error", `${error.message}. The chapters do not need it.`);
  throw error;
});
const [drawFit, drawGradients, drawCurves] = ["fit", "gradients", "curves"].map((id) =>
  chartOn(find(`#${id}`, HTMLCanvasElement)),
);
const python = new Python();

/** @type {Run | undefined} */
let run;
/** @type {Run | undefined} */
let pinned;
let wanted = settings.readAddress(); // Infinity follows the newest stage
let player = 0;
let frame = 0;

const brief = (/** @type {number} */ value) => String(Number(value.toPrecision(6)));

function draw() {
  if (!run?.seeds.length) return;
  const [stages] = run.seeds;
  const number = Math.min(wanted, stages.length);
  const stage = at(stages, number);
  const rival = pinned?.key === run.key ? pinned : undefined;
  element("results").hidden = false;
  drawFit(fitPicture(run, number, rival));
  drawGradients(gradientPicture(run, number));
  drawCurves(curvePicture(run, number, rival));
  scrubber.max = String(stages.length);
  scrubber.value = String(number);
  const { best } = stages[stages.length - 1];
  const validation =
    stage.validation === null ? "" : `, validation ${brief(stage.validation)}. Best stage: ${best}`;
  element("readout").textContent =
    `Stage ${number} of ${stages.length}. Bag: ${stage.bagSize} of ${run.data.rows} rows. ` +
    `${run.data.loss}: training ${brief(stage.training)}${validation}.`;
  element("pinned").textContent = rival ? `Pinned: ${rival.label}.` : "";
  element("unpin").hidden = !rival;
  element("key").hidden = run.data.axes.length !== 2;
  element("solution").innerHTML = stage.solution; // escaped by the library
}

function drawSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

function refit() {
  const request = settings.request();
  const { learning_rate, max_depth, subsample, random_state, loss } = request.settings;
  element("pasted").hidden = request.data !== "csv";
  rateSlider.value = String(learning_rate);
  const complaint = settings.complaint();
  if (complaint) {
    python.forget();
    return report(status, "error", complaint);
  }
  settings.writeAddress(wanted);
  const label = `ν = ${learning_rate}, depth ${max_depth}, q = ${subsample}, seed ${random_state}${loss ? `, ${loss}` : ""}`;
  const about = { key: settings.dataKey(), label, lossKey: loss ?? "squared_error" };
  python.run("playground", request, {
    status,
    onMessages(messages) {
      for (const message of messages) {
        if (message.kind === "data") run = { ...about, data: message, seeds: [] };
        else if (run) run.seeds[message.extra] = [...(run.seeds[message.extra] ?? []), message];
      }
      drawSoon();
    },
    onEnd() {
      if (status.dataset.state === "error") run = undefined;
      element("results").hidden = !run;
      draw();
    },
  });
}

/** @param {boolean} playing */
function play(playing) {
  clearInterval(player);
  player = 0;
  element("play").textContent = playing ? "Pause" : "Play";
  if (!playing) return settings.writeAddress(wanted);
  if (wanted >= Number(scrubber.max)) wanted = 0;
  player = setInterval(() => {
    wanted += 1;
    drawSoon();
    if (wanted >= Number(scrubber.max)) play(false);
  }, 200);
}

settings.form.addEventListener("submit", (event) => event.preventDefault());
settings.form.addEventListener("input", ({ target }) => {
  if (target === rateSlider) settings.field("rate").value = rateSlider.value;
  if (target === settings.field("data")) {
    settings.applyPreset();
    wanted = Number.POSITIVE_INFINITY;
  }
  refit();
});
scrubber.addEventListener("input", () => {
  wanted = scrubber.valueAsNumber;
  drawSoon();
});
scrubber.addEventListener("change", () => play(false));
element("play").addEventListener("click", () => play(!player));
element("pin").addEventListener("click", () => {
  pinned = run;
  draw();
});
element("unpin").addEventListener("click", () => {
  pinned = undefined;
  draw();
  element("pin").focus();
});
new MutationObserver(drawSoon).observe(document.body, {
  attributeFilter: ["data-md-color-scheme"],
});
refit();
