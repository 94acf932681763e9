// The pinned run. It is a set of settings, so it can be shared, and refitted to an edited table.
import * as form from "../form.js";
import { gathering } from "./run.js";

/**
 * @typedef {import("../form.js").Values} Values
 * @typedef {import("./run.js").Run} Run
 */

/** @param {Values} values */
function settingsIn(values) {
  const entries = Object.entries(values).filter(([name]) => name in form.values());
  const shared = (/** @type {string} */ name) =>
    form.isAboutTheData(name) || ["seeds", "label"].includes(name);
  return Object.fromEntries(entries.filter(([name]) => !shared(name)));
}

export class Pin {
  /** @type {{request: string, run?: Run, refusal?: string} | undefined} */
  #result;

  /**
   * @param {Values} settings Those that are not at their defaults.
   * @param {Run} [run] The run that they give, if it is complete.
   */
  constructor(settings, run) {
    this.settings = settingsIn(settings);
    if (run) this.#result = { request: JSON.stringify(this.#request()), run };
  }

  /** @returns {Values} Its own settings, on the data in the form. */
  #request() {
    const now = form.request();
    return { ...now, ...settingsIn(form.defaultsFor(now.data)), ...this.settings, seeds: "" };
  }

  get #current() {
    return this.#result?.request === JSON.stringify(this.#request()) ? this.#result : undefined;
  }

  get run() {
    return this.#current?.run;
  }

  /**
   * Fit it, unless that has been done.
   * @param {import("../python.js").Python} python
   * @param {() => void} then
   */
  complete(python, then) {
    if (this.#current) return;
    const request = this.#request();
    /** @type {Run | undefined} */
    let run;
    python.run("playground", request, {
      status: document.createElement("span"),
      onMessages: gathering((grown) => {
        run = grown;
      }),
      onEnd: (failure) => {
        const outcome = failure ? { refusal: failure.text } : { run };
        this.#result = { request: JSON.stringify(request), ...outcome };
        then();
      },
    });
  }

  /** How it differs from the run that is shown. @param {Run} shown */
  describe(shown) {
    const now = form.values();
    const own = Object.entries(settingsIn(this.#request()));
    const differences = own.filter(([name, text]) => text !== now[name]);
    const what = differences.length
      ? `Pinned, in green: ${form.inWords(differences)}.`
      : "Pinned. Now change a setting, and compare.";
    if (this.#current?.refusal) return `The pinned run cannot be fitted. ${this.#current.refusal}`;
    if (!this.run) return `${what} It is being fitted…`;
    const { measure } = this.run.data;
    if (measure === shown.data.measure) return what;
    return `${what} Its curve is left out, as ${measure} is not on the scale of ${shown.data.measure}.`;
  }
}
