/** @import { GameNode } from "../app/tree.js" */
/** @import { Position } from "../app/types.js" */
import { box, svg } from "../widgets/dom.js";
import { GLYPHS, nameOf, other, shade, winRate } from "../widgets/words.js";

/** Who is winning, move by move. The first player's colour rises from the bottom. */
export class ValueGraph {
  #areas = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  #marks = svg("svg");
  element = box("value-graph", this.#areas, this.#marks);
  /** @type {GameNode[]} */
  #line = [];

  /** @param {(node: GameNode) => void} go */
  constructor(go) {
    this.element.role = "img";
    this.element.addEventListener("click", (event) => {
      const { left, width } = this.element.getBoundingClientRect();
      const node = this.#line[Math.round(((event.clientX - left) / width) * this.#plies())];
      if (node) go(node);
    });
  }

  #plies() {
    return Math.max(1, this.#line.length - 1);
  }

  /**
   * @param {GameNode} current
   * @param {Position} position
   */
  show(current, position) {
    this.#line = current.line();
    const x = (/** @type {GameNode} */ node) => (100 * node.ply) / this.#plies();
    const y = (/** @type {GameNode} */ node) => 50 - 46 * (node.value ?? 0);
    const known = this.#line.filter(({ value }) => value !== null);
    const points = known.map((node) => `${x(node)},${y(node)}`).join(" ");
    const areas = /** @type {const} */ (["black", "white"]).map((side) => {
      const edge = side === "black" ? 100 : 0;
      const ends =
        known.length > 0 ? `${x(known[known.length - 1])},${edge} ${x(known[0])},${edge}` : "";
      return svg("polygon", { class: shade(position, side), points: `${points} ${ends}` });
    });
    this.#areas.replaceChildren(...areas);

    const here = `${x(current)}%`;
    const mistakes = known.filter(({ shownJudgement }) => shownJudgement in GLYPHS);
    this.#marks.replaceChildren(
      svg("line", { class: "even", x2: "100%", y1: "50%", y2: "50%" }),
      svg("line", { class: "here", x1: here, x2: here, y2: "100%" }),
      ...mistakes.map((node) =>
        svg(
          "circle",
          { class: node.shownJudgement, cx: `${x(node)}%`, cy: `${y(node)}%`, r: 5 },
          svg("title", {}, `${node.ply}. ${node.move}: ${node.shownJudgement}`),
        ),
      ),
    );
    const [first, second] = [nameOf(position, "black"), nameOf(position, other("black"))];
    const now = current.value === null ? "" : `: now ${first} ${winRate(current.value)}`;
    this.element.ariaLabel = `${first}'s chances against ${second}'s${now}`;
  }
}
