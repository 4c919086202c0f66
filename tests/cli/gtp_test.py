import re
import subprocess

from tests.cli.program import ProgramTest

OPEN_THREE = "(;B[jj];W[aa];B[kj];W[ac];B[lj];W[ae])"


class GtpTest(ProgramTest):
    def answers(self, *commands):
        return self.run_program("gtp", "--visits", 50, text="\n".join(commands)).stdout.split(
            "\n\n"
        )

    def analysed(self, *commands):
        """The visits by move, in the first report after the commands."""
        engine = self.start("gtp", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        engine.stdin.write("\n".join(commands) + "\n")
        engine.stdin.flush()
        report = next(line for line in engine.stdout if line.startswith(("info", "?")))
        engine.communicate("quit\n")
        return {move: int(n) for move, n in re.findall(r"move (\w+) visits (\d+)", report)}

    def test_loadsgf_sets_up_the_position_before_a_move(self):
        (self.folder / "g.sgf").write_text(OPEN_THREE)
        side = "gogui-rules_side_to_move"
        answers = self.answers("loadsgf g.sgf 4", side, "loadsgf g.sgf", side, "loadsgf none")
        self.assertEqual(answers[:4], ["= ", "= white", "= ", "= black"])
        self.assertIn("? cannot load file", answers[4])

    def test_it_resigns_once_the_game_is_over(self):
        (self.folder / "g.txt").write_text("K10 A1 L10 A3 M10 A5 N10 A7 O10")
        self.assertEqual(self.answers("loadsgf g.txt", "genmove w")[1], "= resign")

    def test_allow_and_avoid_hold_to_the_letter(self):
        allowed = self.analysed("play b K10", "lz-analyze w 20 allow w J10,K9,pass 1")
        self.assertEqual(set(allowed), {"J10", "K9"})
        avoided = self.analysed("play b K10", "lz-analyze interval 20 avoid w A1:T10 1")
        self.assertGreater(min(int(move[1:]) for move in avoided), 10)

    def test_a_proved_move_has_a_visit_and_can_be_avoided(self):
        (self.folder / "g.sgf").write_text(OPEN_THREE)
        [(win, visits)] = self.analysed("loadsgf g.sgf", "lz-analyze 5").items()
        self.assertEqual(visits, 1)
        others = self.analysed("loadsgf g.sgf", f"lz-analyze 5 avoid b {win} 1")
        self.assertTrue(others and win not in others)
