import csv
import re
import subprocess

from tests.cli.program import ProgramTest

BUILD = ["book", "build", "b", "--visits", 16]


class AnalyzeTest(ProgramTest):
    def test_mirror_images_of_a_move_come_once(self):
        analysis = self.objects("analyze", "--moves", "K10", "--visits", 5000, "--top", 54)[0]
        self.assertEqual((analysis["to_move"], analysis["proof"]), ("white", None))
        self.assertEqual(analysis["best"], analysis["moves"][0]["pv"][0])
        offsets = [
            sorted([abs("ABCDEFGHJKLMNOPQRST".index(name[0]) - 9), abs(int(name[1:]) - 10)])
            for name in (move["move"] for move in analysis["moves"])
        ]
        self.assertGreater(len(offsets), 2)
        self.assertEqual(len(offsets), len(set(map(tuple, offsets))))

    def test_a_proved_line_runs_to_the_end_of_the_game(self):
        start = "K10 A1 L10 A3 M10 A5"
        analysis = self.objects("analyze", "--moves", start)[0]
        self.assertEqual((analysis["proof"], analysis["value"]), ("win", 1))
        game = " ".join([start, *analysis["moves"][0]["pv"]])
        self.assertEqual(self.objects("judge", text=game)[0]["result"], "black")

    def test_text_and_json_give_one_win_rate_which_is_surer_than_the_value(self):
        command = ["analyze", "--moves", "K10 L10", "--visits", 200, "--threads", 1]
        analysis = self.objects(*command)[0]
        self.assertGreater(analysis["win_rate"], (1 + analysis["value"]) / 2 + 0.05)
        shown = re.search(r"Black ([\d.]+)%", self.run_program(*command).stdout)
        self.assertAlmostEqual(float(shown[1]), 100 * analysis["win_rate"], delta=0.06)

    def test_a_game_is_reviewed_and_written_back(self):
        game = "K10 D4 L10 D5 M10 D6 T19 D7 D8 D3\n"
        moves = self.objects("analyze", "-", "--visits", 100, "--out", "out.sgf", text=game)
        self.assertEqual([move["played"] for move in moves if move["lost_here"]], ["T19"])
        self.assertIn("BM[2]", (self.folder / "out.sgf").read_text())
        self.assertEqual(self.run_program("convert", "out.sgf", "--to", "moves").stdout, game)

    def test_lz_analyze_streams_until_the_next_command(self):
        gtp = self.start("gtp", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        gtp.stdin.write("play b K10\nlz-analyze w 1\n")
        gtp.stdin.flush()
        lines = [gtp.stdout.readline() for _ in range(6)]
        for line in lines[3:]:
            self.assertRegex(line, r"^info move \w+ visits \d+ winrate \d+ prior \d+ .*order 0 pv ")
        gtp.stdin.write("7 name\n")
        gtp.stdin.close()
        with gtp.stdout:
            self.assertTrue(("\n" + gtp.stdout.read()).endswith("\n\n=7 Ninuki\n\n"))


class BookTest(ProgramTest):
    def show(self, moves="", *flags):
        return self.objects("book", "show", "b", "--moves", moves, *flags)[0]

    def export(self, to, *flags):
        self.run_program("book", "export", "b", "--to", to, "--out", "out", *flags)
        return (self.folder / "out").read_text()

    def test_it_is_read_while_it_grows_and_survives_a_kill(self):
        self.run_program(*BUILD, "--until", "positions=10")
        builder = self.start(*BUILD, "--threads", 1)
        self.wait_until(lambda: self.show()["positions"] > 10)
        self.assertIn("b", self.refusal(*BUILD))
        seen = self.show()["positions"]
        builder.kill()
        builder.wait()
        kept = self.objects("book", "check", "b")[0]["positions"]
        self.assertGreaterEqual(kept, seen)
        grown = self.objects(*BUILD, "--until", f"positions={kept + 5}", "--threads", 1)[0]
        self.assertEqual(grown["positions"], kept + 5)

    def test_games_and_notes_stand_beside_the_values(self):
        self.run_program(*BUILD, "--until", "positions=50")
        games = "K10 T19 1-0\nK10 A1 B2 0-1\n"
        self.assertEqual(self.objects("book", "import", "b", "-", text=games)[0]["added"], 2)
        self.assertEqual(self.objects("book", "import", "b", "-", text=games)[0]["known"], 2)
        note = '=1+1, "]|<b>'
        self.run_program("book", "note", "b", "--moves", "K10 A19", "--mark=avoid", "--text", note)

        move = self.show("K10")["moves"][-1]
        self.assertEqual(
            [move[key] for key in ["move", "value", "games", "wins", "mark", "note"]],
            ["T19", None, 2, 1, "avoid", note],
        )
        rows = list(csv.DictReader(self.export("csv").splitlines()))
        self.assertEqual([row["note"] for row in rows if row["note"]], ["'" + note])
        self.assertIn(r"\]\|\<b\>", self.export("markdown"))
        left = self.objects("analyze", "--moves", "K10 T1", "--book", "b", "--visits", 2)[0]
        self.assertEqual((left["left_book"], left["left_repertoire"]), (2, 2))

    def test_its_exports_are_read_by_the_other_commands(self):
        self.run_program(*BUILD, "--until", "positions=300", "--threads", 1)
        main_line = self.run_program("convert", "-", "--to", "moves", text=self.export("sgf"))
        self.assertEqual(main_line.stdout.split()[:3], self.show()["moves"][0]["pv"][:3])

        openings = self.export("openings", "--positions", 4, "--margin", 0.9).splitlines()
        self.assertEqual(len(openings), 4)
        match = ["match", "random", "random", "--openings", "out", "--out", "m"]
        self.assertEqual(self.objects(*match)[0]["games"], 8)

    def test_self_play_starts_from_a_file_and_its_games_can_be_imported(self):
        (self.folder / "starts").write_text("E5 A1 A9\n")
        keys = ["--set=selfplay.openings=starts", "--set=selfplay.openings_share=1"]
        self.run_program("train", "smoke", "--run", "run", "--until", "games=20", *keys)
        games = self.log("run/metrics.jsonl")[-1]["games"]
        self.assertEqual(self.objects("book", "import", "b", "run")[0]["added"], games)
        self.assertEqual(sum(move["games"] for move in self.show("E5 A1 A9")["moves"]), games)

    def test_gtp_plays_from_it(self):
        self.run_program(*BUILD, "--until", "positions=200", "--threads", 1)
        line = self.show()["moves"][0]["pv"][:3]
        commands = "genmove b\ngenmove w\ngenmove b\n"
        # With no book, an hour a move would time the test out.
        done = self.run_program("gtp", "--book", "b", "--seconds", 3600, text=commands)
        self.assertEqual(done.stdout.replace("=", "").split(), line)

    def test_play_outs_are_set_against_its_values(self):
        self.run_program(*BUILD, "--until", "positions=100", "--threads", 1)
        trial = self.objects("book", "playout", "b", "--moves", "K10", "--games", 4, "--effort", 1)
        self.assertEqual(trial[0]["games"], 4)
        self.assertAlmostEqual(trial[0]["predicted"], self.show("K10")["win_rate"], 3)

    def test_other_rules_and_other_files_are_refused(self):
        self.run_program(*BUILD, "--until", "positions=2")
        self.assertIn("is for ninuki", self.refusal(*BUILD, "--rules", "pente"))
        (self.folder / "text").write_text("K10 L9\n")
        self.assertIn("text: not a book", self.refusal("book", "build", "text"))
        self.assertEqual((self.folder / "text").read_text(), "K10 L9\n")
