import os
import pty
import signal
from unittest import mock

from tests.cli.program import DATA, SMOKE, ProgramTest

COUNTERS = ["generation", "seconds", "cpu_seconds", "games", "positions", "steps"]


class TrainTest(ProgramTest):
    def metrics(self):
        return self.log("run/metrics.jsonl")

    def assert_history_is_whole(self):
        lines = self.metrics()
        self.assertEqual([line["generation"] for line in lines], list(range(1, len(lines) + 1)))
        for key in COUNTERS:
            values = [line[key] for line in lines]
            self.assertEqual(values, sorted(values), key)
        stored = self.objects("export", "run", "--out", "samples")[0]
        self.assertEqual(stored["games"], lines[-1]["games"])
        self.assertEqual(stored["positions"], lines[-1]["positions"])

    def test_a_run_fills_its_folder_and_says_what_next(self):
        done = self.run_program(
            *SMOKE, "--until", "games=60", "--threads", 1, "--set", "window.min_positions=1000"
        )
        last = self.metrics()[-1]
        self.assertEqual(last["games"], 60)
        self.assertGreater(min(last["policy_loss"], last["value_loss"]), 0)
        trained = [line for line in self.metrics() if line["train_policy_loss"]][-1]
        for share in ["dead_units", "calibration_error", "favourite_said", "favourite_won"]:
            self.assertTrue(0 <= trained[share] <= 1, share)
        self.assertIn(f"run/models/{last['generation']:06}.safetensors", done.stdout)
        self.assertIn("match run classic", done.stdout)
        self.assertNotIn("\x1b", done.stderr)
        self.assertEqual(self.objects(*SMOKE, "--until", "games=60"), [])
        printed = self.objects("train", "run/config.yaml", "--run", "run", "--until", "games=70")
        self.assertEqual(printed[-1], self.metrics()[-1])
        self.assert_history_is_whole()

    def test_a_terminal_gets_a_live_status(self):
        ours, theirs = pty.openpty()
        self.start(*SMOKE, "--minutes", 10, stderr=theirs, env=os.environ | {"TERM": "xterm"})
        os.close(theirs)
        shown = b""
        while b"games/s" not in shown:
            shown += os.read(ours, 1000)
        self.assertIn(b"\r\x1b[K[", shown)

    def test_ctrl_c_saves_and_a_second_writer_is_refused(self):
        process = self.start(*SMOKE, "--minutes", 10)
        self.wait_until(lambda: len(self.metrics()) >= 2)
        self.assertIn("another process", self.refusal(*SMOKE))
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 0)
        self.assert_history_is_whole()

    def test_a_run_takes_the_size_of_the_model_that_it_starts_from(self):
        self.run_program("train", "smoke", "--set", "network.blocks=6", "--until", "games=0")
        warm = [*SMOKE, "--init", "runs/smoke", "--until", "games=1"]
        self.assertIn("network.blocks = 6", self.refusal(*warm, "--set", "network.blocks=3"))
        self.run_program(*warm)
        self.assertIn("blocks: 6", (self.folder / "run/config.yaml").read_text())
        self.assertIn("network.", self.refusal(*SMOKE, "--set", "network.blocks=3"))
        self.assertIn("rules.size = 9", self.refusal(*warm, "--size", 11))

    def test_a_run_can_grow_the_model_that_it_starts_from(self):
        self.run_program("train", "smoke", "--until", "games=0")
        larger = ["--set", "network.blocks=7", "--set", "network.hidden=96"]
        self.run_program(*SMOKE, "--init", "runs/smoke", *larger, "--until", "games=1")
        self.assertIn("blocks: 7", (self.folder / "run/config.yaml").read_text())

    def test_a_run_keeps_its_network_unless_the_user_asks_for_another(self):
        older = ["--set", "network.architecture=pattern", "--set", "network.blocks=6"]
        self.run_program("train", "quick", *older, "--until", "games=0")
        (self.folder / "partial.yaml").write_text("network:\n  hidden: 64\n")
        (self.folder / "other.yaml").write_text("network:\n  blocks: 3\n")
        resume = ["--run", "runs/quick", "--until", "games=0"]
        for config in ["quick", "partial.yaml"]:
            self.assertIn("keeps its own", self.run_program("train", config, *resume).stderr)
        self.assertIn("network.blocks = 6", self.refusal("train", "other.yaml", *resume))

    def test_any_rules_can_start_from_a_shipped_model(self):
        for rules in ["ninuki,size=13", "boat-pente"]:
            warm = ["--run", rules, "--rules", rules, "--init", "shipped", "--until", "games=1"]
            self.assertEqual(self.objects("train", "quick", *warm)[-1]["games"], 1)

    def test_training_rates_its_checkpoints(self):
        rating = ["--set", "rating.cpu_share=0.5", "--set", "run.keep_every=2"]
        self.start(*SMOKE, *rating, "--minutes", 10)
        self.wait_until(lambda: any(line["rated_generation"] for line in self.metrics()))
        last = self.metrics()[-1]
        self.assertLess(last["elo_low"], last["elo"])
        self.assertLess(last["elo"], last["elo_high"])

    def test_bench_gives_every_rate_and_the_pinned_signature(self):
        """A change that is meant to alter searches or self-play must change this value too."""
        bench = ["bench", "--model", DATA / "formats/1/gated.safetensors", "--threads", 1]
        with mock.patch.dict(os.environ, NINUKI_SIMD="avx2"):
            result = self.objects(*bench)[0]
        for name in ["moves", "evals", "playouts", "samples", "tower_evals"]:
            self.assertGreater(result[f"{name}_per_s"], 0)
        self.assertIn(result["simd"], ["avx2", "scalar"])
        self.assertEqual(result["signature"], "b8f7043e68c3ba02")

    def test_the_portable_path_searches_the_very_same(self):
        search = ["analyze", "--moves", "K10 L9", "--visits", 200, "--threads", 1]
        usual = self.objects(*search)
        with mock.patch.dict(os.environ, NINUKI_SIMD="scalar"):
            self.assertEqual(self.objects(*search), usual)
