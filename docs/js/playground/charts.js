// A thin layer on Chart.js: points, lines, and a heat map behind them.
import { loadLibrary } from "../libraries.js";

/**
 * @typedef {import("chart.js").ChartDataset<"scatter">} Series
 * @typedef {{axes: number[][], values: number[], low: number, high: number}} Heat
 * @typedef {{x: string, y: string, series: Series[], span?: number[], heat?: Heat}} Picture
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
 * @param {Heat} heat
 */
function paint({ ctx, chartArea }, heat) {
  const [width, height] = heat.axes.map((axis) => axis.length);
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

export const chartsReady = loadLibrary("chart.js", "dist/chart.umd.min.js");

/**
 * Make a function that draws pictures on this canvas.
 * @param {HTMLCanvasElement} canvas
 */
export function chartOn(canvas) {
  /** @type {typeof import("chart.js").Chart} */
  const Chart = Reflect.get(globalThis, "Chart");
  /** @type {Heat | undefined} */
  let heat;
  const chart = new Chart(canvas, {
    type: "scatter",
    data: { datasets: /** @type {Series[]} */ ([]) },
    options: { animation: false, maintainAspectRatio: false, events: [] },
    plugins: [{ id: "heat", beforeDatasetsDraw: (drawn) => heat && paint(drawn, heat) }],
  });

  /**
   * @param {string} text
   * @param {number[]} [ends]
   */
  const axis = (text, ends) => ({
    title: { display: true, text, color: ink() },
    ticks: { color: ink(), includeBounds: false },
    grid: { color: "#8883" },
    min: ends?.[0],
    max: ends?.at(-1),
  });

  return (/** @type {Picture} */ picture) => {
    heat = picture.heat;
    const filter = (/** @type {{text: string}} */ item) => Boolean(item.text);
    chart.data.datasets = picture.series;
    chart.options.scales = {
      x: axis(picture.x, picture.span ?? heat?.axes[0]),
      y: axis(picture.y, heat?.axes[1]),
    };
    chart.options.plugins = {
      legend: { labels: { filter, color: ink(), usePointStyle: true, boxHeight: 7 } },
    };
    chart.update();
  };
}
