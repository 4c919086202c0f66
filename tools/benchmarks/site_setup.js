// What the site's benchmarks share.

import { spawn } from "node:child_process";
import { once } from "node:events";

export const GAME = "K10 M11 N10 K11 L11 M12 M10 J9 M13 L10";

/** Serves a folder as any static host would. The caller must read the requests from `stderr`. */
export async function serveFolder(folder, port) {
  const server = spawn("python3", ["-um", "http.server", port, "-b", "127.0.0.1", "-d", folder]);
  await once(server.stdout, "data");
  return server;
}
