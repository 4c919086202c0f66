// What follows the # holds a page and its state, so that it can be reloaded and shared.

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
 */
export function keepInAddress(page, state) {
  history.replaceState(null, "", addressOf(page, state));
}

export function readAddress() {
  const [page, query] = location.hash.replace(/^#\/?/, "").split("?");
  return { page, state: new URLSearchParams(query) };
}

/** @param {URLSearchParams} state */
export function movesIn(state) {
  return (state.get("moves") ?? "").toUpperCase().match(/[^\s,]+/g) ?? [];
}
