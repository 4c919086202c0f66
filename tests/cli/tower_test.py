import os
import subprocess
from pathlib import Path

from safetensors.numpy import load_file

from tests.cli.program import SMOKE, ProgramTest

TOWER = ["train", "smoke", "--run", "tower", "--set=network.architecture=tower", "--threads", 1]
SMALL = ["--set=network.blocks=1", "--set=rating.cpu_share=0", "--set=learner.reuse=2"]


class TowerTest(ProgramTest):
    def game_ids(self, run):
        self.run_program("export", run, "--out", "samples")
        return load_file(self.folder / "samples")["game_ids"].tolist()

    def test_it_learns_from_another_runs_games_and_then_from_its_own(self):
        self.run_program(*SMOKE, "--until", "games=300", "--threads", 1)
        borrowing = [*TOWER, *SMALL, "--learn-from", "run", "--until"]
        first = self.objects(*borrowing, "games=100")[0]
        self.objects(*borrowing, "games=300")
        self.assertEqual(self.game_ids("tower"), self.game_ids("run"))
        last = self.objects(*borrowing, "games=340")[-1]
        self.assertEqual(len(set(self.game_ids("tower"))), last["games"])
        self.assertLess(last["policy_loss"], 0.9 * first["policy_loss"])
        self.assertGreater(last["batch_fill"], 0.9)

        result = self.objects("match", "tower", "tower@0", "--pairs", 30, "--visits", 1)[0]
        self.assertGreater(result["elo_low"], 0)
        found = self.objects("analyze", "--model", "tower", "--moves", "E5", "--visits", 300)[0]
        self.assertEqual(found["visits"], 300)

    def test_what_cannot_work_is_refused_with_the_remedy(self):
        self.run_program(*TOWER, "--until", "games=0")
        self.assertIn("has no games", self.refusal(*SMOKE, "--learn-from", "tower"))
        self.assertIn("--rules", self.refusal("train", "pente", "--learn-from", "tower"))
        remedy = "nvidia-smi" if os.environ.get("NINUKI_CUDA") == "1" else "NINUKI_CUDA=1"
        self.assertIn(remedy, self.refusal(*SMOKE, "--set", "device=cuda"))
        self.assertFalse((self.folder / "run").exists())
        self.assertIn("network.architecture", self.refusal(*SMOKE, "--init", "tower"))

        engine = [Path("cli/ninuki-engine").absolute(), "gtp", "--model", "tower"]
        done = subprocess.run(engine, input="", capture_output=True, text=True, cwd=self.folder)
        self.assertEqual(done.returncode, 2)
        self.assertIn("use the full ninuki", done.stderr)
