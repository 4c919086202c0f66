/** @import { Store } from "./store.js" */
/** @import { StoredWork } from "./types.js" */
import { box, button, download, field, html, setOptions } from "../widgets/dom.js";
import { addressOf, checkedLine, keepInAddress } from "./address.js";
import { ask } from "./api.js";
import { Task, showNews } from "./tasks.js";
import { Work } from "./work.js";

/**
 * The one owner of a page's work. Every change is kept in the browser at once. New work never takes
 * the place of old, which stays in a list, and whatever is taken away can be brought back.
 */
export class Desk {
  work = new Work("");
  /** The work's content as this tab last read or wrote it. */
  #known = "";
  #earlier = html("select", { onchange: () => this.#reopen(this.#earlier.value) });
  #store;
  #page;
  #show;

  /**
   * @param {Store} store
   * @param {"play" | "analyse"} page
   * @param {() => void} show Called when there is other work on the desk.
   */
  constructor(store, page, show) {
    this.#store = store;
    this.#page = page;
    this.#show = show;
    this.element = box(
      "earlier wide",
      field(page === "play" ? "Your games" : "Your analyses", this.#earlier),
      button("Remove", () => this.#remove(), { title: "Take this one off the list" }),
    );
  }

  /**
   * Takes up the work that an address stands for, or else makes it. An empty or a bad address gives
   * the newest work.
   * @param {URLSearchParams} address
   * @param {string} rules For an address that names none.
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>} Whether it is new.
   */
  async enter(address, rules, signal) {
    const here = addressOf(this.#page, Object.fromEntries(address));
    const kept = this.#kept();
    const same =
      kept.find(([id]) => id === history.state?.work) ??
      kept.find(([, stored]) => stored.address === here || stored.origin === here);
    const line = same || address.size === 0 ? null : await checkedLine(address, rules, signal);
    const own = kept.find(([id]) => id === this.work.id);
    const old = same ?? (line ? undefined : (own ?? (this.work.rules ? undefined : kept[0])));
    if (old) {
      this.#take(Work.from(...old));
    } else if (line || !this.work.rules) {
      this.#take(new Work(line?.rules ?? rules, line?.position));
      this.work.node = this.work.node.after(line?.moves ?? []);
      if (this.#page === "analyse") this.work.origin = line ? here : "";
      return true;
    }
    return false;
  }

  /** @param {Work} work */
  replace(work) {
    const old = this.work;
    this.#take(work);
    if (!old.isEmpty) showNews(`“${old.title()}” is kept in the list.`, () => this.#reopen(old.id));
    this.#show();
  }

  /**
   * @param {string} news
   * @param {() => void} change One that takes something away.
   */
  edit(news, change) {
    const before = structuredClone(this.#stored(""));
    change();
    this.#show();
    const after = JSON.stringify(this.work.content());
    const { id } = this.work;
    showNews(news, () => {
      // What was done since is kept too, as another piece of work.
      const isLast = this.work.id === id && JSON.stringify(this.work.content()) === after;
      this.work = Work.from(isLast ? id : Work.newId(), before);
      this.#show();
    });
  }

  /** @param {object} state What the address is to show of it. */
  keep(state) {
    const stored = this.#stored(addressOf(this.#page, state));
    const content = JSON.stringify(stored.content);
    const old = this.#store.get(this.#key());
    const isChangedElsewhere = old && JSON.stringify(old.content) !== this.#known;
    if (isChangedElsewhere && content !== this.#known) this.work.id = Work.newId();
    if (isChangedElsewhere ? content !== this.#known : old || !this.work.isEmpty) {
      this.#store.set(this.#key(), stored);
    }
    this.#known = content;
    keepInAddress(this.#page, state, { work: this.work.id });
    this.#list();
  }

  /**
   * @param {string} name
   * @param {boolean} whiteStarts
   */
  save(name, whiteStarts) {
    new Task().start(async () => {
      download(name, (await ask("export", this.work.record())).sgf);
      if (whiteStarts) showNews("In the file the first player has the black stones, as SGF wants.");
    });
  }

  /** @param {Work} work */
  #take(work) {
    this.work = work;
    this.#known = JSON.stringify(work.content());
  }

  #key(id = this.work.id) {
    return `${this.#page}/${id}`;
  }

  /**
   * @param {string} address
   * @returns {StoredWork}
   */
  #stored(address) {
    const { node, root, origin } = this.work;
    const current = root.all().indexOf(node);
    return { content: this.work.content(), current, address, origin, time: Date.now() };
  }

  /** @returns {[string, StoredWork][]} By id, the newest first. */
  #kept() {
    const all = this.#store.entries(this.#key(""));
    all.sort(([, one], [, other]) => other.time - one.time);
    return all.map(([key, stored]) => [key.slice(this.#key("").length), stored]);
  }

  #list() {
    const options = this.#kept().map(([id, stored]) => {
      const day = new Date(stored.time).toLocaleDateString("sv");
      return [id, `${day}: ${Work.from(id, stored).title()}`];
    });
    this.element.hidden = options.length === 0;
    if (!options.some(([id]) => id === this.work.id)) options.unshift([this.work.id, "A new one"]);
    setOptions(this.#earlier, options, this.work.id);
  }

  /** @param {string} id */
  #reopen(id) {
    const stored = this.#store.get(this.#key(id));
    if (stored) this.#take(Work.from(id, stored));
    this.#show();
  }

  #remove() {
    const old = this.work;
    this.#store.remove(this.#key());
    this.#take(new Work(old.rules));
    this.#show();
    showNews(`“${old.title()}” is removed.`, () => {
      this.#take(old);
      this.#show();
    });
  }
}
