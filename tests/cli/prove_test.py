import shutil
import subprocess

from tests.cli.program import DATA, PROGRAM, ProgramTest

WON = "K10 T19 M10 L10 K8 N11"
LOST = "K10 T19 M10 A1 K12 A19 M12"


class ProveTest(ProgramTest):
    def prove(self, store, moves, *flags):
        return self.objects("prove", store, "--moves", moves, *flags)[0]

    def test_a_proof_is_checked_played_shown_and_learned_from(self):
        self.assertEqual(self.prove("s", LOST, "--out", "p.proof")["winner"], "black")
        self.assertEqual(self.objects("verify", "p.proof")[0]["winner"], "black")
        self.assertIn(
            "is for ninuki", self.refusal("gtp", "--proof", "p.proof", "--rules", "pente")
        )

        self.run_program("train", "quick", "--run", "r", "--until", "games=1", "--threads", 1)
        gtp = f"gtp:{PROGRAM} gtp --model r@0 --visits 1 --proof p.proof p.proof"
        (self.folder / "starts").write_text(LOST + "\n")
        for foe in ["shipped", "random"]:
            self.run_program(
                "match", gtp, foe, "--openings", "starts", "--visits", 200, "--out", foe
            )
            games = [game for game in self.log(f"{foe}/games.jsonl") if game["black"] == gtp]
            self.assertEqual([game["result"] for game in games], ["black"])

        analysis = self.objects("analyze", "--moves", LOST, "--visits", 2, "--proof", "p.proof")[0]
        self.assertEqual((analysis["proof"], analysis["moves"][0]["proof"]), ("loss", "loss"))
        self.run_program("book", "merge", "b", "p.proof")
        self.assertEqual(self.objects("book", "show", "b", "--moves", LOST)[0]["proof"], "loss")
        self.assertGreater(self.objects("score", "shipped", "p.proof")[0]["value_accuracy"], 0.9)
        self.assertGreater(self.objects("fit", "quick", "p.proof", "--out", "m")[0]["samples"], 100)

    def test_what_is_proved_is_shared_between_images_and_stores(self):
        self.assertGreater(self.prove("a", WON, "--out", "p.proof")["searched"], 100)
        for store, source in [("b", "a"), ("c", "p.proof")]:
            again = self.prove(store, "K10 A1 H10 J10 K12 G9", "--with", source)
            self.assertEqual((again["winner"], again["searched"]), ("black", 0))

    def test_a_move_to_try_must_be_one_legal_move(self):
        for move, cause in [
            ("K10", "move 7, K10, is illegal"),
            ("K9 J9", "one move"),
            ("Z9", "Z9"),
        ]:
            message = self.refusal("prove", "s", "--moves", WON, "--try", move)
            self.assertRegex(message, f"--try: .*{cause}")
        self.assertFalse((self.folder / "s").exists())

    def test_a_proof_with_a_base_holds_only_what_differs_and_needs_that_base(self):
        self.prove("a", WON, "--out", "base.proof", "--threads", 1)
        near = WON.replace("T19", "S17")
        self.prove("b", near, "--base", "base.proof", "--out", "p.proof", "--threads", 1)
        found = self.prove("b", near, "--out", "whole.proof")
        small, whole = self.objects("verify", "p.proof", "whole.proof")
        self.assertEqual((found["steps"], found["longest"]), (whole["steps"], whole["longest"]))
        self.assertEqual((small["valid"], small["steps"]), (True, whole["steps"]))
        sizes = [(self.folder / name).stat().st_size for name in ["p.proof", "whole.proof"]]
        self.assertLess(sizes[0], sizes[1] / 2)
        analysis = self.objects("analyze", "--moves", near, "--visits", 2, "--proof", ".")[0]
        self.assertEqual(analysis["proof"], "win")

        (self.folder / "away").mkdir()
        for out, cause in [("away/p.proof", "folder of its base"), ("base.proof", "being read")]:
            self.assertIn(cause, self.refusal("prove", "b", "--base", "base.proof", "--out", out))
        self.assertIn("without --base", self.refusal("prove", "b", "--base", "p.proof"))
        (self.folder / "base.proof").unlink()
        self.assertIn("needs its base base.proof", self.refusal("verify", "p.proof"))
        (self.folder / "whole.proof").rename(self.folder / "base.proof")
        for command in [["verify"], ["gtp", "--proof"]]:
            self.assertIn("is not its base", self.refusal(*command, "p.proof"))

    def test_a_small_proof_serves_wherever_a_whole_one_does_but_as_a_base(self):
        self.prove("a", WON, "--out", "base.proof", "--threads", 1)
        self.prove("a", WON, "--out", "small.proof", "--small")
        sizes = [(self.folder / name).stat().st_size for name in ["small.proof", "base.proof"]]
        self.assertLess(sizes[0], sizes[1] / 2)
        near = WON.replace("T19", "S17")
        self.prove("b", near, "--base", "base.proof", "--out", "p.proof", "--small")
        again = self.prove("c", near, "--with", "p.proof", "--out", "again.proof")
        self.assertEqual(again["searched"], 0)
        for check in self.objects("verify", "small.proof", "p.proof", "again.proof"):
            self.assertEqual((check["valid"], check["winner"]), (True, "black"))

        analysis = self.objects("analyze", "--moves", near, "--visits", 2, "--proof", "p.proof")[0]
        self.assertEqual(analysis["proof"], "win")
        self.run_program("book", "merge", "book", "p.proof")
        self.assertEqual(self.objects("book", "show", "book", "--moves", near)[0]["proof"], "win")
        self.assertGreater(self.objects("score", "shipped", "p.proof")[0]["value_accuracy"], 0.9)
        self.assertIn("or --small", self.refusal("prove", "b", "--base", "small.proof"))
        self.assertIn("needs --out", self.refusal("prove", "b", "--small"))

    def test_a_symmetric_position_follows_its_base_on_both_sides(self):
        moves = "K10 T19 J8 A1 L8 T1 K6"
        self.prove("a", moves, "--out", "base.proof", "--threads", 1)
        flags = ["--base", "base.proof", "--out", "p.proof", "--threads", 1]
        self.prove("b", moves.replace("T19", "K19"), *flags)
        sizes = [(self.folder / name).stat().st_size for name in ["p.proof", "base.proof"]]
        self.assertLess(sizes[0], sizes[1] / 10)

    def test_a_kill_loses_nothing_that_was_saved(self):
        saved = 0
        for _ in range(2):
            prover = self.start("prove", "s", "--moves", "K10 T19", "--threads", 2)
            with self.assertRaises(subprocess.TimeoutExpired):
                prover.wait(4)
            self.assertIn("s", self.refusal("prove", "s"))
            prover.kill()
            prover.wait()
            found = self.prove("s", "K10 T19", "--minutes", 0.001)
            self.assertGreaterEqual(found["searched"], saved)
            self.assertIsNone(found["winner"])
            self.assertGreater(found["estimate"], 0)
            saved = found["searched"]

    def test_a_stored_proof_and_store_still_open(self):
        shutil.copy(DATA / "formats/1/small.store", self.folder)
        found = self.prove("small.store", LOST, "--out", "p.proof", "--until", "positions=1")
        self.assertEqual((found["winner"], found["cpu_seconds"]), ("black", 0))
        for version in [2, 3, 4, 5]:
            proof = DATA / f"formats/{version}/win.proof"
            self.assertTrue(self.objects("verify", proof)[0]["valid"])
