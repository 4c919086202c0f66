import assert from "node:assert/strict";
import { test } from "node:test";
import { open, play, plies, press, run, start, until } from "./harness.js";

run(["book", "build", "b", "--visits", "16", "--until", "positions=100", "--threads", "1"]);
run(["book", "import", "b", "-"], "(;PB[one]RE[B+];B[jj];W[aa])(;PB[two]RE[W+];B[jj];W[ss])");
const { address } = await start("serve", "--book", "b");
const show = (moves) => JSON.parse(run(["book", "show", "b", "--moves", moves, "--json"]));

test("a walk through a book shows its values, games and notes", async (t) => {
  const page = await open(t, `${address}#/openings`);
  await press(page, "K10");
  await plies(page, 1);
  const [best] = show("K10").moves;
  const cells = await page.locator("tbody tr").first().locator("td").allTextContents();
  assert.deepEqual(cells.slice(0, 2), [best.move, `${(50 * (1 + best.value)).toFixed(1)}%`]);
  await page.getByTitle("White won 1, drew 0 and lost 1").waitFor();
  await page.getByLabel("Games of player").fill("two");
  await page.keyboard.press("Enter");
  await page.getByTitle("White won 1, drew 0 and lost 0").waitFor();

  await play(page, best.move);
  await page
    .getByLabel("Last move", { exact: true })
    .and(page.locator("select"))
    .selectOption("play");
  await page.getByLabel("Your note on it").fill("<i>mine</i>");
  await page.keyboard.press("Tab");
  await until(() => show("K10").moves[0].note === "<i>mine</i>");
  await press(page, "Back");
  await page.getByText("★ Play: <i>mine</i>").waitFor();
});

test("a line that is not in the book can be deepened", async (t) => {
  const page = await open(t, `${address}#/openings?moves=K10+M12+G7`);
  await page.getByText("Not in the book").waitFor();
  await press(page, "Deepen");
  await page.locator("tbody tr").first().waitFor();
  await press(page, "Stop");
  assert.ok(show("K10 M12 G7").moves.some((move) => move.in_book));
});
