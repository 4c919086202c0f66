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
 * @param {{ white_starts: boolean }} position
 * @param {Side} side
 */
export function shade(position, side) {
  return position.white_starts ? other(side) : side;
}

/**
 * @param {{ white_starts: boolean }} position
 * @param {Side} side
 */
export function nameOf(position, side) {
  return shade(position, side) === "black" ? "Black" : "White";
}

/**
 * As analysis/wording/calibration.h has it. The browser keeps values, and so needs the curve too.
 * @param {number} value From -1 to 1.
 */
export function winRate(value, decimals = 1) {
  const logOdds = 2 * Math.atanh(Math.max(-1, Math.min(1, value)));
  const percent = 100 / (1 + Math.exp(-logOdds - 3.5 * Math.tanh((1.75 * logOdds) / 3.5)));
  const doubt = Math.abs(value) < 1 ? 10 ** -decimals : 0;
  return `${Math.max(doubt, Math.min(100 - doubt, percent)).toFixed(decimals)}%`;
}

/** @param {Verdict} verdict */
export function verdictText({ value, proof, proof_plies, guess }) {
  if (guess) return "?";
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
  const way =
    reason === "five" ? "with five in a row" : `by capturing ${position.pairs[result]} pairs`;
  return `${nameOf(position, result)} wins ${way.replace(" 1 pairs", " a pair")}`;
}

/**
 * What a newcomer may wonder at, or nothing.
 * @param {Position} position
 */
export function explanation(position) {
  const { result, five, overline, captured, legal, size, stones, forbidden } = position;
  const last = nameOf(position, other(position.to_move));
  if (result === position.to_move && five.length > 0)
    return `${last} did not break it, so the five stands.`;
  if (result !== "ongoing") return "";
  if (five.length > 0)
    return "The five has not won yet: a pair in it can be captured, on this move only.";
  if (overline.length > 0) return "Six or more in a row do not win; it takes exactly five.";
  if (captured.length > 0) return `Captured: ${captured.join(" ")}.`;
  const count = stones.black.length + stones.white.length;
  if (count + legal.length + Object.keys(forbidden).length === size * size) return "";
  if (count === 0) return `The first stone goes on ${legal.join(" or ")}.`;
  return `${nameOf(position, position.to_move)}'s second stone must be outside the marked square.`;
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
  return `${point} is not allowed yet.`;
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
