// What follows the # holds a page and its state, so that it can be reloaded and shared.

import { Refusal, ask } from "./api.js";
import { showProblem } from "./tasks.js";

/**
 * @param {string} page
 * @param {object} state Empty values are left out.
 */
export function addressOf(page, state) {
  const keys = Object.entries(state).filter(([, value]) => value !== "" && value !== undefined);
  return `#/${page}${keys.length > 0 ? "?" : ""}${new URLSearchParams(keys)}`;
}

/**
 * Replaces the address, without a step in the browser's history.
 * @param {string} page
 * @param {object} state
 * @param {object | null} unseen For this step of the history alone.
 */
export function keepInAddress(page, state, unseen = null) {
  if (readAddress().page === page || !location.hash)
    history.replaceState(unseen, "", addressOf(page, state));
}

export function readAddress() {
  const [page, query] = location.hash.replace(/^#\/?/, "").split("?");
  return { page, state: new URLSearchParams(query) };
}

/**
 * The line that an address holds. If that is not a legal one, the user is told why.
 * @param {URLSearchParams} state
 * @param {string} rules For one that names none.
 * @param {AbortSignal} signal
 */
export async function checkedLine(state, rules, signal) {
  const position = state.get("position") ?? "";
  try {
    const line = { rules: state.get("rules") ?? rules, position, moves: state.get("moves") };
    const end = await ask("position", line, signal);
    return { rules: end.rules, position, moves: end.moves };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showProblem(`This address cannot be shown: ${error.message}`);
    return null;
  }
}
