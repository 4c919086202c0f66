import json
import os
import unittest
from collections import Counter
from pathlib import Path

from tests.cli.program import DATA, ProgramTest


class JudgeTest(ProgramTest):
    def test_every_rule_case(self):
        text = "".join((DATA / f"{name}-cases.jsonl").read_text() for name in ["rule", "variant"])
        cases = [json.loads(line) for line in text.splitlines()]
        self.assertEqual(len(cases), 344)
        for rules in {case["rules"] for case in cases}:
            chosen = [case for case in cases if case["rules"] == rules]
            games = "\n".join(case["moves"] for case in chosen)
            verdicts = self.objects("judge", "--rules", rules, text=games)
            for case, verdict in zip(chosen, verdicts, strict=True):
                self.assertEqual(verdict, case["verdict"], case)

    @unittest.skipUnless(os.environ.get("NINUKI_PENTE_GAMES"), "NINUKI_PENTE_GAMES is not set")
    def test_the_public_pente_games(self):
        path = Path(os.environ["NINUKI_PENTE_GAMES"])
        tags = [line for line in path.read_text().splitlines() if line.startswith("[Result")]
        winners = [{"1-0": "black", "0-1": "white"}.get(tag.split('"')[1]) for tag in tags]
        counts, illegal = Counter(), {}
        games = zip(self.objects("judge", path, "--rules", "pente"), winners, strict=True)
        for number, (verdict, winner) in enumerate(games, start=1):
            if verdict["illegal"]:
                illegal[number] = verdict["illegal"]["why"]
            else:
                counts["as recorded" if verdict["result"] == winner else verdict["result"]] += 1
        self.assertEqual(counts, {"as recorded": 4421, "ongoing": 485})
        self.assertEqual(illegal, {1004: "opening", 1850: "opening", 4266: "game-over"})

    def test_a_set_up_position_on_a_small_board(self):
        start = ["--size", 9, "--position", "9/9/9/9/3xoo3/9/9/9/9 b 4 0"]
        won, off = self.objects("judge", *start, text="G5\nK10")
        self.assertEqual((won["result"], won["reason"]), ("black", "captures"))
        self.assertEqual(off["illegal"], {"ply": 1, "move": "K10", "why": "off-board"})

    def test_rules_without_a_model_get_the_nearest_and_say_so(self):
        for rules, moves, nearest in [
            ("open-pente", "K10", "pente"),
            ("boat-pente", "K10", "pente"),
            ("ninuki,size=15", "H8", "ninuki"),
        ]:
            done = self.run_program("analyze", "--rules", rules, "--moves", moves, "--visits", 9)
            self.assertIn(f"uses the one for {nearest}.", done.stderr)

    def test_wrong_input_gets_one_line_and_exit_2(self):
        self.assertIn("standard input:2: 'I9'", self.refusal("judge", text="K10\nK10 I9"))
        for words, message in [
            (["judge", "nothing.txt"], "nothing.txt: cannot open"),
            (["judge", "--size", 8], "--size"),
            (["judge", "--rules", "keryo"], "--rules: 'keryo' is not one of"),
            (["judge", "--threads", 0], "--threads"),
            (["jugde"], "did you mean judge?"),
            (["train", "smoke", "--minuts", 1], "did you mean --minutes?"),
            (["train", "smoke", "--until", "game=1"], "did you mean games?"),
            (["train", "smoke", "--set", "batch=1"], "did you mean learner.batch?"),
            (["train", "fast"], "quick"),
            (["match", "classic"], "B is required"),
            (["match", "classic", "random", "--sprt", "5,0"], "--sprt"),
            (["match", "classic", "random", "--visits", 1, "--seconds", 1], "choose one"),
            (["match", ".", "random"], "no models here"),
        ]:
            self.assertIn(message, self.refusal(*words))
        self.assertEqual(list(self.folder.iterdir()), [])
