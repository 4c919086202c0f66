/** @import { FlatNode } from "../app/types.js" */

/** A position in a game with variations. Its first child is the main line. */
export class GameNode {
  /** @type {GameNode[]} */
  children = [];
  ply = 0;
  comment = "";
  judgement = "";
  /** @type {FlatNode["properties"]} Labels, marks and the like, kept for saving. */
  properties = {};
  /** What a review says of the move, apart from the record's own comment. */
  advice = "";
  /** @type {number | null} For the side that moves first under the rules. */
  value = null;

  /**
   * @param {GameNode | null} parent
   * @param {string} move
   */
  constructor(parent = null, move = "") {
    this.parent = parent;
    this.move = move;
    this.ply = parent ? parent.ply + 1 : 0;
    parent?.children.push(this);
  }

  /** @param {FlatNode[]} flat */
  static from(flat) {
    /** @type {GameNode[]} */
    const nodes = [];
    for (const { parent, move, comment, judgement, properties } of flat) {
      const node = new GameNode(parent === null ? null : nodes[parent], move ?? "");
      nodes.push(Object.assign(node, { comment, judgement, properties }));
    }
    return nodes[0];
  }

  /**
   * @param {FlatNode[]} flat
   * @param {number | null} parent
   */
  flatten(flat = [], parent = null) {
    const comment = [this.comment, this.advice].filter(Boolean).join("\n");
    const { move, judgement, properties } = this;
    const index = flat.push({ parent, move, comment, judgement, properties }) - 1;
    for (const child of this.children) child.flatten(flat, index);
    return flat;
  }

  /**
   * The node after these moves, made if need be.
   * @param {string[]} moves
   * @returns {GameNode}
   */
  after([move, ...rest]) {
    if (!move) return this;
    const child = this.children.find((one) => one.move === move) ?? new GameNode(this, move);
    return child.after(rest);
  }

  /** @returns {GameNode[]} From the start to here. */
  path() {
    return this.parent ? [...this.parent.path(), this] : [this];
  }

  /** @returns {GameNode[]} From the start, through here, to the end. */
  line() {
    return this.children[0]?.line() ?? this.path();
  }

  moves() {
    return this.path()
      .slice(1)
      .map(({ move }) => move)
      .join(" ");
  }

  /** Makes the line to here the main one. */
  promote() {
    for (const node of this.path()) {
      node.parent?.children.sort((a, b) => Number(b === node) - Number(a === node));
    }
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }
}
