/** @import { Store } from "../app/store.js" */
/** @import { Curves, Page, Run } from "../app/types.js" */
import { ask } from "../app/api.js";
import { box, html } from "../widgets/dom.js";
import { Replay } from "./replay.js";
import { Task, messageOf, pause } from "../app/tasks.js";
import { TrainingCharts, signed } from "./training_charts.js";
import { brief, clock } from "../widgets/words.js";

const MILLISECONDS_BETWEEN_LOOKS = 2000;
const COLOURS = 6;

/** One run's line in the list, and what is known of it. */
class RunRow {
  /** @type {Curves} */
  curves = { stamp: "", points: [], ratings: [] };
  #summary = html("span", { class: "faint" });

  /**
   * @param {string} name
   * @param {number} colour
   * @param {boolean} isShown
   * @param {() => void} toggled
   */
  constructor(name, colour, isShown, toggled) {
    this.name = name;
    this.colour = `colour-${colour}`;
    this.shown = html("input", { type: "checkbox", checked: isShown, onchange: toggled });
    this.element = html(
      "label",
      { class: `run ${this.colour}` },
      this.shown,
      html("strong", {}, name),
      this.#summary,
    );
  }

  /**
   * @param {Run} run
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>} Whether there is news.
   */
  async look(run, signal) {
    if (run.error) this.#summary.textContent = run.error;
    if (run.error || !this.shown.checked) return false;
    const answer = await ask("run/curves", { run: run.name, stamp: this.curves.stamp }, signal);
    if (!("points" in answer)) return false;
    this.curves = answer;
    const [last, rating] = [answer.points.at(-1), answer.ratings.at(-1)];
    const facts = [
      run.rules,
      last && `generation ${last.generation}`,
      last && `${brief(last.games)} games`,
      last && `${clock(last.cpu_seconds)} of CPU`,
      rating &&
        `generation ${rating.generation} is rated ${signed(rating.elo)} ` +
          `(${signed(rating.elo_low)} to ${signed(rating.elo_high)})`,
    ];
    this.#summary.textContent = facts.filter(Boolean).join(" · ");
    return true;
  }

  /** @param {unknown} error */
  fail(error) {
    this.#summary.textContent = messageOf(error);
    this.curves.stamp = "";
    return false;
  }
}

/** @implements {Page} */
export class TrainingPage {
  /** @type {Map<string, RunRow>} */
  #rows = new Map();
  #watching = new Task();
  #charts = new TrainingCharts();
  #replay = new Replay();
  #runs = box("card runs");
  #status = html("p", { class: "card remark", role: "status", hidden: true });
  #store;
  #layout = box(
    "training-layout",
    box("overview", this.#runs, this.#charts.element),
    this.#replay.element,
  );
  #notice = box(
    "card notice",
    html("h2", {}, "No run to show"),
    html("p", {}, "Start one in this folder and it will appear here, or name one with --run."),
    html("pre", {}, "./ninuki train quick"),
  );

  keys = this.#replay.stepper.keys;
  element = html("div", {}, this.#status, this.#notice, this.#layout);

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  async enter() {
    this.#notice.hidden = true;
    this.#watching.start(async (signal) => {
      for (;;) {
        if (!document.hidden) {
          await this.#look(signal).catch((error) => {
            signal.throwIfAborted();
            this.#say(`${messageOf(error)} The curves stand still until it does.`);
          });
        }
        await pause(MILLISECONDS_BETWEEN_LOOKS, signal);
      }
    });
  }

  leave() {
    this.#watching.stop();
    this.#replay.stop();
  }

  /** @param {AbortSignal} signal */
  async #look(signal) {
    const { runs, training_ended } = await ask("site", {}, signal);
    this.#say(training_ended ? "The run has ended." : "");
    this.#notice.hidden = runs.length > 0;
    this.#layout.hidden = runs.length === 0;
    const news = await Promise.all(
      runs.map((run) => {
        const row = this.#rowFor(run.name);
        return row.look(run, signal).catch((error) => !signal.aborted && row.fail(error));
      }),
    );
    if (news.includes(true)) this.#draw();
    signal.throwIfAborted();
    this.#replay.offer(
      runs.map(({ name }) => name).filter((name) => this.#rowFor(name).curves.points.length > 0),
    );
  }

  /** @param {string} text */
  #say(text) {
    Object.assign(this.#status, { textContent: text, hidden: !text });
  }

  /**
   * A run keeps the colour that it first had in this browser.
   * @param {string} name
   */
  #colourOf(name) {
    /** @type {string[]} */
    const names = this.#store.get("runs") ?? [];
    if (!names.includes(name)) this.#store.set("runs", [...names, name]);
    return [...names, name].indexOf(name) % COLOURS;
  }

  /** @param {string} name */
  #rowFor(name) {
    let row = this.#rows.get(name);
    if (!row) {
      row = new RunRow(name, this.#colourOf(name), this.#rows.size < COLOURS, () => this.#draw());
      this.#rows.set(name, row);
      this.#runs.append(row.element);
    }
    return row;
  }

  #draw() {
    this.#charts.show([...this.#rows.values()].filter(({ shown }) => shown.checked));
  }
}
