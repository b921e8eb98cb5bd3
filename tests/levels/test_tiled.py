"""Every example of Debian's tiled, saved by Tiled in every way, against what Tiled finds in it.

Usage: test_tiled.py RINGMASTER [UNITTEST ARGUMENT]...
"""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import quoteattr

RINGMASTER = os.path.abspath(sys.argv[1])
EXAMPLES = Path("/usr/share/doc/tiled/examples")
SKIPPED = 77


def unpack_examples(folder):
    shutil.copytree(EXAMPLES, folder)
    for packed in folder.rglob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    return sorted(folder.rglob("*.tmx"))


def save_every_way(folder, maps):
    extensions = folder / "tiled/extensions"
    extensions.mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "save_every_way.js", extensions)
    (folder / "list.tmx").write_text(
        '<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">'
        f'<properties><property name="maps" value={quoteattr(json.dumps(list(map(str, maps))))}/>'
        "</properties></map>"
    )
    homes = {f"XDG_{name}": str(folder) for name in ("CONFIG_HOME", "DATA_HOME", "RUNTIME_DIR")}
    subprocess.run(
        ["tiled", "--export-map", "every-way", folder / "list.tmx", folder / "list.report"],
        env={**os.environ, **homes, "QT_QPA_PLATFORM": "offscreen"},
        check=True,
    )
    return json.loads((folder / "list.report").read_text())


def orientation_of(path):
    return re.search(r'<map[^>]* orientation="(\w+)"', path.read_text())[1]


def cells_with(letter, rows):
    return {(x, y) for y, row in enumerate(rows) for x, own in enumerate(row) if own == letter}


class Examples(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp(prefix="ringmaster-test-"))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        maps = unpack_examples(cls.folder / "examples")
        square = [path for path in maps if orientation_of(path) in ("orthogonal", "isometric")]
        cls.others = sorted(set(maps) - set(square))
        cls.reports = save_every_way(cls.folder, square)

    def path(self, file, keys, cell="0,0"):
        rules = self.folder / "rules.json"
        level = {"file": str(file), "start": [], **keys}
        rules.write_text(json.dumps({"enemies": {"orc": None}, "maps": {"m": level}}))
        return subprocess.run(
            [RINGMASTER, "path", rules, "--map=m", "--from", cell, "--to", cell, "--radius=8"],
            capture_output=True,
            text=True,
        )

    def draw(self, file, keys, floor):
        """The cells of wall and of water. `path` draws only where it finds floor."""
        done = self.path(file, keys, "%d,%d" % floor)
        self.assertEqual(done.returncode, 0, f"{file}: {done.stderr}")
        rows = done.stdout.splitlines()[:-1]
        return cells_with("@", rows), cells_with("W", rows)

    def check_tiles(self, report, layer, files):
        """Its commonest tile is floor, the next is water, and the others are wall."""
        tiles = [t for own in report["layers"] if own["name"] == layer for t in own["tiles"] or []]
        common = [kind for kind, _ in Counter((s, n) for _, _, s, n in tiles).most_common(2)]
        cells = [{(x, y) for x, y, s, n in tiles if (s, n) == kind} for kind in common] + [set()]
        parts = [{"layer": layer, "tileset": name, "tiles": number} for name, number in common]
        keys = {"wall": {"layer": layer, "except": parts}, "water": parts[1:]}
        walls = {(x, y) for x, y, _, _ in tiles} - cells[0] - cells[1]
        floor = min(cells[0] - cells[1])
        for file in files:
            self.assertEqual(self.draw(file, keys, floor), (walls, cells[1]), f"{file}: {layer}")

    def test_every_copy_has_the_tiles_that_tiled_finds(self):
        self.assertGreater(len(self.reports), 15)
        for report in self.reports:
            layers = sorted({layer["name"] for layer in report["layers"] if layer["tiles"]})
            for turn, layer in enumerate(layers):
                copies = islice(report["copies"], turn, None, len(layers))
                self.check_tiles(report, layer, [report["path"], *copies])

    def test_objects_are_the_same_in_json(self):
        shapes = 0
        for report in self.reports:
            for layer in (layer for layer in report["layers"] if layer["tiles"] is None):
                keys = {"wall": layer["name"]}
                original = self.path(report["path"], keys)
                self.assertNotIn(report["path"], original.stderr)
                copy = self.path(report["path"] + ".CSV.finite.json", keys)
                self.assertEqual(copy.stdout, original.stdout, f"{report['path']}: {layer}")
                shapes += original.stdout.count("@")
        self.assertGreater(shapes, 1000)

    def test_the_copies_are_in_the_formats_that_their_names_say(self):
        marks = {
            "XML": "<tile gid",
            "CSV": 'encoding="csv"',
            "Base64": 'encoding="base64">',
            "Base64Gzip": "gzip",
            "Base64Zlib": "zlib",
            "Base64Zstandard": "zstd",
        }
        for form, mark in marks.items():
            text = (self.folder / f"examples/desert.tmx.{form}.infinite.tmx").read_text()
            self.assertIn(mark, text)
            self.assertIn("<chunk", text)

    def test_other_orientations_are_refused_by_name(self):
        self.assertEqual({orientation_of(path) for path in self.others}, {"hexagonal", "staggered"})
        for path in self.others:
            cause = f"{path}:2:1: the orientation '{orientation_of(path)}' is not supported"
            self.assertIn(cause, self.path(path, {"wall": []}).stderr)


if __name__ == "__main__":
    if not shutil.which("tiled") or not (EXAMPLES / "desert.tmx").exists():
        print("skipped: this test needs Debian's tiled, with its examples")
        sys.exit(SKIPPED)
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
