/** @import { Position, Side } from "../app/types.js" */
import { Board } from "./board.js";
import { box, html } from "./dom.js";
import { at, disc } from "./drawing.js";
import { SIDES, explanation, nameOf, other, refusal, shade, stateOfPlay } from "./words.js";

/** A board with its two players, their captures and the state of play. It lets only legal moves by. */
export class Table {
  board = new Board();
  /** @type {Position | null} */
  position = null;
  #players = box("players");
  #state = html("p", { class: "state", role: "status" });
  #why = html("p", { class: "faint" });
  #remark = html("p", { class: "remark", role: "status" });
  card = html("section", { class: "card" }, this.#players, this.#state, this.#why, this.#remark);
  /** @type {(point: string) => void} */
  onRefused = () => {};

  /** @param {(move: string) => void} play */
  constructor(play) {
    this.board.invites = true;
    this.board.onPick = (point) => {
      const position = this.position;
      if (!position) return;
      if (position.legal.includes(point)) return play(point);
      this.remark(refusal(position, point));
      const threes = position.forbidden[point];
      if (threes) this.board.overlay(threes.map((stone) => at(stone, "five threat", disc())));
      this.onRefused(point);
    };
  }

  /**
   * @param {Position} position
   * @param {Partial<Record<Side, string>>} names
   */
  show(position, names = {}) {
    this.position = position;
    this.board.show(position);
    this.#players.replaceChildren(...SIDES.map((side) => player(position, side, names[side])));
    this.#state.textContent = stateOfPlay(position);
    this.#state.classList.toggle(
      "urgent",
      position.result !== "ongoing" || position.five.length > 0,
    );
    this.#why.textContent = explanation(position);
    this.remark("");
  }

  /** @param {(string | Node)[]} pieces */
  remark(...pieces) {
    this.#remark.replaceChildren(...pieces);
  }
}

/**
 * @param {Position} position
 * @param {Side} side
 * @param {string} [name]
 */
function player(position, side, name) {
  const taken = position.pairs[side];
  const count = `${taken} of ${position.pairs_to_win} pairs captured`;
  const pairs = Array.from({ length: Math.max(taken, position.pairs_to_win) }, (_, index) => {
    const look = index < taken ? shade(position, other(side)) : "none";
    return box("pair", box(`chip ${look}`), box(`chip ${look}`));
  });
  const isOnTurn = position.result === "ongoing" && position.to_move === side;
  return box(
    isOnTurn ? "player on-turn" : "player",
    box(`chip ${shade(position, side)}`),
    html("span", { class: "name", title: name }, name || nameOf(position, side)),
    html("div", { class: "pairs", role: "img", "aria-label": count, title: count }, ...pairs),
    html("span", { class: "count" }, `${taken}/${position.pairs_to_win} pairs`),
  );
}
