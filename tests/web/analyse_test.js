import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { winRate } from "../../web/pages/widgets/words.js";
import {
  click,
  open,
  placeOf,
  play,
  plies,
  points,
  press,
  run,
  saved,
  pages,
  NEEDS_SERVER,
  until,
} from "./harness.js";

const { address, child } = await pages();
const analyse = `${address}#/analyse`;

test("the pages turn values into the same win rates as the program", () => {
  const lines = run(["analyze", "-", "--visits", "50", "--json"], "K10 M11 L13 A1 L12 L11 T1 A3");
  const moves = lines
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).moves);
  assert.ok(moves.some(({ win_rate }) => win_rate > 0.1 && win_rate < 0.9));
  for (const { value, win_rate } of moves) {
    assert.ok(Math.abs(parseFloat(winRate(value)) - 100 * win_rate) < 0.11, `${value}`);
  }
  assert.deepEqual([winRate(0.99, 0), winRate(1, 0), winRate(-1)], ["99%", "100%", "0.0%"]);
});

test("an imported game is reviewed, stepped through and saved, and its text stays text", async (t) => {
  const page = await open(t, analyse);
  await press(page, "Import");
  const moves =
    ";B[jj]C[<b>bold</b>];W[dp];B[kj];W[do];B[lj];W[dn](;B[sa];W[dm];B[dl];W[dq])(;B[mj])";
  await page.getByLabel("Record").fill(`(;GM[4]PB[<img src=x>]PW[Other]${moves})`);
  await press(page, "Load");
  await plies(page, 10);
  await page.getByText("<img src=x>", { exact: true }).waitFor();
  await page.getByText("<b>bold</b>").waitFor();
  await page.getByText("The game was lost here.").waitFor();
  await page.locator(".value-graph circle.blunder").first().waitFor();

  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowLeft");
  await plies(page, 7);
  await page.keyboard.press("ArrowDown");
  await until(async () => (await points(page, ".last"))[0] === "N10");
  await press(page, "Promote");
  const sgf = await saved(page);
  assert.match(sgf, /PB\[<img src=x>\].*BM\[2\]/s);
  assert.match(run(["convert", "-", "--to", "moves"], sgf), /^K10 D4 L10 D5 M10 D6 N10/);
});

test("a dropped collection in UTF-16 lists its games, and names the bad one", async (t) => {
  const page = await open(t, analyse, { expected: /400/ });
  await plies(page, 0);
  const bytes = [...Buffer.from("\ufeffK10 I9\r\nk10 l9 m13\r\n0 R1\r\n", "utf16le")];
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "games.txt"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, bytes);
  await plies(page, 3);
  await page.getByLabel("Game", { exact: true }).selectOption("2");
  await plies(page, 2);
  await page.getByLabel("Game", { exact: true }).selectOption("0");
  await page.locator("dialog").getByText("games.txt:1: 'I9' is not a point").waitFor();
});

test("candidates, their lines and the policy show on the board", async (t) => {
  const page = await open(t, `${analyse}?moves=K10+L9+M12`);
  await until(async () => {
    const [best] = await points(page, ".candidate.best");
    if (best) await page.mouse.move(...(await placeOf(page, best)));
    return (await points(page, ".planned")).length > 1;
  });
  await page.mouse.move(0, 0);
  await page.keyboard.press("p");
  await page.locator(".heat").first().waitFor();
});

test("a position set up by hand is in the address", async (t) => {
  const page = await open(t, analyse);
  await plies(page, 0);
  await press(page, "Set up");
  for (const point of ["C3", "D3", "E3", "T19", "T19"]) await click(page, point);
  await press(page, "Done");
  await page.getByText("Black wins, proved").waitFor();
  await play(page, "F3");

  const shared = await open(t, page.url());
  await plies(shared, 1);
  assert.deepEqual(await points(shared, ".stone.black"), ["C3", "D3", "E3", "F3"]);
});

test("a closed tab stops its own search, and no other", NEEDS_SERVER, async (t) => {
  // Each search is one more thread of the server's.
  const threads = () => readdirSync(`/proc/${child.pid}/task`).length;
  const searching = async (line) => {
    const page = await open(t, `${analyse}?position=${line}`);
    await page.getByText(/ visits$/).waitFor();
    return page;
  };
  const rows = (stones) => `${"19/".repeat(9)}${stones}${"/19".repeat(9)}+b+0+0`;
  const [first, second] = [await searching(rows("9xo8")), await searching(rows("8ox1o7"))];
  const withBoth = threads();
  const effort = () => second.getByText(/ visits$/).textContent();
  await first.close();
  await until(() => threads() < withBoth);
  assert.equal(threads(), withBoth - 1);
  const before = await effort();
  await until(async () => (await effort()) !== before);
  assert.deepEqual(await points(second, ".stone.white:not(.planned)"), ["J10", "M10"]);
});
