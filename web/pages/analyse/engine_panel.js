/** @import { Board } from "../widgets/board.js" */
/** @import { Analysis, Candidate, Position } from "../app/types.js" */
import { ask, follow } from "../app/api.js";
import { Candidates } from "../widgets/candidates.js";
import { box, html } from "../widgets/dom.js";
import { heatShapes } from "../widgets/drawing.js";
import { Task } from "../app/tasks.js";
import { brief, nameOf, standing } from "../widgets/words.js";

const SECONDS = 30;
const MOVES_SHOWN = 5;

/** The live search, and the network's raw policy, for the position on the board. */
export class EnginePanel {
  /** @type {(analysis: Analysis) => void} */
  onAnalysis = () => {};
  search = html("input", { type: "checkbox", checked: true, onchange: () => this.#restart() });
  policy = html("input", { type: "checkbox", onchange: () => this.#showPolicy() });
  #standing = html("strong");
  #effort = html("span", { class: "faint" });
  #searching = new Task();
  #asking = new Task();
  /** @type {Position | null} */
  #position = null;
  #request = {};

  /**
   * @param {Board} board
   * @param {(move: string) => void} play
   */
  constructor(board, play) {
    this.candidates = new Candidates(
      board,
      (/** @type {Candidate} */ move) => [brief(move.visits), move.pv.slice(1).join(" ")],
      play,
    );
    board.onHover = (point) => this.candidates.pointAt(point);
    this.element = html(
      "section",
      { class: "card engine" },
      box(
        "heading",
        box("verdict", this.#standing, this.#effort),
        html("label", { class: "switch", title: "Search (L)" }, this.search, "Search"),
        html("label", { class: "switch", title: "Raw policy (P)" }, this.policy, "Policy"),
      ),
      this.candidates.element,
    );
  }

  /**
   * @param {Position} position
   * @param {object} request Its line and the model.
   */
  watch(position, request) {
    this.#position = position;
    this.#request = request;
    const mover = nameOf(position, position.to_move);
    this.candidates.setHeadings(["Move", `${mover} wins`, "Visits", "Line"]);
    this.#showPolicy();
    this.#restart();
  }

  stop() {
    this.#searching.stop();
    this.#asking.stop();
    this.#position = null;
    this.candidates.show(null, []);
  }

  #restart() {
    const position = this.#position;
    this.#searching.stop();
    this.candidates.show(position, []);
    this.#standing.textContent = "–";
    this.#effort.textContent = this.search.checked ? "" : "The search is off";
    if (position?.result !== "ongoing" || !this.search.checked) return;
    const request = { ...this.#request, seconds: SECONDS, top: MOVES_SHOWN };
    this.#searching.start(async (signal) => {
      for await (const analysis of follow("analyze", request, signal)) {
        this.#standing.textContent = standing(position, analysis);
        this.#effort.textContent = `${brief(analysis.visits)} visits`;
        this.candidates.show(position, analysis.moves);
        this.onAnalysis(analysis);
      }
    });
  }

  #showPolicy() {
    this.#asking.stop();
    this.candidates.backdrop = this.policy.checked ? [] : null;
    this.candidates.draw();
    if (this.#position?.result !== "ongoing" || !this.policy.checked) return;
    this.#asking.start(async (signal) => {
      this.candidates.backdrop = heatShapes((await ask("policy", this.#request, signal)).policy);
      this.candidates.draw();
    });
  }
}
