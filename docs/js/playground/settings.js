// The form, the address bar and the request to Python. Pasted data never go in the address.
import { find } from "../dom.js";

export const form = find("#settings", HTMLFormElement);
const IN_ADDRESS = [
  "data",
  "loss",
  "rate",
  "depth",
  "subsample",
  "stages",
  "seed",
  "patience",
  "seeds",
];

/** @type {Record<string, Record<string, number>>} */
const PRESETS = {
  "eight-points": { rate: 0.5, depth: 1, subsample: 1, stages: 30 },
  "six-rows": { rate: 0.2, depth: 1, subsample: 0.667, stages: 30 },
};
const USUAL = { loss: "", rate: 0.1, depth: 2, subsample: 1, stages: 100 };

/** @param {string} name */
export function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** Set the form to suit its data set. */
export function applyPreset() {
  const values = { ...USUAL, ...PRESETS[field("data").value] };
  for (const [name, value] of Object.entries(values)) field(name).value = String(value);
}

/** Fill the form from the address, and return the stage that the address asks for. */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  field("data").value = query.get("data") ?? "sine";
  field("data").value ||= "sine";
  applyPreset();
  for (const name of IN_ADDRESS.slice(1)) field(name).value = query.get(name) ?? field(name).value;
  const stage = Math.floor(Number(query.get("stage")));
  return stage >= 1 ? stage : Number.POSITIVE_INFINITY;
}

/** @param {number} stage */
export function writeAddress(stage) {
  const query = new URLSearchParams(IN_ADDRESS.map((name) => [name, field(name).value]));
  if (Number.isFinite(stage)) query.set("stage", String(stage));
  history.replaceState(null, "", `?${query}`);
}

/** What is wrong with the form, if anything. */
export function complaint() {
  const wrong = IN_ADDRESS.map(field).find((input) => !input.checkValidity());
  return (
    wrong && `${wrong.labels?.[0].firstChild?.textContent?.trim()}: ${wrong.validationMessage}`
  );
}

export function request() {
  const text = (/** @type {string} */ name) => field(name).value;
  const number = (/** @type {string} */ name) => Number(text(name));
  const settings = {
    loss: text("loss") || null,
    learning_rate: number("rate"),
    max_depth: number("depth"),
    subsample: number("subsample"),
    n_estimators: number("stages"),
    random_state: number("seed"),
    n_iter_no_change: number("patience") || null,
  };
  const pasted = { csv: text("csv"), target: text("target"), options: text("options") };
  return { data: text("data"), seeds: number("seeds"), settings, ...pasted };
}

/** Names the data, so that a pinned run is only ever compared with one on the same rows. */
export function dataKey() {
  return JSON.stringify(["data", "csv", "target", "options"].map((name) => field(name).value));
}
