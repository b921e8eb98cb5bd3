"""Each enemy type alone on open ground, under Flare's own AI and under Ringmaster."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from fights import Record, play_both

HEROES = ("still", "roams")
LEAST_SHARE = 0.8


@dataclass
class Tally:
    """What the enemy itself did in some fights. Its summons do not count."""

    uses: int = 0
    hits: int = 0
    powers: set[int] = field(default_factory=set)

    def add(self, record: Record) -> None:
        used = [use.power for use in record.uses if use.who == 0]
        self.uses += len(used)
        self.hits += sum(hit.who == 0 for hit in record.hits)
        self.powers.update(used)


@dataclass
class Row:
    name: str
    flare: dict[str, Tally]  # by hero
    ours: dict[str, Tally]

    def share(self) -> float:
        """Against the hero that Ringmaster does worse with."""
        return min(self.ours[hero].uses / max(1, self.flare[hero].uses) for hero in HEROES)

    def unused(self, *heroes: str) -> list[int]:
        theirs = {power for hero in heroes for power in self.flare[hero].powers}
        return sorted(theirs.difference(*(self.ours[hero].powers for hero in heroes)))


def attacking_types() -> list[str]:
    entries = re.split(r"\n  enemies/", Path("rules.yaml").read_text())[1:]
    names = [entry.split(".txt:")[0] for entry in entries if "{use:" in entry]
    return sorted(names, key=lambda name: (int(re.sub(r"\D", "", name) or 0), name))


def measure(names: list[str], seeds: range, daemon: str) -> list[Row]:
    rows = [Row(name, *({hero: Tally() for hero in HEROES} for _ in range(2))) for name in names]
    cases = [(row, hero, seed) for row in rows for hero in HEROES for seed in seeds]
    fights = [
        f"map maps/field.txt 32.5 32.5 seed {seed} hero {hero} "
        f"enemy enemies/{row.name}.txt 26.5 32.5 run 60 wound 0.4 run 60"
        for row, hero, seed in cases
    ]
    for (row, hero, _), (flare, ours) in zip(cases, play_both(fights, daemon)):
        row.flare[hero].add(flare)
        row.ours[hero].add(ours)
    return rows


def print_table(rows: list[Row], seeds: int) -> None:
    print("| Type | Powers used, still hero | Roaming hero | Lower ratio | Hits | Kinds of power |")
    print("|---|---|---|---|---|---|")
    for row in rows:
        sides = (row.flare, row.ours)
        uses = [" / ".join(f"{side[hero].uses / seeds:.0f}" for side in sides) for hero in HEROES]
        hits = [sum(t.hits for t in side.values()) / seeds / len(HEROES) for side in sides]
        kinds = [len({power for t in side.values() for power in t.powers}) for side in sides]
        print(
            f"| {row.name} | {uses[0]} | {uses[1]} | {row.share():.2f} "
            f"| {hits[0]:.0f} / {hits[1]:.0f} | {kinds[0]} / {kinds[1]} |"
        )


def print_shortfalls(rows: list[Row]) -> None:
    def report(heading: str, found: list[str]) -> None:
        print(f"{heading}: {len(found)} of {len(rows)}")
        for line in found:
            print(f"  {line}")

    slow = [f"{row.name}: {row.share():.2f}" for row in rows if row.share() < LEAST_SHARE]
    report(f"Attack under {LEAST_SHARE:.0%} as often as under Flare's AI", slow)
    for heroes, against in (
        (HEROES, "either hero"),
        (("still",), "the still hero alone"),
        (("roams",), "the roaming hero alone"),
    ):
        short = [f"{row.name}: {row.unused(*heroes)}" for row in rows if row.unused(*heroes)]
        report(f"Leave out a power that Flare's AI uses, against {against}", short)
