/** @import { Page } from "../app/types.js" */
import { keepInAddress } from "../app/address.js";
import { ask } from "../app/api.js";
import { Task } from "../app/tasks.js";
import { box, button, html } from "../widgets/dom.js";
import { at, disc } from "../widgets/drawing.js";
import { Table } from "../widgets/table.js";
import { LESSONS, RULES } from "./lessons.js";

/**
 * The rules, one move at a time.
 * @implements {Page}
 */
export class LearnPage {
  #number = 0;
  #isDone = false;
  #task = new Task();
  #table = new Table((move) => this.#try(move));
  #title = html("h2");
  #text = html("p", { class: "lesson", role: "status" });
  #back = button("Back", () => this.#open(this.#number - 1));
  #next = button("Next", () => this.#open(this.#number + 1));
  #play = html("a", { class: "button primary", href: "#/play" }, "Play a game");

  keys = {
    ArrowLeft: () => this.#open(this.#number - 1),
    ArrowRight: () => this.#open(this.#number + 1),
  };
  element = box(
    "game-layout",
    box("stage", this.#table.board.element),
    box(
      "side",
      box("card stack", this.#title, this.#text),
      box("tools", this.#back, this.#next, this.#play),
      this.#table.card,
    ),
  );

  constructor() {
    this.#table.onRefused = (point) => {
      if (point === LESSONS[this.#number].point) this.#finish();
    };
  }

  /** @type {Page["enter"]} */
  async enter(_site, address) {
    this.#open((Math.floor(Number(address.get("lesson"))) || this.#number + 1) - 1);
  }

  leave() {
    this.#task.stop();
  }

  #line(move = "") {
    const { position, moves = "" } = LESSONS[this.#number];
    return { rules: RULES, position, moves: `${moves} ${move}` };
  }

  /** @param {number} number */
  #open(number) {
    this.#number = Math.max(0, Math.min(LESSONS.length - 1, number));
    const { title, task } = LESSONS[this.#number];
    this.#isDone = false;
    this.#title.textContent = `${this.#number + 1} of ${LESSONS.length}: ${title}`;
    this.#text.textContent = task;
    this.#back.disabled = this.#number === 0;
    this.#next.hidden = this.#number === LESSONS.length - 1;
    this.#play.hidden = !this.#next.hidden;
    this.#next.className = "";
    keepInAddress("learn", { lesson: this.#number + 1 });
    this.#task.start(async (signal) =>
      this.#table.show(await ask("position", this.#line(), signal)),
    );
  }

  /** @param {string} move */
  #try(move) {
    const { point } = LESSONS[this.#number];
    if (this.#isDone || this.#task.isRunning) return;
    if (move !== point) {
      this.#table.board.overlay([at(point, "must", disc(15))]);
      return this.#table.remark(`Not ${move}. Try the point with the ring.`);
    }
    this.#task.start(async (signal) => {
      this.#table.show(await ask("position", this.#line(move), signal));
      this.#finish();
    });
  }

  #finish() {
    this.#isDone = true;
    this.#text.textContent = LESSONS[this.#number].moral;
    this.#next.className = "primary";
  }
}
