"""A tour of the console's views."""

import json
import re
import shutil
from pathlib import Path

from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

from browser import ENEMY, PLAYER, ConsoleTest, main, rules, scenario

BESTIARY = """
stages: {default: {policy: lively}}
maps: {pond: {file: pond.map}}
attacks:
  acid: {weight: 4, reach_m: 9, lingers_s: 5}
  frenzy: {below_health: 0.5}
  bless: {aims_at: ally, damage: 0, reach_m: 20}
enemies:
  bat: {movement: fly, attacks: [strike, acid, frenzy]}
  totem: {movement: static, attacks: [bless]}
"""

# Answers with the colours of some cells in the first row of the map's picture.
READ_MAP = """
const [columns, answer] = arguments;
const picture = new Image();
picture.onload = () => {
  const context = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  context.drawImage(picture, 0, 0);
  const colours = columns.map((x) => context.getImageData(x, 0, 1, 1).data.slice(0, 3));
  answer(colours.map((colour) => `rgba(${colour.join(', ')}, 1)`));
};
picture.src = document.querySelector('.map').getAttribute('href');
"""


class Tour(ConsoleTest):
    def read_reason_of_waiting_enemy(self):
        def freeze_on_one():
            self.click("Freeze")
            self.find(".state", "frozen")
            line = [row.text for row in self.all(".roster .waiting") if "grid capacity" in row.text]
            if not line:
                self.click("Go live")
            return line

        self.find(".roster .waiting")
        number = re.search(r"^(\d+) ", self.until(freeze_on_one, "an enemy in line")[0])[1]
        marker = self.find(f".field .waiting[data-enemy='{number}'] .body")
        ActionChains(self.browser).click(marker).perform()
        self.find(".inspector h2", f"^{number} {re.escape(ENEMY)}$")
        return self.find(".inspector .why").text

    def test_a_designer_follows_a_fight_a_player_and_a_recording(self):
        self.start_daemon()
        self.record("evening", fights=3)
        self.start_fight()
        self.browser.get(f"http://{self.console}/")

        self.find("td a", re.escape(PLAYER))
        search = self.find("input[type=search]")
        search.send_keys("dragon")
        self.find(".empty", "Nothing matches")
        search.send_keys(Keys.BACKSPACE * 6, "ONERROR")
        self.find(".chip", re.escape(ENEMY))
        self.assert_names_stayed_text()
        self.click("#4")

        self.find(".timeline .swing")
        self.assertRegex(
            self.read_reason_of_waiting_enemy(),
            r"^waiting: needs 2 grid capacity, \d free.* in line$",
        )
        self.assertEqual(self.find(".hero .label").text, PLAYER)
        self.assert_names_stayed_text()

        self.click(PLAYER)
        fought = self.find(".heat .fought")
        answer = json.loads(self.tell("predict", f"{ENEMY}:5", "--player", PLAYER, "--json"))
        self.assertEqual(fought.text, str(round(100 * answer["difficulty"])))
        colours = {
            cell.value_of_css_property("background-color") for cell in self.all(".cell")[:30]
        }
        self.assertGreater(len(colours), 10)
        self.click("A stranger")
        self.find(".heat .fought", f"^{round(100 * answer['baseline'])}$")
        self.assertEqual(self.find("h1").text, PLAYER)
        self.assertEqual(len(self.all(".chart circle")), 3)
        self.assert_names_stayed_text()

        self.click("Players")
        self.find("a.row", re.escape(PLAYER))
        self.click("Recordings")
        self.click("evening.rmrec")
        self.click("#2")
        self.find(".caption", "frame 1 ")
        first_place = self.find(".enemy").get_attribute("transform")
        for button, frame in [("Step", 2), ("Step", 3), ("Back", 2)]:
            self.click(button)
            self.find(".caption", f"frame {frame} ")
        ActionChains(self.browser).send_keys(Keys.ARROW_RIGHT).perform()
        self.find(".caption", "frame 3 ")
        self.assertNotEqual(self.find(".enemy").get_attribute("transform"), first_place)

        scrubber = self.find(".scrubber input")
        last = int(scrubber.get_attribute("max")) + 1
        scrubber.click()
        middle = int(scrubber.get_attribute("value")) + 1
        self.assertAlmostEqual(middle / last, 0.5, delta=0.05)
        self.find(".caption", f"frame {middle} ")
        self.find("input[name=frame]").click()
        ActionChains(self.browser).send_keys(str(last - 30), Keys.ENTER).perform()
        self.click("4×")
        self.click("Play")
        self.find(".caption", f"frame {last} ")
        self.find(".state", "as recorded")
        self.assert_names_stayed_text()

    def test_a_recording_shows_where_it_differs_and_that_it_is_cut(self):
        self.start_daemon()
        fight = self.record("before", fights=1)
        self.write("rules.yaml", rules(grid_capacity=4))
        self.tell("reload")
        other_rules = self.record("after", fights=0)
        mixed = bytearray(fight[:-40])
        mixed[: len(other_rules)] = other_rules
        (self.folder / "recordings" / "mixed.rmrec").write_bytes(mixed)

        self.browser.get(f"http://{self.console}/#/recordings")
        self.click("mixed.rmrec")
        self.find(".chip", "differs in")
        self.click("#1")
        self.find(".transport")
        self.find(".notice", "is cut short")
        frame = re.search(r"differs at frame (\d+)", self.find(".notice", "differs at").text)[1]
        self.click("Step")
        self.find("button", "Go to the first").click()
        self.find(".caption", f"frame {frame} ")
        self.find(".state", "this release decides otherwise")

    def test_it_draws_pets_water_and_kinds_of_enemy(self):
        self.write("pond.map", "type octile\nheight 9\nwidth 20\nmap\n" + f"WW{'.' * 18}\n" * 9)
        self.write("rules.yaml", BESTIARY)
        self.write(
            "short.yaml",
            scenario(
                {"x": 9.5, "y": 4.5, "pets": [{"x": 11.5}]},
                enemies="bat:1@3+totem",
                map="pond",
                spawn_distance_m=4,
                warm_up_s=0,
                duration_s=1,
            ),
        )
        self.start_daemon()
        self.record("pond", fights=1)
        self.browser.get(f"http://{self.console}/#/recordings")
        self.click("pond.rmrec")
        self.find(".chip", r"^bat \(level 3\)$")
        self.click("#1")
        self.find(".caption", "frame 1 ")
        self.click("Step")
        self.find(".caption", "frame 2 ")

        self.find(".party .meter", r"Ally \d+\s+20 / 20")
        self.find(".party .lingering", "^4 lingering$")
        self.find(".enemy .label", "^bat L3$")
        for mark in ["g.ally", ".tether", ".wings", ".plinth", ".aid", ".swing.support"]:
            self.assertEqual(len(self.all(mark)), 1, mark)
        water, floor = self.browser.execute_async_script(READ_MAP, [0, 2])
        self.assertEqual(
            self.find(".legend .water .dot").value_of_css_property("background-color"), water
        )
        self.assertNotEqual(water, floor)

        self.find(".roster button", "totem").click()
        self.find(".inspector .why", r"using bless on enemy \d+.*holding its ground")
        self.find(".inspector p", "cannot move")
        self.find(".roster button", "bat").click()
        self.find(".inspector p", "level 3 .* flies")
        self.find(".inspector .meter", r"frenzy\s+other phase")
        self.assert_names_stayed_text()

    def test_it_draws_a_levels_curve_live_and_as_recorded(self):
        level = Path(__file__).parents[2] / "examples" / "level"
        shutil.copytree(level, self.folder, dirs_exist_ok=True)
        shutil.copy(level / "level.yaml", self.folder / "endless.yaml")
        shutil.copy(level / "level.yaml", self.folder / "short.yaml")
        self.start_daemon()
        self.record("level", fights=1)
        self.browser.get(f"http://{self.console}/#/playback?name=level.rmrec&encounter=1")
        self.find(".pacing .phase", "building up")
        self.find(".scrubber input").send_keys(Keys.END)
        self.find(".pacing rect.rest")
        phases = [rect.get_attribute("class") for rect in self.all(".pacing rect")]
        self.assertEqual(phases[:5], ["build-up", "peak", "fade", "rest", "build-up"])
        heights = re.findall(r" (\d+)", self.find(".pacing .intensity").get_attribute("d"))
        self.assertLessEqual({"0", "100"}, set(heights))

        self.start_fight()
        self.browser.get(f"http://{self.console}/#/")
        self.click("#2")
        self.find(".pacing .phase", "building up")
        self.find(".party .meter", r"Intensity\s+[1-9]")
        self.assertEqual(self.browser.get_log("browser"), [])

    def test_with_a_token_as_its_password_it_follows_a_player_from_fight_to_fight(self):
        self.environment["RINGMASTER_SECRET"] = "a secret that has at least 32 bytes"
        token = self.environment["RINGMASTER_TOKEN"] = self.command("token", "admin")
        self.start_daemon()
        game = self.start_fight()

        # A driver cannot type in the browser's own dialog, but this leaves it the same password.
        self.browser.get(f"http://designer:{token}@{self.console}/icon.svg")
        self.browser.get(f"http://{self.console}/")
        self.click("#1")
        self.find(".roster .attacking")
        game.kill()
        self.find(".state", "closed")
        self.start_fight()
        self.find("h1", "Encounter #2")
        self.find(".roster .attacking")

        self.daemon.kill()
        self.find(".notice", "the daemon does not answer")


if __name__ == "__main__":
    main()
