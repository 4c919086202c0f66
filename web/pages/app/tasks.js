import { button } from "../widgets/dom.js";

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} [error] Without one, the last is taken down. */
export function showProblem(error) {
  const banner = /** @type {HTMLElement} */ (document.getElementById("problem"));
  banner.hidden = error === undefined;
  banner.textContent = error === undefined ? "" : messageOf(error);
}

/**
 * A passing message.
 * @param {string} [text] Without one, the last is taken down.
 * @param {() => void} [undo]
 */
export function showNews(text, undo) {
  const banner = /** @type {HTMLElement} */ (document.getElementById("news"));
  banner.hidden = text === undefined;
  const takeBack = () => {
    showNews();
    undo?.();
  };
  banner.replaceChildren(
    text ?? "",
    undo ? button("Bring it back", takeBack) : "",
    button("×", () => showNews(), { class: "quiet", "aria-label": "Dismiss" }),
  );
}

/** Runs one piece of work at a time: starting another aborts the last. Failures are shown. */
export class Task {
  /** @type {AbortController | null} */
  #running = null;

  get isRunning() {
    return this.#running !== null;
  }

  /**
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {(error: unknown) => void} fail
   */
  async start(work, fail = showProblem) {
    this.stop();
    const own = (this.#running = new AbortController());
    try {
      await work(own.signal);
    } catch (error) {
      if (!own.signal.aborted) fail(error);
    }
    if (this.#running === own) this.#running = null;
  }

  stop() {
    this.#running?.abort();
    this.#running = null;
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
