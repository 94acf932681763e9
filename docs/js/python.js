import { report } from "./dom.js";

/**
 * @typedef {{text: string, about?: ?string}} Failure `about` names the field at fault, if one is.
 *
 * @typedef {object} Job
 * @property {HTMLElement} status The line that shows loading, running and errors.
 * @property {(messages: any[]) => void} onMessages
 * @property {(failure?: Failure) => void} [onEnd] Called unless a newer job replaces this one.
 * @property {boolean} [brief] Whether it is too quick to be worth saying that it is running.
 */

/** The page's side of the Python worker. Nothing is downloaded until the first job. */
export class Python {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job | undefined} */
  #job;
  #id = 0;
  #loaded = false;

  /**
   * Start a job in place of any other.
   * @param {string} name
   * @param {object} request
   * @param {Job} job
   */
  run(name, request, job) {
    this.#job = job;
    this.#worker ??= this.#start();
    this.#worker.postMessage({ id: ++this.#id, job: name, request });
    this.#showWaiting();
  }

  /** End the job even if it never pauses. Python is loaded again for the next one. */
  stop() {
    if (this.#job) this.reset();
  }

  /** Stop any job, and forget whatever earlier ones did to Python. */
  reset() {
    this.#discardWorker();
    this.#end({ text: "Stopped." });
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("error", () => this.#receive({ broken: "its worker did not start" }));
    worker.addEventListener(
      "message",
      ({ data }) => worker === this.#worker && this.#receive(data),
    );
    return worker;
  }

  /** @param {{id?: number, batch?: string[], finished?: boolean, loaded?: true, broken?: string}} data */
  #receive({ id, batch = [], finished, loaded, broken }) {
    if (broken !== undefined) {
      this.#discardWorker();
      this.#end({ text: `Python could not load (${broken}). The chapters do not need it.` });
    } else if (loaded) {
      this.#loaded = true;
      this.#showWaiting();
    } else if (id === this.#id && this.#job) {
      const messages = batch.map((message) => JSON.parse(message));
      const error = messages.find((message) => message.kind === "error");
      this.#job.onMessages(messages.filter((message) => message !== error));
      if (id === this.#id && (error || finished)) this.#end(error);
    }
  }

  #showWaiting() {
    if (!this.#job || this.#job.brief) return;
    if (this.#loaded) report(this.#job.status, "running", "Running…");
    else report(this.#job.status, "loading", "Loading Python…");
  }

  #discardWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#loaded = false;
  }

  /** @param {Failure} [failure] */
  #end(failure) {
    const job = this.#job;
    this.#job = undefined;
    if (job) report(job.status, failure ? "error" : "done", failure?.text ?? "");
    job?.onEnd?.(failure);
  }
}
