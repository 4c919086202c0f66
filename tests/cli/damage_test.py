"""Every kind of stored file, with every kind of damage, is refused by name and left as it is."""

import shutil
import sqlite3
from contextlib import closing

from tests.cli.program import DATA, ProgramTest

STORED = DATA / "formats/1"
SEGMENT = "run/games/0000000000-000000000000.games"
MODEL = "run/models/000003.safetensors"
CHECKPOINT = "run/checkpoint.safetensors"
BOOK = "opening.book"
RESUME = ["train", "run/config.yaml", "--run", "run", "--until", "games=1000000", "--minutes", 0.01]


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]


def newer_tensor_file(data):
    assert b'"version":"1"' in data
    return data.replace(b'"version":"1"', b'"version":"9"')


class DamageTest(ProgramTest):
    def check(self, name, commands, newer, flips=None):
        whole = (STORED / name).read_bytes()
        size = len(whole)
        damages = {"empty": b"", "text": b"K10 L9\n", "newer": newer(whole)}
        damages |= {f"cut at {at}": whole[:at] for at in [7, 100]}
        damages |= {"cut in half": whole[: size // 2]} if name != SEGMENT else {}
        damages |= {
            f"flip at {at}": flipped(whole, at) for at in flips or [1, 20, size // 2, size - 1]
        }
        damages |= {"huge length": whole[:4] + b"\xff" * 20 + whole[24:]}
        for other in {MODEL, CHECKPOINT, SEGMENT, BOOK} - {name}:
            damages[f"a copy of {other}"] = (STORED / other).read_bytes()
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)
        for damage, data in damages.items():
            (self.folder / name).write_bytes(data)
            for command in commands:
                with self.subTest(damage=damage, command=command[0]):
                    message = self.refusal(*command)
                    self.assertIn(name, message)
                    self.assertEqual("upgrade Ninuki" in message, damage == "newer", message)
                    self.assertEqual((self.folder / name).read_bytes(), data)

    def test_a_model(self):
        self.check(MODEL, [["gtp", "--model", "run"]], newer_tensor_file)

    def test_a_checkpoint(self):
        self.check(CHECKPOINT, [RESUME], newer_tensor_file)

    def test_a_segment(self):
        newer = (DATA / "fuzz/segment/bad-newer-version").read_bytes()
        self.check(SEGMENT, [RESUME, ["export", "run", "--out", "samples"]], lambda _: newer)

    def test_a_book(self):
        def newer(data):
            (path := self.folder / "newer").write_bytes(data)
            with closing(sqlite3.connect(path)) as book:
                book.execute("PRAGMA user_version = 9")
            return path.read_bytes()

        # Elsewhere a flip may land in unused space, where it does no harm.
        with closing(sqlite3.connect(f"file:{STORED / BOOK}?immutable=1", uri=True)) as book:
            (entry,) = book.execute("SELECT entry FROM positions WHERE stones = 0").fetchone()
        whole = (STORED / BOOK).read_bytes()
        flips = [1, 69, whole.rindex(entry) + len(entry) // 2]
        commands = [["book", command, BOOK] for command in ["show", "check"]]
        self.check(BOOK, commands, newer, flips)

    def test_a_checkpoint_of_a_newer_release_is_not_taken_for_a_damaged_one(self):
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)
        path = self.folder / CHECKPOINT
        shutil.copy(path, path.with_name("checkpoint-previous.safetensors"))
        path.write_bytes(newer_tensor_file(path.read_bytes()))
        self.assertIn("upgrade Ninuki", self.refusal(*RESUME))
        self.assertTrue(path.exists())
