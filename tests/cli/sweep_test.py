import json
import signal

from tests.cli.program import ProgramTest

SWEEP = ["sweep", "smoke", "--out", "sweep", "--threads", 1, "--visits", 8]


class SweepTest(ProgramTest):
    def test_it_resumes_and_tells_a_recipe_that_learns_from_one_that_does_not(self):
        words = [*SWEEP, "--vary", "learner.learning_rate=0.01,0.000001"]
        words += ["--until", "games=300", "--games", 1200]
        stopped = self.start(*words)
        self.wait_until(lambda: len(list(self.folder.glob("sweep/**/metrics.jsonl"))) == 2)
        stopped.send_signal(signal.SIGINT)
        stopped.wait()
        self.assertFalse((self.folder / "sweep/sweep.json").exists())

        result = self.objects(*words)[0]
        (difference,) = result["differences"]
        self.assertEqual(result["baseline"], "learner.learning_rate=0.01")
        self.assertEqual(difference["verdict"], "weaker")
        self.assertLess(difference["elo_low"], difference["elo"])
        self.assertEqual(json.loads((self.folder / "sweep/sweep.json").read_text()), result)
        self.assertIn("learning_rate", (self.folder / "sweep/ratings.svg").read_text())
        self.assertEqual(len(list(self.folder.glob("sweep/**/metrics.jsonl"))), 6)
        self.assertEqual(self.objects(*words)[0], result)

    def test_a_wrong_plan_is_refused_before_any_run_starts(self):
        for values, cause in [
            ("learner.reuse=2", "two"),
            ("learner.reuse=2,2.0", "same"),
            ("learner.reuse=2,lots", "lots"),
            ("learner.reuze=2,4", "reuze"),
            ("rules.size=9,11", "rules.size"),
        ]:
            self.assertIn(cause, self.refusal(*SWEEP, "--until", "games=9", "--vary", values))
        self.assertEqual(list(self.folder.glob("sweep/**/config.yaml")), [])
