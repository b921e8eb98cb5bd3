"""Levels through the real daemon and commands.

Usage: test_commands.py RINGMASTERD RINGMASTER [UNITTEST ARGUMENT]...
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

RINGMASTERD, RINGMASTER = map(os.path.abspath, sys.argv[1:3])
RULES = """
enemies: {orc: }
maps:
  keep: {file: maps/keep.tmx, wall: masonry, water: Lake, cell_m: 3, origin_x_m: -50}
  cellar: {file: world.ldtk, level: Day/Cellar, wall: walls}
"""
FIGHT = """
rules: rules.yaml
map: keep
enemies: orc:1
duration_s: 2
players: [{name: ann}]
"""


class Levels(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="ringmaster-test-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.project = self.folder / "project"
        shutil.copytree(Path(__file__).parent / "files", self.project)
        (self.project / "rules.yaml").write_text(RULES)
        (self.project / "fight.yaml").write_text(FIGHT)
        self.environment = {k: v for k, v in os.environ.items() if "RINGMASTER" not in k}

    def run_command(self, line, status=0):
        done = subprocess.run(
            [RINGMASTER, *line.split()],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def start_daemon(self):
        log = self.folder / "log"
        flags = "--rules=project/rules.yaml --listen=127.0.0.1:0 --console=127.0.0.1:0"
        with log.open("w") as errors:
            daemon = subprocess.Popen(
                [RINGMASTERD, *flags.split()], cwd=self.folder, env=self.environment, stderr=errors
            )
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.kill)
        addresses = re.compile(r"(http://[^/\s]+).*listening on (\S+)\n", re.DOTALL)
        while not (ready := addresses.search(log.read_text())):
            self.assertIsNone(daemon.poll(), log.read_text())
            time.sleep(0.01)
        return ready.groups()

    def test_path_draws_a_rulebook_s_map_in_cells(self):
        drawn = self.run_command("path project/rules.yaml --map Keep --from 2,2 --to 5,2")
        self.assertEqual(drawn.split()[:4], ["@@W...", ".WW***", "W.A*@B", "...@@."])
        drawn = self.run_command("path project/rules.yaml --map keep")
        self.assertEqual(drawn.split(), ["@@W..E", ".WW..E", "W.A.@.", "...DD."])
        query = "--from 0,0 --to 1,1"
        self.assertIn(
            "mean 'keep'", self.run_command(f"path project/rules.yaml --map kep {query}", 1)
        )
        self.assertIn("--map NAME", self.run_command(f"path project/maps/keep.tmx {query}", 1))

    def test_a_recording_keeps_every_file_through_a_reload_of_a_large_level(self):
        console, server = self.start_daemon()
        self.run_command(f"record start --name fights --server {server}")
        self.run_command(f"arena project/fight.yaml --server {server}")
        tileset = self.project / "art/stone.tsx"
        tileset.write_text(tileset.read_text().replace('id="1" type', 'id="11" type'))
        with (self.project / "maps/keep.tmx").open("a") as level:
            level.write(" " * (13 << 20))
        self.run_command(f"reload --server {server}")
        self.run_command(f"arena project/fight.yaml --server {server}")
        self.run_command(f"record stop --server {server}")
        shutil.rmtree(self.project)

        self.assertRegex(self.run_command("replay recordings/fights.rmrec"), r"^\d+ frames")
        first_rows = []
        for number in 1, 2:
            address = f"{console}/api/frames?name=fights.rmrec&encounter={number}&from=0&count=1"
            with build_opener(ProxyHandler({})).open(address) as page:
                first_rows.append(json.load(page)[0]["map"]["cells"][:6])
        self.assertEqual(first_rows, ["113000", "033000"])

    def add_large_levels(self, count, mib):
        level = (self.project / "maps/keep.tmx").read_text() + " " * (mib << 20)
        (self.project / "maps/large.tmx").write_text(level)
        maps = [f"  m{i}: {{file: maps/{'./' * i}large.tmx, wall: []}}\n" for i in range(count)]
        (self.project / "rules.yaml").write_text(RULES + "".join(maps))

    def test_a_recording_takes_large_rules_or_says_that_they_are_too_large(self):
        self.add_large_levels(2, 44)
        _, server = self.start_daemon()
        start = f"record start --server {server} --name"
        self.assertIn(
            "MiB, and --max-size is 80; raise that", self.run_command(f"{start} a --max-size 80", 1)
        )
        self.run_command(f"{start} b --max-size 999")
        self.run_command(f"arena project/fight.yaml --server {server}")
        self.add_large_levels(6, 44)
        self.run_command(f"reload --server {server}")
        while not (ending := re.search(r"has ended.*\n", (self.folder / "log").read_text())):
            time.sleep(0.01)
        self.assertIn("files are too large to record); encounters: 1,", ending[0])
        self.assertIn(
            "the most for a recording is 256", self.run_command(f"{start} c --max-size 999", 1)
        )
        self.assertEqual(os.listdir(self.folder / "recordings"), ["b.rmrec"])
        self.assertRegex(self.run_command("replay recordings/b.rmrec"), r"^\d+ frames")


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
