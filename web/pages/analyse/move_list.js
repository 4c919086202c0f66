/** @import { GameNode } from "../app/tree.js" */
import { box, button, html } from "../widgets/dom.js";
import { GLYPHS } from "../widgets/words.js";

/** A game's moves as running text, with comments and variations set in. */
export class MoveList {
  element = html("div", { class: "card move-list", role: "group", "aria-label": "Moves" });
  /** @type {Map<GameNode, HTMLElement>} */
  #buttons = new Map();
  #go;

  /** @param {(node: GameNode) => void} go */
  constructor(go) {
    this.#go = go;
  }

  /** @param {GameNode} root */
  show(root) {
    this.#buttons.clear();
    const pieces = [...remarks(root), ...this.#after(root)];
    const empty = html("p", { class: "faint" }, "Play a move, or paste or drop a game here.");
    this.element.replaceChildren(...(pieces.length > 0 ? pieces : [empty]));
  }

  /** @param {GameNode} node */
  mark(node) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#buttons.get(node);
    current?.setAttribute("aria-current", "true");
    // scrollIntoView would move the page too, and the board with it.
    this.element.scrollTop = (current?.offsetTop ?? 0) - this.element.clientHeight / 2;
  }

  /**
   * @param {GameNode} start
   * @returns {HTMLElement[]}
   */
  #after(start) {
    const pieces = [];
    for (let node = start; node.children.length > 0; node = node.children[0]) {
      const [main, ...others] = node.children;
      pieces.push(...this.#move(main));
      for (const first of others) {
        pieces.push(box("variation", ...this.#move(first), ...this.#after(first)));
      }
    }
    return pieces;
  }

  /** @param {GameNode} node */
  #move(node) {
    const text = node.move + (GLYPHS[node.shownJudgement] ?? "");
    const attributes = { class: `move ${node.shownJudgement}`, "data-ply": node.ply, tabindex: -1 };
    const made = button(text, () => this.#go(node), attributes);
    this.#buttons.set(node, made);
    return [made, ...remarks(node)];
  }
}

/** @param {GameNode} node */
function remarks({ comment, review }) {
  return [
    ...(comment ? [html("p", { class: "comment" }, comment)] : []),
    ...(review?.advice ? [html("p", { class: `comment ${review.judgement}` }, review.advice)] : []),
  ];
}
