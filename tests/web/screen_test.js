// With NINUKI_SCREENSHOTS set to a folder, it leaves a picture of each page there.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { open, pages, placeOf, plies, points } from "./harness.js";

const { address } = await pages();
const LINE = "moves=K10+L10+M12+J9+M11+M13";
const PAGES = [
  `play?side=both&${LINE}`,
  `analyse?${LINE}`,
  "openings?moves=K10",
  "learn?lesson=3",
  "puzzles",
];

for (const [width, height, leastBoard] of [
  [360, 640, 340],
  [667, 375, 280],
  [768, 1024, 700],
  [1366, 650, 480],
  [1920, 1080, 900],
]) {
  test(`the whole board shows at ${width}×${height}`, async (t) => {
    for (const name of PAGES) {
      const page = await open(t, `${address}#/${name}`, { viewport: { width, height } });
      await page.locator(".board .stone").first().waitFor();
      const board = await page.locator(".board").boundingBox();
      assert.ok(
        board.width >= leastBoard && board.y + board.height <= height,
        `${name}: ${JSON.stringify(board)}`,
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      const folder = process.env.NINUKI_SCREENSHOTS;
      if (folder)
        await page.screenshot({ path: join(folder, `${width}-${name.match(/\w+/)}.png`) });
      await page.close();
    }
  });
}

test("on a phone the first tap aims, and a second on the same point plays", async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true };
  const page = await open(t, `${address}#/play?side=both&moves=K10`, phone);
  await plies(page, 1);
  const tap = async (point) => page.touchscreen.tap(...(await placeOf(page, point)));
  await tap("L9");
  await page.getByText("Tap L9 again").waitFor();
  await tap("M9");
  assert.deepEqual(await points(page, ".ghost"), ["M9"]);
  assert.deepEqual(await points(page, ".stone.white"), []);
  await tap("M9");
  await plies(page, 2);
  assert.deepEqual(await points(page, ".stone.white"), ["M9"]);
});
