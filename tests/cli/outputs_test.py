"""No output destroys anything."""

import resource
import shutil
import signal
import subprocess

from tests.cli.program import DATA, PROGRAM, ProgramTest

WON = ["--moves", "E5 A1 F5 A3 D5 J9"]


class OutputsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(DATA / "formats/1", self.folder, dirs_exist_ok=True)
        for path in self.folder.rglob("*"):
            path.chmod(0o755 if path.is_dir() else 0o644)
        (self.folder / "a.txt").write_text("K10 L9\n")

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def convert(self, out, source="a.txt"):
        return ["convert", source, "--to", "sgf", "--out", out]

    def test_files_in_use_and_of_another_kind_are_refused(self):
        (self.folder / "link").symlink_to("opening.book")
        before = self.contents()
        precious = ["opening.book", "link", "opening.book-wal", "win.proof", "gated.safetensors"]
        kept = ["run/config.yaml", "run/metrics.jsonl", "match/games.jsonl", "new/../a.txt"]
        for words in [
            *map(self.convert, precious + kept),
            ["analyze", "a.txt", "--out", "opening.book"],
            ["solve", *WON, "--model", "gated.safetensors", "--out", "gated.safetensors"],
            ["export", "run", "--out", "run/checkpoint.safetensors"],
            ["export", "run", "--out", "gated.safetensors"],
            ["fit", "smoke", "run", "--out", "run/models/000003.safetensors"],
            ["book", "export", "opening.book", "--to", "csv", "--out", "win.proof"],
            ["openings", "--out", "gated.safetensors"],
        ]:
            self.assertIn("--out: ", self.refusal(*words))
        with (self.folder / "a.txt").open() as file:
            self.assertEqual(self.start(*self.convert("a.txt", "-"), stdin=file).wait(), 2)
        with (self.folder / "a.txt").open("a") as file:
            self.assertEqual(self.start("convert", "a.txt", "--to", "sgf", stdout=file).wait(), 2)
        self.assertEqual(self.contents(), before)

    def test_a_file_of_the_same_kind_is_replaced(self):
        self.run_program("solve", *WON, "--model", "gated.safetensors", "--out", "win.proof")
        self.assertIn("9/9/9/9/3xxx3", (self.folder / "win.proof").read_text().replace("8o", "9"))

    def test_a_part_file_a_link_and_a_mode_are_left_as_they_were(self):
        source, target = self.folder / "dl.sgf.part", self.folder / "target"
        source.write_text("K10 L9\n")
        target.write_text("old")
        target.chmod(0o600)
        (self.folder / "dl.sgf").symlink_to("target")
        self.run_program(*self.convert("dl.sgf", source))
        self.assertEqual(source.read_text(), "K10 L9\n")
        self.assertTrue((self.folder / "dl.sgf").is_symlink())
        self.assertIn(";W[kk]", target.read_text())
        self.assertEqual(target.stat().st_mode & 0o777, 0o600)

    def test_a_failed_write_through_a_link_leaves_the_old_file(self):
        (self.folder / "link").symlink_to("game.sgf")
        before = self.contents()
        done = subprocess.run(
            [PROGRAM, *self.convert("link")],
            cwd=self.folder,
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
        )
        self.assertEqual(done.returncode, 1)
        self.assertEqual(self.contents(), before)

    def test_an_interrupted_review_goes_beside_the_whole_one(self):
        (self.folder / "many").write_text("K10 L9 M12\n" * 5000)
        before = (self.folder / "game.sgf").read_text()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = self.start("analyze", "many", "--visits", 200, "--out", "game.sgf", **pipes)
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        self.assertIn("only those", process.communicate()[1])
        self.assertEqual((self.folder / "game.sgf").read_text(), before)
        self.assertIn("C[", (self.folder / "game-unfinished-1.sgf").read_text())

    def test_a_users_config_in_the_run_folder_is_left_alone(self):
        (self.folder / "d").mkdir()
        text = "# Mine.\nrules:\n  size: 9  # Small.\n"
        (self.folder / "d/config.yaml").write_text(text)
        for games in [1, 2]:
            train = ["train", "d/config.yaml", "--run", "d", "--seed", 5, "--threads", 1]
            self.assertEqual(self.objects(*train, "--until", f"games={games}")[-1]["games"], games)
        self.assertEqual((self.folder / "d/config.yaml").read_text(), text)
        self.assertIn("seed: 5", (self.folder / "d/resolved.yaml").read_text())

    def test_a_read_only_book_is_read_without_a_trace(self):
        (self.folder / "opening.book").chmod(0o444)
        before = self.contents()
        self.run_program("book", "show", "opening.book")
        self.assertEqual(self.contents(), before)

    def test_a_book_is_no_file_of_games_and_a_proof_is_of_its_own_rules(self):
        self.assertIn("a book", self.refusal("book", "import", "new.book", "opening.book"))
        self.assertFalse((self.folder / "new.book").exists())
        for flags in [["--rules", "pente"], ["--size", 11]]:
            self.assertIn("says nothing of", self.refusal("verify", "win.proof", *flags))
