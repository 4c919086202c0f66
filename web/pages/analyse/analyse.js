/** @import { Facts, GameRecord, Page, Side, Site } from "../app/types.js" */
import { addressOf, keepInAddress, movesIn } from "../app/address.js";
import { ask, follow } from "../app/api.js";
import { Choices } from "../widgets/choices.js";
import { Stepper, box, button, download, html } from "../widgets/dom.js";
import { EnginePanel } from "./engine_panel.js";
import { Importer } from "./importer.js";
import { MoveList } from "./move_list.js";
import { applyReview } from "./review.js";
import { setUpPosition } from "./setup.js";
import { Table } from "../widgets/table.js";
import { Task } from "../app/tasks.js";
import { GameNode } from "./tree.js";
import { ValueGraph } from "./value_graph.js";

/** @implements {Page} */
export class AnalysePage {
  #root = new GameNode();
  #node = this.#root;
  #start = "";
  /** @type {Facts} */
  #facts = {};
  #loading = new Task();
  #reviewing = new Task();
  #table = new Table((move) => this.#play(move));
  #engine = new EnginePanel(this.#table.board, (move) => this.#play(move));
  #list = new MoveList((node) => this.#go(node));
  #graph = new ValueGraph((node) => this.#go(node));
  #stepper = new Stepper((plies) => this.#step(plies));
  #choices = new Choices((isNew) => (isNew ? this.#open(new GameNode()) : this.#go(this.#node)));
  #importer = new Importer(
    () => this.#choices.rules,
    (record) => this.#load(record),
  );
  #reviewButton = button("Review", () => this.#review(), { title: "Find the mistakes (R)" });
  #playOn = html("a", { class: "button" }, "Play on");

  keys = {
    ...this.#stepper.keys,
    ArrowUp: () => this.#switchVariation(-1),
    ArrowDown: () => this.#switchVariation(1),
    Delete: () => this.#delete(),
    l: () => this.#engine.search.click(),
    p: () => this.#engine.policy.click(),
    r: () => this.#review(),
  };
  element = box(
    "game-layout with-graph",
    box("stage", this.#table.board.element, this.#graph.element),
    box(
      "side",
      this.#table.card,
      this.#engine.element,
      this.#list.element,
      this.#stepper.element,
      box(
        "tools",
        this.#reviewButton,
        button("Promote", () => this.#promote(), { title: "Make this the main line" }),
        button("Delete", () => this.#delete(), { title: "Delete from this move on" }),
        this.#playOn,
        button("Import", () => this.#importer.open()),
        button("Set up", () => this.#setUp()),
        button("Save SGF", () => this.#save()),
        button("New", () => this.#open(new GameNode())),
      ),
      box("form", this.#importer.collection, ...this.#choices.fields),
    ),
    this.#importer.dialog,
  );

  constructor() {
    this.#engine.onAnalysis = ({ value, to_move }) => {
      this.#node.value = (to_move === "black" ? 1 : -1) * (value ?? 0);
      this.#drawGraph();
    };
    /**
     * @param {Event} event
     * @param {DataTransfer | null} data
     */
    const receive = (event, data) => {
      const isTyping = event.type === "paste" && event.target instanceof HTMLTextAreaElement;
      if (!this.element.isConnected || !data || isTyping) return;
      event.preventDefault();
      this.#importer.take(data.files[0] ?? data.getData("text"));
    };
    document.addEventListener("paste", (event) => receive(event, event.clipboardData));
    document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
    document.addEventListener("dragover", (event) => {
      if (this.element.isConnected) event.preventDefault();
    });
  }

  /**
   * @param {Site} site
   * @param {URLSearchParams | null} address
   */
  enter(site, address) {
    this.#choices.enter(site, address);
    if (!address) return this.#go(this.#node);
    const line = new GameNode().after(movesIn(address)).path();
    const node = line[Number(address.get("ply") ?? NaN)] ?? line[line.length - 1];
    this.#open(node, address.get("position") ?? "");
  }

  leave() {
    this.#loading.stop();
    this.#stopReview();
    this.#engine.stop();
  }

  /** @param {GameNode} node */
  #lineTo(node) {
    return { rules: this.#choices.rules, position: this.#start, moves: node.moves() };
  }

  /**
   * Starts on another game.
   * @param {GameNode} node
   * @param {Facts} facts
   */
  #open(node, start = "", facts = {}) {
    [this.#root] = node.path();
    this.#start = start;
    this.#facts = facts;
    this.#importer.collection.hidden = true;
    this.#list.show(this.#root);
    this.#go(node);
    this.#review();
  }

  /** @param {GameRecord} record */
  #load({ rules, position, nodes, ...facts }) {
    this.#choices.rules = rules;
    const line = GameNode.from(nodes).line();
    this.#open(line[line.length - 1], position, facts);
  }

  /** @param {GameNode} node */
  #go(node) {
    this.#node = node;
    this.#list.mark(node);
    this.#engine.stop();
    this.#loading.start(async (signal) => {
      const line = this.#lineTo(node);
      const position = await ask("position", line, signal);
      this.#table.show(position, { black: this.#nameOf("black"), white: this.#nameOf("white") });
      this.#engine.watch(position, { ...line, ...this.#choices.model });
      if (position.result !== "ongoing")
        node.value = { black: 1, draw: 0, white: -1 }[position.result];
      this.#drawGraph();
      this.#playOn.href = addressOf("play", { ...line, side: position.to_move });
      const [end] = node.line().slice(-1);
      keepInAddress("analyse", { ...this.#lineTo(end), ply: end === node ? "" : node.ply });
    });
  }

  /** @param {Side} side */
  #nameOf(side) {
    const rating = this.#facts[`${side}_rating`];
    return this.#facts[side] && this.#facts[side] + (rating ? ` (${rating})` : "");
  }

  #drawGraph() {
    if (this.#table.position) this.#graph.show(this.#node, this.#table.position);
  }

  /** @param {GameNode} node Where to go, after a change to the tree. */
  #edited(node) {
    this.#list.show(this.#root);
    this.#go(node);
  }

  /** @param {string} move */
  #play(move) {
    if (!this.#loading.isRunning) this.#edited(this.#node.after([move]));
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
    this.#node.promote();
    this.#edited(this.#node);
  }

  #delete() {
    this.#node.remove();
    this.#edited(this.#node.parent ?? this.#node);
  }

  #setUp() {
    const position = this.#table.position;
    if (position) setUpPosition(position, (start) => this.#open(new GameNode(), start));
  }

  #stopReview() {
    this.#reviewing.stop();
    this.#reviewButton.textContent = "Review";
  }

  #review() {
    this.#stopReview();
    const line = this.#node.line();
    const end = line[line.length - 1];
    if (end.ply === 0) return;
    const result = this.#root.line().includes(end) ? this.#facts.result : undefined;
    const request = { ...this.#lineTo(end), ...this.#choices.model, result };
    this.#reviewing.start(async (signal) => {
      for await (const { done, moves } of follow("review", request, signal)) {
        this.#reviewButton.textContent = moves ? "Review" : `${done} / ${end.ply}`;
        if (moves) applyReview(line, moves);
      }
      this.#list.show(this.#root);
      this.#list.mark(this.#node);
      this.#drawGraph();
    });
  }

  #save() {
    const request = { ...this.#facts, ...this.#lineTo(this.#root), nodes: this.#root.flatten() };
    new Task().start(async () => download("analysis.sgf", (await ask("export", request)).sgf));
  }
}
