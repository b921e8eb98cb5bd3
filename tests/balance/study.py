"""Measures `ringmaster balance` on arena fights, for the table in docs/balance.md.

Usage: study.py BUILD-FOLDER WORK-FOLDER [SEED]

The work folder keeps the baselines and the fights, so a second run only repeats the estimates.
"""

import json
import random
import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

BUILD, WORK = (Path(argument).resolve() for argument in sys.argv[1:3])
SEED = int(sys.argv[3]) if len(sys.argv) > 3 else 1
STARTER = (Path(__file__).resolve().parents[2] / "examples/starter.yaml").read_text()
POOL_PARTIES = 400
LOGS = 200

# The starter, with a stage that holds crowds back, levels, and a normal attack for each type.
RULES = (
    STARTER.replace("stages:\n", "stages:\n  duel: {policy: kungfu}\n")
    .replace("\nattacks:\n", "\nattacks:\n  stab: {damage: 1}\n  arrow: {damage: 1, reach_m: 6}\n")
    .replace("  goblin:\n", "  goblin:\n    attacks: [stab]\n")
    .replace("[shot, aimed_shot]", "[arrow, aimed_shot]")
    .replace("    health:", "    per_level: {health: 1.1, damage: 1.1}\n    health:")
)
ONE_STAGE = RULES.replace("  duel: {policy: kungfu}\n", "")
ATTACKS = {"goblin": ["stab"], "archer": ["arrow", "aimed_shot"], "ogre": ["club", "smash"]}


@dataclass
class Game:
    name: str
    changes: dict = field(default_factory=dict)  # each type's damage in play, over its stats'
    rules: str = ONE_STAGE
    flags: tuple = ()


GAMES = [
    Game("none"),
    Game("goblin x2", {"goblin": 2}),
    Game("ogre x2", {"ogre": 2}),
    Game("archer x0.5", {"archer": 0.5}),
    Game("goblin x2, co-op", {"goblin": 2}, flags=("--largest-party", 4)),
    Game("ogre x0.5, two stages, levels", {"ogre": 0.5}, RULES, ("--top-level", 20)),
]


def output_of(*command):
    return subprocess.run(map(str, command), check=True, capture_output=True, text=True).stdout


def written(name, text):
    (WORK / name).write_text(text)
    return WORK / name


def as_played(game):
    text = game.rules
    for enemy, factor in game.changes.items():
        for attack in ATTACKS[enemy]:
            pattern = rf"(\n  {attack}:[^:]*(?::[^:]*)??damage: )(\d+)"
            text, count = re.subn(pattern, lambda m: m[1] + str(int(m[2]) * factor), text)
            assert count == 1, attack
    return text


def calibrated(rules):
    baseline = WORK / ("one-stage.yaml" if rules == ONE_STAGE else "two-stages.yaml")
    if not baseline.exists():
        plain = written("believed.yaml", rules)
        output_of(BUILD / "ringmaster", "calibrate", plain, "--fights", 12000, "--out", baseline)
    return rules + f"difficulty: {{baseline: {baseline.name}}}\n"


def pool_of(game):
    """The log's header, and each party's rows."""
    path = WORK / f"{game.name}, seed {SEED}.csv"
    if not path.exists():
        books = written("believed.yaml", game.rules), written("played.yaml", as_played(game))
        flags = "--parties", POOL_PARTIES, "--seed", 1000 * SEED + GAMES.index(game), *game.flags
        path.write_text(output_of(BUILD / "tests/balance/play_log", *books, *flags))
    header, *rows = path.read_text().splitlines()
    parties = {}
    for row in rows:
        parties.setdefault(row.split("-")[0], []).append(row)
    return header, list(parties.values())


def findings(header, parties, rules):
    rows = [f"{number}{row}" for number, party in enumerate(parties) for row in party]
    log = written("log.csv", "\n".join([header, *rows]))
    report = json.loads(output_of(BUILD / "ringmaster", "balance", log, "--rules", rules, "--json"))
    return {finding["enemy"]: finding for finding in report["enemies"]}


def is_false(finding, truth):
    right = "stronger" if truth > 1 else "weaker" if truth < 1 else "as_expected"
    return finding["verdict"] in {"stronger", "weaker", "as_expected"} - {right}


def study(game, is_calibrated, party_count):
    header, parties = pool_of(game)
    rules = written("rules.yaml", calibrated(game.rules) if is_calibrated else game.rules)
    whole = {enemy: each["factor"] for enemy, each in findings(header, parties, rules).items()}
    truth = {enemy: game.changes.get(enemy, 1) for enemy in whole}
    draws = random.Random(SEED)
    covered = false = named = 0
    for _ in range(LOGS):
        found = findings(header, draws.choices(parties, k=party_count), rules)
        covered += sum(f["low"] <= truth[e] <= (f["high"] or 1e9) for e, f in found.items())
        false += any(is_false(finding, truth[enemy]) for enemy, finding in found.items())
        named += all(
            found[enemy]["verdict"] == ("stronger" if factor > 1 else "weaker")
            for enemy, factor in game.changes.items()
        )
    print(
        f"| {game.name} | {'calibrated' if is_calibrated else 'none'} | {15 * party_count}",
        f"| {covered / LOGS / len(truth):.0%} | {false / LOGS:.1%}",
        f"| {f'{named / LOGS:.0%}' if game.changes else '-'} |",
        ", ".join(f"{enemy} {factor:.2f}" for enemy, factor in sorted(whole.items())),
        flush=True,
    )


WORK.mkdir(exist_ok=True)
print("| In play | Baseline | Fights | Covered | False verdict | Named | Factors in the whole pool")
for each_game in GAMES:
    for has_baseline in True, False:
        for size in 20, 100:
            study(each_game, has_baseline, size)
