import ninuki
import numpy as np

from tests.cli.program import ProgramTest

RULES = "ninuki,size=9,pairs_to_win=3"


def ignorant(observations):
    return np.zeros((len(observations), 81)), np.zeros(len(observations))


def clinging(observations):
    """Likes the points beside its own stones."""
    own = np.pad(observations[:, 0], [(0, 0), (1, 1), (1, 1)])
    near = sum(own[:, y : y + 9, x : x + 9] for y in range(3) for x in range(3))
    return 3.0 * near, np.zeros((len(observations), 1))


class NetworkTest(ProgramTest):
    def test_the_function_sees_the_board_and_steers_the_search(self):
        board, seen = ninuki.Board(RULES, "E5 F7"), []

        def function(observations):
            seen.append(observations)
            logits, _ = ignorant(observations)
            logits[:] = -np.inf
            logits[:, board.action_of(favourite)] = 0
            return logits, np.full(len(observations), 0.25)

        engine = ninuki.Engine(ninuki.Network(function, RULES))
        for favourite in ["B8", "H2"]:
            found = engine.analyze(board, visits=1)
            self.assertEqual((found["moves"][0]["move"], found["value"]), (favourite, 0.25))
        np.testing.assert_array_equal(seen[0], [board.observation()], strict=True)

    def test_positions_come_in_batches(self):
        sizes = []
        network = ninuki.Network(lambda x: sizes.append(len(x)) or ignorant(x), RULES, batch=8)
        ninuki.SelfPlay(network).games(3)
        self.assertEqual(set(sizes), {8})
        sizes.clear()
        ninuki.Engine(network, threads=2).analyze(ninuki.Board(RULES, "E5 E6"), visits=800)
        self.assertGreater(np.mean(sizes), 3)

    def test_wrong_results_raise_from_every_use(self):
        def failing(_):
            raise KeyError("mine")

        board = ninuki.Board(RULES, "E5 E6 D5 A1")
        uses = [
            lambda network: ninuki.Engine(network, threads=2).analyze(board, visits=99),
            lambda network: ninuki.SelfPlay(network, threads=2).games(1),
            lambda network: ninuki.match(network, "classic", pairs=2, games_at_once=2),
            lambda network: ninuki.rate([network], games=8),
        ]
        for function, error, cause in [
            (failing, KeyError, "mine"),
            (lambda x: None, ValueError, "logits, values"),
            (lambda x: (ignorant(x)[0][:, 1:], ignorant(x)[1]), ValueError, "logits' shape"),
            (lambda x: (ignorant(x)[0], 0.0), ValueError, "values' shape"),
            (lambda x: (ignorant(x)[0] * np.nan, ignorant(x)[1]), ValueError, "logit is"),
            (lambda x: (ignorant(x)[0], ignorant(x)[1] + 2), ValueError, "value is 2"),
        ]:
            for use in uses:
                self.assertRaisesRegex(error, cause, use, ninuki.Network(function, RULES))
        self.assertRaisesRegex(ValueError, "size 19", uses[0], ninuki.Network(ignorant))

    def test_a_function_that_fails_late_ends_the_work_and_leaves_it_usable(self):
        def tiring(observations):
            return ignorant(observations) if next(calls, 0) else 1 / 0

        network = ninuki.Network(tiring, RULES, batch=4)
        engine, self_play = ninuki.Engine(network, threads=2), ninuki.SelfPlay(network, threads=2)
        for use in [
            lambda: engine.analyze(ninuki.Board(RULES, "E5 E6"), visits=2000),
            lambda: self_play.games(4),
            lambda: ninuki.match(network, "random", pairs=2, visits=50, games_at_once=2),
        ]:
            calls = iter(range(1, 30))
            self.assertRaises(ZeroDivisionError, use)
            calls = iter(range(1, 10**9))
            self.assertTrue(use())

    def test_functions_are_matched_and_rated(self):
        better = ninuki.Network(clinging, RULES, batch=1, name="clinging")
        worse = ninuki.Network(ignorant, RULES, batch=1, name="ignorant")
        out = self.folder / "match"
        self.assertGreater(ninuki.match(better, worse, pairs=20, visits=8, out=out)["elo_low"], 0)
        changed = ninuki.Network(clinging, RULES, batch=1, name="ignorant")
        self.assertRaises(ValueError, ninuki.match, better, changed, pairs=30, visits=8, out=out)
        rated = ninuki.rate([better, worse], visits=8, games=160)["players"]
        self.assertEqual([player["name"] for player in rated], ["classic", "clinging", "ignorant"])
        self.assertGreater(rated[1]["elo"], rated[2]["elo"])

    def test_self_play_gives_samples_that_the_learner_takes(self):
        network = ninuki.Network(clinging, RULES)
        samples, again = (ninuki.SelfPlay(network, {"selfplay.visits": 32}).games(60) for _ in "12")
        columns, dense = samples.tensors(), samples.dense()
        np.testing.assert_equal(again.tensors(), columns)
        self.assertEqual(len(set(columns["game_ids"])), 60)
        planes = dense["observations"]
        np.testing.assert_array_equal(planes[:, 0] - planes[:, 1], columns["stones"])
        self.assertEqual(dense["policy"][~dense["legal"]].max(), 0)
        self.assertEqual(set(dense["policy"].sum(1).round(2)) - {0}, {1})
        self.assertTrue(dense["legal"][np.arange(len(samples)), columns["played"]].all())

        samples.save(self.folder / "samples")
        np.testing.assert_equal(ninuki.Samples.load(self.folder / "samples").dense(), dense)
        self.assertGreater(self.objects("fit", "smoke", "samples", "--out", "m")[0]["samples"], 0)
        self.assertRaisesRegex(
            ValueError, "visitz", ninuki.SelfPlay, network, {"selfplay.visitz": 1}
        )
