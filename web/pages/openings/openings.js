/** @import { BookMove, BookPage, Page, Position, Site } from "../app/types.js" */
import { addressOf, keepInAddress, movesIn } from "../app/address.js";
import { ask, follow } from "../app/api.js";
import { Candidates } from "../widgets/candidates.js";
import { Stepper, box, button, field, html, setOptions } from "../widgets/dom.js";
import { Table } from "../widgets/table.js";
import { Task } from "../app/tasks.js";
import { SIDES, brief, nameOf, other, shade, standing } from "../widgets/words.js";

const DEEPEN_SECONDS = 15;
/** @type {Record<string, string>} */
const MARKS = { none: "No mark", play: "★ Play", avoid: "✕ Avoid" };

/** @implements {Page} */
export class OpeningsPage {
  /** @type {string[]} */
  #moves = [];
  #ply = 0;
  #rules = "";
  #start = "";
  #loading = new Task();
  #deepening = new Task();
  #table = new Table((move) => this.#play(move));
  #candidates = new Candidates(
    this.#table.board,
    (/** @type {BookMove} */ move) => this.#cells(move),
    (move) => this.#play(move),
  );
  #stepper = new Stepper((plies) => this.#go(this.#ply + plies));
  #standing = html("strong");
  #totals = html("span", { class: "faint" });
  #trail = box("trail");
  #deepenButton = button("Deepen", () => this.#deepen(), {
    class: "primary",
    title: `Grow the book from here for ${DEEPEN_SECONDS} seconds (D)`,
  });
  #analyse = html("a", { class: "button" }, "Analyse");
  #mark = setOptions(html("select", { onchange: () => this.#saveNote() }), Object.entries(MARKS));
  #note = html("textarea", { rows: 2, onchange: () => this.#saveNote() });
  #noteForm = html(
    "fieldset",
    { class: "form note" },
    field("Last move", this.#mark),
    field("Your note on it", this.#note),
  );
  #filters = {
    player: html("input"),
    color: setOptions(html("select"), [["", "Either"], ...SIDES.map((side) => [side])]),
    min_rating: html("input", { type: "number", step: 50 }),
  };
  #explorer = box(
    "game-layout",
    box("stage", this.#table.board.element),
    box(
      "side",
      this.#table.card,
      html(
        "section",
        { class: "card book" },
        box(
          "heading",
          box("verdict", this.#standing, this.#totals),
          this.#analyse,
          this.#deepenButton,
        ),
        this.#trail,
        box("scroller", this.#candidates.element),
      ),
      this.#stepper.element,
      this.#noteForm,
      html(
        "div",
        { class: "form thirds", onchange: () => this.#go(this.#ply) },
        field("Games of player", this.#filters.player),
        field("Playing as", this.#filters.color),
        field("Rated at least", this.#filters.min_rating),
      ),
    ),
  );

  keys = { ...this.#stepper.keys, d: () => this.#deepen() };
  element = html("div");

  /**
   * @param {Site} site
   * @param {URLSearchParams | null} address
   */
  enter({ book }, address) {
    this.element.replaceChildren(book ? this.#explorer : howToStart());
    if (!book) return;
    this.#table.board.onHover = (point) => this.#candidates.pointAt(point);
    this.#rules = book.rules;
    if (address) {
      this.#moves = movesIn(address);
      this.#start = address.get("position") ?? "";
    }
    this.#go(address ? Infinity : this.#ply);
  }

  leave() {
    this.#loading.stop();
    this.#stopDeepening();
  }

  #line(ply = this.#ply) {
    return {
      rules: this.#rules,
      position: this.#start,
      moves: this.#moves.slice(0, ply).join(" "),
    };
  }

  /** @param {string} move */
  #play(move) {
    if (this.#table.position?.moves.length !== this.#ply) return;
    if (this.#moves[this.#ply] !== move) this.#moves.splice(this.#ply, Infinity, move);
    this.#go(this.#ply + 1);
  }

  /** @param {number} ply */
  #go(ply) {
    if (!this.#rules) return;
    this.#ply = Math.max(0, Math.min(this.#moves.length, ply));
    this.#noteForm.disabled = true;
    this.#loading.start(async (signal) => {
      const own = this.#ply > 0 ? await ask("book/note", this.#line(), signal) : null;
      this.#mark.value = own?.mark ?? "none";
      this.#note.value = own?.note ?? "";
      this.#noteForm.disabled = !own;
      await this.#refresh(signal);
    });
  }

  /** @param {AbortSignal} signal */
  async #refresh(signal) {
    const line = this.#line();
    const filters = Object.entries(this.#filters).map(([key, { value }]) => [key, value || null]);
    const [position, page] = await Promise.all([
      ask("position", line, signal),
      ask("book", { ...line, ...Object.fromEntries(filters) }, signal),
    ]);
    if (line.moves === this.#line().moves) this.#show(position, page);
  }

  /**
   * @param {Position} position
   * @param {BookPage} page
   */
  #show(position, page) {
    this.#table.show(position);
    this.#standing.textContent = standing(position, page) || "Not in the book";
    this.#totals.textContent = `${brief(page.positions)} positions, ${brief(page.games)} games`;
    const mover = nameOf(position, position.to_move);
    this.#candidates.setHeadings(["Move", `${mover} wins`, "Games", "Results", "Line or note"]);
    this.#candidates.show(position, page.moves);
    SIDES.forEach((side, i) => (this.#filters.color.options[i + 1].text = nameOf(position, side)));
    this.#trail.replaceChildren(
      ...this.#moves.map((move, index) =>
        button(move, () => this.#go(index + 1), {
          class: "move",
          "data-ply": index + 1,
          "aria-current": index + 1 === this.#ply && "true",
          tabindex: -1,
        }),
      ),
    );
    this.#deepenButton.disabled = position.result !== "ongoing" && !this.#deepening.isRunning;
    this.#analyse.href = addressOf("analyse", this.#line());
    keepInAddress("openings", { position: this.#start, moves: this.#line().moves });
  }

  /** @param {BookMove} move */
  #cells(move) {
    const mark = move.mark === "none" ? "" : MARKS[move.mark];
    const remark = [mark, move.note].filter(Boolean).join(": ");
    const line = move.in_book || move.proof ? move.pv.slice(1).join(" ") : "not followed yet";
    return [
      move.games > 0 && brief(move.games),
      this.#table.position && resultBar(this.#table.position, move),
      remark ? html("span", { class: `own ${move.mark}`, title: remark }, remark) : line,
    ];
  }

  #saveNote() {
    const request = { ...this.#line(), mark: this.#mark.value, note: this.#note.value };
    new Task().start(() => ask("book/note", request));
  }

  #stopDeepening() {
    this.#deepening.stop();
    this.#deepenButton.textContent = "Deepen";
  }

  async #deepen() {
    if (!this.#rules || this.#deepenButton.disabled) return;
    if (this.#deepening.isRunning) return this.#stopDeepening();
    this.#deepenButton.textContent = "Stop";
    const request = { ...this.#line(), seconds: DEEPEN_SECONDS };
    await this.#deepening.start(async (signal) => {
      const saves = follow("book/deepen", request, signal);
      while (!(await saves.next()).done) await this.#refresh(signal);
    });
    if (!this.#deepening.isRunning) this.#stopDeepening();
  }
}

/**
 * @param {Position} position
 * @param {BookMove} move
 */
function resultBar(position, { wins, draws, losses }) {
  const games = wins + draws + losses;
  if (games === 0) return null;
  const mover = position.to_move;
  const parts = {
    [shade(position, mover)]: wins,
    drawn: draws,
    [shade(position, other(mover))]: losses,
  };
  const title = `${nameOf(position, mover)} won ${wins}, drew ${draws} and lost ${losses}`;
  const pieces = Object.entries(parts).map(([name, count]) => {
    const piece = box(name, count / games >= 0.3 && `${Math.round((100 * count) / games)}%`);
    piece.style.flexGrow = String(count);
    return piece;
  });
  return html("div", { class: "results", role: "img", title }, ...pieces);
}

function howToStart() {
  return box(
    "card notice",
    html("h2", {}, "No book is open"),
    html("p", {}, "Grow one for a few minutes, and start the server with it:"),
    html("pre", {}, "./ninuki book build my.book --minutes 5\n./ninuki serve --book my.book"),
  );
}
