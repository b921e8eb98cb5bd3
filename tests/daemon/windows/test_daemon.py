"""Uses ringmasterd.exe under Wine, from this system's SDK and tools. `run` starts it.

Usage: test_daemon.py TERMINAL.EXE RINGMASTERD.EXE RINGMASTER FIRST_FIGHT [UNITTEST ARGUMENT]...
"""

import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from typing import Any

TERMINAL, RINGMASTERD, RINGMASTER, FIRST_FIGHT = (os.path.abspath(path) for path in sys.argv[1:5])
PATIENCE_S = 120  # Only a hang should reach it.
CTRL_C, CTRL_BREAK, WINDOW_CLOSED = b"0", b"1", b"2"
WINDOWS_DLLS = "advapi32 bcrypt crypt32 iphlpapi kernel32 msvcrt psapi user32 userenv ws2_32"

RULES = "enemies: {goblin: {}}\nmaps: {yard: {file: 'карты\\двор.map'}}\n"
MAP = "type octile\nheight 2\nwidth 4\nmap\n....\n....\n"
PARTY = """
rules: rules.yaml
enemies: goblin:12
mortal: true
players: [{name: Zoë, moves: hunt, damage: 2}, {name: 勇者, moves: hunt, damage: 2}]
"""
UPGRADE = (
    "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n"
)


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def field(number: int, body: bytes) -> bytes:
    return bytes([number << 3 | 2]) + sized(body)


def sized(body: bytes) -> bytes:
    assert len(body) < 0x80
    return bytes([len(body)]) + body


HELLO = sized(field(2, b"\x08\x01"))
CLOSE_AS_GOING_AWAY = b"\x88\x02\x03\xe9"


