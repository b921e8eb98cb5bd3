"""Choosing a fight, on rulebooks of every kind."""

import json

from play import ROOT, PlaygroundTest, main, map_file

RULES = {
    "stages": {"default": {}, "duel": {"policy": "kungfu", "grid_capacity": 2, "dda": False}},
    "enemies": {"goblin": {"health": 3}, "orc": {"health": 6}},
    "maps": {"yard": {"file": "yard.map", "origin_x_m": 100}},
}


class Choices(PlaygroundTest):
    def setUp(self):
        super().setUp()
        self.write("yard.map", map_file(*["." * 21] * 21))

    def test_each_choice_reaches_the_fight_and_the_address(self):
        self.serve(RULES)
        self.visit()
        self.find(".vitals", r"x 110\.5, y 10\.5")
        self.pick("map", "(open ground)")
        self.find(".vitals", r"x 0\.0, y 0\.0")
        self.pick("stage", "duel")
        self.enter("health", "1234")
        self.find(".vitals", "of 1,234")
        self.enter("group", " Goblin : 2 + orc")
        self.await_encounter(stage="duel", policy="kungfu", kinds=[["goblin", 2, 0], ["orc", 1, 0]])

        self.browser.refresh()
        self.find(".vitals", r"of 1,234\s+3 left · x 0\.0")
        self.assertEqual(self.value("stage"), "duel")

        self.pick("difficulty", "hard")
        self.enter("seed", "7")
        wanted = self.tell("generate", "hard", "--seed", "7", "--stage", "duel").split()[0]
        self.until(lambda: self.value("group") == wanted, f"the group {wanted}")
        self.let_time_pass(0.1)

    def test_a_bad_choice_is_named_and_can_be_mended(self):
        self.serve(RULES)
        self.visit(map="cellar")
        self.find(".notice", 'no map "cellar". It has yard.')
        self.pick("map", "yard")
        faults = {
            "gobiln": 'no enemy "gobiln". It has goblin, orc.',
            "goblin:0": 'In "goblin:0", the count must be',
            "orc:1@x": 'In "orc:1@x", the level must be',
            "orc+": "lacks an enemy's name",
            "orc:1024+goblin": "at most 1024 enemies",
            "orc:1024": "has room for only",
        }
        for group, words in faults.items():
            self.enter("group", group)
            self.find(".notice", words)
        self.enter("group", "orc")
        self.enter("damage", "-1")
        self.find(".notice", "Your damage must be a number")
        self.enter("damage", "")
        self.let_time_pass(0.1)
        self.assertEqual(self.all(".notice"), [])

    def test_the_next_fight_has_the_reloaded_rules_and_a_hero_to_suit(self):
        self.serve(RULES)
        self.begin()
        giant = {"health": 500, "attacks": ["stomp"]}
        rules = {"attacks": {"stomp": {"damage": 50}}, "enemies": {"giant": giant}}
        self.write("rules.yaml", json.dumps(rules))
        self.tell("reload")
        self.press("KeyR")
        self.find(".reasons .name", "giant")
        self.assertEqual((self.value("health"), self.value("damage")), ("3000", "150"))
        self.find(".reasons .reason", "^attacking")

    def test_any_rulebook_gives_a_fight_in_one_key_press(self):
        self.write("vast.map", map_file(*["." * 2048] * 2048))
        vast = {
            "enemies": {f"type{n}": {"health": n + 1} for n in range(4096)},
            "maps": {"vast": {"file": "vast.map"}},
        }
        examples = ["starter", "bestiary", "dungeon/rules", "level/rules", "fleet"]
        for rules in [vast, *(ROOT / "examples" / f"{name}.yaml" for name in examples)]:
            with self.subTest(str(rules)[-30:]):
                self.serve(rules, "--store=:memory:")
                self.begin(health=1e6)
                self.find(".reasons .legend", "attacking")
                self.assertEqual(self.all(".notice"), [])
                self.daemon.kill()

    def test_it_does_not_scroll_sideways_on_a_phone(self):
        name = "W" * 63
        self.serve({"enemies": {name: {}}, "stages": {name: {}}})
        self.set_viewport(375)
        self.begin(health=1e9, stage=name)
        self.assertEqual(self.sideways_scroll(), 0)


main()
