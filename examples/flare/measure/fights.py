"""Plays fights through the harness, and reads back what happened."""

import math
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

FIELD_SIDE = 64
FIGHTS_A_PROCESS = 60  # each keeps the sprites that it has loaded
MOTIONLESS_WITHIN = 0.25  # tiles

Point = tuple[float, float]


@dataclass(frozen=True)
class Use:
    """`who` counts the creatures that the fight placed; -1 is any other enemy."""

    time: float
    who: int
    power: int
    on_land: bool
    at: Point


@dataclass(frozen=True)
class Hit:
    time: float
    who: int
    victim: str


@dataclass
class Record:
    uses: list[Use] = field(default_factory=list)
    hits: list[Hit] = field(default_factory=list)
    trails: dict[str, list[Point]] = field(default_factory=dict)
    ground: list[str] = field(default_factory=list)
    most_swinging: int = 0
    creatures: int = 0
    hero_died: bool = False
    longest_motionless: float = 0  # in seconds, of the placed creatures in a traced fight
    rests: dict[str, tuple[float, Point]] = field(default_factory=dict)  # since when, and where

    def add_position(self, time: float, who: str, at: Point, swings: bool) -> None:
        self.trails.setdefault(who, []).append(at)
        since, where = self.rests.setdefault(who, (time, at))
        if swings or who == "hero" or math.dist(at, where) > MOTIONLESS_WITHIN:
            self.rests[who] = (time, at)
        else:
            self.longest_motionless = max(self.longest_motionless, time - since)

    def add(self, kind: str, time: float, words: list[str]) -> None:
        if kind == "use":
            at = (float(words[3]), float(words[4]))
            self.uses.append(Use(time, int(words[0]), int(words[1]), words[2] == "1", at))
        elif kind == "hit":
            self.hits.append(Hit(time, int(words[0]), words[1]))
        elif kind == "at":
            self.add_position(time, words[0], (float(words[1]), float(words[2])), words[3] == "1")
        elif kind == "ground":
            self.ground.append(words[0])
        elif kind == "ran":
            self.most_swinging = max(self.most_swinging, int(words[0]))
            self.creatures = int(words[1])
            self.hero_died |= words[2] == "0"


def write_field(home: Path) -> None:
    """A mod with one map, of open ground."""
    maps = home / "flare/mods/field/maps"
    maps.mkdir(parents=True)
    (maps.parent / "settings.txt").write_text("game=flare-game\n")
    rows = ",\n".join([",".join("0" * FIELD_SIDE)] * FIELD_SIDE)
    (maps / "field.txt").write_text(
        f"[header]\nwidth={FIELD_SIDE}\nheight={FIELD_SIDE}\n\n"
        f"[layer]\ntype=collision\ndata=\n{rows}\n"
    )


def play_in_one_process(fights: list[str]) -> list[Record]:
    with tempfile.TemporaryDirectory() as home:
        write_field(Path(home))
        headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        done = subprocess.run(
            ["./harness", "game", "fantasycore", "empyrean_campaign", "field"],
            input="\n".join(fights),
            env={**os.environ, **headless, "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home},
            capture_output=True,
            text=True,
        )
    if done.returncode != 0 or "Ringmaster:" in done.stderr:
        errors = [line for line in done.stderr.splitlines() if not line.startswith("INFO:")]
        sys.exit("\n".join(errors[-10:]))
    records = [Record()]
    for line in done.stdout.splitlines():
        kind, time, *words = line.split()
        if kind == "end":
            records.append(Record())
        else:
            records[-1].add(kind, float(time), words)
    return records[:-1]


def play(fights: list[str]) -> list[Record]:
    """Each fight is a line of the commands that harness.cpp lists."""
    starts = range(0, len(fights), FIGHTS_A_PROCESS)
    batches = [fights[start:][:FIGHTS_A_PROCESS] for start in starts]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return [record for batch in pool.map(play_in_one_process, batches) for record in batch]


def play_both(fights: list[str], daemon: str) -> list[tuple[Record, Record]]:
    """Each fight under Flare's own AI, and under Ringmaster."""
    records = play([side + fight for fight in fights for side in ("", f"daemon {daemon} ")])
    return list(zip(records[::2], records[1::2]))
