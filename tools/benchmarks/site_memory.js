// node tools/benchmarks/site_memory.js MINUTES
// Steps through a game on the Analyse page of dist/site in Chromium, and gives the page's memory each
// minute. No debugger is attached, since under one the page grows by 2 MB a minute.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { GAME, serveFolder } from "./site_setup.js";

const PORT = "8030";
const minutes = Number(process.argv[2]);

/** Runs in a page around the site, and reports by asking for a file. */
function drive() {
  const site = frames[0];
  let step = 0;
  setInterval(() => {
    const visits = site.document.body.innerText.match(/(\S+) visits/)?.[1];
    if (++step % 6 === 0) fetch(`/?minute=${step / 6}&visits=${visits}`);
    const key = step % 12 < 6 ? "ArrowLeft" : "ArrowRight";
    site.document.body.dispatchEvent(new site.KeyboardEvent("keydown", { key, bubbles: true }));
  }, 10_000);
}

/** Of the largest process that draws a page, less what it shares with the others. */
function pageMegabytes(profile) {
  const ids = execFileSync("pgrep", ["-f", `type=renderer.*${profile}`], { encoding: "utf8" });
  const kilobytes = (id) =>
    readFileSync(`/proc/${id}/smaps_rollup`, "utf8").match(/Pss: +(\d+)/)[1];
  return Math.max(...ids.trim().split("\n").map(kilobytes)) / 1024;
}

const folder = mkdtempSync(join(tmpdir(), "ninuki-memory-"));
cpSync("dist/site", join(folder, "site"), { recursive: true });
writeFileSync(
  join(folder, "index.html"),
  `<iframe src="site/#/analyse?moves=${GAME}" width=1280 height=720></iframe>
   <script>(${drive})()</script>`,
);
const server = await serveFolder(folder, PORT);
const profile = join(folder, "profile");
const flags = [
  "--headless",
  "--disable-gpu",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
if (process.getuid() === 0) flags.push("--no-sandbox");
const browser = spawn(
  "chromium",
  [...flags, `--user-data-dir=${profile}`, `http://127.0.0.1:${PORT}/`],
  { stdio: ["ignore", "ignore", "pipe"] },
);
browser.stderr.resume();

for await (const line of createInterface(server.stderr)) {
  const [, minute, visits] = line.match(/minute=(\d+)&visits=(\S+)/) ?? [];
  if (!minute) continue;
  console.log(`minute ${minute}: ${pageMegabytes(profile).toFixed(0)} MB, ${visits} visits`);
  if (minute >= minutes) break;
}
server.kill();
browser.kill();
// Its children write to the profile for as long as they hold the pipe.
await once(browser, "close");
rmSync(folder, { recursive: true });
