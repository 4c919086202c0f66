"""Short versions of the long trials, and failed writes."""

import os
import resource
import shutil
import subprocess

from tests.cli.program import PROGRAM, ProgramTest
from tools.trials.kills import kill_trial
from tools.trials.run import SMOKE, Run
from tools.trials.warm_start import warm_start
from tools.trials.window import cost_of_resuming


class FaultsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.training = Run(PROGRAM, self.folder / "run", SMOKE)

    def train(self, *flags, **options):
        command = self.training.command(*flags)
        return subprocess.run(command, capture_output=True, text=True, **options)

    def assert_stopped_by(self, done, reason):
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stderr.splitlines()[-1], f"^ninuki: cannot write .*{reason}$")

    def test_it_resumes_after_kill_9_at_any_moment(self):
        seen = kill_trial(PROGRAM, self.folder, kills=12, seed=1)
        self.assertEqual(seen.total(), 12)
        self.assertLess(seen["at other times"], 12)

    def test_a_full_disk_stops_the_run_at_any_of_its_writes(self):
        self.train("--until", "games=50", check=True)
        for file in ["config.yaml", "checkpoint-next.safetensors", "model", "segment"]:
            self.train("--until", "games=0", check=True)  # Finishes what was cut short.
            last = self.training.metrics()[-1]
            name = {
                "model": f"models/{last['generation'] + 1:06}.safetensors",
                "segment": f"games/{last['games']:010}-{last['positions']:012}.games",
            }.get(file, file)
            (self.training.folder / f"{name}.part").symlink_to("/dev/full")
            self.assert_stopped_by(self.train("--minutes", 10), f"{name}: No space left on device")
            self.assertEqual(list(self.training.folder.rglob("*.part")), [])
            self.training.require_that_it_goes_on()

    def test_a_write_that_fails_halfway_loses_nothing(self):
        self.train("--until", "games=50", check=True)
        # Only a segment of games grows past this.
        most = (self.training.folder / "checkpoint.safetensors").stat().st_size + 10_000

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

        self.assert_stopped_by(
            self.train("--minutes", 10, preexec_fn=limit), "games: File too large"
        )
        self.training.require_that_it_goes_on()

    def test_half_a_last_line_or_frame_is_tolerated(self):
        self.train("--until", "games=100", check=True)
        segment = next(self.training.folder.glob("games/*"))
        for path in [segment, self.training.folder / "metrics.jsonl"]:
            path.write_bytes(path.read_bytes() + path.read_bytes()[:100])
        self.assertIn(f"{segment}: its last 100 bytes", self.train("--until", "games=0").stderr)
        self.training.require_that_it_goes_on()

    def test_a_config_bounds_the_window_the_games_and_the_models(self):
        keys = ["run.keep_positions=5000", "window.max_positions=4000", "run.keep_most=3"]
        flags = [f"--set={key}" for key in [*keys, "run.keep_every=1", "rating.cpu_share=0.2"]]
        for life in range(1, 7):  # Each starts a segment.
            self.train(*flags, "--until", f"games={200 * life}", check=True)
        self.assertLess(self.training.metrics()[-1]["window"], 4100)
        self.assertLessEqual(self.training.stored_games(), 620)
        self.assertLessEqual(len(list(self.training.folder.glob("models/*"))), 3 + 3)

    def test_training_does_not_use_the_heap_that_it_would_fragment(self):
        done = self.train("--until", "games=1", env=os.environ | {"TBB_VERSION": "1"}, check=True)
        self.assertEqual("TBBmalloc" in done.stderr, "NINUKI_SANITIZED" not in os.environ)

    def test_a_tenfold_window_is_cheap_and_a_warm_start_does_no_harm(self):
        self.train("--until", "games=800", "--threads", 1, check=True)
        usual, tenfold = (cost_of_resuming(PROGRAM, self.training.folder, n) for n in [1000, 10000])
        self.assertGreater(tenfold.positions, 9 * usual.positions)
        # The program's own hundreds of megabytes would hide the window's in any ratio.
        extra_bytes = (tenfold.megabytes - usual.megabytes) * 2**20
        self.assertLess(extra_bytes / (tenfold.positions - usual.positions), 1500)

        model = shutil.copy(max(self.training.folder.glob("models/*")), self.folder / "model")
        warm = Run(PROGRAM, self.folder / "warm", [*SMOKE, "--seed", "2", "--threads", "1"])
        result = warm_start(warm, model, ["--until", "games=300"], ["--pairs", 100, "--visits", 8])
        self.assertEqual(warm.metrics()[0]["steps"], 0)
        self.assertGreater(result["elo_high"], 0)
        # Were --init to do nothing, the run would beat its own first model all the more.
        first = self.objects("match", "warm@0", model, "--pairs", 10, "--visits", 8)[0]
        self.assertEqual(first["pentanomial"], [0, 0, 10, 0, 0])
