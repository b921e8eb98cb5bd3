"""What the tests of the live fight view share."""

import json
import time
from urllib.error import URLError
from urllib.request import urlopen

from browser import RINGMASTERD, ConsoleTest
from scripted_game import Game

TEXTS = "return Array.from(document.querySelectorAll(arguments[0]), (e) => e.innerText)"


class WatchingTest(ConsoleTest):
    def connect(self):
        game = Game(self.server)
        self.addCleanup(game.close)
        return game

    def listed(self, query=""):
        with urlopen(f"http://{self.console}/api/encounters?{query}") as answer:
            return json.load(answer)

    def await_encounters(self, count):
        self.until(lambda: self.listed()["matches"] == count, f"{count} encounters")

    def restart_daemon(self):
        """On the same ports, once the old one has been killed."""
        self.daemon.wait()
        addresses = [f"--listen={self.server}", f"--console={self.console}"]
        with (self.folder / "log").open("a") as errors:
            self.daemon = self.start([RINGMASTERD, "--rules=rules.yaml", *addresses], stderr=errors)
        while self.daemon.poll() is None:
            try:
                return self.listed()
            except URLError:
                time.sleep(0.01)
        self.fail((self.folder / "log").read_text())

    def visit(self, place):
        self.browser.get(f"http://{self.console}/#/{place}")

    def new_window(self):
        self.browser.switch_to.new_window("window")
        return self.browser.current_window_handle

    def texts(self, selector):
        return self.browser.execute_script(TEXTS, selector)

    def set_viewport(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )
