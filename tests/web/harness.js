// Starts the built program in a scratch folder, and a browser to look at it with.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "../../tools/node/playwright.js";

const PROGRAM = resolve(process.env.NINUKI_PROGRAM ?? "bazel-bin/cli/ninuki");
/** The folder of a static site, if the pages are to come from there and not from `serve`. */
export const SITE = process.env.NINUKI_SITE;
export const NEEDS_SERVER = { skip: SITE && "it is about the server" };
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};
export const folder = mkdtempSync(join(tmpdir(), "ninuki-pages-"));
const children = [];
const browser = process.env.NINUKI_FIREFOX
  ? await firefox.launch({ channel: "moz-firefox", executablePath: process.env.NINUKI_FIREFOX })
  : await chromium.launch({ executablePath: process.env.NINUKI_CHROMIUM });

after(async () => {
  await browser.close();
  for (const child of children) {
    if (child.kill("SIGKILL")) await once(child, "exit");
  }
  rmSync(folder, { recursive: true });
});

export function run(words, input = "") {
  return execFileSync(PROGRAM, words, { cwd: folder, input, encoding: "utf8", stdio: "pipe" });
}

/** Waits for the address that the command prints. */
export async function start(...words) {
  const child = spawn(PROGRAM, [...words, "--port", "0"], { cwd: folder });
  children.push(child);
  const address = await new Promise((found, failed) => {
    child.on("exit", () => failed(new Error(`${words} ended`)));
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => line.match(/http:\S+?\d\//)?.forEach(found));
    }
  });
  return { child, address };
}

/** A plain file server, under a path of its own. */
export async function host(root) {
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const file = join(root, path.replace("/some/where/", "") || "index.html");
    const isThere = path.startsWith("/some/where/") && existsSync(file);
    response.writeHead(isThere ? 200 : 404, {
      "Content-Type": TYPES[extname(file)] ?? "application/octet-stream",
    });
    response.end(isThere ? readFileSync(file) : "");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/some/where/`, stop };
}

/** The pages with no book and no run of the user's. */
export function pages() {
  return SITE ? host(SITE) : start("serve", "--threads", "1");
}

/** The test fails if the page logs any error but the `expected` ones. */
export async function open(test, address, { expected = /^$/, ...options } = {}) {
  const viewport = { width: 1280, height: 800 };
  const context = await browser.newContext({ viewport, ...options });
  context.setDefaultTimeout(Number(process.env.NINUKI_PATIENCE_MS ?? 30_000));
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (message) => {
    // A worker finds out that it is to stop by a blob that is gone.
    const isStop = message.location().url?.startsWith("blob:");
    if (message.type() === "error" && !isStop && !expected.test(message.text()))
      errors.push(message.text());
  });
  test.after(async () => {
    for (const page of context.pages()) errors.push(await page.locator("#problem").textContent());
    await context.close();
    assert.deepEqual(
      errors.filter((error) => error && !expected.test(error)),
      [],
    );
  });
  return anotherTab({ context: () => context }, address);
}

export async function anotherTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

export function goTo(page, name) {
  return page.locator("nav").getByText(name).click();
}

export function choose(page, label, value) {
  return page.getByRole("combobox", { name: label, exact: true }).selectOption(value);
}

export function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
  }, text);
}

export async function placeOf(page, point) {
  const x = "ABCDEFGHJKLMNOPQRST".indexOf(point[0]);
  const y = Number(point.slice(1)) - 1;
  return page
    .locator(".board[data-plies]")
    .last()
    .evaluate(
      (board, [x, y]) => {
        const place = new DOMPoint(40 * x, -40 * y).matrixTransform(board.getScreenCTM());
        return [place.x, place.y];
      },
      [x, y],
    );
}

export async function click(page, point) {
  await page.mouse.click(...(await placeOf(page, point)));
}

export function plies(page, count) {
  return page.locator(`.board[data-plies="${count}"]`).waitFor();
}

/** Clicks each move, and waits for it to show. */
export async function play(page, moves) {
  for (const move of moves.split(" ")) {
    const before = Number(await page.locator(".board[data-plies]").getAttribute("data-plies"));
    await click(page, move);
    await plies(page, before + 1);
  }
}

export async function points(page, selector) {
  const shapes = page.locator(`.board ${selector}`);
  return (await shapes.evaluateAll((all) => all.map((one) => one.dataset.point))).sort();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function saved(page) {
  if (process.env.NINUKI_FIREFOX) {
    // It does not report downloads, so this reads the file as the page offers it.
    await page.evaluate(() => {
      window.offered = new Promise((offer) => {
        HTMLAnchorElement.prototype.click = function () {
          offer(fetch(this.href).then((file) => file.text()));
        };
      });
    });
    await press(page, "Save SGF");
    return page.evaluate(() => window.offered);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save SGF")]);
  return readFileSync(await download.path(), "utf8");
}

export async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 1200, `it never came true: ${condition}`);
    await sleep(100);
  }
}
