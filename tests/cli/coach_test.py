import json

from tests.cli.program import ProgramTest

MISSED_WIN = "K10 D4 L10 D5 M10 D6 T19 D7 D8 D3"


def game(first, second, moves):
    return json.dumps({"black": first, "white": second, "moves": moves}) + "\n"


class CoachTest(ProgramTest):
    def test_a_report_sums_up_results_and_sorts_mistakes(self):
        games = game("me", "a", MISSED_WIN) + game("b", "ME", MISSED_WIN) + game("b", "a", "K10")
        report = self.objects("report", "-", "--player", "Me", "--visits", 200, text=games)[0]
        self.assertEqual(
            (report["games"], report["black"]["losses"], report["white"]["wins"]), (2, 1, 1)
        )
        self.assertEqual([opening["records"] for opening in report["openings"]], [[0], [1]])
        kinds = {(one["record"], one["ply"]): one["kind"] for one in report["mistakes"]}
        self.assertEqual(kinds[0, 7], "win-missed")
        text = self.run_program("report", "-", "--player", "me", "--visits", 200, text=games).stdout
        self.assertIn("Wins missed: 1", text)
        self.assertIn(
            "nearest names are 'me'", self.refusal("report", "-", "--player", "MEE", text=games)
        )

    def test_each_kind_of_mistake_is_told_apart(self):
        games = self.folder / "m/games.jsonl"
        self.run_program("match", "step:3", "step:4", "--pairs", 12, "--out", "m")
        report = self.objects("report", games, "--player", "step:3", "--visits", 100)[0]
        kinds = {mistake["kind"] for mistake in report["mistakes"]}
        self.assertLessEqual({"win-missed", "threat-overlooked", "pair-hung", "opening"}, kinds)
        for mistake in report["mistakes"]:
            if mistake["kind"] == "threat-overlooked":
                self.assertEqual(
                    (mistake["played"]["proof"], mistake["better"]["proof"]), ("loss", None)
                )

    def test_a_puzzle_lists_every_move_that_wins(self):
        self.run_program("match", "shipped", "shipped", "--visits", 16, "--pairs", 40, "--out", "m")
        self.run_program("puzzles", "m/games.jsonl", "--out", "p", "--count", 2)
        for puzzle in self.log("p")[1:]:
            analyze = ["analyze", "--position", puzzle["position"], "--visits", 200_000]
            moves = self.objects(*analyze, "--only", " ".join([*puzzle["wins"], "A1", "T19"]))[0][
                "moves"
            ]
            self.assertEqual(
                [move["proof"] for move in moves], ["win"] * len(puzzle["wins"]) + ["loss"] * 2
            )

    def test_steps_are_players_and_vary_their_openings(self):
        self.assertGreater(self.objects("match", "step:11", "level:1", "--pairs", 5)[0]["wins"], 7)
        self.assertIn("from 1 to", self.refusal("match", "step:0", "classic"))
        for step in [8, 13]:
            commands = "play b K10\ngenmove w\ngenmove b\ngenmove w\n"
            gtp = ["gtp", "--step", step, "--seed"]
            lines = {self.run_program(*gtp, seed, text=commands).stdout for seed in range(6)}
            self.assertGreater(len(lines), 3)

    def test_text_calls_pentes_first_player_white_and_json_does_not(self):
        analyze = ["analyze", "--rules", "pente", "--moves", "K10 L9", "--visits", 2]
        self.assertRegex(self.run_program(*analyze).stdout, r"White \(X\)(?s:.*)White is to move")
        self.assertEqual(self.objects(*analyze)[0]["to_move"], "black")
        self.run_program(
            "analyze", "-", "--rules", "pente", "--visits", 2, "--out", "o", text="K10 L9"
        )
        self.assertIn("SGF gives it the black stones", (self.folder / "o").read_text())

    def test_an_illegal_move_is_named_with_its_own_line(self):
        for text, line in [
            ("t\n1. K10 L9\n2. M9 N9\n3. L9\n", 4),
            ("(;B[jj]\n(;W[ll])\n(;W[aa]\n;B[jj]))", 4),
        ]:
            self.assertIn(f"input:{line}: ", self.refusal("convert", "-", "--to", "sgf", text=text))
