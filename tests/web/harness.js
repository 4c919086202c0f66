// Starts the built program in a scratch folder, and a browser to look at it with.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "../../tools/node/playwright.js";

const PROGRAM = resolve("bazel-bin/cli/ninuki");
export const folder = mkdtempSync(join(tmpdir(), "ninuki-pages-"));
const children = [];
const browser = await chromium.launch({ executablePath: process.env.NINUKI_CHROMIUM });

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

/** The test fails if the page logs any error but the `expected` ones. */
export async function open(test, address, { expected = /^$/, ...options } = {}) {
  const viewport = { width: 1280, height: 800 };
  const page = await browser.newPage({ viewport, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !expected.test(message.text())) errors.push(message.text());
  });
  test.after(async () => {
    if (!page.isClosed()) errors.push(await page.locator("#problem").textContent());
    await page.close();
    assert.deepEqual(errors.filter(Boolean), []);
  });
  await page.goto(address);
  return page;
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
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save SGF")]);
  return readFileSync(await download.path(), "utf8");
}

export async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 1200, `it never came true: ${condition}`);
    await sleep(100);
  }
}
