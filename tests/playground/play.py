"""A browser at the playground, and real key events for it.

Each test takes: RINGMASTERD RINGMASTER [UNITTEST ARGUMENT]...
"""

import json
import re
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "console"))

from browser import ENEMY, RINGMASTER, RINGMASTERD, ConsoleTest, main  # noqa: E402

__all__ = ["ENEMY", "RINGMASTER", "RINGMASTERD", "ROOT", "PlaygroundTest", "main", "map_file"]

# Drawing 60 frames a second without a GPU would be most of a test's cost. With these few, each as
# long as the page allows, game time also runs at twice the speed. They are drawn, but not shown.
CHEAP_FRAMES = """
const style = new CSSStyleSheet();
style.replaceSync('canvas { display: none !important; }');
document.adoptedStyleSheets = [style];
let gameTime = 0;
window.requestAnimationFrame = (callback) => setTimeout(() => callback(gameTime += 100), 50);
"""
GROUNDS = {"#": "wall", "~": "water", "L": "cover"}
OBJECTS = {**GROUNDS, "S": "start", "E": "spawn", "D": "door"}


def tiled_map(rows):
    """With an object for each character that is among OBJECTS."""
    things = [
        {"name": OBJECTS[letter], "x": 8 * x, "y": 8 * y, "width": 8, "height": 8}
        for y, row in enumerate(rows)
        for x, letter in enumerate(row)
        if letter in OBJECTS
    ]
    return {
        **{"orientation": "orthogonal", "width": len(rows[0]), "height": len(rows)},
        **{"tilewidth": 8, "tileheight": 8, "tilesets": []},
        "layers": [{"type": "objectgroup", "name": "things", "objects": things}],
    }


def map_file(*rows):
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows) + "\n"


class PlaygroundTest(ConsoleTest):
    def setUp(self):
        super().setUp()
        self.frames = ExitStack()
        self.addCleanup(self.frames.close)
        self.use_frames(CHEAP_FRAMES)

    def use_frames(self, script):
        """The script runs before each page's own, in place of any earlier one."""
        self.frames.close()
        command = self.browser.execute_cdp_cmd
        added = command("Page.addScriptToEvaluateOnNewDocument", {"source": script})
        self.frames.callback(command, "Page.removeScriptToEvaluateOnNewDocument", added)

    def serve(self, rules, *flags, console="127.0.0.1:0"):
        """The rules are a dictionary, or a file's path."""
        if isinstance(rules, dict):
            self.write("rules.yaml", json.dumps(rules))
            rules = "rules.yaml"
        log = self.folder / "log"
        line = [RINGMASTERD, f"--rules={rules}", "--listen=127.0.0.1:0", f"--console={console}"]
        with log.open("w") as errors:
            self.daemon = self.start([*line, *flags], stderr=errors)
        addresses = re.compile(r"http://(\S+)\n.*listening on (\S+)\n", re.DOTALL)
        while not (ready := addresses.search(log.read_text())):
            self.assertIsNone(self.daemon.poll(), log.read_text())
            time.sleep(0.01)
        self.console, self.server = ready.groups()

    def level(self, name, rows):
        """Writes a map, and returns its entry for the rulebook."""
        self.write(f"{name}.tmj", json.dumps(tiled_map(rows)))
        keys = {key: key if letter in "".join(rows) else [] for letter, key in GROUNDS.items()}
        return {"file": f"{name}.tmj", **keys}

    def serve_on(self, rows, rules):
        self.serve({**rules, "maps": {"level": self.level("level", rows)}})

    def visit(self, **choices):
        self.browser.execute_script("document.querySelector('main')?.classList.add('left')")
        self.browser.get(f"http://{self.console}/#/playground?{urlencode(choices)}")
        self.assertNotIn("built without", self.find("main:not(.left) :is(.arena, .empty)").text)

    def begin(self, **choices):
        self.visit(**choices)
        self.start_playing()

    def start_playing(self):
        self.assertIn("starts the fight", self.find(".banner, .notice, .empty", ".").text)
        self.press("Enter")
        self.until(lambda: self.figure("Time") > 0, "the fight start")

    def send_key(self, code, kind):
        """Its `key` is another layout's, which must not matter."""
        event = {"type": kind, "code": code, "key": "ж"}
        self.browser.execute_cdp_cmd("Input.dispatchKeyEvent", event)

    def press(self, code):
        with self.holding(code):
            pass

    @contextmanager
    def holding(self, *codes):
        for code in codes:
            self.send_key(code, "rawKeyDown")
        yield
        for code in codes:
            self.send_key(code, "keyUp")

    def control(self, name):
        return self.find(f"form [name={name}]")

    def value(self, name):
        return self.control(name).get_property("value")

    def enter(self, name, text):
        self.control(name).send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.DELETE, text, Keys.ENTER)

    def pick(self, name, option):
        options = Select(self.control(name)).options
        next(each for each in options if each.get_property("label") == option).click()

    def text(self, selector):
        return next(iter(self.texts(selector)), "")

    def figure(self, heading, row="tr.current"):
        column = ["Time", "Hits taken", "Dodged", "Most at once"].index(heading) + 3
        return float(self.text(f".policies {row} td:nth-child({column})").rstrip(" s") or 0)

    def position(self):
        return tuple(map(float, re.search(r"x (\S+), y (\S+)", self.text(".vitals")).groups()))

    def healths(self):
        return [float(text.replace(",", "")) for text in self.texts(".reasons .health")]

    def let_time_pass(self, seconds):
        """In game time."""
        end = self.figure("Time") + seconds
        self.until(lambda: self.figure("Time") >= end, f"{seconds} s of the fight")

    def encounters(self):
        with urlopen(f"http://{self.console}/api/encounters") as answer:
            return json.load(answer)["encounters"]

    def await_encounter(self, **facts):
        """The daemon's own account of the one fight that is open."""
        self.until(
            lambda: [{key: each[key] for key in facts} for each in self.encounters()] == [facts],
            f"one encounter with {facts}",
        )
