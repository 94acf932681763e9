/**
 * What Python sends once for a run. `axes` has an entry for each feature that can be drawn.
 * @typedef {object} Data
 * @property {string[]} names
 * @property {number[][]} axes
 * @property {number[][]} x
 * @property {number[]} y
 * @property {number} rows
 * @property {string} loss
 *
 * What it sends for each stage. For further seeds, only the first four.
 * @typedef {object} Stage
 * @property {number[]} fit
 * @property {number} training
 * @property {number | null} validation
 * @property {number} best
 * @property {boolean[]} bag
 * @property {number} bagSize
 * @property {number[]} predictions
 * @property {number[]} gradients
 * @property {number[]} treeAtRows
 * @property {number[]} tree
 * @property {string} solution
 *
 * `seeds[0]` holds the stages of the main run.
 * @typedef {{key: string, label: string, lossKey: string, data: Data, seeds: Stage[][]}} Run
 */
export {};
