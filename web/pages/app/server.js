/** @import { Backend } from "./types.js" */

// Longer than any route is silent for.
const PATIENCE_MS = 75_000;

/**
 * The routes of `ninuki serve`.
 * @implements {Backend}
 */
export class Server {
  /** @type {Backend["lines"]} */
  async *lines(route, request, signal, file) {
    const silence = new AbortController();
    let timer = setTimeout(() => silence.abort(), PATIENCE_MS);
    try {
      const { body } = await fetch(
        `api/${route}${file ? `?${new URLSearchParams(request)}` : ""}`,
        {
          method: "POST",
          headers: { "Content-Type": file ? "application/octet-stream" : "application/json" },
          body: file ?? JSON.stringify(request),
          signal: AbortSignal.any(signal ? [signal, silence.signal] : [silence.signal]),
        },
      );
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
        clearTimeout(timer);
        timer = setTimeout(() => silence.abort(), PATIENCE_MS);
        const lines = (rest + piece.value).split("\n");
        rest = lines.pop() ?? "";
        yield* lines;
      }
    } catch (error) {
      throw signal?.aborted ? error : new Error("The server does not answer. Is it still running?");
    } finally {
      clearTimeout(timer);
    }
  }
}
