/** @import { Child } from "../widgets/dom.js" */
/** @import { Report, Score } from "../app/types.js" */
import { addressOf } from "../app/address.js";
import { box, html } from "../widgets/dom.js";
import { SIDES, nameOf, verdictText } from "../widgets/words.js";

const KINDS = {
  "win-missed": "Wins missed",
  "threat-overlooked": "Threats overlooked",
  "pair-hung": "Pairs hung",
  opening: "Bad opening moves",
  other: "Other mistakes",
};
const MOST_OPENINGS = 6;

/** @param {Report} report */
export function reportCards(report) {
  return [resultsCard(report), mistakesCard(report)];
}

/**
 * @param {Report} report
 * @param {number} record
 * @param {number} ply
 * @param {string} text
 */
function linkTo(report, record, ply, text) {
  const { rules, position, moves } = report.records[record];
  return html(
    "a",
    { href: addressOf("analyse", { rules, position, moves: moves.join(" "), ply }) },
    text,
  );
}

/**
 * @param {Child} name
 * @param {Score} score
 */
function scoreRow(name, { games, wins, draws, losses }, look = "") {
  const cells = [games, wins, draws, losses].map((count) => html("td", {}, String(count)));
  return html("tr", { class: look }, html("td", {}, name), ...cells);
}

/** @param {Report} report */
function resultsCard(report) {
  const rows = SIDES.flatMap((side) => [
    scoreRow(`As ${nameOf(report.records[0], side)}`, report[side], "total"),
    ...report.openings
      .filter(({ color }) => color === side)
      .slice(0, MOST_OPENINGS)
      .map((opening) => {
        const games = opening.records.map((record) =>
          html(
            "li",
            {},
            linkTo(
              report,
              record,
              opening.moves.length,
              `against ${report.records[record].opponent || "?"}`,
            ),
          ),
        );
        return scoreRow(
          html(
            "details",
            {},
            html("summary", {}, opening.moves.join(" ")),
            html("ul", {}, ...games),
          ),
          opening,
        );
      }),
  ]);
  const headings = ["", "Games", "Won", "Drawn", "Lost"].map((text) =>
    html("th", { scope: "col" }, text),
  );
  return box(
    "card stack",
    html("h2", {}, `Results of ${report.player}`),
    html("table", {}, html("tr", {}, ...headings), scoreRow("All", report, "total"), ...rows),
  );
}

/** @param {Report} report */
function mistakesCard(report) {
  const groups = Object.entries(KINDS).map(([kind, heading]) => {
    const items = report.mistakes
      .filter((mistake) => mistake.kind === kind)
      .map(({ record, ply, played, better }) =>
        html(
          "li",
          {},
          linkTo(report, record, ply - 1, `Game ${record + 1}, move ${ply}`),
          `: ${played.move} (${verdictText(played)}) in place of ${better.move} (${verdictText(better)})`,
        ),
      );
    return html(
      "details",
      {},
      html("summary", {}, `${heading}: ${items.length}`),
      html("ul", {}, ...items),
    );
  });
  const hasPuzzles = report.mistakes.some(({ kind }) => kind === "win-missed");
  return box(
    "card stack",
    html("h2", {}, `${report.mistakes.length} mistake(s) in ${report.moves} moves`),
    ...groups,
    hasPuzzles &&
      html(
        "a",
        { href: addressOf("puzzles", { from: "own" }) },
        "Try the missed wins again, as puzzles",
      ),
  );
}
