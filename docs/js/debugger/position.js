// Where the reader is in a recording, and the moves that they can make.

/**
 * @typedef {object} Outline
 * @property {number[]} depths How deep the call stack is at each step.
 * @property {boolean[]} returns Whether each step is a function's return.
 * @property {Record<string, number[]>} landmarks The steps of each landmark, in the stage's order.
 */

export class Position {
  step = 0;
  /** @type {number[]} */
  #trail = [];

  /** @param {Outline} outline */
  constructor(outline) {
    this.outline = outline;
    this.last = outline.depths.length - 1;
  }

  /** Go somewhere, with no way back but line by line. @param {number} step */
  seek(step) {
    this.step = Math.max(0, Math.min(Math.floor(step) || 0, this.last));
    this.#trail = [];
  }

  /** Undo the last move, or else go back a line. */
  back() {
    this.step = this.#trail.pop() ?? Math.max(0, this.step - 1);
  }

  into() {
    this.#move(Math.min(this.step + 1, this.last));
  }

  /** To the next line of this call; or of its caller, if this call is returning. */
  over() {
    this.#upTo(this.depth - Number(this.outline.returns[this.step]));
  }

  out() {
    this.#upTo(this.depth - 1);
  }

  /** To a landmark's next step, or round again to its first. @param {string} name */
  jump(name) {
    const steps = this.stepsOf(name);
    this.#move(steps.find((step) => step > this.step) ?? steps[0]);
  }

  /**
   * A landmark's steps. If it has none, as when no split is made, those of the one after it.
   * @param {string} name
   */
  stepsOf(name) {
    const all = Object.entries(this.outline.landmarks);
    const onwards = all.slice(all.findIndex(([each]) => each === name));
    return onwards.find(([, steps]) => steps.length)?.[1] ?? [0];
  }

  get depth() {
    return this.outline.depths[this.step];
  }

  /** The landmark that the code is at, or is working towards. */
  get heading() {
    const ahead = Object.entries(this.outline.landmarks).flatMap(([name, steps]) =>
      steps.filter((step) => step >= this.step).map((step) => ({ name, step })),
    );
    return ahead.sort((a, b) => a.step - b.step)[0]?.name ?? "update";
  }

  /** @returns {Record<string, string>} This step, as an address names it. */
  get address() {
    const atFirst = this.outline.landmarks[this.heading][0] === this.step;
    return atFirst ? { at: this.heading } : this.step ? { step: String(this.step + 1) } : {};
  }

  /** @param {number} deepest */
  #upTo(deepest) {
    const found = this.outline.depths.findIndex((depth, k) => k > this.step && depth <= deepest);
    this.#move(found < 0 ? this.last : found);
  }

  /** @param {number} step */
  #move(step) {
    if (step !== this.step) this.#trail.push(this.step);
    this.step = step;
  }
}
