import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import ninuki
import numpy as np

from tests.cli.program import DATA, ProgramTest

OPEN = "K10 L10 M12"
WON = "K10 K11 M10 A1 L12 A19"


class ModelTest(ProgramTest):
    def test_a_trip_through_numpy_keeps_the_id(self):
        for rules in ["ninuki", "pente", "chek-ro"]:
            model = ninuki.Model.shipped(rules)
            np.savez(self.folder / "weights", **model.weights())
            model.with_weights(dict(np.load(self.folder / "weights.npz"))).save(self.folder / rules)
            self.assertEqual(ninuki.Model.load(self.folder / rules).id, model.id)

    def test_changed_weights_make_a_model_that_the_program_takes(self):
        model = ninuki.Model.shipped()
        weights = model.weights()
        name = min(weights)
        weights[name] *= 0.9
        self.assertFalse(np.array_equal(weights[name], model.weights()[name]))
        changed = model.with_weights(weights)
        self.assertNotEqual(changed.id, model.id)
        changed.save(self.folder / "changed")
        self.run_program("analyze", "--model", "changed", "--moves", OPEN, "--visits", 9)
        for wrong in [weights[name][1:], weights[name] * np.inf, "text", None]:
            self.assertRaisesRegex(ValueError, name, model.with_weights, weights | {name: wrong})

    def test_what_the_module_cannot_run_is_refused(self):
        self.assertRaisesRegex(ValueError, "size=9", ninuki.Model.shipped, "ninuki,size=9")
        self.assertRaisesRegex(
            ValueError, "game.sgf", ninuki.Model.load, DATA / "formats/1/game.sgf"
        )
        tower = ninuki.Engine(DATA / "formats/1/tower.safetensors")
        self.assertRaisesRegex(ValueError, "full ninuki", tower.analyze, ninuki.Board())


class SearchTest(ProgramTest):
    def test_it_finds_what_the_command_line_does(self):
        engine = ninuki.Engine(exploration=1.1)
        flags = ["--visits", 700, "--threads", 1, "--set", "exploration=1.1"]
        for rules, moves in [
            ("ninuki", "K10"),
            ("ninuki", OPEN),
            ("ninuki", WON),
            ("pente", "K10"),
        ]:
            wanted = self.objects("analyze", "--rules", rules, "--moves", moves, *flags)[0]
            for _ in range(2):
                self.assertEqual(engine.analyze(ninuki.Board(rules, moves), visits=700), wanted)

    def test_it_plays_a_game_to_its_end(self):
        engine, board = ninuki.Engine(), ninuki.Board(moves=WON)
        while board.result == "ongoing":
            board.play(engine.best_move(board, visits=2000))
        self.assertEqual(board.result, "black")
        self.assertEqual(engine.analyze(board)["proof"], "loss")
        self.assertRaisesRegex(ValueError, "over", engine.best_move, board)
        self.assertRaisesRegex(ValueError, "over", ninuki.solve, board)

    def test_a_proof_passes_the_checker(self):
        found = ninuki.solve(ninuki.Board(moves=WON), seconds=100, out=self.folder / "win.proof")
        self.assertEqual(found["proof"], "win")
        self.run_program("verify", "win.proof")

    def test_wrong_keys_and_limits_are_named(self):
        self.assertRaisesRegex(ValueError, "explorashun", ninuki.Engine, explorashun=1)
        self.assertRaisesRegex(ValueError, "threads", ninuki.Engine, threads=0)
        for name, value in [("visits", 0), ("seconds", np.nan), ("seconds", -1), ("top", 0)]:
            with self.assertRaisesRegex(ValueError, name):
                ninuki.Engine().analyze(ninuki.Board(), **{name: value})
        self.assertRaisesRegex(
            ValueError, "no network", ninuki.Engine("classic").analyze, ninuki.Board()
        )

    def test_python_runs_during_a_search_and_ctrl_c_ends_it(self):
        engine, board, errors = ninuki.Engine(), ninuki.Board(moves="K10"), []

        def meddle():
            time.sleep(0.5)
            try:
                engine.analyze(board, visits=1)
            except ValueError as error:
                errors.append(str(error))
            signal.raise_signal(signal.SIGINT)

        self.addCleanup(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=meddle).start()
        self.assertRaises(KeyboardInterrupt, engine.analyze, board, seconds=1e6)
        self.assertRegex(errors[0], "another call")
        self.assertEqual(engine.analyze(board, visits=50)["visits"], 50)

    def test_engines_on_threads_agree(self):
        def best(_):
            return ninuki.Engine().analyze(ninuki.Board(moves=OPEN), visits=300)

        with ThreadPoolExecutor(3) as pool:
            self.assertEqual(list(pool.map(best, range(3))), [best(0)] * 3)


class MatchTest(ProgramTest):
    def test_it_plays_the_command_lines_match_and_resumes_it(self):
        wanted = self.objects("match", "shipped", "classic", "--pairs", 4, "--visits", 8)[0]
        out = self.folder / "match"
        self.assertEqual(ninuki.match("shipped", "classic", pairs=2, visits=8, out=out)["games"], 4)
        found = ninuki.match(ninuki.Model.shipped(), "classic", pairs=4, visits=8, out=out)
        self.assertEqual(found | {"folder": 0}, wanted | {"folder": 0})
        self.assertEqual(len(ninuki.read_games(out / "games.jsonl")), 8)
        self.assertRaises(ValueError, ninuki.match, "shipped", "random", out=out)

    def test_each_side_has_its_own_keys(self):
        result = ninuki.match("shipped", "shipped", pairs=10, visits=1, b_keys={"visits": 200})
        self.assertLess(result["score"], 0.35)
        self.assertIsNone(result["folder"])
        self.assertRaisesRegex(ValueError, "pairs", ninuki.match, "classic", "random", pairs=0)
        models = map(ninuki.Model.shipped, ["ninuki", "pente"])
        self.assertRaisesRegex(ValueError, "rules=", ninuki.match, *models)
