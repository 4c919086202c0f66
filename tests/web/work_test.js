// Whatever happens, the user's games and analyses are still there.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  NEEDS_SERVER,
  anotherTab,
  choose,
  click,
  goTo,
  open,
  pages,
  paste,
  play,
  plies,
  points,
  press,
  saved,
  until,
} from "./harness.js";

const { address } = await pages();
const GAME = "(;PB[a]PW[b]RE[W+R];B[jj]TE[1]C[mine];W[dp];B[kj];W[do];B[lj];W[dn];B[sa]DO[];W[dm])";
const listed = (page) => page.locator(".move-list .move").allTextContents();
const reviewed = (page) => page.getByText("The game was lost here.").waitFor();

test("a game outlasts a reload, a closed tab, New game and other rules", async (t) => {
  const first = await open(t, `${address}#/play?side=both`);
  await play(first, "K10 L10 M12");
  await first.reload();
  await plies(first, 3);
  const page = await anotherTab(first, address);
  await first.close();
  await plies(page, 3);

  await choose(page, "Rules", "pente");
  await page.getByText("This applies from the next game.").waitFor();
  assert.deepEqual(await points(page, ".stone.black"), ["K10", "M12"]);
  await press(page, "New game");
  await plies(page, 0);
  await play(page, "K10");
  assert.deepEqual(await points(page, ".stone.white"), ["K10"]);
  await press(page, "Bring it back");
  await plies(page, 3);
  assert.equal(await page.getByLabel("Your games").locator("option").count(), 2);
  await press(page, "Remove");
  await plies(page, 0);
  await press(page, "Bring it back");
  await plies(page, 3);
});

test("a game keeps its opponent, also by way of Analyse, and what was taken back", async (t) => {
  const page = await open(t, `${address}#/play?side=black&step=2`);
  await plies(page, 0);
  await click(page, "K10");
  await plies(page, 2);
  await choose(page, "Level", "step:9");
  await choose(page, "You play", "white");
  assert.match(await saved(page), /PB\[You\].*PW\[Ninuki, step 2\]/s);
  await press(page, "Undo");
  await plies(page, 0);
  await press(page, "Redo");
  await plies(page, 2);
  await page.locator(".side").getByText("Analyse").click();
  await page.getByText("Play on").click();
  await page.getByText("Ninuki, step 2", { exact: true }).waitFor();
});

test(
  "a move that failed is not in the game, and thinking can be tried again",
  NEEDS_SERVER,
  async (t) => {
    const page = await open(t, `${address}#/play?side=black`, { expected: /ERR_FAILED/ });
    await plies(page, 0);
    await page.route("**/api/position", (route) => route.abort(), { times: 1 });
    await click(page, "K10");
    await page.getByText("The server does not answer").waitFor();
    assert.doesNotMatch(await saved(page), /B\[jj\]/);
    await page.route("**/api/move", (route) => route.fulfill({ body: "" }), { times: 1 });
    await click(page, "K10");
    await page.getByText("The answer was cut off.").waitFor();
    await press(page, "Try again");
    await plies(page, 2);
  },
);

test("variations and comments outlast Back, a reload and Delete", async (t) => {
  const page = await open(t, `${address}#/analyse`);
  await plies(page, 0);
  await play(page, "K10 L10");
  await press(page, "Back");
  await plies(page, 1);
  await play(page, "A1");
  await page.getByLabel("Comment").fill("<b>odd</b>");
  await goTo(page, "Learn");
  await page.getByText("1 of 5").waitFor();
  await page.goBack();
  await page.getByRole("group").getByText("<b>odd</b>").waitFor();
  await page.reload();
  await plies(page, 2);
  await press(page, "Delete");
  await plies(page, 1);
  assert.ok(!(await listed(page)).some((move) => move.startsWith("A1")));
  await press(page, "Bring it back");
  await page.getByRole("group").getByText("<b>odd</b>").waitFor();
  assert.match((await listed(page)).join(" "), /L10.*A1/);
});

test("two tabs on one analysis both keep their moves", async (t) => {
  const one = await open(t, `${address}#/analyse?moves=K10`);
  await plies(one, 1);
  const other = await anotherTab(one, one.url());
  await plies(other, 1);
  await play(one, "A1");
  await play(other, "T1");
  const titles = (
    await other.getByLabel("Your analyses").locator("option").allTextContents()
  ).join();
  assert.match(titles, /K10 A1/);
  assert.match(titles, /K10 T1/);
});

