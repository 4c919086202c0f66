import re
import shlex
import subprocess
from pathlib import Path

from tests.cli.program import PROGRAM, ProgramTest

ENGINE = Path("cli/ninuki-engine").absolute()


def output_of(*words):
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def commands_in(help_text):
    return re.findall(r"^  ([a-z]+)  ", help_text.partition("SUBCOMMANDS:")[2], re.MULTILINE)


class HelpTest(ProgramTest):
    def test_every_command_has_an_example_that_uses_its_own_flags(self):
        commands = [[name] for name in commands_in(output_of(PROGRAM, "--help"))]
        commands += [["book", name] for name in commands_in(output_of(PROGRAM, "book", "--help"))]
        self.assertGreater(len(commands), 20)
        for command in commands:
            text = output_of(PROGRAM, *command, "--help")
            usage, _, example = text.partition("Example: ")
            words = shlex.split(example)
            self.assertEqual(words[: 1 + len(command)], ["ninuki", *command])
            for flag in [word for word in words if word.startswith("--")]:
                self.assertTrue(flag in usage or command == ["book"], example)

    def test_the_engine_knows_its_name_and_what_it_lacks(self):
        self.assertRegex(output_of(PROGRAM, "--version"), r"^ninuki \d+\.\d+\.\d+$")
        self.assertRegex(output_of(ENGINE, "--version"), r"^ninuki-engine \d")
        self.assertIn("Example: ninuki-engine gtp", output_of(ENGINE, "gtp", "--help"))
        done = subprocess.run([ENGINE, "train", "quick"], capture_output=True, text=True)
        self.assertEqual(done.returncode, 2)
        self.assertIn("use the full ninuki", done.stderr)
