/** @import { Answers, Backend, Streams } from "./types.js" */
import { Workers } from "../engine/workers.js";
import { Server } from "./server.js";

const LARGEST_RECORDS = 4 * 2 ** 20;

/** @type {Backend} */
const backend = document.documentElement.dataset.engine === "worker" ? new Workers() : new Server();

/** The request arrived, and was turned down. Sending it again would not help. */
export class Refusal extends Error {}

/**
 * Aborting the signal stops the work.
 * @template {keyof (Answers & Streams)} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @param {Blob} [file] It goes as it is, and the engine finds its encoding and format.
 * @returns {AsyncGenerator<(Answers & Streams)[Route]>}
 */
export async function* follow(route, request, signal, file) {
  if (file && route !== "load/model" && file.size > LARGEST_RECORDS) {
    throw new Refusal("A file may have up to 4 MB here. Split it.");
  }
  for await (const line of backend.lines(route, request, signal, file)) {
    signal?.throwIfAborted();
    const message = JSON.parse(line);
    if (message.error) throw new Refusal(message.error);
    yield message;
  }
  signal?.throwIfAborted();
}

/**
 * The answer, or the last line of a stream.
 * @template {keyof (Answers & Streams)} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @param {Blob} [file]
 * @returns {Promise<(Answers & Streams)[Route]>}
 */
export async function ask(route, request, signal, file) {
  /** @type {any} */
  let last;
  for await (const message of follow(route, request, signal, file)) last = message;
  if (last === undefined) throw new Error("The answer was cut off.");
  return last;
}
