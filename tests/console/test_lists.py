"""The console's lists and its page for a player."""

import csv
import json
import signal
import sqlite3
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path

from selenium.webdriver.common.action_chains import ActionChains

from browser import ConsoleTest, main
from scripted_game import player

SHARED_FIGHTS = Path(__file__).parents[3] / "shared" / "data" / "fights"
OUTAGE = "the daemon does not answer"
LONG_PLAYER = "W" * 127
LONG_ENEMY = "M" * 63

# Answers with the heat map's labels that are cut, or reach into a neighbour.
FIND_SPOILT_LABELS = """
const inked = (label) => {
  const range = document.createRange();
  range.selectNodeContents(label);
  return range.getBoundingClientRect();
};
const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const labels = [...document.querySelectorAll('.heat .column, .heat .cell')];
const boxes = labels.map(inked);
return [
  ...labels.filter((_, at) => at > 0 && meet(boxes[at - 1], boxes[at])),
  ...[...document.querySelectorAll('.heat .group')].filter((e) => e.scrollWidth > e.clientWidth),
].map((label) => label.textContent);
"""

# Answers with the elements that reach past the window's right edge.
FIND_OVERHANGS = """
const { clientWidth, scrollWidth } = document.documentElement;
const elements = [...document.querySelectorAll('body *')];
return elements.filter((element) => element.getBoundingClientRect().right > clientWidth + 0.5)
  .map((element) => element.outerHTML.slice(0, 60)).concat(scrollWidth > clientWidth ? 'page' : []);
"""


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        proxy = self.server
        if self.path.startswith("/api/"):
            proxy.questions += 1
            proxy.passes_questions.wait()
        with closing(HTTPConnection(proxy.console)) as daemon, suppress(ConnectionError):
            daemon.request("GET", self.path)
            answer = daemon.getresponse()
            self.send_response_only(answer.status)
            self.send_header("Content-Type", answer.headers["Content-Type"])
            self.end_headers()
            self.wfile.write(answer.read())


class Proxy(ThreadingHTTPServer):
    """Can hold back the page's questions, and nothing else."""

    request_queue_size = 64

    def __init__(self, console):
        super().__init__(("127.0.0.1", 0), Relay)
        self.console = console
        self.questions = 0
        self.passes_questions = threading.Event()
        self.passes_questions.set()


class ListTest(ConsoleTest):
    def start_proxy(self):
        """Later visits go through it."""
        proxy = Proxy(self.console)
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        for step in [proxy.server_close, proxy.shutdown, proxy.passes_questions.set]:
            self.addCleanup(step)
        self.console = f"127.0.0.1:{proxy.server_port}"
        return proxy

    def await_texts(self, selector, wanted):
        self.until(lambda: self.texts(selector) == wanted, f"{selector} as {wanted}")

    def start_with_enemies(self, *names):
        self.write("rules.yaml", json.dumps({"enemies": {name: {} for name in names}}))
        self.start_daemon()

    def import_fights(self, fights):
        """Each is a player, a group and a party."""
        with (self.folder / "log.csv").open("w", encoding="utf-8") as log:
            header = ["difficulty", "player", "enemies", "party"]
            csv.writer(log).writerows([header] + [[0.5, *fight] for fight in fights])
        self.tell("import", "log.csv")

    def open_encounter(self, name):
        """It lasts until the game that this returns is closed."""
        game = self.connect()
        game.open(1, player(1, name))
        return game

    def assert_fits_a_phone(self):
        for width in [375, 320]:
            self.set_viewport(width)
            self.assertEqual(self.browser.execute_script(FIND_OVERHANGS), [], width)

    def assert_heat_map_is_legible(self):
        for width in [1360, 1101, 680, 470, 320]:
            self.set_viewport(width)
            self.assertEqual(self.browser.execute_script(FIND_SPOILT_LABELS), [], width)
            self.assertEqual(self.browser.execute_script(FIND_OVERHANGS), [], width)

    def assert_place_is_kept(self, search, pager):
        """Follows a row's link and comes back, and then reloads."""
        rows = self.texts("a.row")
        self.find("a.row").click()
        self.until(lambda: not self.all(".pager"), "another view")
        for come_back in [self.browser.back, self.browser.refresh]:
            come_back()
            self.find(".pager", pager)
            self.assertEqual(self.find("input").get_attribute("value"), search)
            self.assertEqual(self.texts("a.row"), rows)


