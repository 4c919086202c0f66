"""Books that are shipped, merged, exported and used to prepare."""

import csv
import shutil
import sqlite3
from contextlib import closing

from tests.cli.program import DATA, ProgramTest

FAR = "K10 T19 A1 B7 S3 C16"
GAMES = "".join(
    f"(;PB[{black}]PW[{white}]RE[B+]DT[2020-01-{day:02}];B[jj];W[{reply}];B[lj])"
    for day, (black, white, reply) in enumerate(
        [("ann", "bo", "aa"), ("ann", "bo", "ss"), ("cy", "bo", "as"), ("bo", "cy", "kj")], 1
    )
)


class SharingTest(ProgramTest):
    def build(self, book, positions, visits=16, moves=""):
        until = ["--until", f"positions={positions}", "--threads", 1]
        self.run_program("book", "build", book, "--visits", visits, "--moves", moves, *until)

    def note(self, book, moves, text, mark="none"):
        self.run_program("book", "note", book, "--moves", moves, "--text", text, "--mark", mark)

    def move(self, book, moves, *flags):
        *before, last = moves.split()
        page = self.objects("book", "show", book, "--moves", " ".join(before), *flags)[0]
        return next((move for move in page["moves"] if move["move"] == last), None)

    def export(self, book, to, *flags):
        done = self.run_program("book", "export", book, "--to", to, "--out", "out", *flags)
        return (self.folder / "out").read_text(), done.stderr

    def test_the_shipped_books_are_sound_and_cannot_change(self):
        for rules in ["ninuki", "pente"]:
            self.run_program("book", "check", "shipped", "--rules", rules)
            page = self.objects("book", "show", "shipped", "--moves", "K10", "--rules", rules)[0]
            self.assertEqual(sum(move["in_book"] for move in page["moves"]), 54)
            self.assertEqual(page["games"], 0)
        self.assertIn("book merge", self.refusal("book", "build", "shipped"))
        self.assertIn("no book is shipped", self.refusal("book", "show", "shipped", "--size", 9))
        self.run_program("book", "merge", "mine", "shipped")
        own, shipped = (self.objects("book", "show", name)[0] for name in ["mine", "shipped"])
        self.assertEqual((own["value"], own["positions"]), (shipped["value"], shipped["positions"]))

    def test_a_merge_keeps_the_deeper_search_and_both_notes_and_happens_once(self):
        self.build("a", 30, 64)
        self.build("b", 60, 16, "K10 T19")
        self.note("a", FAR, "ours", "play")
        self.note("b", FAR, "theirs", "avoid")
        self.run_program("book", "import", "b", "-", text=GAMES)
        merged = self.objects("book", "merge", "a", "b")[0]
        self.assertEqual((merged["games"], merged["notes"]), (4, 1))
        self.run_program("book", "check", "a")
        self.assertEqual(self.objects("book", "show", "a", "--moves", "K10")[0]["visits"], 64)
        self.assertEqual(self.move("a", "K10 T19")["value"], self.move("b", "K10 T19")["value"])
        self.assertEqual(self.move("a", "K10 T19")["games"], 3)
        note = next(
            row
            for row in csv.DictReader(self.export("a", "csv")[0].splitlines(True))
            if row["note"]
        )
        self.assertEqual(note["mark"], "play")
        self.assertRegex(note["note"], r"(?s)ours.*theirs.*avoid")
        again = self.objects("book", "merge", "a", "b")[0]
        self.assertEqual([again[key] for key in ["positions", "games", "notes"]], [0, 0, 0])
        self.run_program("book", "build", "p", "--rules", "pente", "--until", "positions=1")
        self.assertIn("p: it is for pente", self.refusal("book", "merge", "a", "p"))

    def test_a_small_copy_keeps_every_value_and_grows_again(self):
        def positions(book):
            with closing(sqlite3.connect(self.folder / book)) as file:
                rows = file.execute("SELECT key, stones, value, proof FROM positions")
                return {key: tuple(rest) for key, *rest in rows}

        self.build("big", 100, moves="K10 L10")
        self.build("big", 150, moves="K10 T19 L10 A1 M10 A3")
        self.note("big", FAR, "kept")
        self.run_program("book", "merge", "small", "big", "--positions", 80)
        self.run_program("book", "check", "small")
        big, small = positions("big"), positions("small")
        self.assertEqual(len(small), 80)
        self.assertLessEqual(small.items(), big.items())
        self.assertTrue(any(proof for _, _, proof in small.values()))
        for stones, _, proof in (big[key] for key in big.keys() - small.keys()):
            self.assertGreater(stones, 3)
            self.assertEqual(proof, 0)
        self.assertIn("kept", self.export("small", "csv")[0])
        self.build("small", 120, moves="K10 L10")
        refusal = self.refusal("book", "merge", "tiny", "big", "--positions", 2)
        self.assertIn("big: its proofs and first moves need", refusal)

    def test_a_small_copy_keeps_the_best_line_of_a_won_opening(self):
        self.build("big", 120, moves="K10 T19")
        self.build("big", 260, moves="K10 L10 O13 H12")
        self.run_program("book", "merge", "small", "big", "--positions", 130)
        big, small = (self.move(book, "K10 T19")["pv"] for book in ["big", "small"])
        self.assertGreater(len(big), 4)
        self.assertEqual(small, big)

    def test_a_note_far_from_the_tree_is_in_every_export_and_comes_back_from_sgf(self):
        self.build("a", 20)
        notes = {FAR: ("3 games\n[play] é ]", "none"), "K10 L10": ("", "play")}
        for line, (text, mark) in notes.items():
            self.note("a", line, text, mark)
        for to in ["csv", "markdown", "sgf"]:
            self.assertIn("é", self.export("a", to, "--positions", 2)[0])
        self.assertEqual(self.objects("book", "import", "b", "out")[0]["notes"], 2)
        rows = csv.DictReader(self.export("b", "csv")[0].splitlines(True))
        found = {(row["note"], row["mark"]) for row in rows} - {("", "none")}
        self.assertEqual(found, set(notes.values()))
        self.assertIn("1 note(s) lie outside", self.export("a", "sgf", "--plies", 3)[1])

    def test_the_notes_of_a_version_1_book_are_all_exported(self):
        shutil.copy(DATA / "formats/1/far-notes.book", self.folder)
        rows = csv.DictReader(self.export("far-notes.book", "csv")[0].splitlines())
        lines = {row["note"]: row["line"] for row in rows if row["note"]}
        self.assertEqual(len(lines["two moves off"].split()), 3)
        self.assertEqual(lines["five moves off"], "an unknown position")

    def test_a_build_follows_games_and_notes(self):
        self.run_program("book", "import", "b", "-", text=GAMES)
        self.note("b", "K10 S10 T10", "", "play")
        self.build("b", 20)
        for line in ["K10 T19", "K10 S10", "K10 S10 T10"]:
            self.assertTrue(self.move("b", line)["in_book"], line)

    def test_a_players_habits_and_slips_lead_to_their_games(self):
        self.run_program("book", "import", "b", "-", text=GAMES)
        self.build("b", 40, 200)
        self.assertIsNone(self.move("b", "K10 T19", "--player", "ann")["games"] or None)
        self.assertIn("'ann'", self.refusal("book", "show", "b", "--player", "anne"))
        found = self.objects("book", "prepare", "b", "--player", "BO", "--color", "white")[0]
        self.assertEqual(found["games"], 3)
        self.assertEqual({tuple(line["moves"][:2]) for line in found["lines"]}, {("K10", "T19")})
        self.assertEqual(sum(len(line["played_in"]) for line in found["lines"]), 3)
        games = self.objects("book", "games", "b", "--moves", "K10 A1", "--out", "g.sgf")
        self.assertEqual([game["black"] for game in games], ["cy", "ann", "ann"])
        self.assertEqual(len(self.objects("judge", "g.sgf")), 3)
        rows = csv.DictReader(self.export("b", "csv", "--player", "cy")[0].splitlines())
        self.assertEqual(
            {row["move"] for row in rows if row["line"] == "K10" and int(row["games"])}, {"L10"}
        )

    def test_played_out_games_differ_and_are_kept(self):
        self.build("b", 10, 64, "K10 L10 K13")
        playout = ["book", "playout", "b", "--moves", "K10 L10 K13", "--games", 12, "--effort", 2]
        trial = self.objects(*playout, "--out", "g.sgf")[0]
        games = self.run_program("convert", "g.sgf", "--to", "moves").stdout.splitlines()
        self.assertEqual((len(set(games)), trial["games"] + trial["repeats"]), (trial["games"], 12))
        self.assertGreater(trial["games"], 6)
        won = sum(game["result"] == "white" for game in self.objects("judge", "g.sgf"))
        self.assertAlmostEqual(trial["actual"], won / trial["games"], 3)

    def test_only_the_named_moves_are_searched_and_equally(self):
        only = ["analyze", "--moves", "K10 L9", "--visits", 600, "--only"]
        moves = self.objects(*only, "K14 A1 M10")[0]["moves"]
        self.assertEqual({move["move"] for move in moves}, {"K14", "A1", "M10"})
        self.assertEqual((moves[-1]["move"], {move["visits"] for move in moves}), ("A1", {200}))
        self.assertIn("L9 is illegal (occupied)", self.refusal(*only, "L9"))

    def test_a_value_from_a_few_visits_is_called_a_guess(self):
        analyze = ["analyze", "--moves", "K10 L10", "--visits", 2000, "--top", 99, "--threads", 1]
        moves = self.objects(*analyze)[0]["moves"]
        guesses = [move["move"] for move in moves if move["visits"] < 32 and not move["proof"]]
        self.assertEqual([move["move"] for move in moves if "guess" in move], guesses)
        self.assertRegex(self.run_program(*analyze).stdout, rf"\n{guesses[0]} +\? ")

    def test_the_second_stones_distance_is_a_rule(self):
        def is_legal(rules, third):
            game = self.objects("judge", "--rules", rules, text=f"K10 L10 {third}")[0]
            return game["plies"] == 3

        for distance, inside, outside in [(2, "K11", "K12"), (3, "K12", "K13"), (4, "K13", "K14")]:
            rules = f"ninuki,second_stone_distance={distance}"
            self.assertEqual([is_legal(rules, inside), is_legal(rules, outside)], [False, True])
        self.assertTrue(is_legal("pente,second_stone_distance=1", "K11"))
        self.run_program("book", "show", "shipped", "--rules", "pente,second_stone_distance=3")
        too_far = "ninuki,size=9,second_stone_distance=5"
        self.assertIn("leaves no point", self.refusal("judge", "--rules", too_far))
