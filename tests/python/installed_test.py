"""The installed wheel beside PyTorch, and a run beside TensorBoard."""

import subprocess
import sys
from pathlib import Path

import ninuki
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from tests.cli.program import SMOKE, ProgramTest


def python(*words):
    return subprocess.run(
        [sys.executable, *words], check=True, text=True, stdout=subprocess.PIPE
    ).stdout


class InstalledTest(ProgramTest):
    def test_it_loads_its_own_libraries_and_no_libtorch(self):
        maps = python("-c", "import ninuki; print(open('/proc/self/maps').read())")
        (tbb,) = {line.split()[-1] for line in maps.splitlines() if "/libtbb-" in line}
        self.assertTrue(Path(tbb).is_relative_to(Path(ninuki.__file__).parent.resolve()), tbb)
        self.assertNotIn("libtorch", maps)

    def test_it_works_before_and_after_pytorch(self):
        use = "won = ninuki.match('shipped', 'random', pairs=2, visits=9)['wins']; "
        use += "print(won, int(torch.ones(3).sum()))"
        for order in ["ninuki, torch", "torch, ninuki"]:
            self.assertEqual(python("-c", f"import {order}; {use}"), "4 3\n")

    def test_the_example_learns(self):
        report = python("examples/learn.py", "--rounds", "6", "--pairs", "10")
        losses = [float(line.split()[-1]) for line in report.splitlines() if "policy loss" in line]
        self.assertLess(losses[-1], losses[0] - 0.5)
        self.assertRegex(report, r"Against classic: .* of 20 games")

    def test_tensorboard_follows_a_run_as_it_trains_and_resumes(self):
        run = self.start(*SMOKE, "--threads", 1, "--minutes", 5)
        self.wait_until(lambda: len(self.log("run/metrics.jsonl")) >= 3)
        reader = EventAccumulator(str(self.folder / "run")).Reload()
        early = len(reader.Scalars("games"))
        self.assertGreaterEqual(early, 2)
        self.wait_until(lambda: len(reader.Reload().Scalars("games")) > early)
        run.kill()
        run.wait()
        games = self.log("run/metrics.jsonl")[-1]["games"]
        self.run_program(*SMOKE, "--threads", 1, "--until", f"games={games + 60}")

        metrics = self.log("run/metrics.jsonl")
        for one in [reader, EventAccumulator(str(self.folder / "run"))]:
            shown = [(event.step, event.value) for event in one.Reload().Scalars("games")]
            self.assertEqual(shown, [(line["generation"], line["games"]) for line in metrics])
            self.assertAlmostEqual(
                one.Scalars("value_loss")[-1].value, metrics[-1]["value_loss"], 5
            )
