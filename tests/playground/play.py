"""A browser at the playground, and real key events for it.

Each test takes: RINGMASTERD RINGMASTER [UNITTEST ARGUMENT]...
"""

import json
import re
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "console"))

from browser import ENEMY, RINGMASTER, RINGMASTERD, ConsoleTest, main  # noqa: E402

__all__ = ["ENEMY", "RINGMASTER", "RINGMASTERD", "ROOT", "PlaygroundTest", "main", "map_file"]


def map_file(*rows):
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows) + "\n"


class PlaygroundTest(ConsoleTest):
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

    def visit(self, **choices):
        self.browser.get("about:blank")
        self.browser.get(f"http://{self.console}/#/playground?{urlencode(choices)}")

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
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return self.browser.execute_script(script, selector)

    def figure(self, heading, row="tr.current"):
        column = ["Time", "Hits taken", "Dodged", "Most at once"].index(heading) + 3
        return float(self.text(f".policies {row} td:nth-child({column})").rstrip(" s") or 0)

    def position(self):
        return tuple(map(float, re.search(r"x (\S+), y (\S+)", self.text(".vitals")).groups()))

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
