"""Seeking in a recording: its timeline, typed and linked moments, and the keyboard."""

import json
import re
from typing import Any

from browser import ENEMY, ConsoleTest, main
from recording_files import (
    MAGIC,
    Record,
    Span,
    frames_of,
    messages,
    packed,
    records_of,
    spans_until,
)
from scripted_game import attack_request, player, spawn
from selenium.webdriver import ActionChains, Keys

WINDOW_MS = 10000

READ_TIMELINE = """
return [...document.querySelectorAll('.timeline .swing, .timeline .span.attacking')].map(
  (mark) => [parseInt(mark.closest('.lane').querySelector('.name').textContent), mark.title])
"""


class PlaybackTest(ConsoleTest):
    def open(self, name: str, more: str = "") -> None:
        self.visit(f"playback?name={name}.rmrec&encounter=1{more}")

    def press(self, *keys: str) -> None:
        ActionChains(self.browser).send_keys(*keys).perform()

    def enter(self, field: str, text: object) -> None:
        self.find(f"input[name={field}]").click()
        self.press(str(text), Keys.ENTER)

    def await_frame(self, number: int) -> None:
        self.find(".caption", f"frame {number} ")

    def spans_shown(self) -> list[Span]:
        spans = []
        for enemy, title in self.browser.execute_script(READ_TIMELINE):
            what, began, ended = re.findall(r"(.*), (\S+) s to (\S+) s", title)[0]
            spans.append((enemy, what, round(1000 * float(began)), round(1000 * float(ended))))
        return sorted(spans)


