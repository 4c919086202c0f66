import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, open, plies, press, start, until } from "./harness.js";

async function pointsOf(page, chart) {
  const lines = page.getByRole("img", { name: chart }).locator("polyline");
  return lines.evaluateAll((all) => all.map((line) => line.points.length));
}

test("a live run's charts grow, its games replay, and its checkpoints play", async (t) => {
  const keys = ["--set=run.generation_positions=600", "--set=rating.cpu_share=0.4"];
  const { address, child } = await start(
    "train",
    "smoke",
    "--serve",
    "--minutes=5",
    "--threads=1",
    ...keys,
  );
  const page = await open(t, `${address}#/training`);
  await until(async () => (await pointsOf(page, "Policy loss")).length === 2);
  assert.equal((await pointsOf(page, "Calibration")).length, 2);
  assert.equal((await pointsOf(page, "Dead units")).length, 1);
  const [before] = await pointsOf(page, "Policy loss");
  await until(async () => (await pointsOf(page, "Policy loss"))[0] > before);
  await page.getByRole("img", { name: "Elo" }).locator("polygon").waitFor({ state: "attached" });
  await page.getByText(/generation \d+ is rated/).waitFor();

  await press(page, "First move");
  await plies(page, 0);
  await press(page, "Replay");
  await plies(page, 2);

  await page.locator("nav").getByText("Play").click();
  await page.getByLabel("Network").selectOption("runs/smoke");
  await page.getByLabel("Checkpoint").selectOption("0");
  await page.getByLabel("You play").selectOption("white");
  await plies(page, 1);
  await page.close();
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [0, null]);
});

test("several runs share a chart, and a long one is thinned", async (t) => {
  for (const name of ["long", "short"]) {
    cpSync("tests/data/formats/1/run", join(folder, name), { recursive: true });
  }
  const lines = Array.from({ length: 30_000 }, (_, index) => {
    const count = index + 1;
    const totals = { seconds: 3 * count, cpu_seconds: 6 * count, games: count, positions: count };
    return JSON.stringify({
      version: 1,
      generation: count,
      steps: count,
      ...totals,
      value_loss: 1 / count,
    });
  });
  writeFileSync(join(folder, "long/metrics.jsonl"), `${lines.join("\n")}\n{"half a li`);
  const { address } = await start("serve", "--run", "long", "--run", "short");
  const page = await open(t, `${address}#/training`, { expected: /ERR_FAILED/ });
  await page.getByText("generation 30000").waitFor();
  await page.route("**/api/site", (route) => route.abort(), { times: 1 });
  await page.getByText("The curves stand still").waitFor();
  await page.getByText("The curves stand still").waitFor({ state: "hidden" });
  await until(async () => (await pointsOf(page, "Value loss")).length === 2);
  assert.deepEqual(await pointsOf(page, "Value loss"), [300, 3]);
  await page.getByRole("checkbox").first().uncheck();
  assert.deepEqual(await pointsOf(page, "Value loss"), [3]);

  const colour = () => page.locator(".run", { hasText: "short" }).getAttribute("class");
  const before = await colour();
  await page.route("**/api/site", async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({
      body: `${JSON.stringify({ ...json, runs: json.runs.slice(1), training_ended: true })}\n`,
    });
  });
  await page.reload();
  await page.getByText("The run has ended.").waitFor();
  assert.equal(await colour(), before);
});