class Encounters(ListTest):
    def test_the_search_and_page_are_kept_until_the_page_is_past_the_end(self):
        self.start_daemon("--silence=0")
        games = [self.open_encounter(f"hero{number}") for number in range(1, 28)]
        self.open_encounter("other")
        self.visit("encounters?skip=NaN")
        self.find(".pager", "1 to 25 of 28")
        entries = self.browser.execute_script("return history.length")
        self.find("input").send_keys(" hero ")
        self.find(".pager", "1 to 25 of 27")
        self.click("Next")
        self.find(".pager", "26 to 27 of 27")
        self.assertEqual(self.browser.execute_script("return history.length"), entries)
        link = self.find("a.row").get_attribute("href")
        self.assertRegex(link, r"#/fight\?number=26&run=\d+&search=hero$")
        self.assert_place_is_kept(" hero ", "26 to 27 of 27")

        for game in games[14:]:
            game.close()
        self.until(lambda: len(self.all("tbody tr:not(.gone)")) == 14, "the first page")
        self.assertEqual(self.all(".pager"), [])
        self.visit("encounters?skip=5000")
        self.await_texts("tr:not(.gone) a.row", [f"#{n}" for n in [*range(1, 15), 28]])

    def test_rows_stay_under_the_focus_and_the_pointer(self):
        self.start_daemon("--silence=0")
        games = {name: self.open_encounter(name) for name in ["ann", "bo", "cy", "di", "ed"]}
        self.visit("encounters")
        self.find("a.row", "#2").send_keys("")
        games["ann"].close()
        self.find(".tile", "^4\nencounters")
        self.assertEqual(self.browser.switch_to.active_element.text, "#2")

        self.find("input").click()
        self.await_texts("a.row", ["#2", "#3", "#4", "#5"])
        ActionChains(self.browser).move_to_element(self.find("a.row", "#4")).perform()
        for name in ["bo", "di", "ed"]:
            games[name].close()
        self.find(".tile", "^1\nencounter$")
        self.assertEqual(self.texts("tr:hover a.row"), ["#4"])
        self.assertEqual(self.texts(".gone a.row"), ["#2", "#4"])
        self.assertNotIn("di", self.find("tbody").text)

        ActionChains(self.browser).send_keys("c").perform()
        self.await_texts("a.row", ["#3"])


class Players(ListTest):
    def test_the_search_ignores_spaces_case_and_form_and_is_kept_with_the_page(self):
        self.start_with_enemies("grunt")
        names = [f"Émile{number}" for number in range(10, 37)] + ["E\u0301MILE", "Emil", "zed"]
        self.import_fights((name, "grunt", 1) for name in names)
        self.visit("players")
        self.find("a.row", "^Emil$")
        self.find("input").send_keys(" émi ")
        self.until(lambda: self.texts("a.row")[:2] == ["E\u0301MILE", "Émile10"], "the matches")
        self.click("Next")
        self.await_texts("a.row", ["Émile34", "Émile35", "Émile36"])
        self.assert_place_is_kept(" émi ", "Page 2")

        for name in self.texts("a.row"):
            self.tell("profile", name, "--erase")
        self.return_to_tab()
        self.until(lambda: len(self.all("tbody tr:not(.gone)")) == 25, "the first page")
        self.assertEqual(self.all(".pager"), [])

    def test_a_search_among_many_near_misses_goes_on_in_the_next_page(self):
        self.start_daemon()
        names = ["".join(start) + "b" for start in product("Aa", repeat=14)] + ["a" * 14 + "c"]
        with closing(sqlite3.connect(self.folder / "ringmaster.db")) as store, store:
            store.executemany("INSERT INTO players (name) VALUES (?)", zip(names))
        self.visit(f"players?search={names[-1]}")
        self.find(".empty", "No match so far")
        self.click("Next")
        self.await_texts("a.row", names[-1:])

    def test_an_erased_record_leaves_and_an_old_one_is_marked(self):
        self.start_with_enemies("grunt")
        self.import_fights([("ann", "grunt", 1), ("bo", "grunt", 1)])
        self.visit("player?name=ann")
        self.find(".heat")
        self.tell("profile", "ann", "--erase")
        self.return_to_tab()
        self.find(".notice", "no record")
        self.assertEqual(self.all(".tile, .heat, .chart"), [])

        self.visit("player?name=bo")
        self.find(".tile", "^1\nfight$")
        self.click("Difference")
        self.browser.refresh()
        self.find(".choices .current", "Difference")
        self.daemon.kill()
        self.return_to_tab()
        self.find(".notice", OUTAGE)
        self.click("A stranger")
        self.assertRegex(self.texts(".notice")[0], f"{OUTAGE}.*how it stood at")
        self.assertEqual(len(self.all(".stale .heat")), 1)

    def test_a_heat_maps_columns_differ_and_never_overprint(self):
        parties = {
            "close": ["1,001", "1,002", "1,003", "1,004"],
            "wide": [f"{100000 + n:,}" for n in range(9)],
            "far": ["0.000001", "1.00000001", "1.00000002", "123,456,789", "999,999,999,999"],
        }
        self.start_with_enemies("grunt")
        self.import_fights(
            (name, "grunt:1234", label.replace(",", ""))
            for name, labels in parties.items()
            for label in labels
        )
        for name, labels in parties.items():
            self.visit(f"player?name={name}&lens=difference")
            self.find("h1", name)
            self.find(".heat .group", "^grunt ×1,234$")
            self.assertLessEqual(set(labels), set(self.texts(".heat .column")))
            self.assertEqual(len(self.all(".heat .fought")), len(labels))
            self.assert_heat_map_is_legible()

    def test_the_heat_map_of_a_real_log_has_the_players_own_groups(self):
        if not SHARED_FIGHTS.is_dir():
            self.skipTest("there is no ../shared")
        with (SHARED_FIGHTS / "spire.csv").open() as log:
            groups = [row["enemies"] for row in csv.DictReader(log) if row["player"] == "A"][:100]
        self.start_with_enemies(*set(groups))
        self.import_fights(("A", group, 1) for group in groups)
        self.visit("player?name=A")
        self.find(".heat")
        latest = list(dict.fromkeys(reversed(groups)))[:20]
        self.assertCountEqual(self.texts(".heat .group"), latest)
        self.assert_heat_map_is_legible()


