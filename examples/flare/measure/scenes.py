"""Fights that try one thing each: water, a crowd, pets, summons, a boss, travel and death."""

from dataclasses import dataclass
from statistics import mean
from typing import Callable

from fights import Record, play_both

BRIDGE = "map maps/goblin_camp.txt 36.5 29.5 clear"
CAMP = "map maps/goblin_camp.txt 50.5 36.5 clear"
BRIDGE_END = "map maps/goblin_camp.txt 36.5 30.5 clear"
FIELD = "map maps/field.txt 32.5 32.5"
SUMMON = 193  # the necromancer's power


def enemy(name: str, x: float, y: float) -> str:
    return f"enemy enemies/{name}.txt {x} {y}"


def pack(*names: str) -> str:
    return " ".join(enemy(name, 27.5 - i // 5, 30.5 + i % 5) for i, name in enumerate(names))


WADER = enemy("lvl2_goblin_spearman", 29.5, 29.5)  # that tile is water
SPEARMAN = enemy("lvl2_goblin_spearman", 29.5, 31.5)
WYVERN = enemy("lvl7_wyvern", 32.5, 31.5)
GOBLINS = pack(*["lvl2_goblin"] * 9, *["lvl2_goblin_spearman"] * 3)
WARBAND = " ".join(
    enemy(f"lvl2_goblin{kind}", 47.5 + i % 5, 31.5 + i // 5)
    for i, kind in enumerate([""] * 6 + ["_charger"] * 2 + ["_spearman"] * 2)
)
SOUTHERNERS = " ".join(enemy("lvl2_goblin", 36.5 + i % 3, 34.5 + i // 3) for i in range(6))
SKELETONS = pack(*["lvl15_skeleton_guardian"] * 8)
PETS = "pet enemies/summon_zombie.txt 32.5 30.5 pet enemies/summon_zombie.txt 32.5 34.5"


def uses(record: Record) -> float:
    return len(record.uses)


def first_use(record: Record) -> float:
    return record.uses[0].time if record.uses else float("inf")


def hits_on(victim: str) -> Callable[[Record], float]:
    return lambda record: sum(hit.victim == victim for hit in record.hits)


def uses_after(time: float) -> Callable[[Record], float]:
    return lambda record: sum(use.time > time for use in record.uses)


@dataclass
class Scene:
    title: str
    start: str
    rest: str
    figures: dict[str, Callable[[Record], float]]


CROWD: dict[str, Callable[[Record], float]] = {
    "Powers used": uses,
    "Most in mid-swing at once": lambda record: record.most_swinging,
    "Enemies that attacked": lambda record: len({use.who for use in record.uses}),
}

LOOKS: dict[str, Callable[[Record], float]] = {
    **CROWD,
    "Longest motionless spell, s": lambda record: record.longest_motionless,
}

THROWS: dict[str, Callable[[Record], float]] = {
    "First throw, s": first_use,
    "Throws": uses,
    "Hits": hits_on("hero"),
}

SCENES = [
    Scene("Spearman on the far bank, 30 s", BRIDGE, f"{SPEARMAN} run 30", THROWS),
    Scene("Spearman in the water, 30 s", BRIDGE, f"{WADER} run 30", THROWS),
    Scene(
        "Wyvern over the water, 30 s",
        BRIDGE,
        f"{WYVERN} run 30",
        {
            "First attack, s": first_use,
            "Attacks from over water": lambda record: sum(not use.on_land for use in record.uses),
            "Hits": hits_on("hero"),
        },
    ),
    Scene("Ten of three kinds in the camp, 60 s", CAMP, f"{WARBAND} trace run 60", LOOKS),
    Scene(
        "Six goblins south of the bridge, 60 s", BRIDGE_END, f"{SOUTHERNERS} trace run 60", LOOKS
    ),
    Scene("Twelve goblins, 60 s", FIELD, f"{GOBLINS} trace run 60", LOOKS),
    Scene("The same, with a roaming hero", FIELD, f"{GOBLINS} hero roams run 60", CROWD),
    Scene(
        "Eight skeletons on a hero with two pets, 60 s",
        FIELD,
        f"{SKELETONS} {PETS} run 60",
        {**CROWD, "Hits on the hero": hits_on("hero"), "Hits on pets": hits_on("pet")},
    ),
    Scene(
        "Necromancer, whose cap is two, 60 s",
        FIELD,
        f"{pack('lvl10_minotaur_necromancer')} run 60",
        {
            "Summonings": lambda record: sum(use.power == SUMMON for use in record.uses),
            "Hits by its minions": lambda record: sum(hit.who != 0 for hit in record.hits),
        },
    ),
    Scene(
        "The boss Lezaith, with a roaming hero, 120 s",
        FIELD,
        f"{pack('lvl16_lezaith')} hero roams run 120",
        {
            "Powers used": uses,
            "Kinds, of eight": lambda record: len({use.power for use in record.uses}),
        },
    ),
    Scene(
        "Leaving a fight for the camp and its own goblins, 30 s",
        FIELD,
        f"{GOBLINS} run 5 map maps/goblin_camp.txt 36.5 29.5 run 30",
        {"Powers used there": uses_after(5)},
    ),
    Scene(
        "The hero dies, and returns after 20 s",
        FIELD,
        f"{SKELETONS} mortal run 20 revive {FIELD} {SKELETONS} run 20",
        {
            "Deaths": lambda record: record.hero_died,
            "Powers used from 10 to 20 s": lambda r: uses_after(10)(r) - uses_after(20)(r),
            "Powers used from 20 to 40 s": uses_after(20),
        },
    ),
]


def print_table(seeds: range, daemon: str) -> None:
    fights = [f"seed {seed} {scene.start} {scene.rest}" for scene in SCENES for seed in seeds]
    played = iter(play_both(fights, daemon))
    print("| Scene | Figure | Flare's AI | Ringmaster |")
    print("|---|---|---|---|")
    for scene in SCENES:
        sides = list(zip(*(next(played) for _ in seeds)))
        for i, (name, figure) in enumerate(scene.figures.items()):
            flare, ours = (round(mean(map(figure, side)), 1) for side in sides)
            print(f"| {'' if i else scene.title} | {name} | {flare:g} | {ours:g} |")
