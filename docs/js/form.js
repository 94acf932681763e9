// The form that both apps have, and the address that stands for it. Its values are only ever
// text here: Python reads them and checks them.
import { byId, find, make } from "./dom.js";

/** @typedef {Record<string, string>} Values */

const form = find("#settings", HTMLFormElement);
const table = find("[name=csv]", HTMLTextAreaElement);
const share = find("#share", HTMLInputElement);
const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([
  ...form.querySelectorAll(".field [name]"),
]);
const sliders = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-for]")]);
/** @type {Record<string, Values>} */
const DEFAULTS = JSON.parse(form.dataset.defaults ?? "");
const STORED = `table for ${location.pathname}`;
const LONGEST_IN_ADDRESS = 30_000;
let writing = 0;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string} name */
const labelOf = (name) => field(name).labels?.[0].textContent ?? name;

/** @param {[string, string][]} entries Fields' names and values, to be put as the page puts them. */
export function inWords(entries) {
  const pairs = entries.map(([name, text]) => {
    const options = [...field(name).querySelectorAll("option")];
    const words = options.find((option) => option.value === text)?.text ?? (text || "none");
    return `${labelOf(name)}\u00a0=\u00a0${words}`;
  });
  return pairs.join(", ");
}

/** @param {string} name */
export const isAboutTheData = (name) => name === "data" || byId("pasted").contains(field(name));

/**
 * What the form holds for a data set until it is changed.
 * @param {string} data
 * @returns {Values}
 */
export function defaultsFor(data) {
  const first = fields.map((each) => [each.name, "options" in each ? each.options[0].value : ""]);
  return { ...Object.fromEntries(first), ...DEFAULTS[""], ...DEFAULTS[data], data };
}

/** @returns {Values} What the fields hold. */
export const values = () => Object.fromEntries(fields.map((each) => [each.name, each.value]));

/** @returns {Values} The same, with the pasted table if it is in use. */
export function request() {
  return field("data").value === "csv" ? { ...values(), csv: table.value } : values();
}

/** @returns {Values} The data set, and the fields that are not at its defaults. */
export function changes() {
  const usual = defaultsFor(field("data").value);
  const changed = Object.entries(values()).filter(([name, text]) => text !== usual[name]);
  return { data: usual.data, ...Object.fromEntries(changed) };
}

/**
 * Set every field: as given, or else to its default.
 * @param {Values} given
 * @param {string[]} others The names in an address that are not fields.
 */
export function fill(given, others = []) {
  const usual = defaultsFor(given.data || find("[name=data] option", HTMLOptionElement).value);
  for (const each of fields) {
    const text = given[each.name] ?? usual[each.name];
    each.value = "options" in each ? entryFor(each, text.toLowerCase()) : text;
  }
  const unknown = Object.keys(given).filter((name) => !(name in usual || others.includes(name)));
  byId("ignored").textContent = unknown.length
    ? `Not a setting on this page, so ignored: ${unknown.join(", ")}.`
    : "";
  tidy();
}

/**
 * An address can ask for what a menu lacks. Show it there, and let Python refuse it.
 * @param {HTMLSelectElement} menu
 * @param {string} value
 */
function entryFor(menu, value) {
  if (!value) return menu.options[0].value;
  if (![...menu.options].some((option) => option.value === value)) {
    menu.append(make("option", { value, disabled: true }, value));
  }
  return value;
}

function tidy() {
  const tucked = Object.entries(changes()).filter(([name]) => byId("more").contains(field(name)));
  byId("set").textContent = tucked.length ? `: ${inWords(tucked)}` : "";
  byId("pasted").hidden = field("data").value !== "csv";
  share.disabled = table.value.length > LONGEST_IN_ADDRESS;
  for (const slider of sliders) {
    const [top, bottom = "1"] = field(slider.dataset.for ?? "").value.split("/");
    slider.value = String(Number(top) / Number(bottom) || slider.max);
  }
}

/**
 * Remember the table for this tab, or recall it. A browser may refuse to.
 * @param {string} [text]
 */
function stored(text) {
  try {
    if (text !== undefined) sessionStorage.setItem(STORED, text);
    return sessionStorage.getItem(STORED);
  } catch {
    return text;
  }
}

/** @returns {Values} The address's values. Its table, if it has one, goes into the form. */
export function readAddress() {
  clearTimeout(writing);
  const { csv, ...given } = Object.fromEntries(new URLSearchParams(location.search));
  const shared = new URLSearchParams(location.hash.slice(1)).get("csv") ?? csv;
  share.checked ||= shared !== undefined;
  table.value = stored(shared) ?? table.value;
  return given;
}

/**
 * An address for some values. The table goes after the #, which no server is sent.
 * @param {Values} given
 * @param {boolean} withTable
 */
export function addressOf(given, withTable) {
  const pasted = withTable && given.data === "csv" && !share.disabled;
  const fragment = pasted ? `#${new URLSearchParams({ csv: table.value })}` : "";
  return `?${new URLSearchParams(given)}${fragment}`;
}

/**
 * @param {Values} given
 * @param {"push" | "replace" | "soon"} how Browsers limit how often an address may change.
 */
export function writeAddress(given, how) {
  clearTimeout(writing);
  if (how === "soon") writing = setTimeout(writeAddress, 200, given, "replace");
  else history[`${how}State`](null, "", addressOf(given, share.checked));
}

/** Whether the table in use is only the one that the page came with. */
export const usesTheSample = () => !byId("pasted").hidden && table.value === table.defaultValue;

/**
 * Mark the field that a refusal is about, or none.
 * @param {import("./python.js").Failure} [failure]
 */
export function blame(failure) {
  for (const each of fields) {
    const wrong = labelOf(each.name) === failure?.about;
    each.ariaInvalid = String(wrong);
    if (wrong) each.closest("details")?.setAttribute("open", "");
  }
  if (failure) byId("reading").replaceChildren();
}

/**
 * Call back after each change. Choosing other data puts the settings back to their defaults.
 * @param {(newData: boolean) => void} changed
 */
export function onChange(changed) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => {
    const { name, value, dataset } = /** @type {HTMLInputElement} */ (event.target);
    if (dataset.for) field(dataset.for).value = value;
    if (name === "csv") stored(value);
    if (name === "data") fill({ data: value });
    byId("ignored").textContent = "";
    tidy();
    changed(name === "data");
  });
}
