/** @import { GameRecord, Imported } from "../app/types.js" */
import { ask } from "../app/api.js";
import { box, button, field, html, setOptions } from "../widgets/dom.js";
import { messageOf } from "../app/tasks.js";

/** Takes records that are pasted, dropped or chosen, and lets the user pick from a collection. */
export class Importer {
  /** @type {File | null} */
  #file = null;
  #rules = "";
  #shown = "";
  #games = html("select", {
    onchange: () => this.#read(this.#file, { rules: this.#rules, game: this.#games.value }),
  });
  collection = field("Game", this.#games);
  #text = html("textarea", { rows: 8, "aria-label": "Record", placeholder: "K10 L9 M13 …" });
  #chooser = html("input", { type: "file", "aria-label": "File", onchange: () => this.#choose() });
  #problem = html("p", { class: "blunder", role: "alert" });
  dialog = html(
    "dialog",
    { "aria-label": "Import a game" },
    html("h2", {}, "Import a game"),
    html("p", { class: "faint" }, "A list of moves, SGF, pente.org's PGN or relative notation."),
    this.#text,
    this.#chooser,
    this.#problem,
    box(
      "tools",
      button("Cancel", () => this.dialog.close()),
      button("Load", () => this.take(this.#text.value), { class: "primary" }),
    ),
  );
  #currentRules;
  #load;

  /**
   * @param {() => string} currentRules For records that name none.
   * @param {(record: GameRecord) => void} load
   */
  constructor(currentRules, load) {
    this.#currentRules = currentRules;
    this.#load = load;
    this.collection.hidden = true;
    this.collection.classList.add("wide");
  }

  open(problem = "") {
    this.#problem.textContent = problem;
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** @param {() => boolean} isWanted Whether to take what is pasted or dropped on the page. */
  listen(isWanted) {
    /**
     * @param {Event} event
     * @param {DataTransfer | null} data
     */
    const receive = (event, data) => {
      const isTyping = event.type === "paste" && event.target instanceof HTMLTextAreaElement;
      if (!isWanted() || !data || isTyping) return;
      event.preventDefault();
      this.take(data.files[0] ?? data.getData("text"));
    };
    document.addEventListener("paste", (event) => receive(event, event.clipboardData));
    document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  }

  /** @param {File | string} source */
  take(source) {
    if (typeof source === "string") this.#text.value = source;
    const file = typeof source === "string" ? new File([source], "text") : source;
    this.#read(file, { rules: this.#currentRules() });
  }

  #choose() {
    const file = this.#chooser.files?.[0];
    if (file) this.take(file);
    this.#chooser.value = "";
  }

  /**
   * Nothing changes unless it gives a game.
   * @param {File | null} file
   * @param {{ rules: string, game?: string }} keys
   */
  async #read(file, keys) {
    if (!file) return;
    try {
      const imported = await ask("import", { name: file.name, ...keys }, undefined, file);
      const { nodes, position } = imported.record;
      const isEmpty = nodes.length === 1 && !position;
      if (isEmpty && !imported.games.some(({ plies }) => plies > 0)) {
        throw new Error(`${file.name}: there are no moves in it`);
      }
      [this.#file, this.#rules, this.#shown] = [file, keys.rules, String(imported.game)];
      this.dialog.close();
      this.#load(imported.record);
      this.#list(imported);
    } catch (error) {
      this.#games.value = this.#shown;
      this.open(messageOf(error));
    }
  }

  /** @param {Imported} imported */
  #list({ games, game }) {
    const options = games.map(({ black, white, date, plies, error }, index) => {
      const facts = [black || white ? `${black} – ${white}` : "", date, `${plies} moves`];
      return [String(index), `${index + 1}. ${error ?? facts.filter(Boolean).join(", ")}`];
    });
    setOptions(this.#games, options, String(game));
    this.collection.hidden = games.length < 2;
  }
}