test("a paste with no game in it changes nothing, nor the open collection", async (t) => {
  const page = await open(t, `${address}#/analyse`, { expected: /400/ });
  await plies(page, 0);
  await paste(page, "K10 L9 M13\nK10 L10\n");
  await plies(page, 3);
  for (const junk of ["1-0", '[Event "x"]', "", "\u0089PNG\r\n\0", "1. K10 L9\n2. M9 N9\n3. L9"]) {
    await paste(page, junk);
    await page.locator("dialog[open] .blunder").getByText(/\w/).waitFor();
    if (junk.startsWith("1.")) await page.getByText(/text:3: move 5, L9.*Black's move 3/).waitFor();
    await press(page, "Cancel");
    await plies(page, 3);
  }
  await choose(page, "Game", "1");
  await plies(page, 2);
});

test("a review keeps the user's marks, stays in the graph, and never doubles", async (t) => {
  const page = await open(t, `${address}#/analyse`);
  await plies(page, 0);
  await paste(page, GAME);
  await reviewed(page);
  const graph = () => page.locator(".value-graph polygon").first().getAttribute("points");
  const before = await graph();
  await page.getByRole("button", { name: /K10/ }).first().click();
  await plies(page, 1);
  await page.getByText(/ visits$/).waitFor();
  assert.equal(await graph(), before);

  const once = await saved(page);
  await paste(page, once);
  await page.getByText(/is kept in the list/).waitFor();
  await until(async () => (await graph()).split(" ").length > 8);
  const twice = await saved(page);
  const count = (text, piece) => text.split(piece).length;
  for (const piece of ["lost here", "mine", "TE[", /B\[sa\][^;]*DO\[/])
    assert.equal(count(twice, piece), 2, String(piece));
  // How many of these the review adds is up to the model.
  for (const piece of ["was better", "DO["])
    assert.equal(count(twice, piece), count(once, piece), piece);
});

test("the recorded result goes with the line that it ended", async (t) => {
  const page = await open(t, `${address}#/analyse`);
  await plies(page, 0);
  await paste(page, GAME);
  await reviewed(page);
  await press(page, "Back");
  await plies(page, 7);
  await play(page, "A1");
  await press(page, "Promote");
  assert.doesNotMatch(await saved(page), /RE\[W/);
  await press(page, "Bring it back");
  assert.match(await saved(page), /RE\[W\+R/);
});

test("arrow keys after a drop-down are for the board, unless Tab led there", async (t) => {
  const page = await open(t, `${address}#/analyse?moves=K10+L10`);
  await plies(page, 2);
  const rules = page.getByRole("combobox", { name: "Rules" });
  await rules.focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowLeft");
  await plies(page, 1);
  assert.equal(await rules.inputValue(), "ninuki");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowDown");
  assert.equal(await rules.inputValue(), "pente");
});

test("a bad address says why, and shows a board", async (t) => {
  for (const bad of [
    "play?moves=K10+K10",
    "analyse?rules=go",
    "openings?moves=Z99",
    "analyse?position=x",
    "nowhere",
  ]) {
    const page = await open(t, `${address}#/${bad}`, { expected: /400|cannot be shown|no page/ });
    await page
      .locator("#problem")
      .getByText(/cannot be shown: \w+:|no page/)
      .waitFor();
    await plies(page, 0);
  }
});

test("all that the browser keeps goes to a file and into another browser", async (t) => {
  const page = await open(t, `${address}#/play?side=both`);
  await play(page, "K10 L10");
  await press(page, "Your data");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save to a file"),
  ]);
  const other = await open(t, `${address}#/play?side=both`);
  await play(other, "K10");
  await press(other, "Your data");
  const add = (buffer) =>
    other.getByLabel("Add those").setInputFiles({ name: "d.json", mimeType: "text/plain", buffer });
  await add(Buffer.from('{"format":"ninuki-browser","version":1,"items":{"play/x":{}}}'));
  await other.getByText("d.json: nothing was added, as play/x is damaged").waitFor();
  await add(readFileSync(await download.path()));
  await other.getByText("Added 1 item(s).").waitFor();
  await add(readFileSync("tests/data/formats/1/browser.json"));
  await until(async () => (await other.getByLabel("Your games").locator("option").count()) === 3);
});

test("storage that is full says so, and the game goes on", async (t) => {
  const page = await open(t, `${address}#/play?side=both`, { expected: /storage is full/ });
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        for (;;) localStorage.setItem(`filler ${localStorage.length}`, "x".repeat(size));
      } catch {
        continue;
      }
    }
  });
  await play(page, "K10 L10");
  await page.getByText(/storage is full/).waitFor();
  await goTo(page, "Learn");
  await page.getByText("1 of 5").waitFor();
  await goTo(page, "Play");
  await plies(page, 2);
});
