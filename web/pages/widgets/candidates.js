/** @import { Board } from "./board.js" */
/** @import { Child } from "./dom.js" */
/** @import { Candidate, Position } from "../app/types.js" */
import { html } from "./dom.js";
import { at, disc, label, lineShapes } from "./drawing.js";
import { verdictText, winRate } from "./words.js";

const MOST_ON_BOARD = 12;

/**
 * Moves in a table and on the board. Pointing at one in either place shows its line.
 * @template {Candidate} Move
 */
export class Candidates {
  #head = html("tr");
  #body = html("tbody");
  element = html("table", { class: "candidates" }, html("thead", {}, this.#head), this.#body);
  /** @type {SVGElement[] | null} What the board shows in place of the moves. */
  backdrop = null;
  /** @type {(move: Move) => SVGElement[]} What it draws on top of each move. */
  badge = () => [];

  /** @type {Position | null} */
  #position = null;
  /** @type {Move[]} */
  #moves = [];
  /** @type {string | null} */
  #pointedAt = null;
  #board;
  #cells;
  #play;

  /**
   * @param {Board} board
   * @param {(move: Move) => Child[]} cells Those after the move and its value.
   * @param {(move: string) => void} play
   */
  constructor(board, cells, play) {
    this.#board = board;
    this.#cells = cells;
    this.#play = play;
  }

  /** @param {string[]} headings */
  setHeadings(headings) {
    this.#head.replaceChildren(...headings.map((text) => html("th", { scope: "col" }, text)));
  }

  /**
   * Rows are filled in and not replaced, so that a live search does not spoil a click or the focus.
   * @param {Position | null} position
   * @param {Move[]} moves
   */
  show(position, moves) {
    if (position?.position !== this.#position?.position) this.#pointedAt = null;
    this.#position = position;
    this.#moves = moves;
    while (this.#body.rows.length > moves.length) this.#body.deleteRow(-1);
    moves.forEach((move, index) => {
      const row = this.#body.rows[index] ?? this.#addRow(index);
      row.className = move.proof ?? "";
      const [first, ...rest] = row.cells;
      first.children[0].textContent = move.move;
      rest.forEach((cell) => cell.remove());
      row.append(...[verdictText(move), ...this.#cells(move)].map((one) => html("td", {}, one)));
    });
    this.draw();
  }

  /** @param {string | null} point */
  pointAt(point) {
    const listed = this.#moves.some(({ move }) => move === point) ? point : null;
    if (listed === this.#pointedAt) return;
    this.#pointedAt = listed;
    this.draw();
  }

  draw() {
    const position = this.#position;
    if (!position) return;
    const line = this.#moves.find(({ move }) => move === this.#pointedAt)?.pv;
    const shown = this.#moves.slice(0, MOST_ON_BOARD);
    const best = shown[0]?.value ?? 0;
    this.#board.overlay(
      line
        ? lineShapes(position, line)
        : (this.backdrop ?? [
            ...shown.map((move, rank) => marker(move, rank, best)),
            ...this.#moves.flatMap(this.badge),
          ]),
    );
  }

  /** @param {number} index */
  #addRow(index) {
    const point = () => this.pointAt(this.#moves[index]?.move);
    const leave = () => this.pointAt(null);
    const listeners = {
      onmousemove: point,
      onmouseleave: leave,
      onfocusin: point,
      onfocusout: leave,
    };
    const row = html(
      "tr",
      { ...listeners, onclick: () => this.#play(this.#moves[index].move) },
      html("td", {}, html("button", { class: "quiet" })),
    );
    return this.#body.appendChild(row);
  }
}

/**
 * @param {Candidate} candidate
 * @param {number} rank
 * @param {number} best The best move's value.
 */
function marker({ move, value, proof, guess }, rank, best) {
  if (value === null || guess) return at(move, "candidate unknown", disc(10));
  const loss = best - value;
  const grade = rank === 0 ? "best" : loss < 0.12 ? "fair" : loss < 0.4 ? "weak" : "bad";
  const text = proof ? proof[0].toUpperCase() : winRate(value, 0).replace("%", "");
  return at(move, `candidate ${grade}`, disc(17), label(text));
}
