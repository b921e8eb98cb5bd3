"""The lists of recordings, and what the console says of a file that is large, odd or changing."""

import os
import shutil
from pathlib import Path

from browser import ConsoleTest, main
from recording_files import MAGIC, Record, frames_of, packed, records_of

RELEASED = Path(__file__).parents[1] / "release" / "0.1.0" / "fights.rmrec"


class Recordings(ConsoleTest):
    def setUp(self) -> None:
        super().setUp()
        self.start_daemon()
        self.recordings = self.folder / "recordings"
        self.fight = self.record("fight", fights=1)
        self.header, self.rules, *self.rest = records_of(self.fight)

    def save(self, name: str, data: bytes) -> None:
        (self.recordings / f"{name}.rmrec").write_bytes(data)

    def test_each_kind_of_odd_file_gets_a_true_text(self) -> None:
        start = MAGIC + packed([self.header, self.rules])
        damaged = bytearray(self.fight)
        damaged[len(damaged) // 2] ^= 0xFF
        self.header.header.server_version = "10.0.0"
        newer = MAGIC + packed([self.header, self.rules, *self.rest])
        self.rules.rules.files[0].text = b"gravity: 1"
        new_rules = MAGIC + packed([self.header, self.rules, *self.rest])
        self.header.header.version = 2
        shown = r"at byte \d+\. What comes before that is shown"
        for name, data, words in [
            ("cut", self.fight[:-40], f"is cut short {shown}"),
            ("early", self.fight[: len(start) + 20], "is cut short.*None comes before the cut"),
            ("stub", self.fight[:12], "is cut short at byte 8"),
            ("damaged", bytes(damaged), f"is damaged {shown}"),
            ("crlf", self.fight.replace(b"\r\n", b"\n"), "as by being copied as text"),
            ("empty", b"", "empty.rmrec: is empty"),
            ("text", b"a shopping list", "is not a Ringmaster recording"),
            ("newer", newer, "Release 10.0.0 wrote this file"),
            ("format", MAGIC + packed([self.header]), "is in format 2, from release 10.0.0"),
            ("rules", new_rules, "its rulebook cannot be read .*release 10.0.0.*gravity"),
        ]:
            self.save(name, data)
            in_playback = name in ["cut", "early", "text", "newer"]
            for view in ["recording?"] + ["playback?encounter=1&"] * in_playback:
                self.visit(f"{view}name={name}.rmrec")
                page = self.find("main", f"(?s){name}.rmrec.*{words}").text
                self.assertNotRegex(page, "No fight|holds no frame")
        self.save("idle", start)
        self.visit("recording?name=idle.rmrec")
        self.find(".empty", "It holds no frame")

    def test_bad_parameters_are_named(self) -> None:
        for address, words in [
            ("playback?name=fight.rmrec&encounter=abc", "names no encounter"),
            ("playback?encounter=1", "names no recording"),
            ("playback?name=fight.rmrec&encounter=0", "names no encounter"),
            ("playback?name=fight.rmrec&encounter=9", "No frame of encounter #9"),
            ("playback?name=lost.rmrec&encounter=1", "no recording named lost.rmrec"),
            ("recording", "names no recording"),
            ("recording?name=fight.rmrec&skip=x", "#1"),
        ]:
            self.visit(address)
            self.assertNotIn("NaN", self.find("main", words).text)

    def test_it_follows_a_file_that_grows_and_says_when_it_is_gone(self) -> None:
        half = len(self.fight) // 2
        self.save("growing", self.fight[:half])
        self.visit("playback?name=growing.rmrec&encounter=1")
        self.find(".notice", "is cut short")

        def grow(more: bytes) -> str:
            with (self.recordings / "growing.rmrec").open("ab") as file:
                file.write(more)
            self.return_to_tab()
            return str(self.find("main").text)

        grow(self.fight[half:])
        filler = packed([Record(ended=99)])
        self.until(lambda: "is still being written" in grow(filler), "that it grows")
        self.find(".moment", f"of {len(list(frames_of(self.fight)))}$")

        (self.recordings / "growing.rmrec").unlink()
        self.find(".scrubber input").click()
        self.find(".notice", "growing.rmrec is no longer in the recordings' folder")
        self.find(".state", "cannot be shown")

    def test_a_file_that_is_slow_to_replay_holds_up_nothing_and_stops_with_its_window(self) -> None:
        """It reloads a long rulebook so often that its replay far outlasts the test."""
        enemies = ",".join(f"e{number}: " for number in range(99))
        self.rules.rules.files[0].text = f"enemies: {{{enemies}}}".encode()
        self.save("slow", MAGIC + packed([self.header]) + 120000 * packed([self.rules]))
        self.visit("recording?name=slow.rmrec")
        self.find(".notice", r"Replaying slow.rmrec… \d+%")
        slow_window = self.browser.current_window_handle

        self.new_window()
        self.visit("recordings")
        self.click("fight.rmrec")
        self.click("#1")
        self.find(".caption", "frame 1 ")
        self.tell("reload")
        self.tell("backup", "copy.sqlite")

        self.browser.switch_to.window(slow_window)
        self.find(".notice", r"Replaying slow.rmrec… \d\d?%")
        self.click("Recordings")
        self.find("a.row", "fight.rmrec")
        self.browser.execute_script("performance.clearResourceTimings()")
        self.click("fight.rmrec")
        self.click("#1")
        self.find(".caption", "frame 1 ")
        asked = self.browser.execute_script("return performance.getEntries().map((e) => e.name)")
        self.assertEqual([name for name in asked if "api/recording?name=slow" in name], [])

    def test_a_list_keeps_its_search_and_page_and_the_row_in_focus(self) -> None:
        for number in range(30):
            self.save(f"Été-{number:02}", self.fight)
            os.utime(self.recordings / f"Été-{number:02}.rmrec", (0, 0))
        self.visit("recordings")
        self.find("input[type=search]").send_keys("éTÉ ")
        self.click("Next")
        self.click("Été-27.rmrec")
        self.find("a.row", "#1")
        for come_back in [self.browser.back, self.browser.refresh]:
            come_back()
            self.find(".pager", "26 to 30 of 30")
            self.assertEqual(self.find("input[type=search]").get_attribute("value"), "éTÉ ")

        row = self.find("a.row", "Été-27")
        self.browser.execute_script("arguments[0].focus()", row)
        self.save("Été-new", self.fight)
        self.return_to_tab()
        self.find(".pager", "of 31")
        self.assertEqual(self.browser.switch_to.active_element.text, "Été-27.rmrec")
        self.visit("recordings?skip=900")
        self.find(".pager", "26 to 32 of 32")

    def test_the_last_releases_recording_plays_and_no_page_is_wider_than_a_phone(self) -> None:
        name = "a_long_name" * 9 + ".rmrec"
        shutil.copy(RELEASED, self.recordings / name)
        with (self.recordings / name).open("ab") as file:
            file.write(b"cut")
        for width in [375, 320]:
            self.set_viewport(width)
            for address, awaited in [
                ("recordings", "a.row"),
                (f"recording?name={name}", ".chip.good"),
                (f"playback?name={name}&encounter=3&frame=99999", ".timeline .swing"),
            ]:
                self.visit(address)
                self.find(awaited)
                self.assertEqual(self.sideways_scroll(), 0, address)


if __name__ == "__main__":
    main()