class Timeline(PlaybackTest):
    def record_crowd(self, enemies: int) -> list[tuple[Any, Any]]:
        """Frames are far apart, which keeps it cheap."""
        players = [{"moves": "still", "x": 9 * (i % 4), "y": 9 * (i // 4)} for i in range(12)]
        fight = {"rules": "rules.yaml", "enemies": f"{ENEMY}:{enemies}", "players": players}
        self.write("rules.yaml", json.dumps({"enemies": {ENEMY: {"grid_weight": 2}}}))
        self.write("crowd.yaml", json.dumps({**fight, "warm_up_s": 0, "duration_s": 14}))
        self.start_daemon()
        self.tell("record", "start", "--name", "crowd")
        self.tell("arena", "crowd.yaml", "--fixed", "--frame-interval=250", "--latency=100")
        self.tell("record", "stop")
        return list(frames_of((self.folder / "recordings" / "crowd.rmrec").read_bytes()))

    def assert_timeline_is_true(self, frames: list[tuple[Any, Any]]) -> list[Span]:
        self.await_frame(len(frames))
        start = frames[-1][0].time_ms - WINDOW_MS
        real = sorted(span for span in spans_until(frames) if span[3] >= start)
        self.assertEqual(self.spans_shown(), real)
        return real

    def test_after_a_seek_among_1024_enemies_it_has_every_swing_and_right(self) -> None:
        frames = self.record_crowd(1024)
        self.open("crowd")
        self.find(".scrubber input").send_keys(Keys.END)
        real = self.assert_timeline_is_true(frames)
        self.assertGreater(len({span[0] for span in real}), 40)
        self.find(".timeline p", r"others had no right or swing")

    def test_among_200_it_is_the_same_after_a_seek_a_step_and_playing(self) -> None:
        frames = self.record_crowd(200)
        middle = len(frames) // 2
        self.open("crowd", f"&frame={middle}")
        self.assert_timeline_is_true(frames[:middle])
        self.press(Keys.ARROW_RIGHT)
        self.assert_timeline_is_true(frames[: middle + 1])
        self.enter("frame", len(frames) - 20)
        self.click("4×")
        self.press(" ")
        self.assert_timeline_is_true(frames)

    def test_it_has_swings_that_no_frame_shows_under_way(self) -> None:
        self.write("rules.yaml", "attacks: {jab: {}}\nenemies: {imp: {attacks: [jab]}}")
        self.start_daemon()
        records = list(records_of(self.record("brief", fights=0)))

        def jab(enemy: int, time_ms: int) -> dict[str, Any]:
            return {"attack_reported": {"enemy": enemy, "attack": "jab", "time_ms": time_ms}}

        ended = {"attack_ended": {"enemy": 2, "ticket": 2**32 - 1}}
        spawns = [{"spawn": {"id": enemy, "type": "imp"}} for enemy in (2, 3)]
        events = [jab(2, 100), ended, jab(2, 400), ended, jab(3, 700), {"remove": {"id": 3}}]
        for request in (
            {"open": {"encounter": 1}},
            {"frame": {"encounter": 1, "number": 1, "events": spawns}},
            {"frame": {"encounter": 1, "number": 2, "time_ms": 900, "events": events}},
        ):
            data = messages.ClientMessage(**request).SerializeToString()
            exchange = {"encounter": 1, "request": bytes([len(data)]) + data}
            records.append(Record(exchange=exchange))
        (self.folder / "recordings" / "brief.rmrec").write_bytes(MAGIC + packed(records))

        self.open("brief", "&frame=2")
        self.await_frame(2)
        swings = [(2, "jab", 100, 900), (2, "jab", 400, 900), (3, "jab", 700, 900)]
        self.assertEqual(self.spans_shown(), swings)

    def test_a_late_event_about_an_earlier_ticket_leaves_the_swing_alone(self) -> None:
        self.write(
            "rules.yaml", "attacks: {jab: {duration_s: 5}}\nenemies: {imp: {attacks: [jab]}}"
        )
        self.start_daemon()
        self.tell("record", "start", "--name", "late")
        game = self.connect()
        game.open(1, player(1))
        reply = game.step(1, 0, spawn(2, "imp", x=1.0), attack_request(2))
        ticket = messages.ServerMessage.FromString(reply).orders.enemies[0].ticket.id

        def event(**kind: dict[str, Any]) -> bytes:
            message = messages.ClientMessage(frame={"events": [kind]})
            return bytes(message.frame.events[0].SerializeToString())

        first = {"enemy": 2, "ticket": ticket}
        game.step(1, 1000, event(attack_started=first))
        game.step(1, 1100, event(attack_started=first))
        game.step(1, 1200, event(attack_reported={"enemy": 2, "attack": "jab"}))
        game.step(1, 1300, event(attack_ended=first))
        game.step(1, 1400, event(attack_ended={"enemy": 2, "ticket": 2**32 - 1}))
        self.tell("record", "stop")

        self.open("late", "&frame=6")
        self.await_frame(6)
        swings = [span for span in self.spans_shown() if span[1] == "jab"]
        self.assertEqual(swings, [(2, "jab", 1000, 1200), (2, "jab", 1200, 1400)])


class Moments(PlaybackTest):
    def setUp(self) -> None:
        super().setUp()
        self.start_daemon()
        self.times = [frame.time_ms for frame, _ in frames_of(self.record("fight", fights=1))]

    def frame_at(self, time_ms: int) -> int:
        return sum(time <= time_ms for time in self.times)

    def await_address(self, ending: str) -> None:
        self.until(lambda: self.browser.current_url.endswith(ending), f"an address with {ending}")

    def test_a_moment_can_be_typed_and_its_address_leads_back_to_it(self) -> None:
        self.open("fight")
        self.await_frame(1)
        history = self.browser.execute_script("return history.length")
        for text, time_ms in [("2.5", 2500), ("0:01", 1000), (" 3,2 s", 3200), ("500 ms", 500)]:
            self.enter("time", text)
            self.await_frame(self.frame_at(time_ms))
        self.enter("frame", 40)
        self.press(Keys.ARROW_RIGHT * 25)
        self.await_address("&frame=65")
        self.assertEqual(self.browser.execute_script("return history.length"), history)

        self.browser.refresh()
        self.await_frame(65)
        self.press(Keys.ARROW_LEFT * 25)
        self.click("Recordings")
        self.find("h1", "^Recordings")
        self.browser.back()
        self.await_frame(40)
        self.open("fight", "&time=2")
        self.await_frame(self.frame_at(2000))
        self.await_address(f"&frame={self.frame_at(2000)}")
        self.assert_names_stayed_text()

    def test_a_bad_moment_is_named_and_one_out_of_range_gives_the_nearest(self) -> None:
        last = len(self.times)
        for link, frame, words in [
            ("frame=99999", last, f"no frame “99999”: this fight has frames 1 to {last}"),
            ("frame=0", 1, "no frame “0”"),
            ("time=1:00:00", last, "no time “1:00:00”: this fight runs from"),
            ("frame=abc", 1, "“abc” is not a frame"),
            ("time=1e3", 1, "“1e3” is not a time"),
        ]:
            self.open("fight", f"&{link}")
            self.find(".notice", words)
            self.await_frame(frame)
        self.enter("frame", 7)
        self.await_frame(7)
        self.assertEqual(self.all(".notice"), [])
        self.enter("frame", 2.5)
        self.find(".notice", "“2.5” is not a frame")
        self.await_frame(7)

    def test_space_plays_after_any_click_and_spares_fields_and_the_keyboards_buttons(self) -> None:
        self.open("fight")
        self.click("0.25×")
        for selector in ["[title='Right arrow']", ".roster button", ".foot button", ".play"]:
            self.enter("frame", 1)
            self.find(selector).click()
            if selector != ".play":
                self.press(" ")
            self.find(".play", "Pause")
            self.press(" ")
            self.find(".play", "Play")

        self.enter("frame", 10)
        self.click("Back")
        self.press(Keys.ARROW_RIGHT * 3)
        self.await_frame(12)
        self.press(Keys.TAB, " ")
        self.await_frame(13)
        self.find(".play", "Play")

        field = self.find("input[name=time]")
        field.click()
        self.press("1s", Keys.ARROW_LEFT, " ")
        self.assertEqual(field.get_attribute("value"), "1 s")
        self.await_frame(13)
        self.find(".play", "Play")


if __name__ == "__main__":
    main()