class EveryPage(ListTest):
    def test_numbers_keep_their_digits(self):
        self.start_daemon("--silence=0")
        game = self.connect()
        game.open(1, player(1, health=12345678.0), *(player(id, health=100.0) for id in [2, 3, 4]))
        game.step(1, 0, actors=[(2, 0, 0, 100 / 3), (3, 0, 0, 99.999), (4, 0, 0, 0.001)])
        self.visit("encounters")
        self.click("#1")
        self.await_texts(
            ".player .life + .number",
            ["12,345,678 / 12,345,678", "33.33 / 100", "99.999 / 100", "0.001 / 100"],
        )
        texts = self.browser.execute_async_script(
            "import('./format.js').then(({ short }) => arguments[1](arguments[0].map(short)))",
            [1234, 1234.5, 99.999, 0.10000000149, 0.0001234, 1.5e-9, 987654321987, 3e30, 0],
        )
        self.assertEqual(
            texts, "1,234 1,234.5 99.999 0.1 0.0001234 1.5e-9 987,654,321,987 3e+30 0".split()
        )

    def test_long_names_fit_a_phone(self):
        self.start_with_enemies(LONG_ENEMY)
        fight = {"rules": "rules.yaml", "enemies": LONG_ENEMY, "players": [{"name": LONG_PLAYER}]}
        self.write("endless.yaml", json.dumps({**fight, "duration_s": 3600}))
        self.write("short.yaml", json.dumps({**fight, "warm_up_s": 0, "duration_s": 1}))
        self.import_fights([(LONG_PLAYER, LONG_ENEMY, "999999999999")])
        self.record("W" * 60, fights=1)
        self.start_fight()
        for view, last_part, name in [
            ("encounters", ".chip", LONG_ENEMY),
            ("players", "a.row", LONG_PLAYER),
            (f"player?name={LONG_PLAYER}", ".heat", LONG_ENEMY),
            ("recordings", "a.row", "rmrec"),
            (f"recording?name={'W' * 60}.rmrec", ".chip", LONG_ENEMY),
        ]:
            with self.subTest(view):
                self.visit(view)
                self.find(last_part, name)
                self.assert_fits_a_phone()

    def test_an_address_may_hold_the_token(self):
        self.environment["RINGMASTER_SECRET"] = "a secret that has at least 32 bytes"
        token = self.environment["RINGMASTER_TOKEN"] = self.command("token", "admin")
        self.start_with_enemies("grunt")
        self.import_fights([("ann", "grunt", 1)])
        self.browser.get(f"http://designer:{token}@{self.console}/#/players?search=a")
        self.find("a.row", "ann")
        self.assertEqual(self.all(".notice"), [])
        links = self.browser.execute_script("return [...document.links].map(({ href }) => href)")
        self.assertNotIn(token, " ".join([*links, self.browser.current_url]))
        self.find("a.row").click()
        self.find(".heat")

    def test_a_token_that_stops_being_good_is_no_outage(self):
        self.write("secret", "a secret that has at least 32 bytes")
        token = self.command("token", "admin", "--secret-file=secret")
        self.start_daemon("--secret-file=secret")
        self.browser.get(f"http://designer:{token}@{self.console}/")
        self.find(".tile")
        self.write("secret", "another secret, of at least 32 bytes")
        self.daemon.send_signal(signal.SIGHUP)
        self.assertRegex(self.find(".notice").text, "token.*; reload the page")
        self.assertEqual(self.all(".tile"), [])

    def test_a_hung_daemon_is_an_outage_until_it_wakes(self):
        self.start_with_enemies("grunt")
        self.import_fights([("ann", "grunt", 1)])
        self.visit("player?name=ann")
        self.find(".heat")
        self.daemon.send_signal(signal.SIGSTOP)
        self.return_to_tab()
        self.find(".notice", OUTAGE)
        self.find(".stale .tile")
        self.daemon.send_signal(signal.SIGCONT)
        self.until(lambda: not self.all(".notice, .stale"), "the page recover")

    def test_a_slow_answer_is_called_late_and_still_arrives(self):
        self.start_with_enemies("grunt")
        self.import_fights([("ann", "grunt", 1)])
        proxy = self.start_proxy()
        proxy.passes_questions.clear()
        self.visit("players")
        self.assertRegex(self.find(".notice").text, "late")
        self.assertEqual(proxy.questions, 1)
        proxy.passes_questions.set()
        self.find("a.row", "ann")
        self.assertEqual(self.all(".notice"), [])


if __name__ == "__main__":
    main()
