"""The live view keeps to its fight and its player, whatever becomes of the daemon or the game."""

import json
import re
import signal
import time
from urllib.error import URLError
from urllib.request import urlopen

from browser import ENEMY, PLAYER, RINGMASTERD, ConsoleTest, main
from scripted_game import player, spawn

WINDOWS = 7  # A browser has six connections for a host.

# Windows that a page opens share its process, so they start sooner than the driver's own.
OPEN_WINDOWS = "window.opened = arguments[0].map((to) => open(to, '', 'width=300,height=200'))"
READ_WINDOWS = """
return opened.map(({ document }) => document.querySelector(arguments[0])?.textContent ?? '');
"""


def party(*names):
    return [player(id, name) for id, name in enumerate(names, 1)]


class Live(ConsoleTest):
    def setUp(self):
        super().setUp()
        self.start_daemon()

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

    def test_it_follows_the_player_who_was_searched_for(self):
        game = self.connect()
        game.open(1, *party("alice", "player10", "player1"))
        self.visit("encounters?search=+Player1")
        self.click("#1")
        self.find(".following", "^following player1$")
        for id in range(2, 62):
            game.open(id, *party(f"player{100 + id}"))
        game.open(62, *party("alice", "player10"))
        game.abandon(1)
        self.find(".notice", "The next fight of player1 will follow")

        game.open(63, *party("bob", "player1"))
        self.find("h1", "#63$")
        self.browser.refresh()
        self.find(".party", "bob")
        self.find(".following", "^following player1$")

    def test_a_paused_game_is_told_from_a_hung_daemon(self):
        game = self.connect()
        game.open(1, *party("alice"))
        self.visit("fight?number=1")
        self.find(".state", "^paused$")
        self.daemon.send_signal(signal.SIGSTOP)
        self.find(".state", "^no answer$")
        self.daemon.send_signal(signal.SIGCONT)
        times = iter(range(10**6))
        self.until(
            lambda: game.step(1, next(times)) and self.texts(".state") == ["live"], "it go live"
        )

    def test_a_link_from_an_earlier_run_never_shows_the_numbers_new_owner(self):
        self.connect().open(1, *party("alice"))
        [row] = self.listed()["encounters"]
        self.visit("fight?number=1")
        self.find(".party", "alice")
        self.daemon.kill()
        self.find(".state", "^no answer$")
        self.restart_daemon()
        self.connect().open(1, *party("bob"))

        self.find(".state", "^gone$")
        self.assertNotIn("bob", self.find("main").text)
        for address in [self.browser.current_url, f"#/fight?number=1&run={row['run']}"]:
            self.browser.get("about:blank")
            self.visit(address.split("#/")[1])
            self.find(".notice", "daemon has restarted")
            self.assertEqual(self.all(".party"), [])

    def test_it_finds_a_fight_that_its_game_resumed(self):
        self.start_fight()
        self.await_encounters(1)
        self.visit("fight?number=1")
        self.find(".roster .attacking")

        # To be recorded, a fight is resumed under a new number.
        self.tell("record", "start")
        self.find(".notice", "resumed this fight, which was #1[.]")
        self.find("h1", "#2$")
        self.find(".state", "^live$")
        bookmark = self.browser.current_url

        self.daemon.kill()
        self.restart_daemon()
        self.find(".notice", "resumed this fight, which was #2 before the daemon restarted")
        self.find(".state", "^live$")
        self.browser.get("about:blank")
        self.browser.get(bookmark)
        self.find("h1", "#1$")
        self.find(".party", re.escape(PLAYER))

    def test_of_guests_fights_it_takes_only_one_that_carries_on_from_its_own(self):
        game = self.connect()
        game.open(1, *party(""))
        game.step(1, 1000, spawn(9, ENEMY))
        game.step(1, 6000)
        self.visit("fight?number=1")
        self.find(".caption", "frame 2 ")
        game.close()
        self.find(".state", "^closed$")

        game = self.connect()
        for id, names, resume in [
            (2, [""], None),  # a new fight, which soon reaches the same time
            (3, [""], (3000, 2000)),  # resumed before the moment that was seen
            (4, [""], (9000, 7000)),  # begun at another time
            (5, ["", ""], (7000, 6000)),
        ]:
            game.open(id, *party(*names), resume=resume)
            game.step(id, resume[0] if resume else 1000, spawn(9, ENEMY))
            game.step(id, 9000)
        game.open(6, *party(""), resume=(7000, 6000))  # with other enemies
        game.open(7, *party(""), resume=(7000, 6000))
        game.step(7, 7100, spawn(9, ENEMY))
        self.find(".notice", "This resumed fight has the .* of #1")
        self.assertEqual(self.find("h1").text, "Encounter #7")

    def test_a_bad_address_is_called_so(self):
        self.visit("fight?number=7")
        self.find(".notice", "This daemon has had no encounter #7")
        for query in ["", "number=abc", "number=0", "number=-1", "number=1.5", "number=1e3"] + [
            "number=" + "9" * 20,
            "number=1&run=x",
            "number=1&trace=z",
            "number=1&played=-1",
        ]:
            leave = "document.querySelector('main').replaceChildren(); location.hash = arguments[0]"
            self.browser.execute_script(leave, f"#/fight?{query}")
            self.find(".empty", "This address names no encounter")

    def test_more_windows_watch_than_there_are_connections_and_leave_room_for_a_list(self):
        game = self.connect()
        numbers = range(1, WINDOWS + 1)
        for number in numbers:
            game.open(number, *party(f"player{number}"))
        self.visit("players")
        self.browser.execute_script(OPEN_WINDOWS, [f"#/fight?number={n}" for n in numbers])

        def all_show(selector, words):
            texts = self.browser.execute_script(READ_WINDOWS, selector)
            return all(words(number) in text for number, text in zip(numbers, texts))

        self.until(lambda: all_show(".party", lambda n: f"player{n}"), "every party")
        self.click("Encounters")
        self.find("a.row", f"#{WINDOWS}")
        for number in numbers:
            game.step(number, 1000 * number)
        self.until(lambda: all_show(".caption", lambda n: f"frame 1 · {n}.0 s"), "every frame")


if __name__ == "__main__":
    main()
