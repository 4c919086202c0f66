"""Talks to a GTP engine."""

import subprocess


class Engine:
    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def ask(self, command: str) -> str | None:
        """Nothing if it refuses."""
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        self.process.stdout.readline()
        if not answer:
            raise SystemExit(f"an engine ended at `{command}`")
        return answer[1:].strip() if answer.startswith("=") else None
