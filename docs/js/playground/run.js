/**
 * What Python sends once for a run. `axes` has an entry for each feature that can be drawn.
 * @typedef {object} Data
 * @property {{name: string, grid: number[], rows: number[], ticks: ?[number, string][]}[]} axes
 * @property {number[]} y
 * @property {string} target
 * @property {string[]} ends What the lowest and the highest y stand for.
 * @property {string} measure The name of the loss on the curves.
 * @property {string[]} notes
 * @property {string} reading
 * @property {boolean} fitsDebugger
 *
 * What it sends for each stage. For further seeds, only the first four.
 * @typedef {object} Stage
 * @property {number[]} fit
 * @property {number} training
 * @property {number | null} validation
 * @property {number} best
 * @property {boolean[]} bag
 * @property {number[]} gradients
 * @property {number[]} means Each leaf's mean gradient: on the grid, or else at each row.
 * @property {number[]} predictions
 * @property {string} readout
 * @property {string} diagram
 * @property {string} solution
 */

/** The stages of one seed. */
export class Fit {
  /** @type {Stage[]} */
  stages = [];
  /** @type {{kept: number, text: string} | undefined} There is none until the last stage. */
  end;

  /** The last stage that the model keeps, so far. */
  get kept() {
    return this.end?.kept ?? this.stages.length;
  }

  /** The model at a stage, or as it is kept if it stops sooner. @param {number} number */
  upTo(number) {
    return this.stages[Math.min(number, this.kept) - 1];
  }
}

/** Everything that Python has sent about one run, so that moving between stages needs no refit. */
export class Run {
  /** @type {Fit[]} The first is the main one. */
  seeds = [];

  /** @param {Data} data */
  constructor(data) {
    this.data = data;
  }

  /** @param {any} message */
  take(message) {
    this.seeds[message.seed] ??= new Fit();
    if (message.kind === "end") this.seeds[message.seed].end = message;
    else this.seeds[message.seed].stages.push(message);
  }
}

/**
 * A job's `onMessages`, which gathers them into a run.
 * @param {(run: Run) => void} grown Called whenever the run has more stages.
 */
export function gathering(grown) {
  /** @type {Run | undefined} */
  let run;
  return (/** @type {any[]} */ messages) => {
    for (const message of messages) {
      if (message.kind === "data") run = new Run(message);
      else run?.take(message);
    }
    if (run?.seeds.length) grown(run);
  };
}
