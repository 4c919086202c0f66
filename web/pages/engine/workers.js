/** @import { Backend, Run } from "../app/types.js" */
import { BUILD } from "./build.js";

const STREAMS = ["move", "analyze", "review", "puzzle", "report"];
const MOST_SEARCHERS = 2;
const LARGEST_MODEL = 64 * 2 ** 20;

/** The page's end of one worker. */
class EngineWorker {
  /** Calls that someone is waiting for. */
  load = 0;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, ReadableStreamDefaultController<string>>} */
  #calls = new Map();
  #lastId = 0;
  /** @type {Error | undefined} */
  #failure;

  constructor() {
    this.#worker.onmessage = ({ data: { id, line } }) => {
      if (line !== undefined) return this.#calls.get(id)?.enqueue(line);
      this.#calls.get(id)?.close();
      this.#calls.delete(id);
    };
    this.#worker.onerror = () => {
      this.#failure = new Error("The engine could not be loaded. Check the network, and reload.");
      for (const call of this.#calls.values()) call.error(this.#failure);
    };
  }

  /**
   * @param {string} route
   * @param {object} request
   * @param {AbortSignal} [signal]
   * @param {ArrayBuffer} [file]
   */
  async *lines(route, request, signal, file) {
    if (this.#failure) throw this.#failure;
    signal?.throwIfAborted();
    const [id, token] = [++this.#lastId, URL.createObjectURL(new Blob())];
    const reader = new ReadableStream({
      start: (call) => void this.#calls.set(id, call),
    }).getReader();
    const ended = new AbortController();
    ended.signal.onabort = () => {
      this.#calls.get(id)?.close();
      this.#calls.delete(id);
      URL.revokeObjectURL(token);
      this.load--;
    };
    signal?.addEventListener("abort", () => ended.abort(), { signal: ended.signal });
    this.load++;
    this.#worker.postMessage({ id, route, request, file, token });
    try {
      for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        yield /** @type {string} */ (piece.value);
      }
    } finally {
      ended.abort();
    }
  }

  /**
   * @param {string} route
   * @param {object} request
   * @param {ArrayBuffer} [file]
   */
  async answer(route, request, file) {
    let answer;
    for await (const line of this.lines(route, request, undefined, file)) answer = JSON.parse(line);
    if (answer.error) throw new Error(answer.error);
    return answer;
  }
}

/**
 * The routes with no server. One worker gives quick answers, and others search.
 * @implements {Backend}
 */
export class Workers {
  #answerer = new EngineWorker();
  /** @type {EngineWorker[]} */
  #searchers = [];
  /** @type {Set<string>} */
  #books = new Set();
  /** @type {{ run: Run, bytes: ArrayBuffer } | undefined} */
  #model;

  constructor() {
    // Where that is not allowed, the site still works online.
    navigator.serviceWorker?.register(`offline.js?build=${BUILD}`).catch(() => {});
  }

  /** @type {Backend["lines"]} */
  async *lines(route, request, signal, file) {
    if (route === "site") {
      yield JSON.stringify(await this.#site());
      return;
    }
    if (route === "load/model" && file) {
      yield JSON.stringify(await this.#loadModel(file, request.name));
      return;
    }
    if (route === "book") await this.#loadBook(request.rules);
    const bytes = await file?.arrayBuffer();
    const worker = STREAMS.includes(route) ? this.#idlestSearcher() : this.#answerer;
    yield* worker.lines(route, request, signal, bytes);
  }

  async #site() {
    const { rules, book } = await (await fetch("site.json")).json();
    return {
      ...(await this.#answerer.answer("site", {})),
      rules,
      book: book && { name: book, rules },
      runs: this.#model ? [this.#model.run] : [],
      is_static: true,
    };
  }

  #idlestSearcher() {
    const [idlest] = this.#searchers.toSorted((one, other) => one.load - other.load);
    if (idlest?.load === 0 || this.#searchers.length === MOST_SEARCHERS) return idlest;
    const worker = new EngineWorker();
    if (this.#model) worker.answer("load/model", {}, this.#model.bytes);
    this.#searchers.push(worker);
    return worker;
  }

  /** @param {string} rules */
  async #loadBook(rules) {
    if (this.#books.has(rules)) return;
    const response = await fetch(`books/${encodeURIComponent(rules)}.flat`).catch(() => {
      throw new Error("This book has not been fetched yet, and the network does not answer.");
    });
    if (!response.ok) return;
    await this.#answerer.answer("load/book", {}, await response.arrayBuffer());
    this.#books.add(rules);
  }

  /**
   * @param {Blob} file
   * @param {string} name
   */
  async #loadModel(file, name) {
    if (file.size > LARGEST_MODEL) throw new Error(`${name}: a model may have up to 64 MB.`);
    const bytes = await file.arrayBuffer();
    const { rules } = await this.#answerer.answer("load/model", { name }, bytes);
    for (const worker of this.#searchers) worker.answer("load/model", { name }, bytes);
    this.#model = { run: { name, rules, generations: [0] }, bytes };
    return { rules };
  }
}
