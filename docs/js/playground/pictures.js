// What each of the three charts shows at one stage.
import { BLUE, GREEN, GREY, ink, line, points, RED, shade } from "./charts.js";

/**
 * @typedef {import("./types.js").Run} Run
 * @typedef {import("./types.js").Stage} Stage
 * @typedef {import("./charts.js").Picture} Picture
 */

const FAINT = { borderWidth: 1, order: 0 };
const DASHED = { borderDash: [6, 4], borderWidth: 2 };

/**
 * A run's stage of that number, or its last if it stopped sooner.
 * @param {Stage[]} stages
 * @param {number} number
 */
export const at = (stages, number) => stages[Math.min(number, stages.length) - 1];

/**
 * The rows: dots if they are in the bag, and crosses if they are not.
 * @param {Stage} stage
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {string[]} [fills]
 */
function rows({ bag }, xs, ys, fills) {
  /** @type {<T>(values: T[], inBag: boolean) => T[]} */
  const those = (values, inBag) => values.filter((_, row) => bag[row] === inBag);
  const pointRadius = xs.length < 30 ? 5 : 3;
  const filled = fills ? { backgroundColor: those(fills, true), borderColor: "#222" } : {};
  const series = [
    points("in the bag", those(xs, true), those(ys, true), GREY, { pointRadius, ...filled }),
  ];
  if (bag.includes(false)) {
    const style = { pointRadius: pointRadius + 1, pointStyle: /** @type {const} */ ("crossRot") };
    series.push(
      points("out of the bag", those(xs, false), those(ys, false), fills ? "#444" : ink(), style),
    );
  }
  return series;
}

/**
 * @param {Run} run
 * @param {Stage} stage
 * @param {number[]} atRows
 * @param {number[]} values
 * @param {{low: number, high: number}} range
 * @returns {Picture}
 */
function heatMap({ data }, stage, atRows, values, range) {
  const fills = atRows.map((value) => shade(value, range));
  const [x, y] = data.names;
  return {
    x,
    y,
    series: rows(stage, data.x[0], data.x[1], fills),
    heat: { axes: data.axes, values, ...range },
  };
}

/**
 * @param {Run} run
 * @param {number} number
 * @param {Run} [pinned]
 * @returns {Picture}
 */
export function fitPicture(run, number, pinned) {
  const { axes, names, x, y } = run.data;
  const [stage, ...others] = run.seeds.map((stages) => at(stages, number));
  const old = pinned && at(pinned.seeds[0], number);
  const range = { low: Math.min(...y), high: Math.max(...y) };
  if (axes.length === 2) return heatMap(run, stage, y, stage.fit, range);
  if (axes.length === 0) {
    const ends = [range.low, range.high];
    const series = [
      ...rows(stage, stage.predictions, y),
      line("perfect", ends, ends, BLUE, DASHED),
    ];
    return { x: "prediction", y: "y", series };
  }
  const series = [...rows(stage, x[0], y), line("fit", axes[0], stage.fit, BLUE)];
  series.push(...others.map((other) => line("", axes[0], other.fit, `${BLUE}88`, FAINT)));
  if (old) series.push(line("pinned", axes[0], old.fit, GREEN, DASHED));
  return { x: names[0], y: "y", series, span: axes[0] };
}

/**
 * @param {Run} run
 * @param {number} number
 * @returns {Picture}
 */
export function gradientPicture(run, number) {
  const { axes, names, x } = run.data;
  const stage = at(run.seeds[0], number);
  const { gradients, tree, treeAtRows } = stage;
  const y = "negative gradient";
  if (axes.length === 2) {
    const high = Math.max(...gradients.map(Math.abs)) / 2;
    return heatMap(run, stage, gradients, tree, { low: -high, high });
  }
  if (axes.length === 1) {
    return {
      x: names[0],
      span: axes[0],
      y,
      series: [...rows(stage, x[0], gradients), line("tree", axes[0], tree, RED)],
    };
  }
  const order = treeAtRows.map((_, row) => row).sort((a, b) => treeAtRows[a] - treeAtRows[b]);
  /** @type {number[]} */
  const places = [];
  for (const [place, row] of order.entries()) places[row] = place + 1;
  const fitted = line(
    "tree",
    order.map((row) => places[row]),
    order.map((row) => treeAtRows[row]),
    RED,
  );
  return { x: "rows, grouped by leaf", y, series: [...rows(stage, places, gradients), fitted] };
}

/**
 * @param {Run} run
 * @param {number} number
 * @param {Run} [pinned]
 * @returns {Picture}
 */
export function curvePicture(run, number, pinned) {
  const [main, ...others] = run.seeds;
  const validated = main[0].validation !== null;
  const judged = (/** @type {Stage} */ stage) => stage.validation ?? stage.training;
  const numbers = (/** @type {Stage[]} */ stages) => stages.map((_, k) => k + 1);
  const series = [
    line(
      "training",
      numbers(main),
      main.map((stage) => stage.training),
      BLUE,
      { borderDash: [2, 2] },
    ),
  ];
  if (validated) {
    const { best } = main[main.length - 1];
    series.push(line("validation", numbers(main), main.map(judged), RED));
    series.push(
      points("best", [best], [judged(main[best - 1])], RED, {
        pointStyle: "triangle",
        pointRadius: 8,
      }),
    );
  }
  series.push(
    ...others.map((stages) =>
      line("", numbers(stages), stages.map(judged), `${validated ? RED : BLUE}88`, FAINT),
    ),
  );
  if (pinned?.lossKey === run.lossKey) {
    series.push(
      line("pinned", numbers(pinned.seeds[0]), pinned.seeds[0].map(judged), GREEN, DASHED),
    );
  }
  series.push(
    points("shown", [number], [judged(at(main, number))], ink(), { pointRadius: 4, order: -2 }),
  );
  return { x: "stage", y: run.data.loss, series };
}
