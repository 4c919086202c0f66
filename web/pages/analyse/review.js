/** @import { GameNode } from "./tree.js" */
/** @import { ReviewedMove } from "../app/types.js" */
import { verdictText, winRate } from "../widgets/words.js";

const LONGEST_VARIATION = 7;

/**
 * Gives each node of a line its value, and each mistake its mark and the better line.
 * @param {GameNode[]} line From the start of the game.
 * @param {ReviewedMove[]} moves
 */
export function applyReview(line, moves) {
  moves.forEach((move, index) => {
    const [before, node] = [line[index], line[index + 1]];
    const sign = move.to_move === "black" ? 1 : -1;
    if (index === 0) before.value = sign * (move.value ?? 0);
    node.value = sign * move.played_value;
    if (node.advice) node.advice = node.judgement = "";
    if (!move.judgement && !move.lost_here) return;
    const [best] = move.moves;
    node.judgement ||= move.judgement ?? "";
    node.advice = `${best.move} was better: ${verdictText(best)}, not ${winRate(move.played_value)}.`;
    if (move.lost_here) node.advice += " The game was lost here.";
    before.after(best.pv.slice(0, LONGEST_VARIATION));
  });
}
