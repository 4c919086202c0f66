/** @import { Store } from "./store.js" */
import { joinedText } from "../openings/notebooks.js";
import { box, button, download, field, html } from "../widgets/dom.js";
import { ask } from "./api.js";
import { messageOf } from "./tasks.js";
import { Work } from "./work.js";

const LARGEST_FILE = 20 * 2 ** 20;

/** The dialog that moves what the browser keeps to a file and back, and takes the user's model. */
export class YourData {
  #said = html("p", { role: "status" });
  #modelField = field(
    "Play with a model of your own",
    this.#chooser((file) => this.loadModel(file)),
  );
  #store;
  #changed;

  /**
   * @param {Store} store
   * @param {() => void} changed
   */
  constructor(store, changed) {
    this.#store = store;
    this.#changed = changed;
    this.dialog = html(
      "dialog",
      { "aria-label": "Your data" },
      html("h2", {}, "Your data"),
      html("p", {}, "Your games, analyses, notes and puzzles are kept in this browser."),
      button("Save to a file", () => download("ninuki-data.json", store.toFile())),
      field(
        "Add those of a saved file",
        this.#chooser((file) => this.#add(file)),
      ),
      this.#modelField,
      this.#said,
      box(
        "tools",
        button("Close", () => this.dialog.close()),
      ),
    );
  }

  /** @param {boolean} takesModels */
  offerModels(takesModels) {
    this.#modelField.hidden = !takesModels;
  }

  open() {
    this.#say("");
  }

  /** @param {File} file */
  async loadModel(file) {
    try {
      const { rules } = await ask("load/model", { name: file.name }, undefined, file);
      this.#say(
        `${file.name} is for ${rules}. Choose it under Network; it lasts as long as this tab.`,
      );
      this.#changed();
    } catch (error) {
      this.#say(messageOf(error), "blunder");
    }
  }

  /** @param {File} file */
  async #add(file) {
    try {
      if (file.size > LARGEST_FILE) throw new Error("it has over 20 MB");
      this.#say(`Added ${this.#store.addFile(await file.text(), merge)} item(s).`);
      this.#changed();
    } catch (error) {
      this.#say(`${file.name}: nothing was added, as ${messageOf(error)}`, "blunder");
    }
  }

  /** @param {string} text */
  #say(text, look = "") {
    Object.assign(this.#said, { textContent: text, className: look });
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** @param {(file: File) => void} take */
  #chooser(take) {
    const input = html("input", { type: "file" });
    input.onchange = () => {
      if (input.files?.[0]) take(input.files[0]);
      input.value = "";
    };
    return input;
  }
}

/** @type {Parameters<Store["addFile"]>[1]} Where both have an item, nothing of either is lost. */
function merge(key, theirs, ours) {
  const [kind] = key.split("/");
  if (kind === "play" || kind === "analyse") {
    if (!Work.isSound(theirs)) throw new Error(`${key} is damaged`);
    return [ours ? `${key}-${theirs.time}` : key, theirs];
  }
  if (kind !== "note") return ours ? null : [key, theirs];
  if (typeof theirs?.note !== "string" || !theirs.line) throw new Error(`${key} is damaged`);
  const mark = ours && ours.mark !== "none" ? ours.mark : theirs.mark;
  return [key, { ...theirs, mark, note: joinedText(ours?.note ?? "", theirs.note) }];
}
