import { box, html, svg } from "./dom.js";
import { clock } from "./words.js";

/** @typedef {{ x: number, y: number, low?: number, high?: number }} ChartPoint */
/** @typedef {{ name: string, colour: string, dashed?: boolean, points: ChartPoint[] }} Series */

const [LEFT, RIGHT, TOP, BOTTOM] = [48, 14, 8, 22];
const TIME_STEPS = [1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 86_400];

/** Lines against CPU time, each with its interval if it has one. */
export class Chart {
  #picture = svg("svg", { role: "img" });
  #plot = box("plot", this.#picture);
  #reading = box("reading");
  /** @type {Series[]} */
  #series = [];
  #format;

  /**
   * @param {string} title
   * @param {string} note
   * @param {(value: number) => string} format
   */
  constructor(title, note, format) {
    this.#format = format;
    this.#picture.ariaLabel = title;
    this.element = html(
      "figure",
      { class: "card chart" },
      html("figcaption", {}, html("h2", {}, title), html("span", { class: "faint" }, note)),
      this.#plot,
      this.#reading,
    );
    new ResizeObserver(() => this.#draw()).observe(this.#plot);
    this.#plot.addEventListener("mousemove", (event) => this.#read(event));
    this.#plot.addEventListener("mouseleave", () => this.#reading.replaceChildren());
  }

  /** @param {Series[]} series */
  show(series) {
    this.#series = series.filter(({ points }) => points.length > 0);
    this.#draw();
  }

  #lastTime() {
    return Math.max(1, ...this.#series.map(({ points }) => points[points.length - 1].x));
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#plot;
    const all = this.#series.flatMap(({ points }) => points);
    if (all.length === 0 || width === 0) {
      const waiting = svg("text", { class: "across", x: "50%", y: "50%" }, "Nothing yet");
      return this.#picture.replaceChildren(waiting);
    }
    const levels = roundLevels(
      Math.min(...all.map((point) => point.low ?? point.y)),
      Math.max(...all.map((point) => point.high ?? point.y)),
    );
    const [least, most, last] = [levels[0], levels[levels.length - 1], this.#lastTime()];
    const x = (/** @type {number} */ time) => LEFT + (time / last) * (width - LEFT - RIGHT);
    const y = (/** @type {number} */ value) =>
      TOP + ((most - value) / (most - least)) * (height - TOP - BOTTOM);

    const wanted = last / Math.max(2, width / 90);
    const step = TIME_STEPS.find((one) => one >= wanted) ?? 86_400 * Math.ceil(wanted / 86_400);
    const times = Array.from({ length: Math.floor(last / step) + 1 }, (_, index) => index * step);
    this.#picture.replaceChildren(
      ...levels.flatMap((level) => [
        svg("line", { x1: LEFT, x2: width - RIGHT, y1: y(level), y2: y(level) }),
        svg("text", { class: "up", x: LEFT - 7, y: y(level) }, this.#format(level)),
      ]),
      ...times.map((time) =>
        svg("text", { class: "across", x: x(time), y: height - 5 }, clock(time)),
      ),
      ...this.#series.map((series) => curve(series, x, y)),
    );
  }

  /** @param {MouseEvent} event */
  #read(event) {
    const { left, width } = this.#plot.getBoundingClientRect();
    const share = (event.clientX - left - LEFT) / (width - LEFT - RIGHT);
    const distance = (/** @type {ChartPoint} */ point) =>
      Math.abs(point.x - share * this.#lastTime());
    this.#reading.classList.toggle("left", share > 0.5);
    this.#reading.replaceChildren(
      ...this.#series.map(({ name, colour, points }) => {
        const { x, y, low, high } = points.reduce((a, b) => (distance(a) < distance(b) ? a : b));
        const interval =
          low === undefined ? "" : ` (${this.#format(low)} to ${this.#format(high ?? y)})`;
        return box(colour, box("swatch"), `${name} at ${clock(x)}: ${this.#format(y)}${interval}`);
      }),
    );
  }
}

/**
 * @param {Series} series
 * @param {(time: number) => number} x
 * @param {(value: number) => number} y
 */
function curve({ colour, dashed, points }, x, y) {
  const trace = (/** @type {"y" | "low" | "high"} */ key) =>
    points.map((point) => `${x(point.x).toFixed(1)},${y(point[key] ?? point.y).toFixed(1)}`);
  const band = [...trace("high"), ...trace("low").reverse()].join(" ");
  const [end] = points.slice(-1);
  return svg(
    "g",
    { class: `series ${colour}` },
    end.low !== undefined && svg("polygon", { points: band }),
    svg("polyline", { class: dashed && "dashed", points: trace("y").join(" ") }),
    svg("circle", { cx: x(end.x), cy: y(end.y), r: 3 }),
  );
}

/**
 * Evenly spaced round numbers that take in the range.
 * @param {number} least
 * @param {number} most
 */
function roundLevels(least, most) {
  const rough = (most - least || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return Array.from({ length: steps + 1 }, (_, index) => (first + index) * step);
}
