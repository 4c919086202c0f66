/** @import { Store } from "../app/store.js" */
/** @import { Line, NoteChange, Notebook } from "../app/types.js" */
import { Refusal } from "../app/api.js";
import { messageOf } from "../app/tasks.js";
import { field, html, setOptions } from "../widgets/dom.js";

const TYPING_PAUSE_MS = 400;
const RETRY_MS = 3000;
/** @type {Record<string, string>} */
export const MARKS = { none: "No mark", play: "★ Play", avoid: "✕ Avoid" };

/** @typedef {{ line: Line, change: NoteChange }} Draft */

/**
 * The mark and the note on a line's last move. Each keystroke goes into a draft in the browser, which
 * stays there until the notebook has taken it.
 */
export class NoteForm {
  /** @type {Notebook | undefined} */
  notebook;
  /** @type {Line | null} */
  #line = null;
  /** The note as the notebook last had it. */
  #known = "";
  #timer = 0;
  #saving = Promise.resolve();
  #mark = setOptions(
    html("select", { onchange: () => this.#edit({ mark: this.#mark.value }, 0) }),
    Object.entries(MARKS),
  );
  #note = html("textarea", {
    rows: 2,
    oninput: () => this.#edit({ note: this.#note.value, old_note: this.#known }, TYPING_PAUSE_MS),
  });
  #status = html("p", { class: "faint wide", role: "status" });
  element = html(
    "fieldset",
    { class: "form note" },
    field("Last move", this.#mark),
    field("Your note on it", this.#note),
    this.#status,
  );
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** Until the next `show`. */
  close() {
    this.#line = null;
    this.element.disabled = true;
  }

  /**
   * @param {Line} line
   * @param {AbortSignal} signal
   */
  async show(line, signal) {
    await this.#saveAll();
    const saved = line.moves ? await this.notebook?.change(line, {}, signal) : undefined;
    signal.throwIfAborted();
    /** @type {NoteChange | undefined} */
    const draft = this.#store.get(this.#keyOf(line))?.change;
    this.#line = line;
    this.#known = draft?.old_note ?? saved?.note ?? "";
    this.#mark.value = draft?.mark ?? saved?.mark ?? "none";
    this.#note.value = draft?.note ?? saved?.note ?? "";
    this.element.disabled = !saved;
    this.#say("");
    if (draft) await this.#saveAll();
  }

  /** @param {Line} [line] Without one, what all its keys start with. */
  #keyOf(line) {
    return `draft/${this.notebook?.name}/${line ? Object.values(line).join("/") : ""}`;
  }

  /**
   * @param {NoteChange} change Only what was touched, so that another tab's work stays.
   * @param {number} delay
   */
  #edit(change, delay) {
    if (!this.#line) return;
    const key = this.#keyOf(this.#line);
    this.#store.set(key, {
      line: this.#line,
      change: { ...this.#store.get(key)?.change, ...change },
    });
    this.#say("Saving…");
    this.#saveAfter(delay);
  }

  /** @param {number} delay */
  #saveAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#saveAll(), delay);
  }

  #saveAll() {
    return (this.#saving = this.#saving.then(async () => {
      for (const [key, draft] of this.#store.entries(this.#keyOf())) await this.#save(key, draft);
    }));
  }

  /**
   * @param {string} key
   * @param {Draft} draft
   */
  async #save(key, { line, change }) {
    const isShown = () => this.#line && this.#keyOf(this.#line) === key;
    try {
      const saved = await /** @type {Notebook} */ (this.notebook).change(line, change);
      const now = this.#store.get(key)?.change ?? change;
      if (JSON.stringify(now) !== JSON.stringify(change)) {
        // More was typed meanwhile, on top of what was sent.
        if (change.note === undefined) return;
        this.#store.set(key, { line, change: { ...now, old_note: change.note } });
        if (isShown()) this.#known = change.note;
        return;
      }
      this.#store.remove(key);
      if (!isShown()) return;
      this.#known = saved.note;
      if (this.#note.value !== saved.note) this.#note.value = saved.note;
      this.#say(`Saved in ${this.notebook?.name}.`);
    } catch (error) {
      if (!(error instanceof Refusal)) this.#saveAfter(RETRY_MS);
      if (isShown())
        this.#say(`Not saved yet, but kept as a draft: ${messageOf(error)}`, "blunder");
    }
  }

  /** @param {string} text */
  #say(text, look = "faint") {
    Object.assign(this.#status, { textContent: text, className: `${look} wide` });
  }
}
