/** @import { CurvePoint, Curves } from "../app/types.js" */
import { Chart } from "../widgets/chart.js";
import { box } from "../widgets/dom.js";
import { brief } from "../widgets/words.js";

/** @typedef {{ name: string, colour: string, curves: Curves }} ShownRun */
/** @typedef {Record<string, (point: CurvePoint) => number | null>} Measures */

const plain = (/** @type {number} */ value) => String(Number(value.toPrecision(3)));
const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(0)}%`;
export const signed = (/** @type {number} */ elo) =>
  Math.round(elo).toLocaleString("en", { signDisplay: "exceptZero", useGrouping: false });

/** @param {CurvePoint} point */
function winsByFive({ black_wins, white_wins, wins_by_captures }) {
  return black_wins === null ? null : black_wins + (white_wins ?? 0) - (wins_by_captures ?? 0);
}

/** Every chart of the Training page, with a line for each run. */
export class TrainingCharts {
  #elo = new Chart("Elo", "against CPU time, with its 95% interval; classic is 0", signed);
  /** @type {[Chart, Measures][]} A chart's second measure is dashed. */
  #others = [
    [
      new Chart("Policy loss", "held out; trained on, dashed", plain),
      {
        "held out": (point) => point.policy_loss,
        "trained on": (point) => point.train_policy_loss,
      },
    ],
    [
      new Chart("Value loss", "held out; trained on, dashed", plain),
      { "held out": (point) => point.value_loss, "trained on": (point) => point.train_value_loss },
    ],
    [
      new Chart("Calibration", "the favourite's chance; its score, dashed", percent),
      { said: (point) => point.favourite_said, won: (point) => point.favourite_won },
    ],
    [new Chart("Policy entropy", "in nats", plain), { "": (point) => point.policy_entropy }],
    [new Chart("Dead units", "share of the blocks'", percent), { "": (point) => point.dead_units }],
    [new Chart("Game length", "in moves", plain), { "": (point) => point.game_length }],
    [new Chart("Speed", "positions a second", brief), { "": (point) => point.positions_per_s }],
    [
      new Chart("Wins by colour", "first player; second, dashed", percent),
      { first: (point) => point.black_wins, second: (point) => point.white_wins },
    ],
    [
      new Chart("Wins by kind", "five; captures, dashed", percent),
      { five: winsByFive, captures: (point) => point.wins_by_captures },
    ],
  ];
  element = box("charts", this.#elo.element, ...this.#others.map(([chart]) => chart.element));

  /** @param {ShownRun[]} runs */
  show(runs) {
    this.#elo.show(
      runs.map(({ name, colour, curves }) => ({
        name,
        colour,
        points: curves.ratings.map((rating) => ({
          x: rating.cpu_seconds,
          y: rating.elo,
          low: rating.elo_low,
          high: rating.elo_high,
        })),
      })),
    );
    for (const [chart, measures] of this.#others) {
      chart.show(runs.flatMap((run) => seriesOf(run, measures)));
    }
  }
}

/**
 * @param {ShownRun} run
 * @param {Measures} measures
 */
function seriesOf({ name, colour, curves }, measures) {
  return Object.entries(measures).map(([label, measure], index) => ({
    name: label ? `${name}, ${label}` : name,
    colour,
    dashed: index > 0,
    points: curves.points.flatMap((point) => {
      const y = measure(point);
      return y === null ? [] : { x: point.cpu_seconds, y };
    }),
  }));
}
