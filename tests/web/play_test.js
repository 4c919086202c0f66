import assert from "node:assert/strict";
import { test } from "node:test";
import { click, open, play, plies, points, press, run, pages, saved, until } from "./harness.js";

const { address } = await pages();

test("a whole game, with a capture, a forbidden point and a five to break", async (t) => {
  const page = await open(t, `${address}#/play?side=both`);
  await play(page, "K10 K11 L10 K12 K13");
  assert.deepEqual(await points(page, ".captured"), ["K11", "K12"]);
  assert.deepEqual(await points(page, ".stone.white"), []);
  await page.getByLabel("1 of 5 pairs captured").waitFor();

  await play(page, "A1 M11 A3 M12 A5");
  assert.ok((await points(page, ".forbidden")).includes("M10"));
  await click(page, "M10");
  await page.getByText("M10 is forbidden: Black may not make two open threes").waitFor();
  assert.deepEqual(await points(page, ".threat"), ["K10", "L10", "M11", "M12"]);

  await play(page, "J10 A7 H10 M13 M10");
  await page.getByText("Black wins with five in a row").waitFor();
  assert.deepEqual(await points(page, ".five"), ["H10", "J10", "K10", "L10", "M10"]);

  await press(page, "Undo");
  await plies(page, 14);
  await play(page, "L9 L8 M10");
  await page.getByText("White must break the five").waitFor();
  await play(page, "T1");
  await page.getByText("Black wins with five in a row").waitFor();
  const moves = run(["convert", "-", "--to", "moves"], await saved(page));
  assert.equal(moves, "K10 K11 L10 K12 K13 A1 M11 A3 M12 A5 J10 A7 H10 M13 L9 L8 M10 T1\n");
});

test("the network answers, hints, and beats a player who hugs the edge", async (t) => {
  const page = await open(t, `${address}#/play?side=white&level=5`);
  await plies(page, 1);
  await press(page, "Hint");
  await page.getByText(/^Try \w+\.$/).waitFor();
  await click(page, "A1");
  await plies(page, 3);
  await page.keyboard.press("u");
  await plies(page, 1);

  const state = () => page.locator(".state").textContent();
  for (let row = 1; !(await state()).includes("wins"); row += 2) {
    await click(page, `A${row}`);
    await until(async () => (await page.locator(".log li").count()) >= row + 2);
  }
  assert.match(await state(), /^Black wins/);
});

test("in Pente the first stones are white, and the keyboard is enough", async (t) => {
  const page = await open(t, `${address}#/play?rules=pente&side=both`);
  await plies(page, 0);
  await page.getByLabel("Switch between light and dark").focus();
  await page.keyboard.press("Tab");
  assert.deepEqual(await points(page, ".must"), ["K10"]);
  await page.keyboard.press("Enter");
  await plies(page, 1);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await plies(page, 2);
  assert.deepEqual(await points(page, ".stone.white"), ["K10"]);
  assert.deepEqual(await points(page, ".stone.black"), ["K11"]);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await page.getByText("White's second stone must be outside the marked square.").waitFor();
  await page.getByText("L11 is not allowed yet.").waitFor();
  assert.equal(await page.locator(".board .closed").getAttribute("width"), "200");
});

test("the theme can be switched", async (t) => {
  const page = await open(t, address);
  await plies(page, 0);
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const before = await paper();
  await press(page, "Switch between light and dark");
  assert.notEqual(await paper(), before);
});
