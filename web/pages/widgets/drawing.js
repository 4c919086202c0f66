// The shapes that a board is drawn with.

/** @import { Position } from "../app/types.js" */
/** @import { Attributes, Child } from "./dom.js" */
import { svg } from "./dom.js";
import { SIDES, other, shade } from "./words.js";

export const CELL = 40;
export const MARGIN = 46;
const COLUMNS = "ABCDEFGHJKLMNOPQRST";

/**
 * @param {number} x
 * @param {number} y From 0 at the lower left.
 */
export function pointAt(x, y) {
  return `${COLUMNS[x]}${y + 1}`;
}

/** @param {string} point */
export function coordinates(point) {
  return [COLUMNS.indexOf(point[0]), Number(point.slice(1)) - 1];
}

/**
 * Shapes around the origin, moved to a point. Rows run up from 0, so no size is needed.
 * @param {string} point
 * @param {string} name Its classes.
 * @param {Child[]} shapes
 */
export function at(point, name, ...shapes) {
  const [x, y] = coordinates(point);
  const transform = `translate(${x * CELL} ${-y * CELL})`;
  return svg("g", { class: name, transform, "data-point": point }, ...shapes);
}

/** @param {number} r */
export function disc(r = 19) {
  return svg("circle", { r });
}

/**
 * @param {string} text
 * @param {Attributes} attributes
 */
export function label(text, attributes = {}) {
  return svg("text", attributes, text);
}

/** @param {number} size */
export function gridShapes(size) {
  const far = (size - 1) * CELL;
  const lines = Array.from({ length: size }, (_, index) => index);
  const d = lines.map((i) => `M0 ${-i * CELL}H${far}M${i * CELL} 0V${-far}`).join("");
  const inset = size < 13 ? 2 : 3;
  const stars = [inset, (size - 1) / 2, size - 1 - inset].filter(Number.isInteger);
  return [
    svg("path", { class: "lines", d }),
    svg("rect", { class: "edge", y: -far, width: far, height: far }),
    ...stars.flatMap((x) => stars.map((y) => at(pointAt(x, y), "star", disc(3.5)))),
    ...lines.flatMap((i) => [
      label(COLUMNS[i], { class: "coordinate", x: i * CELL, y: 32 }),
      label(String(i + 1), { class: "coordinate", x: -32, y: -i * CELL }),
    ]),
  ];
}

/**
 * Lines that a finger does not hide, and the point's name.
 * @param {string} point
 * @param {number} size
 */
export function aimShapes(point, size) {
  const [[x, y], far] = [coordinates(point), (size - 1) * CELL];
  const banner = y > size / 2 ? -CELL : CELL - far;
  return [
    svg("path", { class: "aim", d: `M0 ${-y * CELL}H${far}M${x * CELL} 0V${-far}` }),
    label(`Tap ${point} again`, { class: "aim-name", x: far / 2, y: banner }),
  ];
}

/**
 * Where the first stone must go, or the square that the first player's second may not enter.
 * @param {Position} position
 */
function openingShapes(position) {
  const closed = closedPoints(position);
  if (closed.length === 0) return [];
  if (position.stones.black.length === 0)
    return position.legal.map((point) => at(point, "must", disc(15)));
  const [low, high] = [Math.min, Math.max].map((end) =>
    end(...closed.map((point) => coordinates(point)[0])),
  );
  const side = (high - low + 1) * CELL;
  const corner = { x: (low - 0.5) * CELL, y: -(high + 0.5) * CELL };
  return [svg("rect", { class: "closed", ...corner, width: side, height: side, rx: 8 })];
}

/**
 * The empty points that an opening rule denies.
 * @param {Position} position
 */
function closedPoints({ size, stones, legal, forbidden }) {
  if (legal.length === 0) return [];
  const open = new Set([...stones.black, ...stones.white, ...legal, ...Object.keys(forbidden)]);
  const all = Array.from({ length: size * size }, (_, index) =>
    pointAt(index % size, Math.floor(index / size)),
  );
  return all.filter((point) => !open.has(point));
}

/** @param {Position} position */
export function positionShapes(position) {
  /** @type {SVGElement[]} */
  const shapes = openingShapes(position);
  for (const side of SIDES) {
    shapes.push(
      ...position.stones[side].map((point) => at(point, `stone ${shade(position, side)}`, disc())),
    );
  }
  shapes.push(...position.overline.map((point) => at(point, "overline", disc())));
  for (const point of position.captured) {
    shapes.push(at(point, `captured ${shade(position, position.to_move)}`, disc(14)));
  }
  for (const point of Object.keys(position.forbidden)) {
    shapes.push(at(point, "forbidden", svg("path", { d: "M-8-8L8 8M8-8L-8 8" })));
  }
  const five = position.result === "ongoing" ? "five threat" : "five";
  shapes.push(...position.five.map((point) => at(point, five, disc())));
  const last = position.moves.at(-1);
  if (last) shapes.push(at(last, `last on-${shade(position, other(position.to_move))}`, disc(8)));
  return shapes;
}

/**
 * Numbered stones for moves that are not played yet.
 * @param {Position} position
 * @param {string[]} line
 */
export function lineShapes(position, line) {
  return line.map((point, index) => {
    const colour = shade(position, index % 2 === 0 ? position.to_move : other(position.to_move));
    return at(point, `stone planned ${colour}`, disc(), label(String(index + 1)));
  });
}

/** @param {Record<string, number>} policy */
export function heatShapes(policy) {
  const most = Math.max(...Object.values(policy));
  return Object.entries(policy)
    .filter(([, share]) => share > most / 300)
    .map(([point, share]) => {
      const opacity = 0.1 + 0.8 * Math.sqrt(share / most);
      const tile = svg("rect", { x: -19, y: -19, width: 38, height: 38, rx: 6, opacity });
      return at(point, "heat", tile, share >= 0.01 && label((100 * share).toFixed(0)));
    });
}
