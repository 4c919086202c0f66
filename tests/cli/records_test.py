import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from tests.cli.program import DATA, PROGRAM, ProgramTest

FILES = DATA / "files"


class RealFilesTest(ProgramTest):
    """Files in the forms that people have."""

    def check(self, case):
        command = ["convert", FILES / case["file"], *case.get("args", ["--to", "moves"])]
        if "error" in case:
            done = subprocess.run([PROGRAM, *command], capture_output=True, text=True)
            self.assertIn(case["error"], done.stderr)
            self.assertIn(f"{case['file']}:1: ", done.stderr)
            self.assertEqual(done.returncode, 0 if done.stdout else 2)
            self.assertEqual(bool(done.stdout), case["file"].startswith("05"))
            return
        self.assertEqual(self.run_program(*command).stdout.splitlines(), case["moves"])
        pgn = self.run_program(*["pgn" if word == "moves" else word for word in command]).stdout
        for key, tag in [("rules", "game"), ("result", "result")]:
            if key in case:
                self.assertIn(f'[{tag} "{case[key]}"]', pgn.lower())

    def test_each_gives_its_right_value(self):
        cases = [json.loads(line) for line in (FILES / "cases.jsonl").read_text().splitlines()]
        self.assertEqual(len(cases), 23)
        for case in cases:
            if "steps" not in case:
                with self.subTest(case["file"]):
                    self.check(case)

    def as_sgf(self, name):
        return self.run_program("convert", FILES / name, "--to", "sgf").stdout

    def test_names_comments_and_endings_are_kept(self):
        for name, pieces in {
            "03a-gametype.pgn": ["PB[first]PW[second]"],
            "03b-pgn-resign.pgn": ["RE[B+R]"],
            "03d-pgn-comments.pgn": ["W[ki]C[a usual reply]", "B[nh]C[too slow]"],
            "04a-trail-byte.sgf": ["C[この手も可能]"],
            "07-desktop-sgf.sgf": ["PB[first]BR[1500]PW[second]WR[1520]DT[2012-04-05]RE[B+]"],
            "10-games.jsonl": ["PB[shipped]PW[random]", "PB[random]PW[shipped]", ":five]"],
        }.items():
            for piece in pieces:
                self.assertIn(piece, self.as_sgf(name), name)

    def review(self, file, out):
        self.run_program("analyze", file, "--visits", 30, "--threads", 1, "--out", out)
        return (self.folder / out).read_text()

    def test_labels_and_marks_outlive_a_conversion_and_a_review(self):
        for sgf in [self.as_sgf("09c-labels.sgf"), self.review(FILES / "09c-labels.sgf", "a")]:
            self.assertRegex(sgf, r"(?s);B\[lh\][^;]*LB\[hh:A\]\[nk:B\]TR\[jj\]")

    def test_a_second_review_takes_the_place_of_the_first(self):
        once = self.review(FILES / "09d-analyse-twice.sgf", "once")
        self.assertIn("was better", once)
        self.assertEqual(once.count("my own note"), 1)
        self.assertEqual(self.review("once", "twice"), once)

    def test_an_opening_counts_once_in_any_order_or_mirror_image(self):
        (self.folder / "o").write_text("K10 K11 J13 A1 B2\nK10 K9 J7 A19 B18\nK10 A1 B2 K11 J13\n")
        for file, left_out in [(FILES / "11-openings.txt", "19 of the 20"), ("o", "o:2, o:3")]:
            match = ["match", "classic", "random", "--openings", file, "--json"]
            done = self.run_program(*match)
            self.assertIn(left_out, done.stderr)
            self.assertEqual(json.loads(done.stdout)["games"], 2)


class ConvertTest(ProgramTest):
    def convert(self, text, to):
        return self.run_program("convert", "-", "--to", to, text=text)

    def test_a_game_goes_through_every_format(self):
        text = "1. k10, l10 2. a1, m10 3. n10*\n"
        for to in ["pgn", "sgf", "relative", "go-sgf", "gui-sgf", "moves"]:
            text = self.convert(text, to).stdout
        self.assertEqual(text, "K10 L10 A1 M10 N10\n")

    def test_bad_games_are_named_and_the_rest_are_kept(self):
        done = self.convert("K10 L9\nK10 I9\nK10 K10\nK10 A1\n", "moves")
        self.assertEqual(done.stdout, "K10 L9\nK10 A1\n")
        self.assertEqual(re.findall(r"input:(\d+)", done.stderr), ["2", "3"])

    def test_a_file_with_no_good_game_is_refused(self):
        text = '[Game "D-Pente"]\n\n1. K10 L9 *\n'
        self.assertIn("variant", self.refusal("convert", "-", "--to", "sgf", text=text))

    def test_the_form_for_viewers_with_an_engine_is_go_with_moves_alone(self):
        sgf = self.convert("K10 L10 A1 M10 N10", "gui-sgf").stdout
        self.assertIn("GM[1]", sgf)
        self.assertNotIn("AE", sgf)

    def test_a_bracketed_pair_comes_off_for_go_viewers_and_reads_back(self):
        rules = ["--rules", "chek-ro"]
        sgf = self.run_program("convert", "-", "--to", "go-sgf", *rules, text="G7 H7 K7 J7").stdout
        self.assertIn("SZ[14]RU[chek-ro]", sgf)
        self.assertIn("AE[hh][ih]", sgf)
        self.assertEqual(self.objects("judge", text=sgf)[0]["pairs"], {"black": 1, "white": 0})

    def test_a_large_file_takes_no_more_memory_than_a_small_one(self):
        def megabytes(game, copies):
            (self.folder / "games").write_text(game * copies)
            process = self.start("convert", "games", "--to", "moves", "--out", "out")
            _, process.returncode, usage = os.wait4(process.pid, 0)
            self.assertEqual((self.folder / "out").read_text(), "K10 L9\n" * copies)
            return usage.ru_maxrss / 1024

        for game in ["K10 L9\n", "(;B[jj];W[kk])", '[Game "Pente"]\n1. K10 L9 *\n']:
            self.assertLess(megabytes(game, 100_000) - megabytes(game, 1), 20, game)

    @unittest.skipUnless(os.environ.get("NINUKI_PENTE_GAMES"), "NINUKI_PENTE_GAMES is not set")
    def test_the_public_games_survive_sgf(self):
        path = os.environ["NINUKI_PENTE_GAMES"]
        to_sgf = self.run_program("convert", path, "--to", "sgf")
        [bad_line] = map(int, re.findall(r"\.pgn:(\d+)", to_sgf.stderr))

        games = {}
        with Path(path).open() as file:
            for number, line in enumerate(file, 1):
                if line.startswith("[Game "):
                    games[number] = moves = []
                elif not line.startswith("["):
                    moves += re.findall(r"[A-T]\d+", line)
        self.assertEqual(len(games), 4909)
        self.assertEqual(sum(line <= bad_line for line in games), 4266)
        del games[max(line for line in games if line <= bad_line)]
        expected = [" ".join(moves) for moves in games.values()]
        self.assertEqual(self.convert(to_sgf.stdout, "moves").stdout.splitlines(), expected)
