"""A learner and workers, with a real Valkey on loopback."""

import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from safetensors.numpy import load_file

from tests.cli.program import SMOKE, ProgramTest

PASSWORD = "open-sesame"
TOOLS = Path(sys.executable).resolve().parent


class BrokerTest(ProgramTest):
    def setUp(self):
        super().setUp()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = str(free.getsockname()[1])
        self.url = f"valkey://127.0.0.1:{self.port}"
        os.environ["NINUKI_BROKER_PASSWORD"] = os.environ["REDISCLI_AUTH"] = PASSWORD
        self.broker = self.start_broker()

    def start_broker(self):
        keys = ["--port", self.port, "--bind", "127.0.0.1", "--requirepass", PASSWORD]
        command = [TOOLS / "valkey-server", *keys]
        broker = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        self.addCleanup(broker.wait)
        self.addCleanup(broker.kill)
        self.wait_until(lambda: self.ask("PING") == "PONG")
        return broker

    def ask(self, *words):
        command = [TOOLS / "valkey-cli", "-h", "127.0.0.1", "-p", self.port, *words]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    def start_logged(self, name, *words):
        path = self.folder / name
        with path.open("a") as out, path.with_suffix(".err").open("a") as err:
            return self.start(*words, "--broker", self.url, "--json", stdout=out, stderr=err)

    def start_learner(self, *words):
        only_workers = "--set=broker.local_games=false"
        return self.start_logged("learner", *SMOKE, only_workers, "--minutes", 10, *words)

    def start_worker(self, name, *words):
        return self.start_logged(name, "worker", "--threads", 1, *words)

    def finished_by(self, name):
        return {int(line["game"], 16) for line in self.log(name) if "game" in line}

    def wait_for_generations(self, count):
        goal = len(self.log("run/metrics.jsonl")) + count
        self.wait_until(lambda: len(self.log("run/metrics.jsonl")) >= goal)

    def wait_for_words(self, name, words, times=1):
        self.wait_until(lambda: (self.folder / f"{name}.err").read_text().count(words) >= times)

    def stop(self, process):
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 0)

    def test_a_run_outlasts_passing_errors_and_a_full_broker(self):
        os.environ["NINUKI_BROKER_USER"] = ""
        self.addCleanup(os.environ.pop, "NINUKI_BROKER_USER")
        learner = self.start_learner("--set=broker.surplus=less-reuse")
        worker = self.start_worker("a")
        self.wait_for_generations(1)
        self.ask("CONFIG", "SET", "min-replicas-to-write", "1")
        self.wait_for_words("learner", "NOREPLICAS")
        self.ask("CONFIG", "SET", "min-replicas-to-write", "0")
        self.wait_for_generations(1)

        # Games wait in a broker that has no room left for the plan.
        learner.send_signal(signal.SIGSTOP)
        self.wait_until(lambda: int(self.ask("XLEN", "ninuki:games")) >= 2)
        self.ask("CONFIG", "SET", "maxmemory", "1")
        learner.send_signal(signal.SIGCONT)
        self.wait_until(lambda: self.ask("XLEN", "ninuki:games") == "0")
        self.wait_for_words("learner", "maxmemory")
        self.ask("CONFIG", "SET", "maxmemory", "0")
        self.wait_for_generations(2)
        self.stop(worker)
        self.stop(learner)

    def test_a_missing_database_or_permission_gets_its_own_advice(self):
        worker = ["worker", "--broker"]
        self.assertIn("no database", self.run_program(*worker, f"{self.url}/16", status=2).stderr)
        self.ask("ACL", "SETUSER", "default", "-hmget")
        self.assertIn("lacks a permission", self.run_program(*worker, self.url, status=2).stderr)

    def test_no_game_is_lost_or_doubled_when_each_part_is_killed_in_turn(self):
        keys = "--set=broker.surplus=less-reuse"
        learner = self.start_learner(keys)
        workers = {name: self.start_worker(name) for name in ["a", "b", "doomed"]}
        self.wait_until(lambda: all(map(self.finished_by, workers)))
        self.wait_for_generations(2)
        workers.pop("doomed").kill()
        self.wait_for_generations(2)

        # With the learner frozen, the broker is sure to die with games in it.
        learner.send_signal(signal.SIGSTOP)
        self.wait_until(lambda: int(self.ask("XLEN", "ninuki:games")) > 0)
        self.broker.kill()
        self.broker.wait()
        self.start_broker()
        self.assertEqual(self.ask("XLEN", "ninuki:games"), "0")
        learner.send_signal(signal.SIGCONT)
        self.wait_for_generations(3)

        learner.kill()
        learner.wait()
        learner = self.start_learner(keys)
        workers["late"] = self.start_worker("late", "--games", 50)
        self.assertEqual(workers.pop("late").wait(), 0)
        self.wait_for_generations(2)
        for worker in workers.values():
            worker.send_signal(signal.SIGINT)
        self.assertEqual([worker.wait() for worker in workers.values()], [0, 0])
        self.wait_until(lambda: self.ask("XLEN", "ninuki:games") == "0")
        self.stop(learner)

        self.run_program("export", "run", "--out", "samples")
        stored = load_file(self.folder / "samples")["game_ids"].tolist()
        self.assertEqual(len(stored), len(set(stored)))
        survivors = self.finished_by("a") | self.finished_by("b") | self.finished_by("late")
        self.assertEqual(set(stored) - self.finished_by("doomed"), survivors)
        self.assertEqual(self.log("late")[-1], {"games": 50, "confirmed": 50, "jobs": 0})
        last = self.log("run/metrics.jsonl")[-1]
        self.assertEqual(last["games"], len(stored))
        self.assertGreaterEqual(last["workers"], 3)
        for path in self.folder.rglob("*"):
            self.assertFalse(path.is_file() and PASSWORD.encode() in path.read_bytes(), path)

    def test_workers_wait_while_the_learner_is_away(self):
        self.start_worker("worker")
        self.wait_for_words("worker", "Waiting for a learner")
        self.assertEqual(self.finished_by("worker"), set())
        learner = self.start_learner()
        self.wait_for_generations(1)
        self.stop(learner)
        self.wait_for_words("worker", "Waiting for a learner", times=2)
        self.start_learner()
        self.wait_for_words("worker", "Playing", times=2)

    def test_a_surplus_buys_deeper_searches_or_a_pause(self):
        slow = "--set=learner.reuse=30", "--threads", 1
        self.start_worker("worker")
        learner = self.start_learner(*slow)
        self.wait_until(lambda: any(line["visits"] > 24 for line in self.log("learner")))
        self.stop(learner)
        self.start_learner(*slow, "--set=broker.surplus=pause")
        for state in "010":
            self.wait_until(lambda state=state: self.ask("HGET", "ninuki:plan", "paused") == state)

    def test_what_does_not_fit_is_refused_with_the_reason(self):
        def last_words(*words):
            done = self.run_program(*words, "--broker", self.url, status=2)
            self.assertNotIn("sesame", done.stderr)
            return done.stderr.splitlines()[-1]

        learner = self.start_learner()
        self.wait_until(lambda: self.ask("EXISTS", "ninuki:plan") == "1")
        self.assertIn("this worker is for pente", last_words("worker", "--rules", "pente"))
        self.assertIn("another run is using it", last_words("train", "smoke", "--run", "other"))
        self.ask("XADD", "ninuki:games", "*", "just", "junk")
        self.wait_for_words("learner", "set aside")
        self.stop(learner)

        self.ask("HSET", "ninuki:plan", "version", "2")
        self.assertIn("the learner speaks version 2", last_words("worker"))
        os.environ["NINUKI_BROKER_PASSWORD"] = "shut-sesame"
        self.assertIn("refuses NINUKI_BROKER_PASSWORD", last_words("worker"))
        del os.environ["NINUKI_BROKER_PASSWORD"]
        self.assertIn("wants a password", last_words("worker"))
        self.assertEqual(json.loads((self.folder / "run/workers.json").read_text())["version"], 1)

    def searched(self):
        if not (self.folder / "s").exists():
            return 0
        with closing(sqlite3.connect(self.folder / "s")) as store:
            return store.execute("SELECT searched FROM store").fetchone()[0]

    def test_workers_finish_a_proof_though_each_part_is_killed(self):
        # The store is saved every two seconds. The proof must outlast two saves on any machine.
        line = "K10 T19 M10 L10"
        prove = ["prove", "s", "--moves", line, "--workers-only", "--out", "p.proof"]
        prover = self.start_logged("prover", *prove)
        doomed = self.start_worker("doomed")
        self.wait_until(lambda: self.searched() > 0)
        doomed.kill()
        self.broker.kill()
        self.broker.wait()
        self.start_broker()
        saved = self.searched()
        self.assertIsNone(prover.poll(), "it was proved before the kills")
        self.start_worker("a")
        self.wait_until(lambda: self.searched() > saved)
        prover.kill()
        prover.wait()
        self.assertEqual(self.start_logged("prover", *prove).wait(), 0)
        self.assertTrue(self.objects("verify", "p.proof")[0]["valid"])

    def test_no_kill_loses_a_proved_position_that_was_saved(self):
        prove = ["prove", "s", "--moves", "K10 T19 M10", "--workers-only"]
        starts = [
            lambda: self.start_logged("prover", *prove),
            lambda: self.start_worker("worker"),
            self.start_broker,
        ]
        parts = [starts[0](), starts[1](), self.broker]
        for kill in range(int(os.environ.get("NINUKI_PROOF_KILLS", len(parts)))):
            self.wait_until(self.saved_wins)
            saved, searched = self.saved_wins(), self.searched()
            part = kill % len(parts)
            parts[part].kill()
            parts[part].wait()
            parts[part] = starts[part]()
            self.wait_until(lambda before=searched: self.searched() > before)
            self.assertLessEqual(saved, self.saved_wins())

    def saved_wins(self):
        if self.searched() == 0:
            return set()
        with closing(sqlite3.connect(self.folder / "s")) as store:
            return set(store.execute("SELECT position FROM wins"))
