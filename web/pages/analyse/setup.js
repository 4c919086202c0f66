/** @import { Position, Side } from "../app/types.js" */
import { ask } from "../app/api.js";
import { Board } from "../widgets/board.js";
import { box, button, field, html, setOptions } from "../widgets/dom.js";
import { pointAt } from "../widgets/drawing.js";
import { messageOf } from "../app/tasks.js";
import { SIDES, nameOf } from "../widgets/words.js";

/**
 * Opens a dialog in which stones are placed by hand.
 * @param {Position} from
 * @param {(position: string) => void} accept Gets the text of a position that the server allows.
 */
export function setUpPosition(from, accept) {
  const draft = {
    ...structuredClone(from),
    moves: [],
    captured: [],
    five: [],
    overline: [],
    legal: [],
    forbidden: {},
  };
  const sides = SIDES.map((side) => [side, nameOf(from, side)]);
  const brush = setOptions(html("select"), sides);
  const toMove = setOptions(html("select"), sides, from.to_move);
  const counts = Array.from({ length: from.pairs_to_win }, (_, count) => [String(count)]);
  const pairs = SIDES.map((side) => setOptions(html("select"), counts, String(from.pairs[side])));
  const problem = html("p", { class: "blunder wide", role: "alert" });

  const board = new Board();
  board.onPick = (point) => {
    const owner = ownerOf(draft, point);
    if (owner) draft.stones[owner] = draft.stones[owner].filter((stone) => stone !== point);
    else draft.stones[/** @type {Side} */ (brush.value)].push(point);
    board.show(draft);
  };
  board.show(draft);

  function clear() {
    draft.stones = { black: [], white: [] };
    board.show(draft);
  }

  async function finish() {
    const position = [rowsOf(draft), toMove.value[0], ...pairs.map(({ value }) => value)].join(" ");
    try {
      await ask("position", { rules: from.rules, position });
      dialog.close();
      accept(position);
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  }

  const dialog = html(
    "dialog",
    { class: "setup", "aria-label": "Set up a position", onclose: () => dialog.remove() },
    board.element,
    box(
      "form",
      html("h2", { class: "wide" }, "Set up a position"),
      html("p", { class: "faint wide" }, "Pick a point to put a stone on it, or to take one off."),
      field("Stones to place", brush),
      field("To move", toMove),
      ...SIDES.map((side, index) => field(`${nameOf(from, side)}'s pairs`, pairs[index])),
      problem,
      box(
        "tools wide",
        button("Clear", clear),
        button("Cancel", () => dialog.close()),
        button("Done", finish, { class: "primary" }),
      ),
    ),
  );
  document.body.appendChild(dialog).showModal();
}

/**
 * @param {Position} position
 * @param {string} point
 */
function ownerOf(position, point) {
  return SIDES.find((side) => position.stones[side].includes(point));
}

/** @param {Position} position */
function rowsOf(position) {
  const lines = Array.from({ length: position.size }, (_, index) => index);
  const letter = (/** @type {string} */ point) =>
    ({ black: "x", white: "o", none: "." })[ownerOf(position, point) ?? "none"];
  return lines
    .map((y) => lines.map((x) => letter(pointAt(x, y))).join(""))
    .reverse()
    .join("/")
    .replace(/\.+/g, (gap) => String(gap.length));
}
