import csv
import json
import shutil
import signal
import subprocess
import sys
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from safetensors.numpy import load_file

from examples.evaluate import evaluate
from tests.cli.program import DATA, PROGRAM, SMOKE, ProgramTest

MODEL = DATA / "formats/1/run/models/000003.safetensors"


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split(") ")[1][0] != "Z"
    except OSError:
        return False


class MatchTest(ProgramTest):
    def test_our_engine_over_gtp_plays_as_it_does_inside(self):
        outside = f"gtp:'{PROGRAM}' gtp --model '{MODEL}' --visits 20 --threads 1"
        result = self.objects("match", MODEL, outside, "--pairs", 6, "--visits", 20)[0]
        self.assertEqual((result["pentanomial"], result["elo"]), ([0, 0, 6, 0, 0], 0))
        self.assertLess(result["elo_low"], 0)
        self.assertLessEqual(set(result["by_reason"]), {"five", "captures"})

    def test_an_interrupted_match_resumes_with_records_and_score_in_agreement(self):
        command = ["match", "classic", MODEL, "--pairs", 150, "--visits", 20, "--out", "m"]
        for stop in [signal.SIGKILL, signal.SIGINT]:
            process, goal = self.start(*command), len(self.log("m/games.jsonl")) + 4
            self.wait_until(lambda n=goal: len(self.log("m/games.jsonl")) >= n)
            process.send_signal(stop)
            process.wait()
        result = self.objects(*command)[0]
        games = self.log("m/games.jsonl")
        self.assertEqual(sorted(game["game"] for game in games), list(range(300)))
        wins = sum(game.get(game["result"]) == "classic" for game in games)
        self.assertEqual((result["games"], result["wins"]), (300, wins))
        verdicts = self.objects("judge", "m/games.jsonl")
        self.assertEqual([v["result"] for v in verdicts], [game["result"] for game in games])
        self.assertEqual(self.objects("score", MODEL, "m/games.jsonl")[0]["games"], 300)

    def test_no_child_outlives_us(self):
        pids = self.folder / "pids"
        engine = "gtp:trap '' TERM HUP; sleep 600 & echo $! $$ >>pids; wait"
        for stop in [signal.SIGKILL, signal.SIGINT]:
            pids.write_text("")
            process = self.start("match", engine, "random", "--pairs", 1)
            self.wait_until(lambda: pids.read_text().endswith("\n"))
            self.assertTrue(all(map(is_running, pids.read_text().split())))
            process.send_signal(stop)
            process.wait()
            self.wait_until(lambda: not any(map(is_running, pids.read_text().split())))

    def test_a_model_finds_openings_that_it_thinks_even(self):
        self.run_program("openings", "--count", 5, "--visits", 64, "--out", "o.txt")
        openings = (self.folder / "o.txt").read_text().splitlines()
        self.assertEqual(len(set(openings)), 5)
        for moves in openings:
            analysis = self.objects("analyze", "--moves", moves, "--visits", 64, "--threads", 1)[0]
            self.assertLess(abs(analysis["value"]), 0.4, moves)

    def test_it_says_when_the_openings_decide_the_pairs(self):
        (self.folder / "won.txt").write_text(
            "".join(f"K10 A1 L10 A19 M10 T{n}\n" for n in range(1, 11))
        )
        command = ["match", "shipped", "shipped", "--visits", 50, "--openings", "won.txt"]
        self.assertEqual(self.objects(*command, "--pairs", 10, "--out", "m")[0]["split_pairs"], 10)
        self.assertIn("openings", self.run_program(*command, "--pairs", 10, "--out", "m").stdout)

    def test_a_search_that_fills_its_memory_says_so(self):
        small = ["--visits", 30000, "--a", "memory_mb=4", "--b", "visits=1", "--pairs", 1]
        self.assertEqual(
            self.run_program("match", "shipped", "random", *small).stderr.count("memory_mb"), 1
        )
        search = ["analyze", "--moves", "K10 L9", "--set", "memory_mb=4", "--threads", 4]
        analysis = self.objects(*search)[0]
        self.assertTrue(analysis["filled_memory"])
        self.assertGreater(analysis["visits"], 1000)

    def test_a_bad_openings_file_is_named_by_line(self):
        (self.folder / "o.txt").write_text("K10 L9\nK10 K10\n")
        error = self.refusal("match", "classic", "random", "--openings", "o.txt")
        self.assertIn("o.txt:2: move 2, K10, is illegal", error)


