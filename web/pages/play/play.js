/** @import { Page, Position, Side, Site } from "../app/types.js" */
import { addressOf, keepInAddress, movesIn } from "../app/address.js";
import { ask, follow } from "../app/api.js";
import { Choices } from "../widgets/choices.js";
import { box, button, download, field, html, setOptions } from "../widgets/dom.js";
import { at, disc } from "../widgets/drawing.js";
import { Table } from "../widgets/table.js";
import { Task, pause } from "../app/tasks.js";
import { SIDES, nameOf } from "../widgets/words.js";

const FIRST_LEVEL = "2";
// An answer that comes at once hides what the user's own move did.
const LEAST_THOUGHT_MS = 300;

/** @implements {Page} */
export class PlayPage {
  /** @type {string[]} */
  #moves = [];
  #start = "";
  #task = new Task();
  #hinting = new Task();
  #table = new Table((move) => this.#play(move));
  #choices = new Choices((rulesChanged) => (rulesChanged ? this.#newGame() : this.#update()));
  #side = setOptions(html("select", { onchange: () => this.#update() }), [
    ...SIDES.map((side) => [side]),
    ["both", "Both sides"],
  ]);
  #level = html("select", { onchange: () => this.#update() });
  #undoButton = button("Undo", () => this.#undo(), { title: "Undo (U)" });
  #hintButton = button("Hint", () => this.#hint(), { title: "Hint (H)" });
  #analyse = html("a", { class: "button" }, "Analyse");
  #log = html("ol", { class: "card log", "aria-label": "Moves" });

  keys = { u: () => this.#undo(), h: () => this.#hint() };
  element = box(
    "game-layout",
    box("stage", this.#table.board.element),
    box(
      "side",
      this.#table.card,
      box(
        "tools",
        this.#undoButton,
        this.#hintButton,
        button("Save SGF", () => this.#save()),
        this.#analyse,
      ),
      this.#log,
      box(
        "card form",
        field("You play", this.#side),
        field("Level", this.#level),
        ...this.#choices.fields,
        button("New game", () => this.#newGame(), { class: "primary wide" }),
      ),
    ),
  );

  /**
   * @param {Site} site
   * @param {URLSearchParams | null} address
   */
  enter(site, address) {
    this.#choices.enter(site, address);
    if (address) {
      const levels = site.levels.map((name, index) => [`${index + 1}`, `${index + 1} · ${name}`]);
      setOptions(this.#level, levels, address.get("level") ?? FIRST_LEVEL);
      this.#side.value = address.get("side") ?? "black";
      this.#side.value ||= "black";
      this.#start = address.get("position") ?? "";
      this.#moves = movesIn(address);
    }
    this.#update();
  }

  leave() {
    this.#task.stop();
    this.#hinting.stop();
  }

  #line() {
    return { rules: this.#choices.rules, position: this.#start, moves: this.#moves.join(" ") };
  }

  /** @param {Side} side */
  #isUser(side) {
    return this.#side.value === side || this.#side.value === "both";
  }

  /** @param {Side} side */
  #playerName(side) {
    if (this.#isUser(side)) return this.#side.value === "both" ? "" : "You";
    return `Ninuki, level ${this.#level.value}`;
  }

  #update() {
    this.#hinting.stop();
    this.#task.start(async (signal) => {
      for (;;) {
        const position = await ask("position", this.#line(), signal);
        this.#show(position);
        if (position.result !== "ongoing" || this.#isUser(position.to_move)) return;
        this.#table.remark("Thinking…");
        const [move] = await Promise.all([
          this.#think(this.#level.value, signal),
          pause(LEAST_THOUGHT_MS, signal),
        ]);
        signal.throwIfAborted();
        this.#moves.push(move);
      }
    });
  }

  /**
   * @param {string} level
   * @param {AbortSignal} signal
   */
  async #think(level, signal) {
    const request = { ...this.#line(), ...this.#choices.model, level };
    let move = "";
    for await (const answer of follow("move", request, signal)) move = answer.move;
    return move;
  }

  /** @param {Position} position */
  #show(position) {
    const isUsersTurn = position.result === "ongoing" && this.#isUser(position.to_move);
    this.#table.board.invites = isUsersTurn;
    this.#table.show(position, {
      black: this.#playerName("black"),
      white: this.#playerName("white"),
    });
    SIDES.forEach((side, index) => {
      this.#side.options[index].text = `${nameOf(position, side)} (${["first", "second"][index]})`;
    });
    this.#hintButton.disabled = !isUsersTurn;
    this.#undoButton.disabled = this.#pliesToUndo() > this.#moves.length;
    this.#log.replaceChildren(...position.moves.map((move) => html("li", {}, move)));
    this.#log.scrollTop = this.#log.scrollHeight;
    this.#analyse.href = addressOf("analyse", this.#line());
    const settings = { side: this.#side.value, level: this.#level.value };
    keepInAddress("play", { ...this.#line(), ...settings, ...this.#choices.model });
  }

  /** @param {string} move */
  #play(move) {
    const position = this.#table.position;
    if (this.#task.isRunning || !position || !this.#isUser(position.to_move)) return;
    this.#moves.push(move);
    this.#update();
  }

  /** Back to the user's last turn. */
  #pliesToUndo() {
    return this.#side.value === this.#table.position?.to_move ? 2 : 1;
  }

  #undo() {
    const plies = (this.#table.position?.moves.length ?? 0) - this.#pliesToUndo();
    if (plies < 0) return;
    this.#moves.length = Math.min(plies, this.#moves.length);
    this.#update();
  }

  #hint() {
    if (this.#hintButton.disabled) return;
    this.#hinting.start(async (signal) => {
      const move = await this.#think(String(this.#level.length - 1), signal);
      this.#table.board.overlay([at(move, "candidate best", disc(15))]);
      this.#table.remark(`Try ${move}.`);
    });
  }

  #newGame() {
    this.#moves = [];
    this.#start = "";
    this.#update();
  }

  #save() {
    new Task().start(async () => {
      const players = { black: this.#playerName("black"), white: this.#playerName("white") };
      const date = new Date().toLocaleDateString("sv");
      download("game.sgf", (await ask("export", { ...this.#line(), ...players, date })).sgf);
    });
  }
}
