"""Makes small rulebooks that try each key of the schema: at and beyond its bounds, with every kind
of value, and misspelt."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

Json = Any
Schema = dict[str, Any]

# Whatever a trial may refer to is called "a", but for the unit, which may not be an enemy.
KNOWN = {
    "attacks": {"a": {}},
    "enemies": {"a": {}, "skeleton": {}},
    "difficulty": {"targets": {"a": 0.5}, "templates": {"a": [{"of": "a"}]}},
    "squads": {
        "methods": {"a": {"reach": "close"}},
        "factions": {"a": {}},
        "units": {"u": {"methods": ["a"]}},
    },
}

FILES = {
    "a.csv": "name,a\nb,\n",
    "a.tmx": """<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="a" tilecount="1"><tile id="0" type="a"/></tileset>
        <layer name="a" width="2" height="1"><data encoding="csv">1,0</data></layer></map>""",
}

# By the end of their place: values for keys whose plainest one clashes, or names nothing.
SAMPLES = {
    "unit": "u",
    "melee_ring_m": 2,
    "ranged_ring_m": 5,
    "buffer_ring_m": 8,
    "baseline": str(Path(__file__).resolve().parents[2] / "examples/level/baseline.yaml"),
    "file": "a.tmx",
    "sheets.0.enemies": "a.csv",
    "sheets.0.attacks": "a.csv",
}

# By its place, or its mapping's: the other keys that a key needs.
BESIDE: dict[str, Json] = {
    "maps.tried": {"wall": []},
    "sheets.0": {"enemies": "a.csv", "ignore": ["a"]},
    "sheets.0.attacks": {"ignore": ["a"]},
}

KINDS: list[Json] = [None, True, 1, 0.5, "word", "", [], [[[1]]], {}, {"a": {"b": {"c": 1}}}]


@dataclass
class Trial:
    place: str
    value: Json
    rulebook: Json


@dataclass
class Place:
    """Where in a rulebook a value goes. `wrap` builds the rest around it."""

    keys: tuple[str, ...]
    wrap: Callable[[Json], Json]

    @property
    def name(self) -> str:
        return ".".join(self.keys)

    def within(self, key: str, wrap: Callable[[Json], Json]) -> "Place":
        return Place((*self.keys, key), lambda value: self.wrap(wrap(value)))

    def under(self, key: str, beside: Json) -> "Place":
        return self.within(key, lambda value: {**beside, key: value})

    def trial(self, value: Json) -> Trial:
        return Trial(self.name, value, added_to(KNOWN, self.wrap(value)))


def added_to(known: Json, tried: Json) -> Json:
    if not (isinstance(known, dict) and isinstance(tried, dict)):
        return tried
    return {**known, **{key: added_to(known.get(key), value) for key, value in tried.items()}}


def main_type(schema: Schema) -> str:
    kind = schema["type"]
    return str(kind if isinstance(kind, str) else kind[0])


def required_of(schema: Schema) -> Json:
    keys = schema.get("else", {}).get("required", [])
    return {key: SAMPLES.get(key) or sample(schema["properties"][key]) for key in keys}


def sample(schema: Schema) -> Json:
    """The plainest value that fits."""
    kind = main_type(schema)
    if kind == "object":
        return required_of(schema)
    if kind == "array":
        return [sample(schema["items"])] * schema["minItems"]
    if kind == "string":
        return schema.get("enum", ["a"])[0]
    return True if kind == "boolean" else schema["minimum"]


def misspelt(word: str, random: Random) -> str:
    at = random.randrange(len(word) + 1)
    return word[:at] + random.choice("qxz") + word[at:]


def numbers(schema: Schema, random: Random) -> list[float]:
    least, most = schema["minimum"], schema["maximum"]
    between = random.uniform(least, most)
    just_beyond = [math.nextafter(least, -math.inf), math.nextafter(most, math.inf)]
    return [least, most, between, math.floor(between), least - 1, 2 * most + 1, *just_beyond]


def sweep_keys(schema: Schema, place: Place, random: Random) -> Iterator[Trial]:
    required = {**required_of(schema), **BESIDE.get(place.name, {})}
    yield place.trial(required)
    for left_out in required:
        yield place.trial({key: value for key, value in required.items() if key != left_out})
    for key, value in schema["properties"].items():
        beside = BESIDE.get(f"{place.name}.{key}", required)
        yield place.trial({**beside, misspelt(key, random): sample(value)})
        if key != "$schema":  # The reader takes any value there.
            yield from sweep(value, place.under(key, beside), random)


def sweep_names(schema: Schema, place: Place, random: Random) -> Iterator[Trial]:
    item = schema["additionalProperties"]
    longest = schema["propertyNames"]["maxLength"]
    for length in 0, 1, longest, longest + 1:
        yield place.trial({"n" * length: sample(item)})
    yield from sweep(item, place.under("tried", {}), random)


def sweep_list(schema: Schema, place: Place, random: Random) -> Iterator[Trial]:
    item = sample(schema["items"])
    least, most = schema["minItems"], schema["maxItems"]
    for count in sorted({max(least - 1, 0), least, most, most + 1}):
        yield place.trial([item] * count)
    yield from sweep(schema["items"], place.within("0", lambda value: [value]), random)


def sweep(schema: Schema, place: Place, random: Random) -> Iterator[Trial]:
    yield from map(place.trial, [*KINDS, sample(schema)])
    yield from (place.trial(value) for end, value in SAMPLES.items() if place.name.endswith(end))
    if "properties" in schema:
        yield from sweep_keys(schema, place, random)
    if "propertyNames" in schema:
        yield from sweep_names(schema, place, random)
    if "items" in schema:
        yield from sweep_list(schema, place, random)
    if "string" in schema["type"]:
        yield place.trial("a")
    if "minimum" in schema:
        yield from map(place.trial, numbers(schema, random))
    if "enum" in schema:
        yield from map(place.trial, [*schema["enum"], misspelt(schema["enum"][0], random)])
    if "maxLength" in schema:
        yield place.trial("n" * (schema["maxLength"] + 1))


def trials(schema: Schema, seed: int) -> list[Trial]:
    return list(sweep(schema, Place((), lambda value: value), Random(seed)))
