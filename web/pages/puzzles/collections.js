/** @import { Store } from "../app/store.js" */
/** @import { Puzzle } from "../app/types.js" */

const LARGEST_FILE = 4 * 2 ** 20;
export const OWN = "own";

/**
 * Reads what `ninuki puzzles` writes.
 * @param {Blob} file
 * @param {string} name
 * @returns {Promise<Puzzle[]>}
 */
export async function readPuzzles(file, name) {
  if (file.size > LARGEST_FILE) throw new Error(`${name}: a file of puzzles may have up to 4 MB`);
  const objects = (await file.text()).split("\n").flatMap((line, index) => {
    try {
      return line.trim() ? [{ ...JSON.parse(line), where: `${name}:${index + 1}` }] : [];
    } catch {
      throw new Error(`${name}:${index + 1}: this is not a line that \`ninuki puzzles\` wrote`);
    }
  });
  const [header, ...lines] = objects;
  if (header?.format !== "ninuki-puzzles") throw new Error(`${name}: it is not a file of puzzles`);
  if (header.version !== 1)
    throw new Error(`${name}: it is of version ${header.version}; upgrade Ninuki`);
  return lines.map(({ position, wins, plies, grade, where }) => {
    if (typeof position !== "string" || !wins?.[0])
      throw new Error(`${where}: it needs a position and wins`);
    return { line: { rules: header.rules, position, moves: "" }, wins, plies, grade };
  });
}

/**
 * @param {string} name OWN, or the rules of a shipped collection.
 * @param {Store} store
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle[]>}
 */
export async function collection(name, store, signal) {
  if (name === OWN) return store.entries("puzzle/").map(([, puzzle]) => puzzle);
  return readPuzzles(await (await fetch(`puzzles/${name}.jsonl`, { signal })).blob(), name);
}

/** @param {Puzzle} puzzle */
export function idOf({ line }) {
  return Object.values(line).join("/");
}
