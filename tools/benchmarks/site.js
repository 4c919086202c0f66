// node tools/benchmarks/site.js chromium|firefox-esr
// Sets the playouts a second of dist/site against the native engine's on AVX2, in turns.

import { execFileSync } from "node:child_process";
import { chromium, firefox } from "../node/playwright.js";
import { GAME, serveFolder } from "./site_setup.js";

const LINES = [4, 6, 8].map((plies) => GAME.split(" ").slice(0, plies).join(" "));
const [SECONDS, PORT] = [1.5, "8029"];
const name = process.argv[2];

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

const server = await serveFolder("dist/site", PORT);
server.stderr.resume();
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

await browser.close();
server.kill();
