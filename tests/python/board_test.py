import copy
import json
import pickle

import ninuki
import numpy as np

from tests.cli.program import DATA, ProgramTest


def verdict_of(case):
    board, illegal = ninuki.Board(case["rules"]), None
    for move in case["moves"].split():
        try:
            board.play(move)
        except ValueError:
            illegal = move
            break
    return {
        "plies": len(board.moves),
        "result": board.result,
        "reason": board.reason,
        "pairs": board.pairs,
        "forbidden": set(board.forbidden_points()),
        "illegal": illegal,
    }


class BoardTest(ProgramTest):
    def test_the_rule_cases(self):
        for name in ["rule-cases.jsonl", "variant-cases.jsonl"]:
            cases = [json.loads(line) for line in (DATA / name).read_text().splitlines()]
            self.assertGreater(len(cases), 10)
            for case in cases:
                wanted = case["verdict"] | {"forbidden": set(case["verdict"]["forbidden"])}
                wanted["illegal"] = wanted["illegal"] and wanted["illegal"]["move"]
                self.assertEqual(verdict_of(case), wanted, case)

    def test_an_observation_is_from_the_side_to_move(self):
        board = ninuki.Board("ninuki,size=9", "E5 F5 A1 G5 H5")
        wanted = np.zeros((5, 9, 9), np.int8)
        wanted[1, [4, 0, 4], [4, 0, 7]] = wanted[4] = 1
        np.testing.assert_array_equal(board.observation(), wanted, strict=True)
        self.assertEqual((board.action_of("H5"), board.move_of(43)), (43, "H5"))
        board.play(np.int64(1))
        self.assertEqual(board.moves[-1], "B1")
        self.assertEqual(board.observation()[2:, 0, 0].tolist(), [1, 1, 0])

    def test_copies_are_whole_and_apart(self):
        board = ninuki.Board("boat-pente,size=9", "A1 A2", "9/9/9/9/4xo3/9/9/9/9 b 1 0")
        copies = [board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))]
        for other in [*copies, eval(repr(board), {"Board": ninuki.Board})]:
            self.assertEqual((other.rules, other.position), (board.rules, board.position))
            other.undo()
            self.assertEqual((other.moves, board.moves), (["A1"], ["A1", "A2"]))

    def test_wrong_input_raises_and_changes_nothing(self):
        board = ninuki.Board("ninuki,size=9", "E5")
        for move in ["E5", "K10", "I5", "", "E6 E7", "\0", "é", -1, 81, 2**40]:
            self.assertRaises(ValueError, board.play, move)
        for move in [None, 1.5, 2**70, b"E6", "\ud800"]:
            self.assertRaises(TypeError, board.play, move)
        self.assertEqual(board.moves, ["E5"])
        self.assertRaisesRegex(ValueError, "no move", ninuki.Board().undo)
        self.assertRaisesRegex(ValueError, "chess", ninuki.Board, "chess")
        self.assertRaises(ValueError, ninuki.Board, position="9/9 b 0 0")

    def test_records_go_out_and_come_back(self):
        games = [ninuki.Board("pente", "K10 L9 N10"), ninuki.Board("pente", "K10 A1")]
        path = self.folder / "games.sgf"
        ninuki.write_games(path, games)
        ninuki.write_games(str(path), ninuki.read_games(path))
        self.assertEqual([repr(r.board()) for r in ninuki.read_games(path)], [*map(repr, games)])
        self.assertRaisesRegex(ValueError, "sgf", ninuki.write_games, path, games, "docx")

    def test_a_bad_game_is_named_by_its_line(self):
        path = self.folder / "games.txt"
        path.write_bytes(b"\xef\xbb\xbfK10 L9\r\nK10 K10\r\nk10 a1\r\n")
        self.assertRaisesRegex(ValueError, "games.txt:2", ninuki.read_games, path)
        with self.assertWarnsRegex(UserWarning, "games.txt:2"):
            self.assertEqual(len(ninuki.read_games(path, skip_bad=True)), 2)
        self.assertRaisesRegex(ValueError, "nowhere", ninuki.read_games, self.folder / "nowhere")
