// What each of the three charts shows at one stage.
import { BLUE, GREEN, GREY, ink, line, points, RED, shade } from "./charts.js";

/**
 * @typedef {import("./run.js").Run} Run
 * @typedef {import("./run.js").Fit} Fit
 * @typedef {import("./run.js").Stage} Stage
 * @typedef {import("./charts.js").Picture} Picture
 */

const FAINT = { borderWidth: 1, order: 0 };
const DASHED = { borderDash: [6, 4], borderWidth: 2 };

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
  const cross = { pointRadius: pointRadius + 1, pointStyle: /** @type {const} */ ("crossRot") };
  const sampled = bag.includes(false);
  const [dots, crosses] = [
    points(sampled ? "in the bag" : "rows", those(xs, true), those(ys, true), `${GREY}aa`, {
      pointRadius,
    }),
    points(sampled ? "out of the bag" : "", those(xs, false), those(ys, false), ink(), cross),
  ];
  if (!fills) return [dots, crosses];
  const onAMap = { label: "", borderColor: "#222" }; // which has a key of its own
  return [
    { ...dots, ...onAMap, backgroundColor: those(fills, true) },
    { ...crosses, ...onAMap },
  ];
}

/**
 * @param {Run} run
 * @param {Stage} stage
 * @param {number[]} atRows
 * @param {import("./charts.js").Heat} heat
 * @returns {Picture}
 */
function heatMap({ data }, stage, atRows, heat) {
  const fills = atRows.map((value) => shade(value, heat));
  const [x, y] = data.axes;
  return { x, y, series: rows(stage, x.rows, y.rows, fills), heat };
}

/**
 * @param {Run} run
 * @param {number} number
 * @param {Run} [pinned]
 * @returns {Picture}
 */
export function fitPicture(run, number, pinned) {
  const { axes, y, target } = run.data;
  const [main, ...others] = run.seeds;
  const stage = main.stages[number - 1];
  const [low, high] = [Math.min(...y), Math.max(...y)];
  if (axes.length === 2) return heatMap(run, stage, y, { values: stage.fit, low, high });
  if (axes.length === 0) {
    const perfect = line("perfect", [low, high], [low, high], BLUE, DASHED);
    const series = [...rows(stage, stage.predictions, y), perfect];
    return { x: { name: `predicted ${target}` }, y: { name: "actual" }, series };
  }
  const [x] = axes;
  // At the stage that is kept, show the others as they are kept too.
  const same = number === main.kept && number < main.stages.length ? Infinity : number;
  const series = [
    ...rows(stage, x.rows, y),
    line("fit", x.grid, stage.fit, BLUE),
    ...others.map((fit) => line("other seeds", x.grid, fit.upTo(same).fit, `${BLUE}99`, FAINT)),
  ];
  if (pinned?.data.target === target) {
    series.push(line("pinned", x.grid, pinned.seeds[0].upTo(same).fit, GREEN, DASHED));
  }
  return { x, y: { name: target }, series };
}

/**
 * @param {Run} run
 * @param {number} number
 * @returns {Picture}
 */
export function gradientPicture(run, number) {
  const stage = run.seeds[0].stages[number - 1];
  const [{ axes }, { gradients, means }] = [run.data, stage];
  const y = { name: "negative gradient" };
  if (axes.length === 2) {
    const high = Math.max(...gradients.map(Math.abs)) / 2;
    return heatMap(run, stage, gradients, { values: means, low: -high, high });
  }
  if (axes.length === 1) {
    const [x] = axes;
    const fitted = line("each leaf's mean", x.grid, means, RED);
    return { x, y, series: [...rows(stage, x.rows, gradients), fitted] };
  }
  const order = means.map((_, row) => row).sort((a, b) => means[a] - means[b]);
  /** @type {number[]} */
  const places = [];
  for (const [place, row] of order.entries()) places[row] = place + 1;
  const [xs, ys] = [places, means].map((values) => order.map((row) => values[row]));
  const series = [...rows(stage, places, gradients), line("each leaf's mean", xs, ys, RED)];
  return { x: { name: "rows, grouped by leaf", whole: true }, y, series };
}

/** @param {Stage} stage */
const judged = (stage) => stage.validation ?? stage.training;

/**
 * @param {string} label
 * @param {Fit} fit
 * @param {string} colour
 * @param {Partial<import("./charts.js").Series>} [style]
 * @param {(stage: Stage) => number} height
 */
function curve(label, { stages }, colour, style, height = judged) {
  const numbers = stages.map((_, k) => k + 1);
  return line(label, numbers, stages.map(height), colour, style);
}

/**
 * A triangle at a fit's lowest validation loss.
 * @param {Fit} fit
 * @param {string} colour
 * @param {number} pointRadius
 */
function bestStage({ stages }, colour, pointRadius) {
  const { best } = stages[stages.length - 1];
  const style = { pointStyle: /** @type {const} */ ("triangle"), pointRadius };
  return best ? [points("best stage", [best], [judged(stages[best - 1])], colour, style)] : [];
}

/**
 * @param {Run} run
 * @param {number} number
 * @param {Run} [pinned]
 * @returns {Picture}
 */
export function curvePicture(run, number, pinned) {
  const [main, ...others] = run.seeds;
  const validated = main.stages[0].validation !== null;
  const training = main.stages[0].bag.includes(false) ? "on the bag" : "training";
  const faint = `${validated ? RED : BLUE}99`;
  const series = [
    curve(training, main, BLUE, { borderDash: [2, 2] }, (stage) => stage.training),
    ...(validated ? [curve("validation", main, RED)] : []),
    ...bestStage(main, RED, 8),
    ...others.flatMap((fit) => [
      curve("other seeds", fit, faint, FAINT),
      ...bestStage(fit, faint, 5),
    ]),
  ];
  if (pinned?.data.measure === run.data.measure) {
    const [fit] = pinned.seeds;
    series.push(curve("pinned", fit, GREEN, DASHED), ...bestStage(fit, GREEN, 6));
  }
  const here = judged(main.stages[number - 1]);
  series.push(points("shown", [number], [here], ink(), { pointRadius: 4, order: -2 }));
  const discardedAfter = main.kept < main.stages.length ? main.kept : undefined;
  const longest = Math.max(...series.map(({ data }) => data.length), 2);
  const x = { name: "stage", whole: true, grid: [0, longest] };
  return { x, y: { name: run.data.measure }, series, discardedAfter };
}
