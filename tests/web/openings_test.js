import assert from "node:assert/strict";
import { test } from "node:test";
import { anotherTab, choose, open, play, plies, press, run, start, until } from "./harness.js";

run(["book", "build", "b", "--visits", "16", "--until", "positions=100", "--threads", "1"]);
run(["book", "import", "b", "-"], "(;PB[one]RE[B+];B[jj];W[aa])(;PB[two]RE[W+];B[jj];W[ss])");
const { address } = await start("serve", "--book", "b");
const show = (moves) => JSON.parse(run(["book", "show", "b", "--moves", moves, "--json"]));

test("a walk through a book shows its values, games and notes", async (t) => {
  const page = await open(t, `${address}#/openings`, { expected: /400/ });
  await press(page, "K10");
  await plies(page, 1);
  const [best] = show("K10").moves;
  const cells = await page.locator("tbody tr").first().locator("td").allTextContents();
  assert.deepEqual(cells.slice(0, 2), [best.move, `${(100 * best.win_rate).toFixed(1)}%`]);
  await page.getByTitle("White won 1, drew 0 and lost 1").waitFor();
  await page.getByLabel("Games of player").fill("too");
  await page.keyboard.press("Enter");
  await page.getByText("the nearest names are 'two'").waitFor();
  await page.getByLabel("Games of player").fill("two");
  await choose(page, "Playing as", "black");
  await page.getByText("1 of 2 games match.").waitFor();
  await page.reload();
  await page.getByText("1 of 2 games match.").waitFor();
  assert.deepEqual(
    await page.locator("#player-names option").evaluateAll((all) => all.map(({ value }) => value)),
    ["one", "two"],
  );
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

test("the games behind a count open in Analyse", async (t) => {
  const page = await open(t, `${address}#/openings?moves=K10+A1`);
  await plies(page, 2);
  await press(page, "Games with the last move");
  await page.getByText("2 of 2 games", { exact: true }).waitFor();
  await page.getByRole("button", { name: /^one/ }).click();
  await page.locator(".move-list").getByText("A19").waitFor();
});

const noteOn = (move) => show("K10").moves.find((one) => one.move === move)?.note;

test("a note outlasts a reload, a failed save and being too long", async (t) => {
  const page = await open(t, `${address}#/openings?moves=K10+T10`, { expected: /400|ERR_FAILED/ });
  const note = page.getByLabel("Your note on it");
  await note.fill("half a thought");
  await page.reload();
  await until(() => noteOn("T10") === "half a thought");

  await plies(page, 2);
  await page.route("**/api/book/note", (route) => route.abort(), { times: 1 });
  await note.fill("a whole one");
  await page.getByText("Not saved yet").waitFor();
  await page.getByText("Saved in b.").waitFor();
  assert.equal(noteOn("T10"), "a whole one");

  await note.fill("x".repeat(10_001));
  await page.getByText("a note may have up to 10000 bytes").waitFor();
  await page.reload();
  await page.getByText("Not saved yet").waitFor();
  assert.equal((await note.inputValue()).length, 10_001);
});

test("two tabs on one move lose neither's note", async (t) => {
  const one = await open(t, `${address}#/openings?moves=K10+S10`);
  const other = await anotherTab(one, one.url());
  for (const page of [one, other]) await plies(page, 2);
  await one.getByLabel("Your note on it").fill("first");
  await until(() => noteOn("S10") === "first");
  await other.getByLabel("Your note on it").fill("second");
  await until(() => noteOn("S10") === "first\n\nsecond");
  await choose(one, "Last move", "avoid");
  await until(() => show("K10").moves.some(({ mark }) => mark === "avoid"));
  assert.equal(noteOn("S10"), "first\n\nsecond");
});
