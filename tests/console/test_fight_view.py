"""What the fight view says of capacities, crowds, parties and turns."""

import json
import re
from pathlib import Path

from browser import ConsoleTest, main
from scripted_game import attack_request, player, remove, spawn, take_turn

EXAMPLES = Path(__file__).parents[2] / "examples"
LONG_TYPE = "a_type_with_a_name_that_goes_on_and_on_for_sixty_characters_"


def rules(grid_capacity=8):
    capacities = {"grid_capacity": grid_capacity, "attack_capacity": 12}
    stages = {
        "default": {**capacities, "dda": {"untouched_s": 1}},
        "still": {**capacities, "dda": False, "overload": 3, "party_grid_capacity": 20},
    }
    enemies = {
        "grunt": {"grid_weight": 3},
        "ogre": {"grid_weight": 7},
        "orc": {"brain": {"action_points": 4, "attack_cost": 2}},
        LONG_TYPE: {},
    }
    return json.dumps(
        {"stages": stages, "enemies": enemies, "maps": {"hall": {"file": "hall.map"}}}
    )


# Of the elements that match, those that are not wholly in the window and uncovered.
OUT_OF_VIEW = """
return Array.from(document.querySelectorAll(arguments[0])).filter((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const corners = [[left + 3, top + 2], [right - 3, bottom - 2]];
  return corners.some((corner) => !element.contains(document.elementFromPoint(...corner)));
}).map((element) => element.getBoundingClientRect());
"""

CENTRES = """
return Array.from(document.querySelectorAll('.field [data-enemy]'), (marker) => {
  const { e: x, f: y } = marker.getScreenCTM();
  return [marker.dataset.enemy, x, y];
});
"""


def grunts(*ids):
    return [event for id in ids for event in [spawn(id, "grunt", y=id / 10), attack_request(id)]]


