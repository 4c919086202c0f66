// What only the static site does.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  SITE,
  choose,
  click,
  folder,
  goTo,
  host,
  open,
  plies,
  press,
  run,
  until,
} from "./harness.js";

const { address } = await host(SITE);

/** Calls a route as the pages do. */
function ask(page, route, request) {
  return page.evaluate(
    async ([route, request]) =>
      (await import("./app/api.js"))
        .ask(route, request)
        .catch(({ message }) => ({ error: message })),
    [route, request],
  );
}

/** A copy of the site that takes the browser for one without relaxed SIMD. */
function withoutRelaxedSimd() {
  const copy = join(folder, "plain");
  cpSync(SITE, copy, { recursive: true });
  rmSync(join(copy, "engine/relaxed.wasm"));
  const script = join(copy, "engine/build.js");
  writeFileSync(script, `WebAssembly.validate = () => false;\n${readFileSync(script)}`);
  return copy;
}

for (const [build, site] of [
  ["relaxed.wasm", SITE],
  ["engine.wasm", withoutRelaxedSimd()],
]) {
  test(`the searches of ${build} are the native program's, visit for visit`, async (t) => {
    const page = await open(t, `${(await host(site)).address}#/learn`);
    assert.equal(await page.evaluate(async () => (await import("./engine/build.js")).BUILD), build);
    const limits = "--visits 2000 --threads 1 --json".split(" ");
    for (const line of readFileSync("tests/data/signature.txt", "utf8").trim().split("\n")) {
      const [rules, moves] = line.split(": ");
      assert.deepEqual(
        await ask(page, "analyze", { rules, moves, visits: 2000, seconds: 60 }),
        JSON.parse(run(["analyze", "--rules", rules, "--moves", moves, ...limits])),
      );
    }

    // No shipped model has the pattern network, whose kernels are its own.
    const model = resolve("tests/data/formats/1/dilated.safetensors");
    await press(page, "Your data");
    await page.getByLabel("Play with a model").setInputFiles(model);
    await page.getByText("dilated.safetensors is for").waitFor();
    const [{ name, rules }] = (await ask(page, "site", {})).runs;
    const moves = "E5 F6 G5";
    assert.deepEqual(
      await ask(page, "analyze", { rules, moves, run: name, visits: 2000, seconds: 60 }),
      JSON.parse(run(["analyze", "--model", model, "--moves", moves, ...limits])),
    );
  });
}

const CASES = ["rule-cases", "variant-cases"]
  .map((name) => `../shared/data/${name}.jsonl`)
  .filter(existsSync);
test("it judges games as the native program does", async (t) => {
  const page = await open(t, `${address}#/learn`);
  run(["match", "random", "classic", "--pairs", "10", "--out", "m"]);
  for (const file of [join(folder, "m/games.jsonl"), ...CASES]) {
    const text = readFileSync(file, "utf8");
    const verdicts = run(["judge", "--json"], text).trim().split("\n").map(JSON.parse);
    for (const [index, { rules, moves }] of text.trim().split("\n").map(JSON.parse).entries()) {
      const { plies: legal, result, reason, illegal } = verdicts[index];
      const words = moves.split(" ");
      const end = await ask(page, "position", { rules, moves: words.slice(0, legal).join(" ") });
      assert.deepEqual([end.result, end.reason], [result, reason], moves);
      if (illegal) assert.ok(!end.legal.includes(words[legal]), moves);
    }
  }
});

test("it is small, asks no other host, and plays a game with the network cut", async (t) => {
  const files = JSON.parse(readFileSync(join(SITE, "files.json"))).slice(1);
  const bytes = [...files, "engine/relaxed.wasm"].reduce(
    (sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length,
    0,
  );
  t.diagnostic(`${bytes} bytes, compressed`);
  assert.ok(bytes < 2e6);

  const own = await host(SITE);
  const page = await open(t, `${own.address}#/play?side=white&step=12`, { expected: /ERR_/ });
  const asked = [];
  page.context().on("request", (request) => asked.push(request.url()));
  await plies(page, 1);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  own.stop();
  await page.reload();
  const state = () => page.locator(".state").textContent();
  await plies(page, 1);
  for (let row = 1; !(await state()).includes("wins"); row += 2) {
    await click(page, `A${row}`);
    await plies(page, row + 2);
  }
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(own.address) && !url.startsWith("blob:")),
    [],
  );
});

test("a search that nobody wants gives way to the next", async (t) => {
  const page = await open(t, `${address}#/learn`);
  // Without stopping, the third would wait for a minute.
  const stoppedSearches = await page.evaluate(async () => {
    const { follow } = await import("./app/api.js");
    const { signal } = new AbortController();
    const visits = [];
    for (let round = 0; round < 6; round++) {
      for await (const found of follow("analyze", { moves: "K10 L10", seconds: 60 }, signal)) {
        visits.push(found.visits);
        break;
      }
    }
    return visits;
  });
  assert.equal(stoppedSearches.filter((visits) => visits > 0).length, 6);
  assert.equal(page.workers().length, 2);
});

test("a user's model plays, and a damaged one is refused", async (t) => {
  const page = await open(t, `${address}#/play?side=white`);
  await plies(page, 1);
  await press(page, "Your data");
  const model = readFileSync("tests/data/formats/1/gated.safetensors");
  const load = (buffer) =>
    page
      .getByLabel("Play with a model")
      .setInputFiles({ name: "m.safetensors", mimeType: "text/plain", buffer });
  await load(Buffer.concat([model.subarray(0, -1), Buffer.from([~model.at(-1)])]));
  await page.getByText(/m.safetensors: .*damaged/).waitFor();
  await load(model);
  await page.getByText("m.safetensors is for").waitFor();
  await press(page, "Close");
  await choose(page, "Network", "m.safetensors");
  await until(async () => (await page.locator(".board .coordinate").count()) === 18);
  await plies(page, 1);
});

test("a site around a user's book shows its values, games and notes", async (t) => {
  run(["book", "build", "b", "--size", "13", "--visits", "16", "--until", "positions=20"]);
  run(["book", "import", "b", "-"], "G7 A1 1-0");
  run(["book", "note", "b", "--moves", "G7 A1", "--text", "<too far>"]);
  run(["book", "export", "b", "--to", "site", "--site", resolve(SITE), "--out", "mine"]);
  const page = await open(t, (await host(join(folder, "mine"))).address);
  await goTo(page, "Openings");
  await press(page, "G7");
  await page.getByText("<too far>").waitFor();
  await page.getByTitle("White won 0, drew 0 and lost 1").waitFor();
  const line = { rules: "ninuki,size=13", moves: "G7" };
  assert.deepEqual(
    await ask(page, "book", line),
    JSON.parse(run(["book", "show", "b", "--moves", "G7", "--json"])),
  );
});
