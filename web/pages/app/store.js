import { showProblem } from "./tasks.js";

const VERSION = 1;
const PREFIX = `ninuki/${VERSION}/`;
const FORMAT = "ninuki-browser";

/**
 * What the browser keeps for the user, as JSON under keys such as `play/ID`. What the browser will
 * not take lasts as long as the tab, and the user is told.
 */
export class Store {
  /** @type {Map<string, string>} */
  #unsaved = new Map();

  /**
   * @param {string} key
   * @returns {any}
   */
  get(key) {
    return JSON.parse(this.#unsaved.get(key) ?? storage()?.getItem(PREFIX + key) ?? "null");
  }

  /**
   * @param {string} key
   * @param {unknown} value
   * @returns {boolean} Whether it will outlast the tab.
   */
  set(key, value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(PREFIX + key, text);
      this.#unsaved.delete(key);
      return true;
    } catch (error) {
      this.#unsaved.set(key, text);
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      showProblem(
        `This browser's storage is ${isFull ? "full" : "turned off"}, so your work lasts only as ` +
          "long as this tab. Save it to a file from “Your data”.",
      );
      return false;
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#unsaved.delete(key);
    storage()?.removeItem(PREFIX + key);
  }

  /**
   * @param {string} start Of the keys.
   * @returns {[string, any][]}
   */
  entries(start) {
    const kept = Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX));
    const keys = new Set([...kept.map((key) => key.slice(PREFIX.length)), ...this.#unsaved.keys()]);
    return [...keys].filter((key) => key.startsWith(start)).map((key) => [key, this.get(key)]);
  }

  toFile() {
    return JSON.stringify({
      format: FORMAT,
      version: VERSION,
      items: Object.fromEntries(this.entries("")),
    });
  }

  /**
   * Adds what `toFile` gave, or else nothing.
   * @param {string} text
   * @param {(key: string, theirs: any, ours: any) => [string, unknown] | null} merge What to store
   *   for an item, if anything. It throws if the item is damaged.
   * @returns {number} How many items were news.
   */
  addFile(text, merge) {
    const file = JSON.parse(text);
    if (file?.format !== FORMAT) throw new Error("it is not a file that “Save to a file” wrote");
    if (file.version !== VERSION)
      throw new Error(`it is of version ${file.version}; upgrade Ninuki`);
    const news = Object.entries(file.items)
      .filter(([key, theirs]) => JSON.stringify(theirs) !== JSON.stringify(this.get(key)))
      .map(([key, theirs]) => merge(key, theirs, this.get(key)))
      .filter((item) => item !== null);
    for (const [key, value] of news) this.set(key, value);
    return news.length;
  }
}

/** Merely naming it throws, where the user has turned it off. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
