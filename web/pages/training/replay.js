/** @import { SelfPlayGame } from "../app/types.js" */
import { addressOf } from "../app/address.js";
import { ask } from "../app/api.js";
import { Stepper, box, button, field, html, setOptions } from "../widgets/dom.js";
import { Table } from "../widgets/table.js";
import { Task, pause } from "../app/tasks.js";

const MILLISECONDS_A_MOVE = 500;

/** A run's newest self-play games, on a board. */
export class Replay {
  /** @type {SelfPlayGame[]} */
  #games = [];
  #ply = 0;
  #listing = new Task();
  #showing = new Task();
  #table = new Table(() => {});
  #run = html("select", { onchange: () => this.#list() });
  #game = html("select", { onchange: () => this.#go(Infinity) });
  #analyse = html("a", { class: "button" }, "Analyse");
  stepper = new Stepper((plies) => this.#go(this.#ply + plies));
  element = html(
    "section",
    { class: "replay", "aria-label": "Recent self-play games" },
    box("form", field("Recent games of", this.#run), field("Game", this.#game)),
    this.#table.board.element,
    this.stepper.element,
    this.#table.card,
    box(
      "tools",
      button("Replay", () => this.#go(0, true)),
      button("Newest games", () => this.#list()),
      this.#analyse,
    ),
  );

  constructor() {
    this.#table.board.invites = false;
    this.#table.board.onPick = () => {};
    this.element.hidden = true;
  }

  /** @param {string[]} runs */
  offer(runs) {
    const before = this.#run.value;
    if (runs.join() !== [...this.#run.options].map(({ value }) => value).join()) {
      setOptions(
        this.#run,
        runs.map((name) => [name]),
      );
    }
    const isStale = this.#games.length === 0 || this.#run.value !== before;
    if (runs.length > 0 && isStale) this.#list();
  }

  stop() {
    this.#listing.stop();
    this.#showing.stop();
  }

  #list() {
    this.#listing.start(async (signal) => {
      this.#games = (await ask("run/games", { run: this.#run.value }, signal)).games;
      const options = this.#games.map(({ number, moves, reason }, index) => [
        String(index),
        `${number}: ${moves.length} moves, ${reason}`,
      ]);
      setOptions(this.#game, options, "0");
      this.element.hidden = options.length === 0;
      this.#go(Infinity);
    });
  }

  /** @param {number} ply */
  #go(ply, playsOn = false) {
    const game = this.#games[this.#game.selectedIndex];
    if (!game) return;
    const { rules, position, moves } = game;
    this.#ply = Math.max(0, Math.min(moves.length, ply));
    this.#showing.start(async (signal) => {
      const line = { rules, position, moves: moves.slice(0, this.#ply).join(" ") };
      this.#table.show(await ask("position", line, signal));
      const isRandom = this.#ply > 0 && this.#ply <= game.opening_plies;
      this.#table.remark(
        `Move ${this.#ply} of ${moves.length}${isRandom ? ", set by the opening" : ""}`,
      );
      this.#analyse.href = addressOf("analyse", {
        ...line,
        moves: moves.join(" "),
        ply: this.#ply,
      });
      if (!playsOn || this.#ply === moves.length) return;
      await pause(MILLISECONDS_A_MOVE, signal);
      this.#go(this.#ply + 1, true);
    });
  }
}
