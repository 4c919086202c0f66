/** @import { Store } from "../app/store.js" */
/** @import { Page, Report } from "../app/types.js" */
import { ask, follow } from "../app/api.js";
import { Task, messageOf } from "../app/tasks.js";
import { Work } from "../app/work.js";
import { idOf } from "../puzzles/collections.js";
import { box, button, field, html } from "../widgets/dom.js";
import { reportCards } from "./report_cards.js";

const MOST_OWN_GAMES = 50;

/**
 * One player's games, summed up.
 * @implements {Page}
 */
export class ReportPage {
  #rules = "";
  #task = new Task();
  #file = html("input", { type: "file", onchange: () => this.#offerNames() });
  #names = html("datalist", { id: "report-names" });
  #player = html("input", { list: "report-names" });
  #said = html("p", { class: "wide", role: "status" });
  #cards = box("report-cards");
  #store;

  keys = {};
  element = box(
    "report",
    box(
      "card form",
      html(
        "p",
        { class: "wide" },
        "See your results by colour and opening, and the mistakes that you keep making.",
      ),
      field("A file of games", this.#file),
      field("Player", this.#player),
      this.#names,
      box(
        "tools wide",
        button("Report on the file", () => this.#onFile(), { class: "primary" }),
        button("Report on my games here", () => this.#onOwnGames()),
      ),
      this.#said,
    ),
    this.#cards,
  );

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @type {Page["enter"]} */
  async enter(site) {
    this.#rules = site.rules;
    const last = this.#store.get("report");
    if (last) this.#cards.replaceChildren(...reportCards(last));
  }

  /** A report takes a while, so it goes on behind the other pages. */
  leave() {}

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #start(work) {
    this.#task.start(work, (error) => this.#say(messageOf(error), "blunder"));
  }

  /** @param {string} text */
  #say(text, look = "faint") {
    Object.assign(this.#said, { textContent: text, className: `wide ${look}` });
  }

  #offerNames() {
    this.#start(async (signal) => {
      const file = this.#file.files?.[0];
      if (!file) return;
      const { games } = await ask("import", { name: file.name, rules: this.#rules }, signal, file);
      const counts = new Map();
      for (const name of games.flatMap(({ black, white }) => [black, white]).filter(Boolean)) {
        counts.set(name, (counts.get(name) ?? 0) + 1);
      }
      const names = [...counts].sort(([, one], [, other]) => other - one);
      this.#names.replaceChildren(
        ...names.map(([name, count]) => new Option(`${count} games`, name)),
      );
      if (!counts.has(this.#player.value)) this.#player.value = names[0]?.[0] ?? "";
      this.#say(`${games.length} game(s), by ${names.length} named player(s).`);
    });
  }

  #onFile() {
    this.#start(async (signal) => {
      const file = this.#file.files?.[0];
      if (!file || !this.#player.value) throw new Error("Choose a file, and name a player in it.");
      await this.#report(file, this.#player.value, signal);
    });
  }

  #onOwnGames() {
    this.#start(async (signal) => {
      const kept = this.#store.entries("play/").sort(([, one], [, other]) => other.time - one.time);
      const games = kept
        .map(([id, stored]) => Work.from(id, stored))
        .filter(({ opponent }) => opponent?.has_begun && opponent.side !== "both");
      if (games.length === 0) throw new Error("You have played no game against the network yet.");
      const pieces = [];
      for (const game of games.slice(0, MOST_OWN_GAMES))
        pieces.push((await ask("export", game.record(), signal)).sgf);
      await this.#report(new File(pieces, "Your games"), "You", signal);
    });
  }

  /**
   * @param {File} file
   * @param {string} player
   * @param {AbortSignal} signal
   */
  async #report(file, player, signal) {
    const request = { name: file.name, rules: this.#rules, player };
    for await (const { done, of, report, left_out } of follow("report", request, signal, file)) {
      this.#say(`Reviewing game ${done + 1} of ${of}…`);
      if (!report) continue;
      this.#say(left_out?.length ? `Left out: ${left_out.join("; ")}` : "");
      this.#store.set("report", report);
      this.#keepPuzzles(report);
      this.#cards.replaceChildren(...reportCards(report));
    }
  }

  /** @param {Report} report */
  #keepPuzzles({ mistakes, records }) {
    for (const { record, ply, better } of mistakes.filter(({ kind }) => kind === "win-missed")) {
      const { rules, position, moves } = records[record];
      const plies = better.proof_plies ?? 1;
      const line = { rules, position, moves: moves.slice(0, ply - 1).join(" ") };
      const puzzle = { line, wins: [better.move], plies, grade: Math.min(5, Math.ceil(plies / 3)) };
      this.#store.set(`puzzle/${idOf(puzzle)}`, puzzle);
    }
  }
}
