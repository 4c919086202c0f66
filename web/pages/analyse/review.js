/** @import { GameNode } from "../app/tree.js" */
/** @import { ReviewedMove } from "../app/types.js" */
import { verdictText, winRate } from "../widgets/words.js";

const LONGEST_VARIATION = 7;
const ADVICE =
  /^[A-T]\d+ was better: ([\d.]+%|draw|\w+ in \d+), not [\d.]+%\.( The game was lost here\.)?$/;

/**
 * Gives each node of a line its value, and each mistake its mark and the better line.
 * @param {GameNode[]} line From the start of the game.
 * @param {ReviewedMove[]} moves
 */
export function applyReview(line, moves) {
  moves.forEach((move, index) => {
    const [before, node] = [line[index], line[index + 1]];
    const sign = move.to_move === "black" ? 1 : -1;
    if (index === 0) before.review = { value: sign * (move.value ?? 0), judgement: "", advice: "" };
    node.review = { value: sign * move.played_value, judgement: move.judgement ?? "", advice: "" };
    if (!move.judgement && !move.lost_here) return;
    const [best] = move.moves;
    node.review.advice = `${best.move} was better: ${verdictText(best)}, not ${winRate(move.played_value)}.`;
    if (move.lost_here) node.review.advice += " The game was lost here.";
    const isThere = before.children.some((child) => child.move === best.move);
    if (!isThere) before.after(best.pv.slice(0, LONGEST_VARIATION));
  });
}

/**
 * A saved game has the advice in its comments. Set apart again, it gives way to the next review's.
 * @param {GameNode} node
 */
export function takeAdviceFromComment(node) {
  const lines = node.comment.split("\n");
  const advice = lines.findLast((line) => ADVICE.test(line));
  if (!advice) return;
  node.comment = lines.filter((line) => !ADVICE.test(line)).join("\n");
  node.review = { judgement: "", advice };
}
