/** @import { FlatNode, Result } from "./types.js" */

/** A position in a game with variations. Its first child is the main line. */
export class GameNode {
  /** @type {GameNode[]} */
  children = [];
  ply = 0;
  comment = "";
  judgement = "";
  /** @type {FlatNode["properties"]} Labels, marks and the like, kept for saving. */
  properties = {};
  /** @type {Result | undefined} As recorded, if the game ended here. */
  result;
  /** @type {{ value?: number, judgement: string, advice: string } | undefined} Apart from the user's. */
  review;
  /** @type {number | null} The live search's, which is not kept. */
  searched = null;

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

  /** For the side that moves first under the rules. A review has hindsight, so it comes first. */
  get value() {
    return this.review?.value ?? this.searched;
  }

  get shownJudgement() {
    return this.judgement || this.review?.judgement || "";
  }

  /**
   * @param {FlatNode[]} flat
   * @returns {GameNode[]} In the same order.
   */
  static from(flat) {
    /** @type {GameNode[]} */
    const nodes = [];
    for (const { parent, move, comment, judgement, properties, result, review } of flat) {
      const node = new GameNode(parent === null ? null : nodes[parent], move ?? "");
      nodes.push(Object.assign(node, { comment, judgement, properties, result, review }));
    }
    return nodes;
  }

  /** @returns {GameNode[]} This one and all after it, each after its parent. */
  all() {
    return [this, ...this.children.flatMap((child) => child.all())];
  }

  /** @returns {FlatNode[]} */
  flatten() {
    const numbers = new Map(this.all().map((node, number) => [node, number]));
    return [...numbers.keys()].map(
      ({ parent, move, comment, judgement, properties, result, review }) => {
        const number = (parent && numbers.get(parent)) ?? null;
        return { parent: number, move, comment, judgement, properties, result, review };
      },
    );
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

  /** @returns {GameNode} Of its line. */
  end() {
    return this.children[0]?.end() ?? this;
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
