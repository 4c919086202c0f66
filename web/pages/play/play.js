/** @import { Store } from "../app/store.js" */
/** @import { GameNode } from "../app/tree.js" */
/** @import { Opponent, Page, Position, Side } from "../app/types.js" */
import { addressOf } from "../app/address.js";
import { ask } from "../app/api.js";
import { Desk } from "../app/desk.js";
import { Task, messageOf, pause } from "../app/tasks.js";
import { Work } from "../app/work.js";
import { box, button, html } from "../widgets/dom.js";
import { at, disc } from "../widgets/drawing.js";
import { Table } from "../widgets/table.js";
import { GameForm } from "./game_form.js";

const HINT_LEVEL = 6;
// An answer that comes at once hides what the user's own move did.
const LEAST_THOUGHT_MS = 300;

/**
 * A game keeps the rules and the opponent that it began with. A move joins it only once the position
 * after it has been answered, so that the game is always the one on the board.
 * @implements {Page}
 */
export class PlayPage {
  #task = new Task();
  #hinting = new Task();
  #table = new Table((move) => this.#play(move));
  #form = new GameForm(() => this.#formChanged());
  #undoButton = button("Undo", () => this.#go(this.#turnBefore()), { title: "Undo (U)" });
  #redoButton = button("Redo", () => this.#go(this.#turnAfter()));
  #hintButton = button("Hint", () => this.#hint(), { title: "Hint (H)" });
  #analyse = html("a", { class: "button" }, "Analyse");
  #log = html("ol", { class: "card log", "aria-label": "Moves" });
  #desk;

  keys = { u: () => this.#go(this.#turnBefore()), h: () => this.#hint() };

  /** @param {Store} store */
  constructor(store) {
    this.#desk = new Desk(store, "play", () => this.#open());
    const save = () => this.#desk.save("game.sgf", Boolean(this.#table.position?.white_starts));
    this.element = box(
      "game-layout",
      box("stage", this.#table.board.element),
      box(
        "side",
        this.#table.card,
        box(
          "tools five",
          this.#undoButton,
          this.#redoButton,
          this.#hintButton,
          button("Save SGF", save),
          this.#analyse,
        ),
        this.#log,
        box(
          "card form",
          ...this.#form.fields,
          button("New game", () => this.#desk.replace(new Work(this.#form.rules)), {
            class: "primary wide",
          }),
          this.#desk.element,
          html(
            "a",
            { href: "#/learn", class: "wide" },
            "New to the game? Learn it in two minutes.",
          ),
        ),
      ),
    );
    this.#form.remembered = store
      .entries("play/")
      .sort(([, a], [, b]) => b.time - a.time)[0]?.[1].content.opponent;
  }

  /** @type {Page["enter"]} */
  async enter(site, address, signal) {
    this.#form.site = site;
    if (await this.#desk.enter(address, this.#form.usualRules(address), signal)) {
      this.#form.follow(this.#desk.work.rules, address);
    }
    this.#open();
  }

  leave() {
    this.#task.stop();
    this.#hinting.stop();
  }

  get #opponent() {
    return /** @type {Opponent} */ (this.#desk.work.opponent);
  }

  #open() {
    const { work } = this.#desk;
    if (!work.opponent) this.#seatPlayers(work);
    this.#form.show(work.rules, this.#opponent);
    this.#update();
  }

  /** @param {Work} work */
  #seatPlayers(work) {
    const opponent = (work.opponent = this.#form.opponent());
    const nameOf = (/** @type {Side} */ side) => {
      if (opponent.side === "both") return "";
      return opponent.side === side ? "You" : `Ninuki, ${opponent.level.replace(":", " ")}`;
    };
    work.facts = {
      black: nameOf("black"),
      white: nameOf("white"),
      date: new Date().toLocaleDateString("sv"),
    };
  }

  /** Until the user has moved, there is no game to spoil. */
  #formChanged() {
    const { work } = this.#desk;
    if (this.#opponent.has_begun) return this.#form.say("This applies from the next game.");
    if (this.#form.rules !== work.rules) return this.#desk.replace(new Work(this.#form.rules));
    this.#seatPlayers(work);
    this.#update();
  }

  /** @param {Side} side */
  #isUser(side) {
    return this.#opponent.side === side || this.#opponent.side === "both";
  }

  /** @param {string} [move] The user's, to play first. */
  #update(move) {
    const { work } = this.#desk;
    this.#hinting.stop();
    this.#task.start(
      async (signal) => {
        for (let next = move; ;) {
          const line = work.lineTo();
          const position = await ask(
            "position",
            { ...line, moves: `${line.moves} ${next ?? ""}` },
            signal,
          );
          if (move) this.#opponent.has_begun = true;
          if (next) (work.node = work.node.after([next])).promote();
          this.#show(position);
          if (position.result !== "ongoing" || this.#isUser(position.to_move)) return;
          this.#table.remark("Thinking…");
          const [kind, number] = this.#opponent.level.split(":");
          [next] = await Promise.all([
            this.#think({ [kind]: number }, signal),
            pause(LEAST_THOUGHT_MS, signal),
          ]);
        }
      },
      (error) =>
        this.#table.remark(
          `${messageOf(error)} `,
          button("Try again", () => this.#update()),
        ),
    );
  }

  /**
   * @param {object} strength
   * @param {AbortSignal} signal
   */
  async #think(strength, signal) {
    const request = { ...this.#desk.work.lineTo(), ...this.#opponent.model, ...strength };
    return (await ask("move", request, signal)).move;
  }

  /** @param {Position} position */
  #show(position) {
    const { work } = this.#desk;
    const isUsersTurn = position.result === "ongoing" && this.#isUser(position.to_move);
    this.#table.board.invites = isUsersTurn;
    this.#table.show(position, work.facts);
    this.#form.nameSides(position);
    this.#hintButton.disabled = !isUsersTurn;
    this.#undoButton.disabled = !this.#turnBefore();
    this.#redoButton.disabled = !this.#turnAfter();
    this.#log.replaceChildren(...position.moves.map((move) => html("li", {}, move)));
    this.#log.scrollTop = this.#log.scrollHeight;
    this.#analyse.href = addressOf("analyse", work.lineTo());
    const { side, level, model } = this.#opponent;
    this.#desk.keep({
      ...work.lineTo(),
      side,
      ...Object.fromEntries([level.split(":")]),
      ...model,
    });
  }

  /** @param {string} move */
  #play(move) {
    const { work } = this.#desk;
    const position = this.#table.position;
    const isShown = position?.moves.join(" ") === work.node.moves();
    if (position && isShown && !this.#task.isRunning && this.#isUser(position.to_move))
      this.#update(move);
  }

  /** The user's last turn. What is taken back stays in the game, as a variation. */
  #turnBefore() {
    const { parent } = this.#desk.work.node;
    return this.#opponent.side === this.#table.position?.to_move ? parent?.parent : parent;
  }

  #turnAfter() {
    const [next] = this.#desk.work.node.children;
    return this.#opponent.side === "both" ? next : (next?.children[0] ?? next);
  }

  /** @param {GameNode | null | undefined} node */
  #go(node) {
    const { work } = this.#desk;
    if (!node || this.#table.position?.moves.length !== work.node.ply) return;
    work.node = node;
    this.#update();
  }

  #hint() {
    if (this.#hintButton.disabled) return;
    this.#hinting.start(async (signal) => {
      const move = await this.#think({ level: HINT_LEVEL }, signal);
      this.#table.board.overlay([at(move, "candidate best", disc(15))]);
      this.#table.remark(`Try ${move}.`);
    });
  }
}
