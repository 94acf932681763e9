import { report } from "./dom.js";

/**
 * @typedef {object} Job
 * @property {HTMLElement} status The line that shows loading, running and errors.
 * @property {(messages: any[]) => void} onMessages
 * @property {() => void} [onEnd] Called however the job ends, unless a newer one replaces it.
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

  /** Ignore whatever the current job has yet to send. */
  forget() {
    this.#job = undefined;
  }

  /** End the job even if it never pauses. Python is loaded again for the next one. */
  stop(why = "Stopped.") {
    if (!this.#job) return;
    this.#discardWorker();
    this.#end("error", why);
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
      this.#end("error", `Python could not load (${broken}). The chapters do not need it.`);
    } else if (loaded) {
      this.#loaded = true;
      this.#showWaiting();
    } else if (id === this.#id && this.#job) {
      const messages = batch.map((message) => JSON.parse(message));
      const error = messages.find((message) => message.kind === "error");
      this.#job.onMessages(messages.filter((message) => message !== error));
      if (error) this.#end("error", error.text);
      else if (finished) this.#end("done", "");
    }
  }

  #showWaiting() {
    if (!this.#job) return;
    if (this.#loaded) report(this.#job.status, "running", "Running…");
    else report(this.#job.status, "loading", "Loading Python…");
  }

  #discardWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#loaded = false;
  }

  /**
   * @param {"done" | "error"} state
   * @param {string} text
   */
  #end(state, text) {
    const job = this.#job;
    this.#job = undefined;
    if (job) report(job.status, state, text);
    job?.onEnd?.();
  }
}
