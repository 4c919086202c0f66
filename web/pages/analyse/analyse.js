/** @import { Store } from "../app/store.js" */
/** @import { GameRecord, Page, Side, Site } from "../app/types.js" */
import { addressOf } from "../app/address.js";
import { ask, follow } from "../app/api.js";
import { Desk } from "../app/desk.js";
import { Task, showProblem } from "../app/tasks.js";
import { GameNode } from "../app/tree.js";
import { Work } from "../app/work.js";
import { Choices, usualRules } from "../widgets/choices.js";
import { Stepper, box, button, html } from "../widgets/dom.js";
import { Table } from "../widgets/table.js";
import { EnginePanel } from "./engine_panel.js";
import { Importer } from "./importer.js";
import { MoveList } from "./move_list.js";
import { applyReview, takeAdviceFromComment } from "./review.js";
import { setUpPosition } from "./setup.js";
import { ValueGraph } from "./value_graph.js";

/** @implements {Page} */
export class AnalysePage {
  /** @type {Site | undefined} */
  #site;
  #loading = new Task();
  #reviewing = new Task();
  #table = new Table((move) => this.#play(move));
  #engine = new EnginePanel(this.#table.board, (move) => this.#play(move));
  #list = new MoveList((node) => this.#go(node));
  #graph = new ValueGraph((node) => this.#go(node));
  #stepper = new Stepper((plies) => this.#step(plies));
  #choices = new Choices((isNew) => (isNew ? this.#startAgain() : this.#go(this.#node)));
  #importer = new Importer(
    () => this.#choices.rules,
    (record) => this.#load(record),
  );
  #comment = html("textarea", {
    rows: 1,
    "aria-label": "Comment",
    placeholder: "Your comment on this move",
    oninput: () => this.#commented(),
  });
  #reviewButton = button("Review", () => this.#review(), { title: "Find the mistakes (R)" });
  #playOn = html("a", { class: "button" }, "Play on");
  #desk;

  keys = {
    ...this.#stepper.keys,
    ArrowUp: () => this.#switchVariation(-1),
    ArrowDown: () => this.#switchVariation(1),
    Delete: () => this.#delete(),
    l: () => this.#engine.search.click(),
    p: () => this.#engine.policy.click(),
    r: () => this.#review(),
  };

  /** @param {Store} store */
  constructor(store) {
    this.#desk = new Desk(store, "analyse", () => this.#open());
    const save = () => this.#desk.save("analysis.sgf", Boolean(this.#table.position?.white_starts));
    this.element = box(
      "game-layout with-graph",
      box("stage", this.#table.board.element, this.#graph.element),
      box(
        "side",
        this.#table.card,
        this.#stepper.element,
        this.#engine.element,
        this.#list.element,
        this.#comment,
        box(
          "tools",
          this.#reviewButton,
          button("Promote", () => this.#promote(), { title: "Make this the main line" }),
          button("Delete", () => this.#delete(), { title: "Delete from this move on" }),
          this.#playOn,
          button("Import", () => this.#importer.open()),
          button("Set up", () => this.#setUp()),
          button("Save SGF", save),
          button("New", () => this.#startAgain()),
        ),
        box("form", this.#importer.collection, ...this.#choices.fields, this.#desk.element),
      ),
      this.#importer.dialog,
    );
    this.#engine.onAnalysis = ({ value, to_move }) => {
      this.#node.searched = (to_move === "black" ? 1 : -1) * (value ?? 0);
      this.#drawGraph();
    };
    this.#importer.listen(() => this.element.isConnected);
  }

  /** @type {Page["enter"]} */
  async enter(site, address, signal) {
    this.#site = site;
    const isNew = await this.#desk.enter(address, usualRules(site, address), signal);
    const { work } = this.#desk;
    if (isNew) work.node = work.node.path()[Number(address.get("ply") ?? NaN)] ?? work.node;
    this.#choices.show(
      site,
      work.rules,
      address.has("run") ? Object.fromEntries(address) : undefined,
    );
    this.#open();
  }

  leave() {
    this.#loading.stop();
    this.#stopReview();
    this.#engine.stop();
  }

  get #node() {
    return this.#desk.work.node;
  }

  /** Shows whatever is on the desk. */
  #open() {
    const { work } = this.#desk;
    if (this.#site) this.#choices.show(this.#site, work.rules);
    this.#stopReview();
    this.#edited(work.node);
    if (!work.root.review) this.#review();
  }

  #startAgain(start = "") {
    this.#desk.replace(new Work(this.#choices.rules, start));
  }

  /** @param {GameRecord} record */
  #load({ rules, position, nodes, result, ...facts }) {
    const work = new Work(rules, position);
    const all = GameNode.from(nodes);
    all.forEach(takeAdviceFromComment);
    work.node = all[0].end();
    work.node.result = result;
    work.facts = facts;
    this.#desk.replace(work);
  }

  #keep() {
    const { work } = this.#desk;
    const end = work.node.end();
    this.#desk.keep({ ...work.lineTo(end), ply: end === work.node ? "" : work.node.ply });
  }

  /** @param {GameNode} node */
  #go(node) {
    const { work } = this.#desk;
    work.node = node;
    this.#keep();
    this.#list.mark(node);
    this.#comment.value = node.comment;
    this.#engine.stop();
    this.#loading.start(
      async (signal) => {
        const line = work.lineTo();
        const position = await ask("position", line, signal);
        this.#table.show(position, { black: this.#nameOf("black"), white: this.#nameOf("white") });
        this.#engine.watch(position, { ...line, ...this.#choices.model });
        if (position.result !== "ongoing")
          node.searched = { black: 1, draw: 0, white: -1 }[position.result];
        this.#drawGraph();
        this.#playOn.href = addressOf("play", { ...line, turn: position.to_move });
      },
      (error) => {
        showProblem(error);
        this.#table.remark(
          "The board is behind the moves. ",
          button("Try again", () => this.#go(this.#node)),
        );
      },
    );
  }

  /** @param {Side} side */
  #nameOf(side) {
    const { facts } = this.#desk.work;
    const rating = facts[`${side}_rating`];
    return facts[side] && facts[side] + (rating ? ` (${rating})` : "");
  }

  #drawGraph() {
    if (this.#table.position) this.#graph.show(this.#node, this.#table.position);
  }

  /** @param {GameNode} node Where to go, after a change to the tree. */
  #edited(node) {
    this.#list.show(this.#desk.work.root);
    this.#go(node);
  }

  /** After a change that leaves the position as it is. */
  #relist() {
    this.#list.show(this.#desk.work.root);
    this.#list.mark(this.#node);
    this.#keep();
  }

  #commented() {
    this.#node.comment = this.#comment.value;
    this.#relist();
  }

  /** @param {string} move */
  #play(move) {
    const isShown = this.#table.position?.moves.join(" ") === this.#node.moves();
    if (isShown && !this.#loading.isRunning) this.#edited(this.#node.after([move]));
  }

  /** @param {number} plies */
  #step(plies) {
    const line = this.#node.line();
    const node = line[Math.max(0, Math.min(line.length - 1, this.#node.ply + plies))];
    if (node !== this.#node) this.#go(node);
  }

  /** @param {number} step */
  #switchVariation(step) {
    const siblings = this.#node.parent?.children ?? [];
    const next = siblings[siblings.indexOf(this.#node) + step];
    if (next) this.#go(next);
  }

  #promote() {
    this.#desk.edit("The old main line is now a variation.", () => this.#node.promote());
  }

  #delete() {
    const { parent, move } = this.#node;
    if (!parent) return;
    this.#desk.edit(`${move} and what followed it are deleted.`, () => {
      this.#node.remove();
      this.#desk.work.node = parent;
    });
  }

  #setUp() {
    const position = this.#table.position;
    if (position) setUpPosition(position, (start) => this.#startAgain(start));
  }

  #stopReview() {
    this.#reviewing.stop();
    this.#reviewButton.textContent = "Review";
  }

  #review() {
    this.#stopReview();
    const end = this.#node.end();
    if (end.ply === 0) return;
    const request = { ...this.#desk.work.lineTo(end), ...this.#choices.model, result: end.result };
    this.#reviewing.start(
      async (signal) => {
        for await (const { done, moves } of follow("review", request, signal)) {
          this.#reviewButton.textContent = moves ? "Review" : `${done} / ${end.ply}`;
          if (moves) applyReview(end.path(), moves);
        }
        this.#relist();
        this.#drawGraph();
      },
      (error) => {
        this.#reviewButton.textContent = "Review";
        showProblem(error);
      },
    );
  }
}
