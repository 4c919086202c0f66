/** @import { Store } from "../app/store.js" */
/** @import { BookMove, BookPage, Line, Page, Position } from "../app/types.js" */
import { addressOf, checkedLine, keepInAddress } from "../app/address.js";
import { Refusal, ask, follow } from "../app/api.js";
import { Task, showProblem } from "../app/tasks.js";
import { Candidates } from "../widgets/candidates.js";
import { Stepper, box, button, field, html, setOptions } from "../widgets/dom.js";
import { at, disc, label } from "../widgets/drawing.js";
import { Table } from "../widgets/table.js";
import { brief, nameOf, other, shade, standing } from "../widgets/words.js";
import { GamesPanel } from "./games_panel.js";
import { MARKS, NoteForm } from "./note_form.js";
import { notebookOf } from "./notebooks.js";

const DEEPEN_SECONDS = 15;
const SHIPPED_BOOKS = ["ninuki", "pente"];

/** @implements {Page} */
export class OpeningsPage {
  /** @type {string[]} */
  #moves = [];
  #ply = 0;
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
  #rules = html("select", { onchange: () => this.#startAgain() });
  #rulesField = field("Shipped book", this.#rules);
  #standing = html("strong");
  #totals = html("span", { class: "faint" });
  #trail = box("trail");
  #deepenButton = button("Deepen", () => this.#deepen(), {
    class: "primary",
    title: `Grow the book from here for ${DEEPEN_SECONDS} seconds (D)`,
  });
  #analyse = html("a", { class: "button" }, "Analyse");
  #drill = html(
    "a",
    { class: "button", title: "Practise the moves that you marked Play" },
    "Drill",
  );
  #games = new GamesPanel(() => this.#go(this.#ply));
  #notes;
  #store;

  keys = { ...this.#stepper.keys, d: () => this.#deepen() };

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    this.#notes = new NoteForm(store);
    this.#table.board.onHover = (point) => this.#candidates.pointAt(point);
    this.#candidates.badge = ({ move, mark }) =>
      mark === "none"
        ? []
        : [at(move, `marked ${mark}`, disc(20), label(MARKS[mark][0], { x: 16, y: -16 }))];
    this.element = box(
      "game-layout",
      box("stage", this.#table.board.element),
      box(
        "side",
        this.#table.card,
        this.#stepper.element,
        html(
          "section",
          { class: "card book" },
          box(
            "heading",
            box("verdict", this.#standing, this.#totals),
            this.#analyse,
            this.#drill,
            this.#deepenButton,
          ),
          this.#trail,
          box("scroller", this.#candidates.element),
        ),
        this.#notes.element,
        this.#games.element,
        box("form", this.#rulesField),
      ),
    );
  }

  /** @type {Page["enter"]} */
  async enter(site, address, signal) {
    const books = site.book ? [site.book.rules] : SHIPPED_BOOKS;
    setOptions(
      this.#rules,
      books.map((rules) => [rules]),
      address.get("rules") ?? (this.#rules.value || site.rules),
    );
    this.#rulesField.hidden = books.length === 1;
    const isServed = Boolean(site.book && !site.is_static);
    this.#deepenButton.hidden = !isServed;
    this.#notes.notebook = notebookOf(site, this.#store);
    await this.#games.enter(address, isServed, signal);
    if (address.size > 0) {
      address.set("rules", this.#rules.value);
      const line = await checkedLine(address, this.#rules.value, signal);
      [this.#moves, this.#start] = [line?.moves ?? [], line?.position ?? ""];
      this.#ply = this.#moves.length;
    }
    this.#go(this.#ply);
  }

  leave() {
    this.#loading.stop();
    this.#stopDeepening();
  }

  /** @returns {Line} */
  #line() {
    const moves = this.#moves.slice(0, this.#ply).join(" ");
    return { rules: this.#rules.value, position: this.#start, moves };
  }

  #startAgain() {
    [this.#moves, this.#start] = [[], ""];
    this.#go(0);
  }

  /** @param {string} move */
  #play(move) {
    if (this.#table.position?.moves.join(" ") !== this.#line().moves) return;
    if (this.#moves[this.#ply] !== move) this.#moves.splice(this.#ply, Infinity, move);
    this.#go(this.#ply + 1);
  }

  /** @param {number} ply */
  #go(ply) {
    this.#ply = Math.max(0, Math.min(this.#moves.length, ply));
    this.#notes.close();
    keepInAddress("openings", { ...this.#line(), ...this.#games.filter });
    this.#loading.start(
      async (signal) => {
        await this.#notes.show(this.#line(), signal);
        await this.#refresh(signal);
      },
      (error) => {
        showProblem(error);
        this.#table.remark(button("Try again", () => this.#go(this.#ply)));
      },
    );
  }

  /** @param {AbortSignal} signal */
  async #refresh(signal) {
    const line = this.#line();
    const position = await ask("position", line, signal);
    let refusal = "";
    const page = await ask("book", { ...line, ...this.#games.filter }, signal).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      refusal = error.message.replace("player: ", "");
      return ask("book", line, signal);
    });
    await this.#notes.notebook?.addTo(page.moves, line, signal);
    if (line.moves !== this.#line().moves) return;
    this.#games.show(line, position, page, refusal);
    this.#show(position, page);
  }

  /**
   * @param {Position} position
   * @param {BookPage} page
   */
  #show(position, page) {
    this.#table.show(position);
    this.#standing.textContent = standing(position, page) || "Not in the book";
    const games = page.games > 0 ? `, ${brief(page.games)} games` : "";
    this.#totals.textContent = `${brief(page.positions)} positions${games}`;
    const mover = nameOf(position, position.to_move);
    this.#candidates.setHeadings([
      "Move",
      `${mover} wins`,
      games && "Games",
      games && "Results",
      "Line or note",
    ]);
    this.#candidates.show(position, page.moves);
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
    this.#drill.href = addressOf("drill", { rules: this.#rules.value });
  }

  /** @param {BookMove} move */
  #cells(move) {
    const mark = move.mark === "none" ? "" : MARKS[move.mark];
    const remark = [mark, move.note].filter(Boolean).join(": ");
    const line = move.in_book || move.proof ? move.pv.slice(1).join(" ") : "not followed yet";
    return [
      move.games > 0 && brief(move.games),
      this.#table.position && resultBar(this.#table.position, move),
      remark
        ? html("span", { class: `own ${move.mark}`, title: remark }, remark)
        : `${move.resists ? `lasts about ${move.resists}: ` : ""}${line}`,
    ];
  }

  #stopDeepening() {
    this.#deepening.stop();
    this.#deepenButton.textContent = "Deepen";
  }

  async #deepen() {
    if (this.#deepenButton.hidden || this.#deepenButton.disabled) return;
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
