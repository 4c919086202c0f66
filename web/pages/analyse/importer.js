/** @import { GameRecord, Imported } from "../app/types.js" */
import { importFile } from "../app/api.js";
import { box, button, field, html, setOptions } from "../widgets/dom.js";
import { messageOf } from "../app/tasks.js";

/** Takes records that are pasted, dropped or chosen, and lets the user pick from a collection. */
export class Importer {
  /** @type {File | null} */
  #file = null;
  #rules = "";
  #games = html("select", { onchange: () => this.#read({ game: this.#games.value }) });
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

  /** @param {File | string} source */
  take(source) {
    if (typeof source === "string") this.#text.value = source;
    this.#file = typeof source === "string" ? new File([source], "text") : source;
    this.#rules = this.#currentRules();
    this.#read({});
  }

  #choose() {
    const file = this.#chooser.files?.[0];
    if (file) this.take(file);
    this.#chooser.value = "";
  }

  /** @param {Record<string, string>} choice */
  async #read(choice) {
    const file = this.#file;
    if (!file) return;
    try {
      const imported = await importFile(file, { name: file.name, rules: this.#rules, ...choice });
      this.dialog.close();
      this.#load(imported.record);
      this.#list(imported);
    } catch (error) {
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
