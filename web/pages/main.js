/** @import { Page } from "./app/types.js" */
import { AnalysePage } from "./analyse/analyse.js";
import { readAddress } from "./app/address.js";
import { ask } from "./app/api.js";
import { Store } from "./app/store.js";
import { Task, messageOf, showNews, showProblem } from "./app/tasks.js";
import { YourData } from "./app/your_data.js";
import { LearnPage } from "./learn/learn.js";
import { DrillPage } from "./openings/drill.js";
import { OpeningsPage } from "./openings/openings.js";
import { PlayPage } from "./play/play.js";
import { PuzzlesPage } from "./puzzles/puzzles.js";
import { ReportPage } from "./report/report.js";
import { TrainingPage } from "./training/training.js";
import { box, button, html } from "./widgets/dom.js";

class App {
  #store = new Store();
  /** @type {Map<string, Page>} */
  #pages = new Map(
    Object.entries({
      play: new PlayPage(this.#store),
      learn: new LearnPage(),
      puzzles: new PuzzlesPage(this.#store),
      analyse: new AnalysePage(this.#store),
      openings: new OpeningsPage(this.#store),
      drill: new DrillPage(this.#store),
      report: new ReportPage(this.#store),
      training: new TrainingPage(this.#store),
    }),
  );
  /** @type {Page | undefined} */
  #current;
  #opening = new Task();
  /** Whether Tab, and not the pointer, last moved the focus. */
  #isTabbing = false;
  data = new YourData(this.#store, () => this.followAddress());

  followAddress() {
    const address = readAddress();
    const name = this.#pages.has(address.page) ? address.page : "play";
    const page = /** @type {Page} */ (this.#pages.get(name));
    this.leave();
    showProblem();
    showNews();
    if (name !== address.page) history.replaceState(null, "", "#/play");
    if (name !== address.page && address.page) showProblem(`There is no page “${address.page}”.`);
    for (const link of document.querySelectorAll("a")) {
      if (link.dataset.page) link.ariaCurrent = link.dataset.page === name ? "page" : null;
    }
    document.title = `${name[0].toUpperCase()}${name.slice(1)} · Ninuki`;
    const main = /** @type {HTMLElement} */ (document.querySelector("main"));
    this.#opening.start(
      async (signal) => {
        const site = await ask("site", {}, signal);
        this.data.offerModels(Boolean(site.is_static));
        await page.enter(site, address.state, signal);
        main.replaceChildren(page.element);
        this.#current = page;
      },
      (error) => {
        const again = button("Try again", () => this.followAddress());
        main.replaceChildren(
          box("card notice", html("p", { role: "alert" }, messageOf(error)), again),
        );
      },
    );
  }

  leave() {
    this.#current?.leave();
    this.#current = undefined;
  }

  point() {
    this.#isTabbing = false;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.#isTabbing ||= event.key === "Tab";
    if (!(event.target instanceof Element) || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.closest("textarea, dialog, input:not([type=checkbox])")) return;
    // A drop-down keeps the focus after a click, and would take keys that are meant for the board.
    const list = event.target.closest("select");
    if (list && (this.#isTabbing || list.matches(":is(:open)"))) return;
    const action = this.#current?.keys[event.key];
    if (action || list) event.preventDefault();
    action?.();
  }

  /** @param {DragEvent} event */
  drop(event) {
    const file = event.dataTransfer?.files[0];
    if (!file?.name.endsWith(".safetensors") || !document.documentElement.dataset.engine) return;
    event.preventDefault();
    event.stopPropagation();
    this.data.loadModel(file);
  }

  startTheme() {
    const root = document.documentElement;
    root.dataset.theme = this.#store.get("theme") ?? "";
    document.getElementById("theme")?.addEventListener("click", () => {
      const systems = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      root.dataset.theme = (root.dataset.theme || systems) === "dark" ? "light" : "dark";
      this.#store.set("theme", root.dataset.theme === systems ? "" : root.dataset.theme);
    });
  }
}

const app = new App();
app.startTheme();
document.body.append(app.data.dialog);
document.getElementById("data")?.addEventListener("click", () => app.data.open());
addEventListener("hashchange", () => app.followAddress());
addEventListener("pageshow", () => app.followAddress());
addEventListener("pagehide", () => app.leave());
addEventListener("keydown", (event) => app.press(event));
addEventListener("pointerdown", () => app.point());
addEventListener("click", () => showProblem(), { capture: true });
addEventListener("drop", (event) => app.drop(event), { capture: true });
// Or else a file that is dropped would take the page's place.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
