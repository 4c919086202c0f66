import contextlib
import http.client
import json
import select
import shutil
import signal
import socket
import subprocess
import time
from urllib.parse import urlsplit

from tests.cli.program import DATA, ProgramTest


class ServeTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(DATA / "formats/1/run", self.folder / "served")
        shutil.copytree(DATA / "formats/1/run", self.folder / "private")
        words = ["serve", "--run", "served", "--port", 0, "--json"]
        self.server = self.start(*words, stdout=subprocess.PIPE)
        self.addCleanup(self.server.stdout.close)
        self.address = urlsplit(json.loads(self.server.stdout.readline())["address"])

    def send(self, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.address.netloc)
        self.addCleanup(connection.close)
        headers = {"Content-Type": "application/json"} | headers
        connection.request("GET" if body is None else "POST", path, body, headers)
        return connection.getresponse()

    def error(self, route, **request):
        response = self.send(f"/api/{route}", json.dumps(request))
        self.assertEqual(response.status, 400)
        return json.load(response)["error"]

    def test_it_listens_on_loopback_and_keeps_its_port(self):
        self.assertEqual(self.address.hostname, "127.0.0.1")
        self.assertIn("in use", self.refusal("serve", "--port", self.address.port))

    def test_slow_uploads_stall_neither_others_nor_the_exit(self):
        self.server.send_signal(signal.SIGSTOP)  # So that they all arrive in one burst.
        self.addCleanup(self.server.send_signal, signal.SIGCONT)
        for _ in range(40):
            slow = socket.create_connection((self.address.hostname, self.address.port), timeout=30)
            self.addCleanup(slow.close)
            slow.sendall(
                b"POST /api/site HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\n{"
            )
        self.server.send_signal(signal.SIGCONT)
        self.assertEqual(self.send("/api/site", "{}").status, 200)
        # Had it waited for a thread, the last upload would have been answered or dropped by now.
        self.assertEqual(select.select([slow], [], [], 0)[0], [])
        self.server.send_signal(signal.SIGINT)
        with contextlib.suppress(OSError):
            for _ in range(900):
                if self.server.poll() is not None:
                    break
                slow.sendall(b" ")
                time.sleep(0.01)
        self.assertEqual(self.server.wait(timeout=3), 0)

    def test_labels_go_through_the_page_and_back(self):
        sgf = json.dumps({"text": "(;B[jj]LB[aa:x\\]])"})
        record = json.load(self.send("/api/import", sgf))["record"]
        self.assertIn("LB[aa:x\\]]", json.load(self.send("/api/export", json.dumps(record)))["sgf"])
        record["nodes"][1]["properties"] = {"LB": ["];W[aa"]}
        self.assertIn("properties", self.error("export", **record))

    def test_other_sites_are_refused(self):
        for headers, status in [
            ({}, 200),
            ({"Host": "localhost", "Origin": "https://localhost"}, 200),
            ({"Host": "localhost:99", "Origin": "http://localhost:99"}, 200),
            ({"Host": "site.example"}, 403),
            ({"Host": "127.0.0.1.site.example"}, 403),
            ({"Origin": "http://site.example"}, 403),
            ({"Origin": "http://127.0.0.1:1"}, 403),
            ({"Origin": "null"}, 403),
            ({"Content-Type": "text/plain"}, 400),
        ]:
            self.assertEqual(self.send("/api/site", "{}", **headers).status, status, headers)

    def test_no_request_names_a_file(self):
        self.assertEqual(self.send("/main.js").status, 200)
        for path in ["/served/config.yaml", "/../served/config.yaml"]:
            self.assertEqual(self.send(path).status, 404)
        for name in ["private", "served/../private", "served/models/000003.safetensors"]:
            for route in ["run/curves", "run/games", "policy"]:
                self.assertIn("not being served", self.error(route, run=name))

    def test_a_run_rated_under_earlier_defaults_keeps_its_curve(self):
        config, log = self.folder / "served/config.yaml", self.folder / "served/ratings.jsonl"
        config.write_text(config.read_text().replace("games.\n  visits: 64", "games.\n  visits: 8"))
        log.write_text(3 * log.read_text())
        curves = json.load(self.send("/api/run/curves", json.dumps({"run": "served"})))
        self.assertEqual([rating["generation"] for rating in curves["ratings"]], [3])

    def test_requests_and_searches_are_capped(self):
        self.assertEqual(self.send("/api/import", " " * (4 * 2**20 + 1)).status, 413)
        self.assertIn(
            "seconds: it takes a number from 0.01 to 60", self.error("analyze", seconds=61)
        )
        self.assertIn("move 2, K10, is illegal", self.error("position", moves="K10 K10"))
        self.assertIn("moves: it takes text", self.error("position", moves=["K10"]))
        self.assertIn("parent", self.error("export", nodes=[{}, {"parent": 1, "move": "K10"}]))
        self.assertEqual(self.send("/api/position", "[" * 1000).status, 400)

    def test_searches_at_once_are_capped_and_ctrl_c_ends_them(self):
        request = json.dumps({"moves": "K10", "seconds": 60, "run": "served"})
        searches = [self.send("/api/analyze", request) for _ in range(9)]
        self.assertEqual([search.status for search in searches], [200] * 8 + [503])
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(timeout=50), 0)

    def test_a_game_with_variations_comes_back_whole(self):
        sgf = "(;PB[a]BR[1900]EV[e]C[start];B[jj](;W[aa]C[x];B[bb])(;W[cc]BM[2](;B[dd])(;B[ee])))"
        record = json.load(self.send("/api/import", json.dumps({"text": sgf})))["record"]
        exported = json.load(self.send("/api/export", json.dumps(record)))["sgf"]
        self.assertEqual(exported, self.run_program("convert", "-", "--to", "sgf", text=sgf).stdout)
