/** @import { Page } from "./app/types.js" */
import { readAddress } from "./app/address.js";
import { AnalysePage } from "./analyse/analyse.js";
import { ask } from "./app/api.js";
import { OpeningsPage } from "./openings/openings.js";
import { PlayPage } from "./play/play.js";
import { Task, showProblem } from "./app/tasks.js";
import { TrainingPage } from "./training/training.js";

class App {
  /** @type {Map<string, Page>} */
  #pages = new Map(
    Object.entries({
      play: new PlayPage(),
      analyse: new AnalysePage(),
      openings: new OpeningsPage(),
      training: new TrainingPage(),
    }),
  );
  /** @type {Set<Page>} */
  #visited = new Set();
  /** @type {Page | undefined} */
  #current;
  #opening = new Task();

  followAddress() {
    const address = readAddress();
    const name = this.#pages.has(address.page) ? address.page : "play";
    const page = /** @type {Page} */ (this.#pages.get(name));
    this.leave();
    showProblem();
    for (const link of document.querySelectorAll("a")) {
      if (link.dataset.page) link.ariaCurrent = link.dataset.page === name ? "page" : null;
    }
    document.title = `${name[0].toUpperCase()}${name.slice(1)} · Ninuki`;
    this.#opening.start(async (signal) => {
      const site = await ask("site", {}, signal);
      document.querySelector("main")?.replaceChildren(page.element);
      this.#current = page;
      page.enter(site, address.state.size === 0 && this.#visited.has(page) ? null : address.state);
      this.#visited.add(page);
    });
  }

  leave() {
    this.#current?.leave();
    this.#current = undefined;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isTaken =
      event.target instanceof Element &&
      event.target.closest("select, textarea, dialog, input:not([type=checkbox])");
    if (isTaken || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.#current?.keys[event.key];
    if (action) event.preventDefault();
    action?.();
  }
}

function startTheme() {
  const root = document.documentElement;
  root.dataset.theme = localStorage.getItem("theme") ?? "";
  document.getElementById("theme")?.addEventListener("click", () => {
    const systems = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || systems) === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme === systems ? "" : root.dataset.theme);
  });
}

const app = new App();
startTheme();
addEventListener("hashchange", () => app.followAddress());
addEventListener("pageshow", () => app.followAddress());
addEventListener("pagehide", () => app.leave());
addEventListener("keydown", (event) => app.press(event));
addEventListener("click", () => showProblem(), { capture: true });
