import os
import re
import unittest
from pathlib import Path

from tests.cli.program import ProgramTest


class ConvertTest(ProgramTest):
    def convert(self, text, to):
        return self.run_program("convert", "-", "--to", to, text=text)

    def test_a_game_goes_through_every_format(self):
        text = "1. k10, l10 2. a1, m10 3. n10*\n"
        for to in ["pgn", "sgf", "relative", "go-sgf", "moves"]:
            text = self.convert(text, to).stdout
        self.assertEqual(text, "K10 L10 A1 M10 N10\n")

    def test_bad_games_are_named_and_the_rest_are_kept(self):
        done = self.convert("K10 L9\nK10 I9\nK10 K10\nK10 A1\n", "moves")
        self.assertEqual(done.stdout, "K10 L9\nK10 A1\n")
        self.assertEqual(re.findall(r"input:(\d+)", done.stderr), ["2", "3"])

    def test_a_file_with_no_good_game_is_refused(self):
        text = '[Game "D-Pente"]\n\n1. K10 L9 *\n'
        self.assertIn("variant", self.refusal("convert", "-", "--to", "sgf", text=text))

    def test_the_input_is_never_overwritten(self):
        (self.folder / "games").write_text("K10 L9\n")
        self.refusal("convert", "games", "--to", "sgf", "--out", "./games")
        self.assertEqual((self.folder / "games").read_text(), "K10 L9\n")

    @unittest.skipUnless(os.environ.get("NINUKI_PENTE_GAMES"), "NINUKI_PENTE_GAMES is not set")
    def test_the_public_games_survive_sgf(self):
        path = os.environ["NINUKI_PENTE_GAMES"]
        to_sgf = self.run_program("convert", path, "--to", "sgf")
        bad_lines = {int(line) for line in re.findall(r"\.pgn:(\d+)", to_sgf.stderr)}
        self.assertEqual(len(bad_lines), 3)

        games = {}
        with Path(path).open() as file:
            for number, line in enumerate(file, 1):
                if line.startswith("[Game "):
                    games[number] = moves = []
                elif not line.startswith("["):
                    moves += re.findall(r"[A-T]\d+", line)
        self.assertEqual(len(games), 4909)
        expected = [" ".join(moves) for line, moves in games.items() if line not in bad_lines]
        self.assertEqual(self.convert(to_sgf.stdout, "moves").stdout.splitlines(), expected)
