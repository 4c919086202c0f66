// node tools/benchmarks/site.js chromium|firefox-esr [MINUTES]
// Sets the playouts a second of dist/site against the native engine's on AVX2, in turns. With MINUTES
// it then steps through a game on the Analyse page for so long, and gives the browser's memory.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "../node/playwright.js";

const GAME = "K10 M11 N10 K11 L11 M12 M10 J9 M13 L10";
const LINES = [4, 6, 8].map((plies) => GAME.split(" ").slice(0, plies).join(" "));
const [SECONDS, PORT] = [1.5, "8029"];
const [name, minutes] = process.argv.slice(2);

function nativeVisits(moves) {
  const words = [
    "analyze",
    "--moves",
    moves,
    "--seconds",
    String(SECONDS),
    "--threads",
    "1",
    "--json",
  ];
  const env = { ...process.env, NINUKI_SIMD: "avx2" };
  return JSON.parse(execFileSync("bazel-bin/cli/ninuki-engine", words, { env })).visits;
}

/** Of the largest process that draws a page, less what it shares with the others. */
function pageMegabytes() {
  const script =
    "for p in $(pgrep -f type=renderer); do grep ^Pss: /proc/$p/smaps_rollup; done; true";
  return Math.max(...execFileSync("sh", ["-c", script], { encoding: "utf8" }).match(/\d+/g)) / 1024;
}

const server = spawn(
  "python3",
  ["-um", "http.server", PORT, "-b", "127.0.0.1", "-d", "dist/site"],
  { stdio: ["ignore", "pipe", "ignore"] },
);
await once(server.stdout, "data");
const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
const browser = await (name === "chromium"
  ? chromium.launch({ executablePath })
  : firefox.launch({ executablePath, channel: "moz-firefox" }));
const page = await browser.newPage();
await page.goto(`http://127.0.0.1:${PORT}/#/learn`);
const siteVisits = (moves) =>
  page.evaluate(
    async (request) => (await (await import("./app/api.js")).ask("analyze", request)).visits,
    { moves, seconds: SECONDS },
  );

await siteVisits("K10");
let [native, site] = [0, 0];
for (const moves of [...LINES, ...LINES]) {
  native += nativeVisits(moves) / SECONDS / (2 * LINES.length);
  site += (await siteVisits(moves)) / SECONDS / (2 * LINES.length);
}
console.log(
  `native ${native.toFixed(0)}, ${name} ${site.toFixed(0)}: ${(site / native).toFixed(2)}`,
);

if (minutes) {
  await page.goto(`http://127.0.0.1:${PORT}/#/analyse?moves=${GAME}`);
  for (let step = 1; step <= 6 * minutes; step++) {
    await sleep(10_000);
    await page.keyboard.press(step % 12 < 6 ? "ArrowLeft" : "ArrowRight");
    if (step % 6 === 0) console.log(`minute ${step / 6}: ${pageMegabytes().toFixed(0)} MB`);
  }
}
await browser.close();
server.kill();
