/** @import { Answers, Imported, Streams } from "./types.js" */

/**
 * @param {string} route
 * @param {object} body A Blob goes as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 */
async function post(route, body, signal) {
  const isFile = body instanceof Blob;
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is it still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, request, signal) {
  const answer = await (await post(route, request, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/**
 * The server finds the file's encoding and format.
 * @param {Blob} file
 * @param {Record<string, string>} keys
 * @returns {Promise<Imported>}
 */
export async function importFile(file, keys) {
  if (file.size > 4 * 2 ** 20) throw new Error("A file may have up to 4 MB here. Split it.");
  return (await post(`import?${new URLSearchParams(keys)}`, file)).json();
}

/**
 * Aborting the signal stops the work on the server.
 * @template {keyof Streams} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Streams[Route]>}
 */
export async function* follow(route, request, signal) {
  const { body } = await post(route, request, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      const message = JSON.parse(line);
      if (message.error) throw new Error(message.error);
      yield message;
    }
  }
  signal.throwIfAborted();
}
