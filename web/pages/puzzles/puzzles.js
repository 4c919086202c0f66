/** @import { Store } from "../app/store.js" */
/** @import { Candidate, Page, Position, Puzzle } from "../app/types.js" */
import { addressOf, keepInAddress } from "../app/address.js";
import { ask } from "../app/api.js";
import { Task, pause } from "../app/tasks.js";
import { box, button, field, html, setOptions } from "../widgets/dom.js";
import { at, disc, lineShapes } from "../widgets/drawing.js";
import { Table } from "../widgets/table.js";
import { nameOf, other, winRate } from "../widgets/words.js";
import { OWN, collection, idOf, readPuzzles } from "./collections.js";

const GRADES = ["Any", "1 · Easiest", "2 · Easy", "3 · Middling", "4 · Hard", "5 · Hardest"];
const REPLY_MS = 400;
const LONGEST_REFUTATION = 12;

/**
 * Forced wins, played out to the end. The engine proves each move as it is made.
 * @implements {Page}
 */
export class PuzzlesPage {
  /** @type {Puzzle[]} */
  #puzzles = [];
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** @type {string[]} Those played since its start. */
  #moves = [];
  /** A move that is known to win from here. */
  #hint = "";
  #task = new Task();
  #table = new Table((move) => this.#try(move));
  #source = setOptions(
    html("select", { onchange: () => this.#task.start((signal) => this.#load(signal)) }),
    [
      ["ninuki", "Ninuki-renju"],
      ["pente", "Pente"],
      [OWN, "From your games"],
    ],
  );
  #grade = setOptions(
    html("select", { onchange: () => this.#next() }),
    GRADES.map((name, grade) => [grade ? String(grade) : "", name]),
  );
  #file = html("input", { type: "file", onchange: () => this.#takeFile() });
  #title = html("h2");
  #text = html("p", { class: "lesson", role: "status" });
  #solved = html("p", { class: "faint" });
  #analyse = html("a", { class: "button" }, "Analyse");
  #store;

  keys = { n: () => this.#next(), h: () => this.#showHint() };
  element = box(
    "game-layout",
    box("stage", this.#table.board.element),
    box(
      "side",
      box("card stack", this.#title, this.#text, this.#solved),
      box(
        "tools",
        button("Again", () => this.#open(this.#puzzle)),
        button("Hint", () => this.#showHint(), { title: "Hint (H)" }),
        this.#analyse,
        button("Next", () => this.#next(), { class: "primary", title: "Next (N)" }),
      ),
      this.#table.card,
      box(
        "card form",
        field("Puzzles", this.#source),
        field("Grade", this.#grade),
        field("Add a file of puzzles to your own", this.#file),
      ),
    ),
  );

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @type {Page["enter"]} */
  async enter(_site, address, signal) {
    if (address.size > 0) {
      this.#source.value = address.get("from") ?? "";
      this.#source.value ||= "ninuki";
      this.#grade.value = address.get("grade") ?? "";
    }
    await this.#load(signal, Number(address.get("number")));
  }

  leave() {
    this.#task.stop();
  }

  /** @param {AbortSignal} signal */
  async #load(signal, number = 0) {
    this.#puzzles = await collection(this.#source.value, this.#store, signal);
    this.#puzzle = undefined;
    if (this.#puzzles[number - 1]) this.#open(this.#puzzles[number - 1]);
    else this.#next();
  }

  #takeFile() {
    const file = this.#file.files?.[0];
    this.#task.start(async (signal) => {
      if (!file) return;
      for (const puzzle of await readPuzzles(file, file.name))
        this.#store.set(`puzzle/${idOf(puzzle)}`, puzzle);
      this.#source.value = OWN;
      await this.#load(signal);
    });
    this.#file.value = "";
  }

  /** @param {Puzzle} puzzle */
  #isSolved(puzzle) {
    return Boolean(this.#store.get(`solved/${idOf(puzzle)}`));
  }

  #ofGrade() {
    return this.#puzzles.filter(
      ({ grade }) => !this.#grade.value || String(grade) === this.#grade.value,
    );
  }

  #next() {
    const all = this.#ofGrade().toSorted((one, another) => one.grade - another.grade);
    const after = all.findIndex((puzzle) => puzzle === this.#puzzle) + 1;
    const inTurn = [...all.slice(after), ...all.slice(0, after)];
    this.#open(inTurn.find((puzzle) => !this.#isSolved(puzzle)) ?? inTurn[0]);
  }

  /** @param {string[]} more */
  #line(...more) {
    const line = this.#puzzle?.line ?? { rules: "", position: "", moves: "" };
    return { ...line, moves: [line.moves, ...this.#moves, ...more].join(" ") };
  }

  /** @param {Puzzle | undefined} puzzle */
  #open(puzzle) {
    [this.#puzzle, this.#moves, this.#hint] = [puzzle, [], puzzle?.wins[0] ?? ""];
    const number = puzzle && this.#puzzles.indexOf(puzzle) + 1;
    keepInAddress("puzzles", { from: this.#source.value, grade: this.#grade.value, number });
    this.#analyse.href = addressOf("analyse", puzzle?.line ?? {});
    this.#count();
    this.#task.start(async (signal) => {
      const position = await ask("position", this.#line(), signal);
      this.#table.show(position);
      this.#title.textContent = puzzle
        ? `Puzzle ${number}, grade ${puzzle.grade}`
        : "No puzzles here yet";
      this.#say(
        puzzle
          ? `${nameOf(position, position.to_move)} wins by force, within ${(puzzle.plies + 1) >> 1} moves. Find the way.`
          : "The Report page finds the wins that you missed, and puts them here.",
      );
    });
  }

  #count() {
    const all = this.#ofGrade();
    this.#solved.textContent = `You have solved ${all.filter((one) => this.#isSolved(one)).length} of ${all.length}.`;
  }

  /** @param {string} text */
  #say(text, look = "") {
    Object.assign(this.#text, { textContent: text, className: `lesson ${look}` });
  }

  #showHint() {
    if (this.#hint) this.#table.board.overlay([at(this.#hint, "candidate best", disc(15))]);
  }

  /** @param {string} move */
  #try(move) {
    const [puzzle, before] = [this.#puzzle, this.#table.position];
    if (!puzzle || !before || this.#task.isRunning) return;
    this.#task.start(async (signal) => {
      this.#say("Checking…");
      const found = await ask("puzzle", this.#line(move), signal);
      const isKnown = this.#moves.length === 0 && puzzle.wins.includes(move);
      if (found.proof !== "win" && !isKnown) return this.#refute(before, found);
      const [, reply, next] = found.pv;
      let position = await ask("position", this.#line(move), signal);
      if (reply) {
        this.#table.show(position);
        await pause(REPLY_MS, signal);
        position = await ask("position", this.#line(move, reply), signal);
      }
      this.#moves.push(...found.pv.slice(0, 2));
      this.#hint = next ?? "";
      this.#table.show(position);
      if (position.result === "ongoing") return this.#say(`${move} wins. Go on.`, "good");
      this.#store.set(`solved/${idOf(puzzle)}`, true);
      this.#count();
      this.#say("Solved.", "good");
    });
  }

  /**
   * @param {Position} position
   * @param {Candidate} tried
   */
  #refute(position, { move, proof, value, pv }) {
    const foe = nameOf(position, other(position.to_move));
    this.#table.board.overlay(lineShapes(position, pv.slice(0, LONGEST_REFUTATION)));
    const verdict =
      proof === "loss"
        ? `${move} loses: ${foe} wins as the numbers show.`
        : `No forced win is found after ${move} ${pv[1] ?? ""}, where your chances are about ${winRate(value ?? 0, 0)}.`;
    this.#say(`${verdict} Try another move.`, "blunder");
  }
}
