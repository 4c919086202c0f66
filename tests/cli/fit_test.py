import gzip
import json
import math

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from tests.cli.program import SMOKE, ProgramTest

FIT = ["fit", "smoke", "--threads", 1]


class FitTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.run_program(*SMOKE, "--until", "games=150", "--threads", 1)

    def fit(self, *words, out="fitted"):
        return self.objects(*FIT, *words, "--out", out)[0]

    def test_more_passes_learn_more_and_the_model_plays(self):
        brief = self.fit("run", "--set", "learner.reuse=0.1")
        longer = self.fit("run")
        self.assertGreater(longer["samples"], 15 * brief["samples"])
        self.assertLess(longer["policy_loss"], brief["policy_loss"] - 0.5)
        self.assertLess(longer["train_value_loss"], math.log(2))
        self.assertNotEqual(longer["policy_loss"], longer["train_policy_loss"])
        self.assertIn(
            "moves",
            self.objects("analyze", "--model", "fitted", "--moves", "E5", "--visits", 20)[0],
        )

    def test_rounded_weights_are_near_and_compress_to_about_half(self):
        brief = "run", "--set", "learner.reuse=0.1"
        self.fit(*brief, out="exact")
        self.fit(*brief, "--round", out="rounded")
        exact, rounded = self.folder / "exact", self.folder / "rounded"
        for name, weights in load_file(exact).items():
            np.testing.assert_allclose(load_file(rounded)[name], weights, rtol=2**-8)
        sizes = [len(gzip.compress(file.read_bytes())) for file in [exact, rounded]]
        self.assertLess(sizes[1], 0.6 * sizes[0])
        self.run_program("analyze", "--model", "rounded", "--moves", "E5", "--visits", 20)

    def test_exported_samples_teach_as_their_run_does(self):
        self.run_program("export", "run", "--out", "samples")
        even = "--set", "learner.settled_weight=1"
        from_run, from_file = self.fit("run", *even), self.fit("samples", *even)
        self.assertEqual(from_file["samples"], from_run["samples"])
        self.assertAlmostEqual(from_file["policy_loss"], from_run["policy_loss"], delta=0.15)

    def test_a_student_learns_its_teacher_and_not_the_games(self):
        ignorant = self.fit("run", "--teacher", "run@0")
        taught = self.fit("run", out="teacher")
        self.assertGreater(ignorant["policy_loss"], taught["policy_loss"] + 0.5)
        student = self.fit("run", "--teacher", "teacher")
        self.assertLess(student["policy_loss"], ignorant["policy_loss"] - 0.5)

    def test_records_teach_their_moves_and_results(self):
        self.run_program("match", "run", "run", "--visits", 4, "--pairs", 20, "--out", "match")
        self.assertGreater(self.fit("match/games.jsonl")["samples"], 1000)
        (self.folder / "open.txt").write_text("E5 E6\nE5 F6\n")
        self.assertIn("open.txt:1", self.refusal(*FIT, "open.txt", "--out", "fitted"))

    def test_records_go_out_as_samples_and_a_run_as_records(self):
        listed = self.run_program("convert", "run", "--to", "sgf", "--out", "run.sgf", "--json")
        games = json.loads(listed.stdout)["games"]
        self.assertEqual(games, self.log("run/metrics.jsonl")[-1]["games"])
        self.assertEqual(self.objects("export", "run.sgf", "--out", "samples")[0]["games"], games)
        samples = load_file(self.folder / "samples")
        np.testing.assert_array_equal(samples["policy_points"], samples["played"])
        np.testing.assert_array_equal(samples["value"], samples["result"])
        self.assertTrue(np.isnan(samples["search_value"]).all())

    def test_a_new_target_is_made_of_raw_values_and_then_learned(self):
        self.run_program("export", "run", "--out", "samples")
        with safe_open(self.folder / "samples", "numpy") as file:
            metadata = file.metadata()
        samples = load_file(self.folder / "samples")
        self.assertGreater(np.corrcoef(samples["search_value"], samples["result"])[0, 1], 0.2)
        samples["value"] = np.full_like(samples["search_value"], -0.8)
        save_file(samples, self.folder / "gloomy", metadata)
        self.fit("gloomy")
        found = self.objects("analyze", "--model", "fitted", "--moves", "E5 E6", "--visits", 1)
        self.assertAlmostEqual(found[0]["value"], -0.8, delta=0.1)
        samples["value"][7] = 1.5
        save_file(samples, self.folder / "wrong", metadata)
        self.assertIn("sample 7: its value", self.refusal(*FIT, "wrong", "--out", "fitted"))

    def test_a_run_starts_by_learning_from_exported_samples(self):
        self.run_program("export", "run", "--out", "samples")
        hits = []
        for name, extra in [("cold", []), ("warm", ["--learn-from", "samples"])]:
            self.run_program("train", "smoke", "--run", name, "--until", "games=20", *extra)
            hits.append(self.objects("score", name, self.games_of_run())[0]["top1"])
        self.assertGreater(hits[1], hits[0] + 0.05)

    def games_of_run(self):
        self.run_program("convert", "run", "--to", "sgf", "--out", "run.sgf")
        return "run.sgf"

    def test_wrong_input_is_refused_before_any_work(self):
        self.run_program("export", "run", "--out", "samples")
        self.assertIn("samples", self.refusal(*FIT, "samples", "--out", "samples"))
        self.assertIn("samples/x", self.refusal(*FIT, "run", "--out", "samples/x"))
        for source in ["run", "samples"]:
            self.assertIn("size=9", self.refusal("fit", "quick", source, "--out", "fitted"))
        whole = (self.folder / "samples").read_bytes()
        (self.folder / "cut").write_bytes(whole[: len(whole) // 2])
        self.assertIn("cut: ", self.refusal(*FIT, "cut", "--out", "fitted"))
        self.assertFalse((self.folder / "fitted").exists())
