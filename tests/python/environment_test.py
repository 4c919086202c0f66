import unittest

import ninuki
import numpy as np


class EnvironmentTest(unittest.TestCase):
    def test_it_plays_as_separate_boards_do(self):
        seen = set()
        for rules in ["ninuki,size=9", "pente,size=10", "chek-ro,pairs_to_win=1", "ninuki"]:
            environment = ninuki.Environment(8, rules, seed=3)
            boards = [ninuki.Board(rules) for _ in range(8)]
            observations, legal = environment.reset()
            for _ in range(400):
                for board, planes, mask in zip(boards, observations, legal, strict=True):
                    self.assertTrue(np.array_equal(planes, board.observation()))
                    actions = [board.action_of(move) for move in board.legal_moves()]
                    self.assertEqual(np.flatnonzero(mask).tolist(), actions)
                    seen.update(["ban"] * len(board.forbidden_points()))
                actions = environment.random_actions()
                observations, legal, rewards, done = environment.step(actions)
                for index, board in enumerate(boards):
                    mover = board.to_move
                    board.play(actions[index])
                    reward = {"ongoing": 0, "draw": 0, mover: 1}.get(board.result, -1)
                    self.assertEqual(
                        (rewards[index], done[index]), (reward, board.result != "ongoing")
                    )
                    seen.add(reward)
                    if done[index]:
                        boards[index] = ninuki.Board(rules)
            self.assertEqual(environment.board(5).moves, boards[5].moves)
        self.assertEqual(seen, {"ban", -1, 0, 1})

    def test_random_actions_are_seeded_and_even(self):
        draws = []
        for seed in [1, 1, 2]:
            environment = ninuki.Environment(8000, "ninuki,size=9", seed)
            environment.step(environment.random_actions())
            draws.append(environment.random_actions())
        self.assertEqual([np.array_equal(draws[0], other) for other in draws[1:]], [True, False])
        counts = np.delete(np.bincount(draws[0]), 40)
        self.assertTrue(counts.min() > 60 and counts.max() < 145, counts)

    def test_one_wrong_action_moves_no_game(self):
        environment = ninuki.Environment(2, "ninuki,size=9")
        for actions, cause in [
            ([40, 41], r"actions\[1\]: 41 .*opening"),
            ([40, -1], "off-board"),
            ([40, 2**32 + 40], "off-board"),
            ([40], r"shape is \(1,\)"),
            ([[40, 40]], "shape"),
            ([40.0, 40.5], "float64"),
            (None, "object"),
        ]:
            self.assertRaisesRegex(ValueError, cause, environment.step, actions)
        self.assertEqual(environment.board(0).moves, [])
        environment.step(np.array([40, 0, 40], np.uint8)[::2])
        self.assertEqual(environment.board(1).moves, ["E5"])
        self.assertRaises(ValueError, environment.board, 2)
        for games in [0, -1, 10**9]:
            self.assertRaisesRegex(ValueError, "games", ninuki.Environment, games)
