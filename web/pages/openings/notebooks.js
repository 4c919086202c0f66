// Where notes and marks are kept: in the served book, or else in the browser.

/** @import { Store } from "../app/store.js" */
/** @import { BookMove, Line, Note, NoteChange, Notebook, Site } from "../app/types.js" */
import { Refusal, ask } from "../app/api.js";

const LONGEST_BYTES = 10_000;

/**
 * @param {string} ours
 * @param {string} theirs
 */
export function joinedText(ours, theirs) {
  if (ours.includes(theirs)) return ours;
  return theirs.includes(ours) ? theirs : `${ours}\n\n${theirs}`;
}

/**
 * @param {Site} site
 * @param {Store} store
 * @returns {Notebook}
 */
export function notebookOf(site, store) {
  return site.book && !site.is_static ? new BookNotes(site.book.name) : new BrowserNotes(store);
}

/** @implements {Notebook} */
class BookNotes {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @type {Notebook["change"]} */
  change(line, change, signal) {
    return ask("book/note", { ...line, ...change }, signal);
  }

  /** The book's page has them already. */
  async addTo() {}

  /** @type {Notebook["all"]} */
  async all(rules, signal) {
    const { notes } = await ask("book/notes", {}, signal);
    return notes.map(({ moves, ...note }) => ({
      ...note,
      line: { rules, position: "", moves: moves.join(" ") },
    }));
  }
}

/** @implements {Notebook} */
class BrowserNotes {
  name = "this browser";
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /**
   * @param {Line} line
   * @param {NoteChange} change
   * @param {AbortSignal} [signal]
   * @returns {Promise<Note>}
   */
  async change(line, change, signal) {
    const moves = line.moves.split(" ");
    const move = /** @type {string} */ (moves.pop());
    const { keys } = await ask("position/keys", { ...line, moves: moves.join(" ") }, signal);
    const key = `note/${line.rules}/${keys[move]}`;
    const old = this.#store.get(key) ?? { mark: "none", note: "" };
    const typed = change.note ?? old.note;
    const note = (change.old_note ?? old.note) === old.note ? typed : joinedText(old.note, typed);
    const mark = change.mark ?? old.mark;
    if (new Blob([note]).size > LONGEST_BYTES)
      throw new Refusal(`a note may have up to ${LONGEST_BYTES} bytes`);
    if (mark === "none" && !note) {
      this.#store.remove(key);
    } else if (Object.keys(change).length > 0 && !this.#store.set(key, { line, mark, note })) {
      throw new Refusal("the browser's storage did not take it");
    }
    return { mark, note };
  }

  /**
   * @param {BookMove[]} moves
   * @param {Line} line
   * @param {AbortSignal} signal
   */
  async addTo(moves, line, signal) {
    const { keys } = await ask("position/keys", line, signal);
    const done = new Set();
    for (const point of [...moves.map(({ move }) => move), ...Object.keys(keys).reverse()]) {
      const kept = !done.has(keys[point]) && this.#store.get(`note/${line.rules}/${keys[point]}`);
      done.add(keys[point]);
      if (!kept) continue;
      if (!moves.some(({ move }) => move === point)) moves.push(unlisted(point));
      Object.assign(moves.find(({ move }) => move === point) ?? {}, {
        mark: kept.mark,
        note: kept.note,
      });
    }
  }

  /** @param {string} rules */
  async all(rules) {
    return this.#store.entries(`note/${rules}/`).map(([, kept]) => kept);
  }
}

/**
 * @param {string} move
 * @returns {BookMove}
 */
function unlisted(move) {
  const verdict = {
    value: null,
    proof: null,
    proof_plies: null,
    visits: 0,
    prior: null,
    pv: [move],
  };
  return {
    move,
    ...verdict,
    in_book: false,
    games: 0,
    wins: 0,
    draws: 0,
    losses: 0,
    mark: "none",
    note: "",
  };
}