class FightView(ConsoleTest):
    def setUp(self):
        super().setUp()
        self.write("hall.map", "type octile\nheight 5\nwidth 20\nmap\n" + f"{'.' * 20}\n" * 5)
        self.write("rules.yaml", rules())

    def watch(self, *players, **options):
        self.start_daemon()
        self.tell("record", "start", "--name", "all")
        self.game = self.connect()
        self.game.open(1, *players, **options)
        self.visit("fight?number=1")

    def assert_grid(self, capacity, note):
        self.find(".player .note.grid", f"^{re.escape(note)}$")
        self.assertRegex(self.find(".player .meter", "^Grid").text, f" / {capacity}$")

    def test_it_explains_skill_and_dda_live_after_a_reload_and_as_recorded(self):
        self.watch(player(1, "alice", skill=1.0))
        self.assert_grid(10, "The stage’s 8, +2 for high skill")
        self.game.step(1, 0, *grunts(11))
        self.game.step(1, 1000)
        pressed = "The stage’s 8, +2 for high skill, +1 by DDA"
        self.assert_grid(11, pressed)
        self.find(".note.attack", r"^The stage’s 12, \+3 for high skill, \+2 by DDA$")

        self.write("rules.yaml", rules(grid_capacity=12))
        self.tell("reload")
        self.game.step(1, 1100)
        self.assert_grid(16, "The stage’s 12, +3 for high skill, +1 by DDA")

        self.tell("record", "stop")
        self.visit("playback?name=all.rmrec&encounter=1")
        self.find(".caption", "frame 1 ")
        self.click("Step")
        self.assert_grid(11, pressed)

    def test_it_explains_room_for_a_heavy_enemy_and_what_is_still_held(self):
        self.watch(player(1, skill=-2.0), target=0.5)
        self.game.step(1, 0, spawn(10, "ogre", x=50.0), *grunts(11, 12))
        self.assert_grid(7, "The stage’s 8, −4 for low skill, +3 to let the heaviest enemy in")
        self.game.step(1, 100, remove(10))
        self.assert_grid(6, "The stage’s 8, −4 for low skill, +2 until those who hold it let go")

    def test_it_explains_steering_and_its_tempo(self):
        self.watch(player(1), target=0.1)
        self.game.step(1, 0, *grunts(11), actors=[(1, 0, 0, 20)])
        for beat in range(1, 9):
            self.game.step(1, 500 * beat, actors=[(1, 0, 0, 10)])
        self.assert_grid(4, "The stage’s 8, −4 by steering")
        self.find(".player", r"Tempo\s+× 0.40\s+Steering stretches the waits")

    def test_after_a_resume_it_does_not_claim_to_know_what_dda_did(self):
        self.watch(player(1), resume=(5000, 5000), resumed_capacity=(11, 12))
        self.game.step(1, 5000, *grunts(11))
        self.find(".caption", "frame 1 ")
        self.assert_grid(11, "The stage’s 8, +3 by DDA or from before the resume")

    def test_it_explains_overload_and_the_partys_limit(self):
        self.watch(player(1), stage="still")
        self.game.step(1, 0, *grunts(11, 12, 13, 14))
        self.assert_grid(8, "1 over: enemies that are close may overload it by 3")
        self.find(".limits", r"Party grid\s+9 / 20\s+The stage allows 20 grid capacity")
        self.assertRegex(self.find(".attackers li").text, r"^guest 1(\s+\d+ grunt){3}\s+1 waiting$")

    def test_in_the_co_op_example_each_centre_picks_its_enemy_and_all_bars_show(self):
        self.write("rules.yaml", (EXAMPLES / "paper.yaml").read_text())
        co_op = (EXAMPLES / "scenarios" / "coop.yaml").read_text()
        self.write("short.yaml", co_op.replace("../paper", "rules") + "duration_s: 1\n")
        self.start_daemon()
        self.record("co-op", fights=1)
        self.visit("playback?name=co-op.rmrec&encounter=1")
        self.find(".scrubber input").click()
        self.find(".caption", r"frame \d\d")
        centres = self.browser.execute_script(CENTRES)
        self.assertEqual(len(centres), 36)
        for id, x, y in centres:
            for kind in ["mousePressed", "mouseReleased"]:
                click = {"type": kind, "x": x, "y": y, "button": "left"}
                self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", click)
            self.find(".inspector h2", f"^{id} ")

        for size in [(1280, 720), (1360, 960)]:
            self.set_viewport(*size)
            self.assertEqual(len(self.all(".player .bar")), 12)
            self.assertEqual(self.browser.execute_script(OUT_OF_VIEW, ".player .bar"), [])
        self.assertEqual(self.texts(".attackers li b"), [f"guest {id}" for id in range(1, 5)])
        self.assertEqual(
            len(self.all(".attackers .chip")), len(self.all(".field .enemy.attacking"))
        )

    def test_sixteen_players_fit_and_long_names_never_widen_the_page(self):
        players = [player(id, f"{id:02}" + "W" * 120, 12345678.0, 1.0) for id in range(1, 17)]
        self.watch(*players)
        self.game.step(1, 0, spawn(20, LONG_TYPE), attack_request(20))
        self.find(".roster button").click()
        self.set_viewport(1360, 960)
        self.assertEqual(len(self.all(".player .bar")), 48)
        self.assertEqual(self.browser.execute_script(OUT_OF_VIEW, ".player .bar"), [])
        self.click("More")
        self.assert_grid(10, "The stage’s 8, +2 for high skill")
        self.find(".player.full", "12,345,678 / 12,345,678")

        self.game.open(2, players[0])
        self.game.step(2, 0, spawn(20, LONG_TYPE), attack_request(20))
        self.game.open(3, players[0], turns_on="hall")
        self.game.step(3, 0, spawn(20, LONG_TYPE), take_turn(20))
        self.game.open(4, *players[:4])
        self.game.step(4, 0, spawn(20, LONG_TYPE), attack_request(20))
        for number in range(1, 5):
            self.visit(f"fight?number={number}")
            self.find("h1", f"#{number}$")
            self.find(".roster button").click()
            for width in [1000, 320]:
                self.set_viewport(width)
                self.assertEqual(self.sideways_scroll(), 0, (number, width))

    def test_the_rosters_rows_stay_under_the_focus(self):
        self.watch(player(1))
        self.game.step(1, 0, *grunts(11, 12, 13))
        row = self.find(".roster button", "^12 ")
        row.click()
        place = row.location
        self.game.step(1, 100, remove(11), *grunts(14))
        self.find(".roster button", "^14 ")
        self.assertEqual(self.browser.switch_to.active_element, row)
        self.assertEqual((row.text.split()[0], row.location), ("12", place))

    def test_it_says_what_each_enemy_did_with_its_turn(self):
        self.watch(player(1, "alice"), turns_on="hall")
        orcs = [spawn(11, "orc", 3.5, 2.5), spawn(12, "orc", 8.5, 2.5), spawn(13, "orc", 18.5, 2.5)]
        self.game.step(1, 0, *orcs, actors=[(1, 0.5, 2.5, 20)])
        self.game.step(1, 0, take_turn(12))
        self.game.step(1, 0, take_turn(11))
        self.find(".caption", "frame 3 ")
        live = self.texts(".roster button > :last-child")
        self.assertRegex(
            live[0], r"^took \d steps? and made \d attacks? on alice \(\w+\); closing in"
        )
        self.assertEqual(live[1], "took 4 steps; closing in for melee")
        self.assertRegex(live[2], "^no turn yet")
        self.assertEqual(self.texts(".turns .name"), ["11 orc", "12 orc"])
        self.assertRegex(self.find(".attackers li").text, r"^alice\s+11 orc$")
        self.assertEqual(len(self.all(".field circle.turn")), 1)
        self.assertNotRegex(self.find("main").text, "idle|Grid")
        self.visit("encounters")
        self.find("tbody tr", "3, in turns")

        self.tell("record", "stop")
        self.visit("playback?name=all.rmrec&encounter=1")
        for frame in [1, 2]:
            self.find(".caption", f"frame {frame} ")
            self.click("Step")
        self.find(".caption", "frame 3 ")
        self.assertEqual(self.texts(".roster button > :last-child"), live)


if __name__ == "__main__":
    main()
