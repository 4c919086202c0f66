"""What users stored with a release must open in every later one.

tests/data/formats/N holds files of version N, and they are never rewritten.
"""

import json
import re
import shutil

from tests.cli.program import DATA, ProgramTest


def without_win_rates(page):
    """The released pages of a book had values alone."""
    kept = {key: value for key, value in page.items() if key != "win_rate"}
    if "moves" in kept:
        kept["moves"] = [without_win_rates(move) for move in kept["moves"]]
    return kept


class Version1Test(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(DATA / "formats/1", self.folder, dirs_exist_ok=True)

    def test_a_run_resumes_with_all_its_games(self):
        stored = self.log("run/metrics.jsonl")[-1]
        exported = self.objects("export", "run", "--out", "samples")[0]
        self.assertEqual(exported["positions"], stored["positions"])
        command = ["train", "run/config.yaml", "--run", "run", "--threads", 1]
        resumed = self.objects(*command, "--until", f"games={stored['games'] + 1}")[0]
        self.assertEqual(resumed["generation"], stored["generation"] + 1)
        self.assertGreaterEqual(resumed["steps"], stored["steps"])

    def test_a_model_gives_the_same_output(self):
        expected = json.loads((self.folder / "score.json").read_text())
        self.assertEqual(self.objects("score", "run@3", "match/games.jsonl"), [expected])

    def test_a_dilated_model_gives_the_same_output(self):
        expected = json.loads((self.folder / "dilated-score.json").read_text())
        scored = self.objects("score", "dilated.safetensors", "match/games.jsonl")
        self.assertEqual(scored, [expected])

    def test_a_gated_model_gives_the_same_output_but_for_rounding(self):
        expected = json.loads((self.folder / "gated-score.json").read_text())
        scored = self.objects("score", "gated.safetensors", "match/games.jsonl")[0]
        # The release rounded its weights to other integers. That may turn one position of the 93.
        self.assertAlmostEqual(scored["value_loss"], expected["value_loss"], delta=0.003)
        for key in ["top1", "top5", "value_accuracy"]:
            self.assertAlmostEqual(scored[key], expected[key], delta=0.011)
        rounded_today = {"top1": 0.1613, "value_accuracy": 0.6882, "value_loss": 0.5083}
        self.assertEqual(scored, expected | rounded_today)

    def test_a_gated_model_with_a_broadcast_gives_the_same_output(self):
        expected = json.loads((self.folder / "broadcast-score.json").read_text())
        scored = self.objects("score", "broadcast.safetensors", "match/games.jsonl")
        self.assertEqual(scored, [expected])

    def test_a_tower_gives_the_same_output(self):
        expected = json.loads((self.folder / "tower-score.json").read_text())
        scored = self.objects("score", "tower.safetensors", "match/games.jsonl")[0]
        # LibTorch rounds differently from one processor to the next.
        self.assertAlmostEqual(scored["value_loss"], expected["value_loss"], delta=0.001)
        self.assertAlmostEqual(scored["top5"], expected["top5"], delta=0.03)

    def test_a_match_and_ratings_still_count(self):
        expected = json.loads((self.folder / "match/result.json").read_text())
        # The search's defaults have moved since, and the refusal names the settings of the day.
        refusal = self.refusal("match", "run", "classic", "--out", "match")
        keys = re.findall(r"\w+=[\w.]+", refusal.partition("--a ")[2])
        own = [f"--{side}={key}" for side in "ab" for key in keys]
        command = ["match", "run", "classic", "--pairs", 2, "--out", "match", *own]
        # Later releases add keys.
        self.assertLessEqual(expected.items(), self.objects(*command)[0].items())
        shared = [f"--set={key}" for key in keys]
        rated = self.objects("rate", "run", "--games", 0, "--match", "match", *shared)[0]
        self.assertEqual(sum(player["games"] for player in rated["players"]), 2 * (16 + 4))

    def test_a_proof_still_checks(self):
        self.assertTrue(self.objects("verify", "win.proof")[0]["valid"])

    def test_a_book_shows_the_same_and_grows_on(self):
        expected = json.loads((self.folder / "book.json").read_text())
        [shown] = self.objects("book", "show", "opening.book", "--moves", "K10")
        self.assertEqual(without_win_rates(shown), expected)
        self.run_program("book", "build", "opening.book", "--visits", 32, "--until", "positions=60")
        self.run_program("book", "check", "opening.book")
        self.assertGreaterEqual(self.objects("book", "show", "opening.book")[0]["positions"], 60)

    def test_a_saved_game_keeps_all_that_it_holds(self):
        rewritten = self.run_program("convert", "game.sgf", "--to", "sgf").stdout
        self.assertEqual(rewritten, (self.folder / "game.sgf").read_text())


class Version2Test(ProgramTest):
    def test_a_book_shows_the_same_and_knows_the_way_to_its_notes(self):
        shutil.copytree(DATA / "formats/2", self.folder, dirs_exist_ok=True)
        expected = json.loads((self.folder / "book.json").read_text())
        [shown] = self.objects("book", "show", "opening.book", "--moves", "K10 T19 M10")
        self.assertEqual(without_win_rates(shown), expected)
        self.run_program("book", "export", "opening.book", "--to", "markdown", "--out", "out")
        self.assertRegex((self.folder / "out").read_text(), r"- K10( \w+){5} \*\*\w+\*\*: far")


class OldBoatPenteTest(ProgramTest):
    """Under version 0.1's boat-pente, the fifth pair beat a five that still stood."""

    def setUp(self):
        super().setUp()
        shutil.copytree(DATA / "formats/1/boat", self.folder, dirs_exist_ok=True)
        (self.folder / "boat.book").chmod(0o644)

    def test_a_run_resumes_by_the_command_that_began_it_and_keeps_its_meaning(self):
        self.assertEqual(self.objects("export", "run", "--out", "samples")[0]["games"], 3)
        for games, config in [(4, ["smoke", "--rules", "boat-pente"]), (5, ["run/config.yaml"])]:
            train = ["train", *config, "--run", "run", "--threads", 1]
            self.assertEqual(self.objects(*train, "--until", f"games={games}")[-1]["games"], games)
        self.assertIn("boat_ending: false", (self.folder / "run/config.yaml").read_text())

    def test_a_book_and_a_model_open_with_their_meaning(self):
        rules = ["--rules", "boat-pente,size=9,pairs_to_win=3"]
        self.assertEqual(self.objects("book", "show", "boat.book", *rules)[0]["positions"], 5)
        self.assertIn("pente,size=9", self.run_program("book", "check", "boat.book").stdout)
        self.run_program("book", "import", "boat.book", "run")
        stored = self.log("run/metrics.jsonl")[-1]["model"]
        found = self.objects(
            "openings", "--model", "run", "--count", 1, "--visits", 1, "--out", "o"
        )
        self.assertEqual(found[0]["model"], stored)
