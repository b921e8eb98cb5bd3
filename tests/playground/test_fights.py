"""Playing: the keys, the enemies, and the ground."""

import re
import sqlite3
from contextlib import closing

from play import ENEMY, PlaygroundTest, main, map_file

# It never moves, and never gets near enough to strike.
POST = {"movement": "static", "health": 3}

# It hits from anywhere, four times a second.
TURRET = {
    "attacks": {"zap": {"reach_m": 50, "duration_s": 0.1, "cooldown_s": 0.23}},
    "enemies": {"turret": {**POST, "class": "ranged", "attacks": ["zap"]}},
}

CROWD = {
    "policy": "lively",
    "stages": {"default": {"grid_capacity": 3, "dda": False}},
    "enemies": {ENEMY: {"health": 2, "speed_mps": 10}},
}


class Fights(PlaygroundTest):
    def test_both_sets_of_keys_move_and_leaving_the_field_pauses(self):
        self.serve({"enemies": {"post": POST}})
        self.begin(group="post")
        with self.holding("KeyD", "KeyW"):
            self.until(lambda: self.position()[0] > 1 and self.position()[1] < -1, "a step")
        with self.holding("ArrowLeft", "ArrowDown"):
            self.until(lambda: self.position()[0] < 0 and self.position()[1] > 0, "a step back")
            self.press("Escape")
            self.find(".banner", "Paused")
        paused_at = self.position()
        self.press("Enter")
        self.let_time_pass(0.3)
        self.assertEqual(self.position(), paused_at)

        self.control("group").click()
        self.find(".banner", "Paused")
        before = self.figure("Time"), self.position()
        self.control("group").send_keys(" wasd r1")
        self.assertEqual(self.value("group"), "post wasd r1")
        self.assertEqual((self.figure("Time"), self.position()), before)

    def test_a_hidden_tab_pauses_and_a_key_goes_on(self):
        self.use_frames("")  # The browser's own, which stop in a hidden tab.
        self.serve({"enemies": {"post": POST}})
        self.begin()
        playing = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.browser.switch_to.window(playing)
        self.find(".banner", "Paused")
        self.press("KeyS")
        self.let_time_pass(0.2)

    def test_an_order_that_comes_in_a_pause_brings_its_colour_with_its_reason(self):
        self.use_frames("window.requestAnimationFrame = () => {}")
        self.serve({"enemies": {"goblin": {}}})
        self.visit(group="goblin")
        self.find(".banner", "starts the fight")
        self.press("Enter")
        self.until(lambda: self.text(".banner") == "", "the fight start")
        self.press("Escape")
        row = self.find(".reasons li", "attacking: ")
        self.assertEqual(row.get_attribute("class"), "attacking")

    def test_only_a_dodge_evades_and_it_cannot_be_kept_up(self):
        self.serve(TURRET)
        self.begin(group="turret", health=10000)
        self.until(lambda: self.figure("Hits taken") >= 2, "two hits")
        self.assertEqual(self.figure("Dodged"), 0)
        with self.holding("ShiftLeft"):
            self.until(lambda: self.figure("Dodged") > 0, "a dodge")
            hits = self.figure("Hits taken")
            self.until(lambda: self.figure("Hits taken") > hits, "a hit between dodges")
        self.assertLess(self.position()[0], -1)

    def test_a_victory_and_a_defeat_end_the_fight_and_record_nothing(self):
        self.serve({**TURRET, "enemies": {**TURRET["enemies"], **CROWD["enemies"]}})
        self.begin(group=f"{ENEMY}:2", damage=1, health=1000)
        with self.holding("Space"):
            self.find(".banner", "Victory")
        self.find(".policies .current", "won")
        self.until(lambda: self.encounters() == [], "the fight close")

        self.visit(group="turret", health=3)
        self.find(".banner", "starts the fight")
        self.press("KeyA")
        self.find(".banner", r"Defeat\s+3 hits taken")
        self.until(lambda: self.encounters() == [], "the fight close")
        with closing(sqlite3.connect(self.folder / "ringmaster.db")) as store:
            for table in "players", "fight_history":
                self.assertEqual(store.execute(f"SELECT * FROM {table}").fetchall(), [])
        self.assert_names_stayed_text()

    def test_reasons_are_shown_and_a_policy_reaches_the_daemon(self):
        self.serve(CROWD)
        self.begin(group=f"{ENEMY}:6", health=1000)
        self.await_encounter(policy="lively", players=[None])
        self.find(".reasons .waiting .reason", "needs 1 grid capacity, 0 free; first in line")
        self.find(".reasons .attacking .reason", "^attacking: ")
        self.find(".reasons .name", re.escape(ENEMY))
        self.find(".capacities", r"Grid capacity\s+3 of 3")
        self.until(lambda: self.figure("Most at once") == 3, "three attackers")

        self.click("kungfu")
        self.await_encounter(policy="kungfu")
        self.find(".reasons .reason", "as many attack as the stage allows")
        self.assertLess(self.figure("Most at once"), 3)
        self.assertEqual(self.figure("Most at once", "tr:last-child"), 3)
        self.assertIn("policy=kungfu", self.browser.current_url)
        self.press("Digit2")
        self.await_encounter(policy="ibai")
        self.assert_names_stayed_text()

        self.click("Players")
        self.until(lambda: self.encounters() == [], "the fight close")

    def test_a_healer_mends_and_a_level_hits_harder(self):
        mend = {"aims_at": "self", "damage": 100, "duration_s": 1, "below_health": 0.99}
        troll = {"health": 50, "speed_mps": 10, "attacks": ["strike", "mend"]}
        turret = {**TURRET["enemies"]["turret"], "per_level": {"damage": 2}}
        attacks = {**TURRET["attacks"], "mend": mend}
        self.serve({"attacks": attacks, "enemies": {"troll": troll, "turret": turret}})
        self.visit(group="turret:1@4", health=16)
        self.find(".reasons", "turret L4")
        self.press("Enter")
        self.find(".banner", r"Defeat\s+2 hits taken")

        self.begin(group="troll", damage=1, health=1000)
        with self.holding("KeyJ"):
            self.until(lambda: self.healths() < [50], "a wound")
        self.until(lambda: self.healths() == [50], "the troll mend")

    def test_not_even_a_dodge_passes_through_a_wall(self):
        self.write("yard.map", map_file("." * 9, "@" * 9, *["." * 9] * 3))
        self.serve({"enemies": {"post": POST}, "maps": {"yard": {"file": "yard.map"}}})
        self.begin(group="post")
        with self.holding("KeyW", "KeyK"):
            self.until(lambda: self.position()[1] <= 2.3, "the hero reach the wall")
            self.let_time_pass(1.2)
            self.assertEqual(self.position()[1], 2.3)

    def test_a_door_opens_for_the_hero_and_lets_out_those_at_the_spawn_point(self):
        self.serve_on(["S...D....E"], CROWD)
        self.visit(group=ENEMY, health=1000)
        self.find(".banner", "A door opens when you walk up to it")
        self.start_playing()
        self.assertEqual(self.position(), (0.5, 0.5))
        self.find(".reasons .reason", "has no way to its target")
        with self.holding("KeyD"):
            self.until(lambda: self.figure("Hits taken") > 0, "the enemy come out")

    def test_nobody_begins_where_the_hero_cannot_get_at_them(self):
        levels = {
            "across water": ["E~..S.......E"],
            "walled off": ["S......", "#######", "EEEE..."],
            "no spawn point": ["S....D......"],
        }
        self.serve({**CROWD, "maps": {name: self.level(name, levels[name]) for name in levels}})
        for name in levels:
            with self.subTest(name):
                self.begin(group=f"{ENEMY}:2", map=name, health=1000, damage=2)
                with self.holding("Space"):
                    self.until(lambda: self.text(".banner") or self.is_cut_off(), "an end")
                self.assertIn("Victory", self.text(".banner"))

    def is_cut_off(self):
        return "has no way" in self.text(".reasons")

    def test_only_a_flyer_crosses_water(self):
        bat = {"movement": "fly", "speed_mps": 10}
        rules = {**CROWD, "enemies": {"bat": bat, "rat": {"speed_mps": 10}}}
        self.serve_on(["S.~~~~~.EE", "..~~~~~...", "....D....."], rules)
        self.begin(group="bat+rat", health=1000)
        self.until(lambda: self.figure("Hits taken") > 0, "the bat come over")
        self.find(".reasons li", r"rat\s+waiting: has no way")
        with self.holding("KeyD"):
            self.until(lambda: self.position()[0] >= 1.7, "the hero reach the water")
            self.let_time_pass(0.3)
        self.assertEqual(self.position(), (1.7, 0.5))

    def test_low_cover_stops_the_unlucky_shots_but_only_from_close_by(self):
        self.serve_on([".......", "S..L..E", "......."], TURRET)
        self.visit(group="turret", health=1000)
        self.browser.execute_script("Math.random = () => 0.49")
        self.start_playing()
        self.until(lambda: self.figure("Hits taken") > 0, "a hit in the open")
        with self.holding("KeyD"):
            self.until(lambda: self.position() == (2.7, 1.5), "the crate stop the hero")
        hits = self.figure("Hits taken")
        self.let_time_pass(1.5)
        self.assertEqual(self.figure("Hits taken"), hits)
        self.browser.execute_script("Math.random = () => 0.5")
        self.until(lambda: self.figure("Hits taken") > hits, "a lucky shot")

    def test_a_rage_turns_on_a_nearer_fellow_and_changes_damage_and_armour(self):
        rage = {"retreat_ratio": 0, "rage_chance": 1, "rage_damage": 70, "rage_armour": 8}
        brute = {"health": 1000, "radius_m": 0.3, "speed_mps": 0.1, "attacks": ["swipe"]}
        attacks = {"swipe": {"reach_m": 5, "duration_s": 0.1, "cooldown_s": 0.5}}
        enemies = {"brute": {**brute, "brain": rage}, "post": {**POST, "health": 7001}}
        self.serve_on(["S.EE"], {"attacks": attacks, "enemies": enemies})
        self.begin(group="brute+post", health=10000, damage=800)
        self.press("KeyJ")
        self.until(lambda: self.healths()[0] == 200, "a wound")
        self.until(lambda: self.healths()[1] < 7001, "the brute turn on its fellow")
        self.assertEqual(self.healths()[1] % 70, 1)
        self.press("KeyJ")
        self.until(lambda: self.healths()[:1] != [200], "a second wound")
        self.assertEqual(self.healths()[0], 100)


main()
