/** @import { Store } from "../app/store.js" */
/** @import { Line, Notebook, Page } from "../app/types.js" */
import { addressOf } from "../app/address.js";
import { ask } from "../app/api.js";
import { Task } from "../app/tasks.js";
import { box, button, html } from "../widgets/dom.js";
import { at, disc } from "../widgets/drawing.js";
import { Table } from "../widgets/table.js";
import { notebookOf } from "./notebooks.js";

// By how many times running a position was answered rightly, as in Leitner's boxes.
const MINUTES_UNTIL_DUE = [0.5, 10, 24 * 60, 3 * 24 * 60, 10 * 24 * 60, 30 * 24 * 60];

/** @typedef {{ key: string, line: Line, moves: string[] }} Card A position, and what to play there. */

/**
 * Asks for the moves that are marked Play. The position that is due soonest comes next.
 * @implements {Page}
 */
export class DrillPage {
  /** @type {Card[]} */
  #cards = [];
  /** @type {Card | undefined} The one that waits for an answer. */
  #asked;
  /** @type {Card | undefined} */
  #last;
  /** @type {Notebook | undefined} */
  #notebook;
  #task = new Task();
  #table = new Table((move) => this.#answer(move));
  #due = html("p", { class: "faint" });
  #verdict = html("p", { class: "lesson", role: "status" });
  #book = html("a", { class: "button" }, "Open in the book");
  #store;

  keys = { n: () => this.#next() };
  element = box(
    "game-layout",
    box("stage", this.#table.board.element),
    box(
      "side",
      box("card stack", html("h2", {}, "Your repertoire"), this.#verdict, this.#due),
      box(
        "tools",
        this.#book,
        button("Next", () => this.#next(), { class: "primary", title: "Next (N)" }),
      ),
      this.#table.card,
    ),
  );

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @type {Page["enter"]} */
  async enter(site, address, signal) {
    const rules = site.book?.rules ?? address.get("rules") ?? site.rules;
    this.#notebook = notebookOf(site, this.#store);
    /** @type {Map<string, Card>} */
    const cards = new Map();
    for (const { line, mark } of await this.#notebook.all(rules, signal)) {
      if (mark !== "play") continue;
      const moves = line.moves.split(" ");
      const before = { ...line, moves: moves.slice(0, -1).join(" ") };
      const key = `drill/${Object.values(before).join("/")}`;
      cards.set(key, {
        key,
        line: before,
        moves: [...(cards.get(key)?.moves ?? []), ...moves.slice(-1)],
      });
    }
    this.#cards = [...cards.values()].sort(
      (one, other) => one.line.moves.length - other.line.moves.length,
    );
    this.#book.href = addressOf("openings", { rules });
    if (cards.size > 0) return this.#next();
    this.#table.show(await ask("position", { rules }, signal));
    this.#verdict.textContent = "It is empty so far. Open the book, and mark some moves as Play.";
  }

  leave() {
    this.#task.stop();
  }

  /**
   * @param {Card} card
   * @returns {{ streak: number, due: number }}
   */
  #recordOf(card) {
    return this.#store.get(card.key) ?? { streak: 0, due: 0 };
  }

  #next() {
    const others = this.#cards.filter((card) => card !== this.#last || this.#cards.length === 1);
    const [card] = others.sort((one, other) => this.#recordOf(one).due - this.#recordOf(other).due);
    if (!card) return;
    this.#asked = undefined;
    this.#task.start(async (signal) => {
      this.#table.show(await ask("position", card.line, signal));
      this.#asked = this.#last = card;
      this.#book.href = addressOf("openings", card.line);
      this.#verdict.textContent = `What do you play ${card.line.moves ? `after ${card.line.moves}` : "first"}?`;
      const due = this.#cards.filter((one) => this.#recordOf(one).due <= Date.now()).length;
      this.#due.textContent = `${due} of ${this.#cards.length} positions are due.`;
    });
  }

  /** @param {string} move */
  #answer(move) {
    const card = this.#asked;
    if (!card) return;
    this.#task.start(async (signal) => {
      // The notebook knows a move's mirror images too.
      const line = { ...card.line, moves: `${card.line.moves} ${move}`.trim() };
      const found = await this.#notebook?.change(line, {}, signal);
      const isRight = found?.mark === "play";
      const streak = isRight
        ? Math.min(this.#recordOf(card).streak + 1, MINUTES_UNTIL_DUE.length - 1)
        : 0;
      this.#store.set(card.key, { streak, due: Date.now() + 60_000 * MINUTES_UNTIL_DUE[streak] });
      this.#asked = undefined;
      if (isRight) this.#table.show(await ask("position", line, signal));
      else
        this.#table.board.overlay(card.moves.map((right) => at(right, "candidate best", disc(15))));
      this.#verdict.textContent = isRight
        ? `Yes, ${move}. ${found.note}`
        : `Not ${move}: you play ${card.moves.join(" or ")} here. It will come back soon.`;
    });
  }
}
