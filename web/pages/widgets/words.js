/** @import { Position, Side, Verdict } from "../app/types.js" */

export const SIDES = /** @type {const} */ (["black", "white"]);

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === "black" ? "white" : "black";
}

/**
 * The colour of a side's stones. In Pente, White moves first.
 * @param {Position} position
 * @param {Side} side
 */
export function shade(position, side) {
  return position.white_starts ? other(side) : side;
}

/**
 * @param {Position} position
 * @param {Side} side
 */
export function nameOf(position, side) {
  return shade(position, side) === "black" ? "Black" : "White";
}

/** @param {number} value From -1 to 1. */
export function winRate(value, decimals = 1) {
  return `${(50 * (1 + value)).toFixed(decimals)}%`;
}

/** @param {Verdict} verdict */
export function verdictText({ value, proof, proof_plies }) {
  if (proof) return proof === "draw" ? "draw" : `${proof} in ${proof_plies}`;
  return value === null ? "" : winRate(value);
}

/**
 * @param {Position} position
 * @param {Verdict} verdict For its side to move.
 */
export function standing(position, { value, proof }) {
  if (proof === "draw") return "A proved draw";
  if (value === null) return "";
  const leader = nameOf(position, value >= 0 ? position.to_move : other(position.to_move));
  return proof ? `${leader} wins, proved` : `${leader} ${winRate(Math.abs(value))}`;
}

/**
 * How the game ended, or whose turn it is.
 * @param {Position} position
 */
export function stateOfPlay(position) {
  const { result, reason } = position;
  if (result === "ongoing") {
    const mover = nameOf(position, position.to_move);
    return position.five.length > 0 ? `${mover} must break the five` : `${mover} to move`;
  }
  if (reason === "no-move") return "Draw: there is no move left";
  if (result === "draw") return "Draw: the last capture also made a five";
  const way = reason === "five" ? "with five in a row" : `by ${position.pairs[result]} captures`;
  return `${nameOf(position, result)} wins ${way.replace("1 captures", "a capture")}`;
}

/**
 * Why a point that the server does not list as legal is not.
 * @param {Position} position
 * @param {string} point
 */
export function refusal(position, point) {
  const mover = nameOf(position, position.to_move);
  if (position.result !== "ongoing") return "The game is over.";
  if (point in position.forbidden) {
    return `${point} is forbidden: ${mover} may not make two open threes with one stone.`;
  }
  if (SIDES.some((side) => position.stones[side].includes(point))) return `${point} is taken.`;
  return position.legal.length === 1
    ? `The first stone goes on ${position.legal[0]}.`
    : `${mover}'s second stone must be outside the central 5×5.`;
}

/** @param {number} count */
export function brief(count) {
  return count.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

/** @param {number} seconds */
export function clock(seconds) {
  const whole = Math.round(seconds);
  const [minutes, rest] = [Math.floor(whole / 60), String(whole % 60).padStart(2, "0")];
  if (minutes < 60) return `${minutes}:${rest}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
}

/** @type {Record<string, string>} */
export const GLYPHS = { good: "!", inaccuracy: "?!", mistake: "?", blunder: "??" };
