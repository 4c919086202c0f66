import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { choose, click, goTo, open, pages, play, plies, points, press } from "./harness.js";

const { address } = await pages();

test("the lesson teaches each rule by a move", async (t) => {
  const page = await open(t, `${address}#/learn`);
  const steps = [
    ["G5", "Black wins with five in a row"],
    ["F5", "Captured: D5 E5."],
    ["E6", "The five is broken"],
    ["E5", "Six or more in a row do not win; it takes"],
    ["E5", "E5 is forbidden"],
  ];
  for (const [index, [move, seen]] of steps.entries()) {
    await page.getByText(`${index + 1} of 5:`).waitFor();
    await plies(page, index === 2 ? 1 : 0);
    await click(page, "A9");
    await page.getByText("Not A9.").waitFor();
    await click(page, move);
    await page.getByText(seen).waitFor();
    if (index < 4) await press(page, "Next");
  }
  await page.getByText("Play a game").click();
  await page.getByText("The first stone goes on K10.").waitFor();
});

for (const rules of ["ninuki", "pente"]) {
  test(`a ${rules} puzzle refutes a wrong move, and takes each winning one`, async (t) => {
    const all = readFileSync(`web/pages/puzzles/${rules}.jsonl`, "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map(JSON.parse);
    assert.ok(all.length >= 500);
    const number = all.findIndex(({ wins, plies }) => wins.length === 2 && plies <= 7) + 1;
    const page = await open(t, `${address}#/puzzles?from=${rules}&number=${number}`);
    for (const move of all[number - 1].wins) {
      await page.getByText("wins by force").waitFor();
      await click(page, "A19");
      await page.getByText("A19 loses").waitFor();
      assert.ok((await points(page, ".planned")).length > 1);
      for (let next = move; next; [next] = await points(page, ".candidate")) {
        await click(page, next);
        await page.getByText(new RegExp(`^${next} wins|^Solved`)).waitFor();
        await press(page, "Hint");
      }
      await page.getByText("You have solved 1 of").waitFor();
      await press(page, "Again");
    }
  });
}

test("a file of puzzles joins the user's own, and another file is refused", async (t) => {
  const page = await open(t, `${address}#/puzzles`, { expected: /not a line/ });
  await page.getByLabel("Add a file").setInputFiles("tests/data/formats/1/game.sgf");
  await page.getByText("game.sgf:1: this is not a line").waitFor();
  await page.getByLabel("Add a file").setInputFiles("tests/data/formats/1/puzzles.jsonl");
  await page.getByText("You have solved 0 of 2.").waitFor();
});

test("a report leads to its positions, and a missed win becomes a puzzle", async (t) => {
  const page = await open(t, `${address}#/report`);
  const game = (black, white) =>
    `(;PB[${black}]PW[${white}];B[jj];W[dp];B[kj];W[do];B[lj];W[dn];B[sa];W[dm];B[dl];W[dq])`;
  const buffer = Buffer.from(game("<me>", "x") + game("y", "<me>"));
  await page
    .getByLabel("A file of games")
    .setInputFiles({ name: "g.sgf", mimeType: "text/plain", buffer });
  await page.getByText("2 game(s), by 3 named").waitFor();
  await press(page, "Report on the file");
  await page.getByText("Results of <me>").waitFor();
  assert.deepEqual(await page.locator("tr.total").first().locator("td").allTextContents(), [
    "All",
    "2",
    "1",
    "0",
    "1",
  ]);
  await page.reload();
  await page.getByText("Wins missed: 1").click();
  await page.getByText("Game 1, move 7").click();
  await plies(page, 6);
  await page.goBack();
  await page.getByText("Try the missed wins again").click();
  await page.getByText("You have solved 0 of 1.").waitFor();
  await plies(page, 6);
});

test("marks on the shipped book show on the board, and a missed line is drilled sooner", async (t) => {
  const page = await open(t, `${address}#/openings?moves=K10+L10`);
  await page.getByText(/^Black \d/).waitFor();
  await choose(page, "Last move", "play");
  await page.getByText("Saved in this browser.").waitFor();
  await play(page, "A1 B2");
  await choose(page, "Last move", "play");
  await page.getByText("Saved in this browser.").waitFor();
  await press(page, "Back");
  await plies(page, 3);
  assert.deepEqual(await points(page, ".marked.play"), ["B2"]);

  await page.getByText("Drill").click();
  await page.getByText("What do you play after K10?").waitFor();
  await click(page, "K9");
  await page.getByText("Yes, K9.").waitFor();
  await press(page, "Next");
  await page.getByText("after K10 L10 A1?").waitFor();
  await click(page, "T19");
  await page.getByText("Not T19: you play B2 here.").waitFor();
  await page.reload();
  await page.getByText("after K10 L10 A1?").waitFor();
  await goTo(page, "Openings");
  await choose(page, "Shipped book", "pente");
  await page.getByText("White to move").waitFor();
});
