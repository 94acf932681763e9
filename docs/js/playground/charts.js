// A thin layer on Chart.js: points, lines, and a heat map behind them.
import { loadLibrary } from "../libraries.js";

/**
 * @typedef {import("chart.js").ChartDataset<"scatter">} Series
 * @typedef {{name: string, grid?: number[], ticks?: ?[number, string][], whole?: boolean}} Axis
 * @typedef {{values: number[], low: number, high: number}} Heat A value for each point of the grid.
 *
 * @typedef {object} Picture
 * @property {Axis} x
 * @property {Axis} y
 * @property {Series[]} series
 * @property {Heat} [heat]
 * @property {number} [discardedAfter] The chart is greyed beyond this x.
 */

export const [BLUE, RED, GREEN, GREY] = ["#2b8fd0", "#d55e00", "#009e73", "#8b8b95"];

/** The colour of the page's text, light or dark. */
export const ink = () => getComputedStyle(document.body).color;

/**
 * Blue through white to red.
 * @param {number} value
 * @param {{low: number, high: number}} range
 */
export function shade(value, { low, high }) {
  const place = Math.max(-1, Math.min(1, (2 * value - low - high) / (high - low || 1)));
  const end = place < 0 ? [33, 102, 172] : [196, 64, 20];
  return `rgb(${end.map((channel) => 245 + Math.abs(place) * (channel - 245)).join(" ")})`;
}

/**
 * @param {string} label An empty label keeps the series out of the legend.
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {string} colour
 * @param {Partial<Series>} style
 * @returns {Series}
 */
export function points(label, xs, ys, colour, style = {}) {
  const data = ys.map((y, k) => ({ x: xs[k], y }));
  return { label, data, borderColor: colour, backgroundColor: colour, pointRadius: 3, ...style };
}

/** @type {typeof points} */
export function line(label, xs, ys, colour, style = {}) {
  const look = { showLine: true, pointRadius: 0, borderWidth: 2.5, order: -1 };
  return points(label, xs, ys, colour, { ...look, pointStyle: "line", ...style });
}

/**
 * @param {import("chart.js").Chart} chart
 * @param {Picture} picture
 */
function paintHeat({ ctx, chartArea }, { x, y, heat }) {
  if (!heat || !x.grid || !y.grid) return;
  const [width, height] = [x.grid.length, y.grid.length];
  const [w, h] = [chartArea.width / (width - 1), chartArea.height / (height - 1)];
  ctx.save();
  ctx.beginPath();
  ctx.rect(chartArea.left, chartArea.top, chartArea.width, chartArea.height);
  ctx.clip();
  heat.values.forEach((value, k) => {
    ctx.fillStyle = shade(value, heat);
    const [across, up] = [k % width, Math.floor(k / width)];
    ctx.fillRect(
      chartArea.left + (across - 0.5) * w,
      chartArea.bottom - (up + 0.5) * h,
      w + 1,
      h + 1,
    );
  });
  ctx.restore();
}

/**
 * @param {import("chart.js").Chart} chart
 * @param {Picture} picture
 */
function paintDiscarded({ ctx, chartArea, scales }, { discardedAfter }) {
  if (discardedAfter === undefined) return;
  const left = scales.x.getPixelForValue(discardedAfter);
  ctx.save();
  ctx.fillStyle = "#8883";
  ctx.fillRect(left, chartArea.top, chartArea.right - left, chartArea.height);
  ctx.fillStyle = ink();
  ctx.textAlign = "right";
  ctx.fillText("discarded", chartArea.right - 4, chartArea.top + 14, chartArea.right - left - 6);
  ctx.restore();
}

/** @param {Axis} axis */
function scale({ name, grid, ticks, whole }) {
  const plain = {
    title: { display: true, text: name, color: ink(), padding: 0 },
    ticks: { color: ink(), includeBounds: false, maxRotation: 0, ...(whole && { precision: 0 }) },
    grid: { color: "#8883" },
    min: grid?.[0],
    max: grid?.at(-1),
  };
  if (!ticks) return plain;
  const labels = new Map(ticks);
  return {
    ...plain,
    ticks: { ...plain.ticks, callback: (/** @type {unknown} */ at) => labels.get(Number(at)) },
    afterBuildTicks(/** @type {import("chart.js").Scale} */ built) {
      built.ticks = ticks.map(([value]) => ({ value }));
    },
  };
}

export const chartsReady = loadLibrary("chart.js", "dist/chart.umd.min.js");

/**
 * Make a function that draws pictures on this canvas.
 * @param {HTMLCanvasElement} canvas
 */
export function chartOn(canvas) {
  /** @type {typeof import("chart.js").Chart} */
  const Chart = Reflect.get(globalThis, "Chart");
  /** @type {Picture | undefined} */
  let shown;
  /** @param {import("chart.js").Chart} drawn */
  function beforeDatasetsDraw(drawn) {
    if (shown) for (const paint of [paintHeat, paintDiscarded]) paint(drawn, shown);
  }
  const chart = new Chart(canvas, {
    type: "scatter",
    data: { datasets: /** @type {Series[]} */ ([]) },
    options: { animation: false, maintainAspectRatio: false, events: [] },
    plugins: [{ id: "background", beforeDatasetsDraw }],
  });

  return (/** @type {Picture} */ picture) => {
    shown = picture;
    const names = picture.series.map((series) => series.label);
    /** @param {import("chart.js").LegendItem} item A label that repeats is listed once. */
    const filter = (item) => Boolean(item.text) && names.indexOf(item.text) === item.datasetIndex;
    chart.data.datasets = picture.series;
    chart.options.scales = { x: scale(picture.x), y: scale(picture.y) };
    chart.options.plugins = {
      legend: { labels: { filter, color: ink(), usePointStyle: true, boxHeight: 7, padding: 8 } },
    };
    chart.update();
  };
}
