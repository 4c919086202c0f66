/** @import { BookPage, Line, Position } from "../app/types.js" */
import { addressOf } from "../app/address.js";
import { ask } from "../app/api.js";
import { Task } from "../app/tasks.js";
import { box, button, field, html, setOptions } from "../widgets/dom.js";
import { SIDES, nameOf } from "../widgets/words.js";

/** Which of the book's games are counted, and those behind a count. */
export class GamesPanel {
  #names = html("datalist", { id: "player-names" });
  #inputs = {
    player: html("input", { list: "player-names" }),
    color: setOptions(html("select"), [["", "Whoever moves"], ...SIDES.map((side) => [side])]),
    min_rating: html("input", { type: "number", step: 50 }),
  };
  #said = html("p", { class: "faint", role: "status" });
  #listButton = button("Games with the last move", () => this.#list());
  #games = html("ol", { class: "game-list" });
  #dialog = html(
    "dialog",
    { "aria-label": "Games" },
    this.#games,
    button("Close", () => this.#dialog.close()),
  );
  /** @type {Line | undefined} */
  #line;

  /** @param {() => void} changed */
  constructor(changed) {
    this.element = html(
      "div",
      { class: "form thirds", onchange: changed, hidden: true },
      field("Games of player", this.#inputs.player),
      field("Playing as", this.#inputs.color),
      field("Rated at least", this.#inputs.min_rating),
      box("earlier wide", this.#said, this.#listButton),
      this.#names,
      this.#dialog,
    );
  }

  /** For requests and the address. */
  get filter() {
    return Object.fromEntries(
      Object.entries(this.#inputs).map(([key, { value }]) => [key, value || undefined]),
    );
  }

  /**
   * @param {URLSearchParams} address
   * @param {boolean} hasGames
   * @param {AbortSignal} signal
   */
  async enter(address, hasGames, signal) {
    for (const [key, input] of Object.entries(this.#inputs)) {
      if (address.size > 0 || !hasGames) input.value = (hasGames && address.get(key)) || "";
    }
    const { players } = hasGames ? await ask("book/players", {}, signal) : { players: [] };
    this.#names.replaceChildren(
      ...players.map(({ name, games }) => new Option(`${games} games`, name)),
    );
  }

  /**
   * @param {Line} line
   * @param {Position} position
   * @param {BookPage} page
   * @param {string} refusal Of the filter, if it was refused.
   */
  show(line, position, { games, matching_games }, refusal) {
    this.#line = line;
    this.element.hidden = games === 0 || matching_games === undefined;
    this.#said.textContent = refusal
      ? `All games count, as ${refusal}.`
      : `${matching_games} of ${games} games match.`;
    this.#said.className = refusal ? "blunder" : "faint";
    this.#listButton.disabled = !line.moves || Boolean(refusal);
    SIDES.forEach(
      (side, index) => (this.#inputs.color.options[index + 1].text = nameOf(position, side)),
    );
  }

  #list() {
    new Task().start(async () => {
      const { count, games } = await ask("book/games", { ...this.#line, ...this.filter });
      const rows = games.map(({ black, white, date, sgf }) =>
        html(
          "li",
          {},
          button(`${black || "?"} – ${white || "?"} ${date}`, () => analyse(sgf), {
            class: "quiet",
          }),
        ),
      );
      this.#games.replaceChildren(html("h2", {}, `${games.length} of ${count} games`), ...rows);
      this.#dialog.showModal();
    });
  }
}

/** @param {string} sgf */
function analyse(sgf) {
  new Task().start(async () => {
    const { rules, position, nodes } = (await ask("import", { text: sgf })).record;
    const moves = [];
    for (let at = 1; nodes[at]?.parent === at - 1; at++) moves.push(nodes[at].move);
    document.querySelector("dialog[open]")?.closest("dialog")?.close();
    location.hash = addressOf("analyse", { rules, position, moves: moves.join(" ") });
  });
}