class Daemon(unittest.TestCase):
    def setUp(self) -> None:
        scratch = self.enterContext(tempfile.TemporaryDirectory(prefix="ringmaster-test-"))
        self.folder = Path(scratch) / "Zoë's 游戏"
        (self.folder / "карты").mkdir(parents=True)
        (self.folder / "карты" / "двор.map").write_text(MAP, newline="\r\n")
        (self.folder / "правила.yaml").write_text(RULES)
        (self.folder / "rules.yaml").write_text("enemies: {goblin: {}}")
        (self.folder / "party.yaml").write_text(PARTY)
        self.store = self.folder / "игроки.db"
        self.environment = {k: v for k, v in os.environ.items() if "RINGMASTER" not in k}

    def launch(self, log: Path, *flags: str) -> "subprocess.Popen[bytes]":
        with log.open("w") as errors:
            process = subprocess.Popen(
                ["wine", TERMINAL, on_windows(Path(RINGMASTERD)), *flags],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.PIPE,
                stderr=errors,
            )
        return self.enterContext(process)

    def start(self, *flags: str) -> None:
        self.log = self.folder / "log"
        self.daemon = self.launch(
            self.log,
            *(f"--{port}=127.0.0.1:0" for port in ("listen", "console", "websocket")),
            f"--rules={on_windows(self.folder / 'правила.yaml')}",
            f"--store={on_windows(self.store)}",
            "--recordings=.\\записи",
            "--silence=0",
            *flags,
        )
        ports = re.compile(r"http://\S+:(\d+)\n.*WebSocket on \S+:(\d+)\n.* on \S+:(\d+)\n", re.S)
        while not (ready := ports.search(self.log.read_text())):
            self.assertIsNone(self.daemon.poll(), self.log.read_text())
            time.sleep(0.02)
        self.console, self.websocket, self.port = map(int, ready.groups())
        self.address = f"127.0.0.1:{self.port}"

    def stop(self, event: bytes = CTRL_C) -> str:
        self.daemon.communicate(event, PATIENCE_S)
        self.assertEqual(self.daemon.returncode, 0, self.log.read_text())
        return self.log.read_text()

    def command(self, *line: str, fails: bool = False) -> str:
        end = subprocess.run(line, cwd=self.folder, env=self.environment, capture_output=True)
        said = (end.stdout + end.stderr).decode()
        self.assertEqual(end.returncode != 0, fails, said)
        return said.strip()

    def tell(self, *arguments: str, fails: bool = False) -> str:
        return self.command(RINGMASTER, *arguments, "--server", self.address, fails=fails)

    def connect(self, port: int, greeting: bytes = b"") -> socket.socket:
        peer = self.enterContext(socket.create_connection(("127.0.0.1", port), PATIENCE_S))
        peer.sendall(greeting)
        return peer

    def get(self, path: str, **headers: str) -> HTTPResponse:
        connection = HTTPConnection("127.0.0.1", self.console, timeout=PATIENCE_S)
        self.addCleanup(connection.close)
        connection.request("GET", path, headers=headers)
        return self.enterContext(connection.getresponse())

    def get_json(self, path: str) -> Any:
        return json.load(self.get(path))

    def players_in(self, store: Path) -> list[str]:
        with closing(sqlite3.connect(store)) as database:
            return sorted(name for (name,) in database.execute("SELECT name FROM players"))

    def test_it_needs_only_windows_own_libraries(self) -> None:
        table = self.command("x86_64-w64-mingw32-objdump", "-p", RINGMASTERD).lower()
        needed = set(re.findall(r"dll name: (\S+)\.dll", table))
        self.assertIn("kernel32", needed)
        self.assertEqual(needed - set(WINDOWS_DLLS.split()), set())

    def test_each_way_of_stopping_keeps_the_results_and_frees_the_port(self) -> None:
        ways = {CTRL_C: "Ctrl+C", CTRL_BREAK: "Ctrl+Break", WINDOW_CLOSED: "the closing"}
        self.address = "127.0.0.1:0"
        for fights, (event, words) in enumerate(ways.items(), 1):
            self.start(f"--listen={self.address}")
            self.assertIn("alice", self.command(FIRST_FIGHT, self.address))
            self.connect(self.port, HELLO).recv(1)
            self.assertIn(f"stopping on {words}", self.stop(event))
            self.assertEqual(Path(f"{self.store}-wal").read_bytes(), b"")
            with closing(sqlite3.connect(self.store)) as database:
                count = database.execute("SELECT count(*) FROM fight_history").fetchone()
            self.assertEqual(count, (fights,))

    def test_an_admin_reloads_records_and_backs_up(self) -> None:
        self.start()
        self.tell("record", "start", "--name", "evening")
        self.tell("arena", "party.yaml")
        (self.folder / "правила.yaml").write_text("enemies: [")
        self.assertIn("правила.yaml:", self.tell("reload", fails=True))
        (self.folder / "правила.yaml").write_text(RULES.replace("{goblin", "{orc: {}, goblin"))
        self.assertIn("2 enemy types", self.tell("reload"))
        self.command(FIRST_FIGHT, self.address)
        self.tell("record", "stop")
        self.command(RINGMASTER, "replay", "записи/evening.rmrec")
        self.assertIn("exists", self.tell("record", "start", "--name", "evening", fails=True))
        self.tell("record", "start", "--name", "nul", fails=True)

        self.assertEqual(self.get_json("/api/recordings")["total"], 1)
        survey = self.get_json("/api/recording?name=evening.rmrec")
        self.assertEqual((survey["total"], survey["difference"]), (2, None))
        number = survey["encounters"][0]["number"]
        frames = self.get_json(f"/api/frames?name=evening.rmrec&encounter={number}&count=200")
        self.assertEqual(len(frames), 200)
        outside = "..%5C%D0%B7%D0%B0%D0%BF%D0%B8%D1%81%D0%B8%5Cevening.rmrec"
        self.assertEqual(self.get(f"/api/recording?name={outside}").status, 404)

        self.tell("backup", "copy.db")
        self.assertEqual(self.players_in(self.folder / "copy.db"), ["Zoë", "alice", "勇者"])
        self.stop()
        self.assertEqual(list(self.folder.glob("*draft*")), [])

    def test_the_console_serves_its_page_and_streams_a_fight(self) -> None:
        self.start()
        for _ in range(150):  # more than it holds at once
            self.connect(self.console)
        self.assertIn(b"<title>", self.get("/").read())
        self.assertIn(b"\nprocess_resident_memory_bytes ", self.get("/metrics").read())
        self.assertEqual(self.get("/", Host="rebound.example").status, 403)

        player = b"\x08\x01" + field(2, "Zoë".encode()) + b"\x1d\x00\x00\x80\x3f"
        game = self.connect(self.port, HELLO + sized(field(4, b"\x08\x01" + field(2, player))))
        while not (listed := self.get_json("/api/encounters")["encounters"]):
            time.sleep(0.02)
        path = f"/api/fight?number={listed[0]['number']}"
        stream = self.get(path)
        self.assertIn("Zoë", stream.readline().decode())
        self.get(path).close()
        game.close()
        self.assertIn(b"event: over", stream.read())
        self.stop()

    def test_tokens_guard_it(self) -> None:
        (self.folder / "секрет").write_text("a secret of more than 32 bytes, ünïcödé\r\n")
        (self.folder / "other").write_text("another secret of more than 32 bytes")
        self.start("--secret-file=секрет")
        self.assertIn("token", self.tell("status", fails=True))
        self.assertEqual(self.get("/metrics").status, 401)

        def token(secret: str, *whose: str) -> str:
            text = self.command(RINGMASTER, "token", *whose, "--secret-file", secret)
            self.environment["RINGMASTER_TOKEN"] = text
            return text

        token("other", "admin")
        self.assertIn("not signed", self.tell("status", fails=True))
        token("секрет", "player", "--player", "Zoë")
        self.assertIn("admin", self.tell("status", fails=True))
        bearer = f"Bearer {token('секрет', 'admin')}"
        self.tell("status")
        self.assertEqual(self.get("/metrics", Authorization=bearer).status, 200)
        self.stop()

    def test_a_websocket_is_served_for_a_trusted_page_alone(self) -> None:
        self.start("--origins=https://game.example")
        stranger = self.connect(self.websocket, f"{UPGRADE}Origin: null\r\n\r\n".encode())
        self.assertIn(b" 403 ", stranger.makefile("rb").read())

        request = f"{UPGRADE}Origin: https://game.example\r\n\r\n".encode()
        frame = bytes([0x82, 0x80 | len(HELLO), 0, 0, 0, 0]) + HELLO
        page = self.connect(self.websocket, request + frame).makefile("rb")
        head = b"".join(iter(page.readline, b"\r\n"))
        self.assertIn(b"s3pPLMBiTxaQ9kYGzzhZRbK+xOo=", head)
        self.assertEqual(page.read(4)[::3], b"\x82\x12")  # a binary message with a Welcome
        self.stop()
        self.assertEqual(page.read()[-4:], CLOSE_AS_GOING_AWAY)

    def test_the_console_hands_over_the_playgrounds_websocket(self) -> None:
        self.start()
        for _ in range(20):  # More than it may have at once, so each must be let go.
            request = UPGRADE.replace("GET /", "GET /api/play") + "\r\n"
            peer = self.connect(self.console, request.encode())
            with peer.makefile("rb") as page:
                self.assertIn(b" 101 ", b"".join(iter(page.readline, b"\r\n")))
                peer.sendall(bytes([0x82, 0x80 | len(HELLO), 0, 0, 0, 0]) + HELLO)
                self.assertEqual(page.read(4)[::3], b"\x82\x12")
                peer.shutdown(socket.SHUT_WR)
                page.read()
        self.connect(self.console, request.encode()).recv(1)
        self.stop()

    def test_a_bad_start_names_its_cause(self) -> None:
        self.start()
        causes = {
            f"--listen={self.address}": "already in use",
            "--listen=0.0.0.0:0": "needs a secret",
            "--rules=C:\\нет\\rules.yaml": "C:\\нет\\rules.yaml: ",
            "--store=postgresql://localhost/players": "PostgreSQL",
        }
        log = self.folder / "second log"
        for flag, cause in causes.items():
            self.assertEqual(self.launch(log, "--listen=127.0.0.1:0", flag).wait(PATIENCE_S), 1)
            self.assertIn(cause, log.read_text())
        self.stop()


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[5:])
