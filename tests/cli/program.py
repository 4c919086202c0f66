"""Runs the built program in a scratch folder."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = str(Path("cli/ninuki").absolute())
DATA = Path("tests/data").absolute()
SMOKE = ["train", "smoke", "--run", "run", "--set", "run.generation_positions=400"]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(dir=os.environ.get("TEST_TMPDIR"))
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, *words, text="", status=0):
        done = subprocess.run(
            [PROGRAM, *map(str, words)], input=text, text=True, capture_output=True, cwd=self.folder
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def objects(self, *words, text=""):
        output = self.run_program(*words, "--json", text=text).stdout
        return [json.loads(line) for line in output.splitlines()]

    def refusal(self, *words, text=""):
        done = self.run_program(*words, text=text, status=2)
        self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1), done.stderr)
        return done.stderr

    def start(self, *words, **options):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen([PROGRAM, *map(str, words)], cwd=self.folder, **quiet | options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def log(self, name):
        """The whole lines of a log, which may be growing."""
        path = self.folder / name
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        return [json.loads(line) for line in lines]

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.005)