class RateTest(ProgramTest):
    def test_runs_and_players_share_a_scale_and_old_results_are_kept(self):
        for run, seed, reuse in [("=a", 1, 2), ("<b>", 2, 2), ("c", 1, 3)]:
            recipe = ["--seed", seed, "--set", f"learner.reuse={reuse}"]
            self.run_program("train", "smoke", "--run", run, *recipe, "--until", "games=30")
        command = ["rate", "=a", "<b>", "c", "random", "--checkpoints", 2]
        first = self.objects(*command, "--visits", 8, "--games", 96)[0]
        self.assertEqual(first["players"][0]["elo"], 0)
        self.assertEqual([group["runs"] for group in first["groups"]], [["=a", "<b>"], ["c"]])
        self.assertTrue(all(player["games"] > 0 for player in first["players"]))

        with (self.folder / "ratings/ratings.csv").open() as file:
            self.assertEqual(list(csv.DictReader(file))[1]["name"], "'=a@0")
        chart = ElementTree.parse(self.folder / "ratings/ratings.svg").getroot()
        self.assertIn("<b>", chart.itertext())

        self.assertEqual(self.objects(*command, "--visits", 8, "--games", 0)[0], first)
        other_limit = self.objects(*command, "--visits", 9, "--games", 0)[0]
        self.assertEqual({player["games"] for player in other_limit["players"]}, {0})

    def test_no_game_counts_twice(self):
        players = ["classic", "random", "--visits", 1, "--size", 9]
        self.run_program("match", *players, "--pairs", 4, "--out", "m")
        shutil.copytree(self.folder / "m", self.folder / "copy")
        rate = ["rate", *players, "--match", "m", "--match", "copy"]
        self.assertEqual(self.objects(*rate, "--games", 8)[0]["players"][1]["games"], 16)
        log = self.folder / "ratings/ratings.jsonl"
        log.write_text(log.read_text() * 2)
        self.assertEqual(self.objects(*rate, "--games", 0)[0]["players"][1]["games"], 16)
        self.start(*rate, "--games", 1_000_000)
        self.wait_until(lambda: len(self.log(log)) > 2)
        self.assertIn("another process", self.refusal(*rate))


class SolveTest(ProgramTest):
    def test_a_written_proof_verifies_until_it_is_cut(self):
        moves = "K10 K11 M10 A1 L12 A19"
        solution = self.objects("solve", "--moves", moves, "--seconds", 100, "--out", "p")[0]
        self.assertEqual(solution["proof"], "win")
        game = " ".join([moves, *solution["line"]])
        self.assertEqual(self.objects("judge", text=game)[0]["result"], "black")
        self.assertTrue(self.objects("verify", "p")[0]["valid"])

        steps = self.log("p")
        del steps[-1]["answers"]
        (self.folder / "p").write_text("".join(json.dumps(step) + "\n" for step in steps))
        done = self.run_program("verify", "p", "--json", status=2)
        self.assertFalse(json.loads(done.stdout)["valid"])
        self.assertIn("p: not a valid proof: after ", done.stderr)
        self.assertIn("not a valid proof", self.refusal("book", "merge", "b", "p"))
        self.assertGreater(
            self.objects("book", "merge", "b", "p", "--unchecked")[0]["positions"], 0
        )


class PythonTest(ProgramTest):
    def test_the_numpy_example_reproduces_our_evaluator(self):
        positions = [
            "9/9/9/9/9/9/9/9/9 b 0 0",
            "9/9/9/9/4xo3/3x5/9/9/9 w 0 0",
            "o8/9/9/9/9/5xx2/6o1x/5oo1x/7xo w 1 0",
        ]
        names = ["dilated", "gated", "broadcast"]
        others = [DATA / f"formats/1/{name}.safetensors" for name in names]
        for model, position in product([MODEL, *others], positions):
            value, logits = evaluate(str(model), position)
            output = subprocess.check_output(["examples/evaluate", model, position], text=True)
            ours = {name: float(number) for name, number in map(str.split, output.splitlines())}
            self.assertAlmostEqual(value, ours.pop("value"), delta=1e-4)
            for point, logit in ours.items():
                row, column = int(point[1:]) - 1, "ABCDEFGHJ".index(point[0])
                self.assertAlmostEqual(logits[row, column], logit, delta=1e-4)
            script = [sys.executable, "examples/evaluate.py", model, position]
            self.assertIn(f"value {value:+.4f}\n", subprocess.check_output(script, text=True))

    def test_exported_samples_are_the_runs_games(self):
        self.run_program(*SMOKE, "--until", "games=20", "--threads", 1)
        summary = self.objects("export", "run", "--out", "s.safetensors")[0]
        samples = load_file(self.folder / "s.safetensors")
        self.assertEqual(samples["stones"].shape, (summary["positions"], 9, 9))
        self.assertEqual(samples["game"].max(), 19)
        starts = samples["policy_starts"]
        for i, stones in enumerate(samples["stones"]):
            span = slice(starts[i], starts[i + 1])
            self.assertFalse(stones.flat[samples["policy_points"][span]].any())
            self.assertIn(round(float(samples["policy_shares"][span].sum()), 3), [0, 1])
            own, foe = (stones == 1).sum(), (stones == -1).sum()
            own_pairs, foe_pairs = samples["pairs"][i]
            self.assertEqual(foe + 2 * own_pairs - own - 2 * foe_pairs, samples["to_move"][i])
        last = np.flatnonzero(np.diff(samples["game"]))
        np.testing.assert_array_equal(samples["value"][last], samples["result"][last])
        fewer = self.objects("export", "run", "--out", "s.safetensors", "--positions", 150)[0]
        self.assertTrue(0 < fewer["positions"] <= 150)
