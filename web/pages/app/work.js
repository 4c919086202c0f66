/** @import { Facts, Line, Opponent, StoredWork } from "./types.js" */
import { GameNode } from "./tree.js";

/** A game or an analysis, with all that the user has put into it. */
export class Work {
  id = Work.newId();
  /** Where the user is. */
  node = new GameNode();
  /** @type {Facts} */
  facts = {};
  /** @type {Opponent | undefined} Of a game. */
  opponent;
  /** The address that it was made from. */
  origin = "";

  /**
   * @param {string} rules
   * @param {string} start A position's text, or nothing for the empty board.
   */
  constructor(rules, start = "") {
    this.rules = rules;
    this.start = start;
  }

  static newId() {
    return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
  }

  /**
   * @param {string} id
   * @param {StoredWork} stored
   */
  static from(id, { content, current, origin }) {
    const { rules, start, nodes, facts, opponent } = content;
    const node = GameNode.from(nodes)[current];
    return Object.assign(new Work(rules, start), { id, node, facts, opponent, origin });
  }

  /** @param {StoredWork} stored From a file. */
  static isSound(stored) {
    try {
      const work = Work.from("", stored);
      return (
        typeof work.rules === "string" && Boolean(work.title()) && Number.isFinite(stored.time)
      );
    } catch {
      return false;
    }
  }

  get root() {
    return this.node.path()[0];
  }

  get isEmpty() {
    return !this.start && this.root.children.length === 0 && !this.root.comment;
  }

  /** @returns {StoredWork["content"]} */
  content() {
    const { rules, start, facts, opponent } = this;
    return { rules, start, nodes: this.root.flatten(), facts, opponent };
  }

  /** @returns {Line} */
  lineTo(node = this.node) {
    return { rules: this.rules, position: this.start, moves: node.moves() };
  }

  title() {
    const { black, white } = this.facts;
    const end = this.root.end();
    const start = end.moves().split(" ").slice(0, 3).join(" ");
    return `${black || white ? `${black} – ${white}` : start || "Set up"}, ${end.ply} moves`;
  }

  /** For the route `export`. A recorded result holds only for the line that it ended. */
  record() {
    const nodes = this.root.flatten().map(({ review, ...node }) => ({
      ...node,
      comment: [node.comment, review?.advice].filter(Boolean).join("\n"),
      judgement: node.judgement || review?.judgement,
    }));
    const { result } = this.root.end();
    const tags = this.facts.tags?.filter(([name]) => result || name !== "Termination");
    return { ...this.facts, ...this.lineTo(this.root), nodes, result, tags };
  }
}
