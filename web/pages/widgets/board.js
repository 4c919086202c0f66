/** @import { Position } from "../app/types.js" */
import { box, svg } from "./dom.js";
import {
  CELL,
  MARGIN,
  aimShapes,
  at,
  coordinates,
  disc,
  gridShapes,
  pointAt,
  positionShapes,
} from "./drawing.js";
import { SIDES, shade } from "./words.js";

const FINGER_PIXELS = 40;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Draws a position, and reports the points that the mouse or the keyboard picks. */
export class Board {
  /** @type {(point: string) => void} */
  onPick = () => {};
  /** @type {(point: string | null) => void} */
  onHover = () => {};
  /** Whether a legal point under the mouse shows a faint stone. */
  invites = false;

  /** @type {Position | null} */
  #position = null;
  /** @type {string | null} */
  #hovered = null;
  /** @type {string | null} A finger covers several points, so its first tap only aims. */
  #aimed = null;
  #isTouch = false;
  #grid = svg("g");
  #stones = svg("g");
  #overlay = svg("g");
  #cursor = svg("g");
  #spoken = box("unseen");
  #picture = svg(
    "svg",
    {
      class: "board",
      tabindex: 0,
      role: "application",
      "aria-label": "Board. Arrow keys choose a point, Enter plays it, and Escape leaves.",
    },
    this.#grid,
    this.#stones,
    this.#overlay,
    this.#cursor,
  );
  element = box("board-frame", this.#picture, this.#spoken);

  constructor() {
    const picture = this.#picture;
    this.#spoken.ariaLive = "polite";
    picture.addEventListener(
      "pointerdown",
      (event) => (this.#isTouch = event.pointerType === "touch"),
    );
    picture.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.#hover(this.#pointUnder(event));
    });
    picture.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.#hover(null);
    });
    // A click must not take the focus, or the arrow keys would stop stepping through the game.
    picture.addEventListener("mousedown", (event) => {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    });
    picture.addEventListener("click", (event) => {
      const point = this.#pointUnder(event);
      const spacing = CELL * (picture.getScreenCTM()?.a ?? 1);
      const onlyAims = this.#isTouch && spacing < FINGER_PIXELS && point !== this.#aimed;
      this.#aimed = onlyAims ? point : null;
      if (this.#isTouch) this.#hover(this.#aimed);
      if (point && !onlyAims) this.onPick(point);
    });
    picture.addEventListener("focus", () => {
      const middle = Math.floor((this.#position?.size ?? 1) / 2);
      this.#hover(this.#position?.moves.at(-1) ?? pointAt(middle, middle));
    });
    picture.addEventListener("blur", () => this.#hover(null));
    picture.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {Position} position */
  show(position) {
    if (position.size !== this.#position?.size) {
      const far = (position.size - 1) * CELL;
      const side = far + 2 * MARGIN - 12;
      this.#picture.setAttribute("viewBox", `${-MARGIN} ${12 - far - MARGIN} ${side} ${side}`);
      this.#grid.replaceChildren(...gridShapes(position.size));
      this.#hovered = null;
    }
    if (this.#aimed && position.position !== this.#position?.position)
      this.#aimed = this.#hovered = null;
    this.#position = position;
    this.#picture.dataset.plies = String(position.moves.length);
    this.#stones.replaceChildren(...positionShapes(position));
    this.overlay([]);
    this.#drawCursor();
  }

  /** @param {SVGElement[]} shapes They stay until the next call, or the next position. */
  overlay(shapes) {
    this.#overlay.replaceChildren(...shapes);
  }

  /** @param {MouseEvent} event */
  #pointUnder(event) {
    const toBoard = this.#picture.getScreenCTM()?.inverse();
    const place = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    return this.#pointIfOnBoard(Math.round(place.x / CELL), Math.round(-place.y / CELL));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #pointIfOnBoard(x, y) {
    const size = this.#position?.size ?? 0;
    return x >= 0 && y >= 0 && x < size && y < size ? pointAt(x, y) : null;
  }

  /** @param {string | null} point */
  #hover(point) {
    if (point === this.#hovered) return;
    this.#hovered = point;
    this.#drawCursor();
    this.onHover(point);
  }

  #drawCursor() {
    const [position, point] = [this.#position, this.#hovered];
    this.#cursor.replaceChildren();
    if (!position || !point) return;
    if (this.invites && position.legal.includes(point)) {
      this.#cursor.append(at(point, `ghost ${shade(position, position.to_move)}`, disc()));
    }
    if (point === this.#aimed) this.#cursor.append(...aimShapes(point, position.size));
    if (document.activeElement !== this.#picture) return;
    const frame = svg("rect", { x: -21, y: -21, width: 42, height: 42, rx: 8 });
    this.#cursor.append(at(point, "cursor", frame));
    const owner = SIDES.find((side) => position.stones[side].includes(point));
    this.#spoken.textContent = `${point}, ${owner ? shade(position, owner) : "empty"}`;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const point = this.#hovered ?? pointAt(0, 0);
    if (event.key in ARROWS) {
      const [[x, y], [right, up]] = [coordinates(point), ARROWS[event.key]];
      this.#hover(this.#pointIfOnBoard(x + right, y + up) ?? point);
    } else if (event.key === "Enter" || event.key === " ") {
      this.onPick(point);
    } else if (event.key === "Escape") {
      this.#picture.blur();
    } else {
      return;
    }
    event.preventDefault();
  }
}
