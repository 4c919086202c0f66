// A Web Worker that runs the engine's routes, one call at a time.

/** @import { Engine } from "./engine.js" */
import { BUILD } from "./build.js";
import start from "./engine.js";

const MILLISECONDS_BETWEEN_LOOKS = 40;

/** @typedef {{ id: number, route: string, request: object, file?: ArrayBuffer, token: string }} Call */

class Caller {
  #call = { id: 0, token: "" };
  #lastLook = 0;
  #started = start({
    locateFile: () => new URL(BUILD, import.meta.url).href,
    onLine: (line) => postMessage({ id: this.#call.id, line }),
    shouldStop: () => this.#isUnwanted(),
  }).then((engine) => ({ engine, fitting: engine._make_fitting() }));

  /**
   * A busy worker gets no messages, and shared memory needs headers that a plain file server lacks.
   * So the page revokes the call's token, a blob's address, and this asks whether it is still there.
   */
  #isUnwanted() {
    if (performance.now() - this.#lastLook < MILLISECONDS_BETWEEN_LOOKS) return false;
    this.#lastLook = performance.now();
    const request = new XMLHttpRequest();
    try {
      request.open("GET", this.#call.token, false);
      request.send();
      return false;
    } catch {
      return true;
    }
  }

  /** @param {Call} call */
  async run(call) {
    try {
      const { engine, fitting } = await this.#started;
      this.#call = call;
      callRoute(engine, fitting, call);
    } catch (error) {
      const message = `The engine failed in this browser (${error}). Reload to start it again.`;
      postMessage({ id: call.id, line: JSON.stringify({ error: message }) });
    }
    postMessage({ id: call.id });
  }
}

/**
 * @param {Engine} engine
 * @param {number} fitting
 * @param {Call} call
 */
function callRoute(engine, fitting, { route, request, file }) {
  const [name, keys] = [route, JSON.stringify(request)].map(engine.stringToNewUTF8);
  const bytes = file ? engine._malloc(file.byteLength + 1) : 0;
  if (file) engine.HEAPU8.set(new Uint8Array(file), bytes);
  engine._call_route(fitting, name, keys, bytes, file?.byteLength ?? 0);
  for (const pointer of [name, keys, bytes]) engine._free(pointer);
}

const caller = new Caller();
onmessage = (event) => caller.run(event.data);
