"""Headless Chromium, a real daemon and the arena's real fights, for the console's browser tests.

Each takes: RINGMASTERD RINGMASTER [UNITTEST ARGUMENT]...
"""

import atexit
import json
import os
import pty
import re
import shutil
import subprocess
import sys
import tempfile
import termios
import threading
import time
import unittest
from contextlib import suppress
from functools import cache
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from scripted_game import Game

RINGMASTERD, RINGMASTER = map(os.path.abspath, sys.argv[1:3])
PATIENCE_S = 120  # Only a hang should reach it.
WIDTH, HEIGHT = 1360, 820

PLAYER = "<img src=x onerror=alert(1)>"
ENEMY = "<b onclick=alert(2)>"
BROWSER_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Each window would otherwise start renderers for parts of the browser's own interface.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,InitialWebUI,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,BackForwardCache",
    "--kiosk",  # There is then no toolbar to paint.
    "--force-prefers-reduced-motion",
    "--disable-smooth-scrolling",
    f"--screen-info={{{WIDTH}x{HEIGHT}}}",
    f"--window-size={WIDTH},{HEIGHT}",
] + (["--no-sandbox"] if os.geteuid() == 0 else [])

# The elements that match, each with the text that it shows. The driver would take a call for each.
READ_ELEMENTS = r"""
const shown = (e) => (e.checkVisibility() ? e.innerText ?? e.textContent : '');
const tidy = (text) => text.replace(/\s*\n\s*/g, '\n').replace(/\t/g, ' ').trim();
return [...document.querySelectorAll(arguments[0])].map((e) => [e, tidy(shown(e))]);
"""


def rules(grid_capacity):
    stage = {"grid_capacity": grid_capacity}
    return json.dumps({"stages": {"default": stage}, "enemies": {ENEMY: {"grid_weight": 2}}})


def scenario(player, **settings):
    players = [{"name": PLAYER, **player}]
    return json.dumps(
        {"rules": "rules.yaml", "enemies": f"{ENEMY}:5", "players": players, **settings}
    )


def drain(terminal):
    with suppress(OSError):
        while os.read(terminal, 65536):
            pass
    os.close(terminal)


@cache
def shared_browser():
    """Chromium is slow to start, so one serves all the tests of a file."""
    options = webdriver.ChromeOptions()
    for flag in BROWSER_FLAGS:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = shutil.which("chromedriver")
    assert driver, "this test needs chromedriver"
    browser = webdriver.Chrome(service=Service(driver), options=options)
    atexit.register(browser.quit)
    return browser


class ConsoleTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="ringmaster-test-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.write("rules.yaml", rules(grid_capacity=3))
        self.write("short.yaml", scenario({"moves": "hunt", "damage": 2}, mortal=True))
        self.write("endless.yaml", scenario({"moves": "still"}, duration_s=3600))
        self.environment = {k: v for k, v in os.environ.items() if "RINGMASTER" not in k}

        self.browser = shared_browser()
        self.home = self.browser.current_window_handle
        self.addCleanup(self.close_windows)

    def close_windows(self):
        """One window is kept, since each is slow to open. Passwords go with the daemon's port."""
        for window in set(self.browser.window_handles) - {self.home}:
            self.browser.switch_to.window(window)
            self.browser.close()
        self.browser.switch_to.window(self.home)
        self.browser.get("about:blank")
        self.browser.execute_cdp_cmd("Page.resetNavigationHistory", {})
        self.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
        self.browser.get_log("browser")

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def start(self, arguments, **streams):
        process = subprocess.Popen(arguments, cwd=self.folder, env=self.environment, **streams)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def start_daemon(self, *flags):
        log = self.folder / "log"
        with log.open("w") as errors:
            self.daemon = self.start(
                [
                    RINGMASTERD,
                    "--rules=rules.yaml",
                    "--listen=127.0.0.1:0",
                    "--console=127.0.0.1:0",
                    *flags,
                ],
                stderr=errors,
            )
        addresses = re.compile(r"http://(\S+)\n.*listening on (\S+)\n", re.DOTALL)
        while not (ready := addresses.search(log.read_text())):
            self.assertIsNone(self.daemon.poll(), log.read_text())
            time.sleep(0.01)
        self.console, self.server = ready.groups()

    def connect(self):
        game = Game(self.server)
        self.addCleanup(game.close)
        return game

    def command(self, *arguments):
        return subprocess.check_output(
            [RINGMASTER, *arguments], cwd=self.folder, env=self.environment, text=True
        ).strip()

    def tell(self, *arguments):
        return self.command(*arguments, "--server", self.server)

    def start_fight(self):
        """The arena keeps to real time when it draws on a terminal."""
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        arena = [RINGMASTER, "arena", "endless.yaml", "--fixed", "--watch", "--server", self.server]
        game = self.start(arena, stdout=theirs)
        os.close(theirs)
        threading.Thread(target=drain, args=[ours], daemon=True).start()
        return game

    def record(self, name, fights):
        self.tell("record", "start", "--name", name)
        if fights:
            self.tell("arena", "short.yaml", "--fixed", "--seeds", str(fights))
        self.tell("record", "stop")
        return (self.folder / "recordings" / f"{name}.rmrec").read_bytes()

    def until(self, condition, what):
        passing = [NoSuchElementException, StaleElementReferenceException]
        wait = WebDriverWait(self.browser, PATIENCE_S, 0.1, passing)
        return wait.until(lambda _: condition(), f"never saw {what}")

    def visit(self, view):
        self.browser.get(f"http://{self.console}/#/{view}")

    def new_window(self):
        self.browser.switch_to.new_window("window")
        return self.browser.current_window_handle

    def return_to_tab(self):
        """The page then asks at once, which spares the wait for its timer."""
        self.browser.execute_script("document.dispatchEvent(new Event('visibilitychange'))")

    def set_viewport(self, width, height=700):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def sideways_scroll(self):
        page = "document.documentElement"
        return self.browser.execute_script(f"return {page}.scrollWidth - {page}.clientWidth")

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.browser.execute_script(script, selector)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, pattern=""):
        """Waits for an element whose text has the pattern."""

        def first_match():
            found = self.browser.execute_script(READ_ELEMENTS, selector)
            return next((element for element, text in found if re.search(pattern, text)), None)

        return self.until(first_match, f"{selector} with {pattern!r}")

    def click(self, text):
        self.find("a, button", f"^{re.escape(text)}$").click()

    def assert_names_stayed_text(self):
        """An alert would also have failed the command that met it."""
        self.assertEqual(self.all("main img, main b[onclick]"), [])
        self.assertEqual(self.browser.get_log("browser"), [])


def main():
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
