"""Holds `ringmaster schema` to the reader of rulebooks, with a real validator.

Usage: test_schema.py RINGMASTER JUDGE_RULEBOOKS. SEED in the environment varies the sweep.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

import yaml  # type: ignore[import]
from jsonschema import Draft7Validator
from schema_sweep import FILES, Json, Schema, Trial, trials

ROOT = Path(__file__).resolve().parents[2]
RINGMASTER, JUDGE = sys.argv[1:3]
SEED = int(os.environ.get("SEED", "1"))
SCHEMA = json.loads(subprocess.run([RINGMASTER, "schema"], check=True, capture_output=True).stdout)
VALIDATOR = Draft7Validator(SCHEMA)

# The reader's refusals that depend on another key or another file, which no schema can see.
BEYOND_A_SCHEMA = re.compile(
    "|".join(
        [
            r"no [a-z ]+ is named",
            r"or one of the rulebook's targets",
            r"No such file|there is no file",
            r"needs at least one entry",
            r"is listed twice| overlaps the ",
            r"\) must (not be above|be larger than|be below|be less than) ",
            r"is more than (most|its)",
            r"slots a sector",
            r"these scores give",
            r"needs an attack of weight 0[ ,]|may use at full health",
            r"a\.(tmx|csv) has no |is for LDtk|must say what is wall|this needs a 'layer'",
            r"each sheet names one file|If the column is your own",
            r"nothing can fill|needs a part whose least|enemies, and a group has at most",
        ]
    )
)


class EditorsLoader(yaml.SafeLoader):  # type: ignore[misc]
    """Editors follow YAML 1.2, in which 1e6 is a number."""


EditorsLoader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^-?[\d.]+[eE][-+]?\d+$"), list("-.0123456789")
)


def refusals_of_files(paths: list[Path]) -> list[str]:
    """For each, the reader's message, or "" if it takes the file."""
    lines = "".join(f"{path}\n" for path in paths)
    judged = subprocess.run([JUDGE], input=lines, stdout=subprocess.PIPE, text=True, check=True)
    refusals = judged.stdout.splitlines()
    assert len(refusals) == len(paths)
    return refusals


def refusals_of(texts: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in FILES.items():
            Path(folder, name).write_text(text)
        paths = [Path(folder, f"{number}.yaml") for number in range(len(texts))]
        for path, text in zip(paths, texts):
            path.write_text(text)
        return refusals_of_files(paths)


def faults_in(text: str) -> list[str]:
    rulebook = yaml.load(text, EditorsLoader)
    return [f"{error.json_path}: {error.message}" for error in VALIDATOR.iter_errors(rulebook)]


def keys_of(schema: Schema) -> Iterator[tuple[str, Schema]]:
    for key, value in schema.get("properties", {}).items():
        yield key, value
        yield from keys_of(value)
    for part in schema.get("items"), schema.get("additionalProperties"):
        if part:
            yield from keys_of(part)


def is_read_as_text(trial: Trial) -> bool:
    """The reader takes any scalar for a name, where the schema wants quotes round 1 or true."""
    return isinstance(trial.value, (bool, int, float)) and all(
        error.validator == "type" and "string" in error.validator_value
        for error in VALIDATOR.iter_errors(trial.rulebook)
    )


class SchemaTest(unittest.TestCase):
    maxDiff = None

    def test_it_is_a_draft_7_schema(self) -> None:
        self.assertEqual(SCHEMA["$schema"], Draft7Validator.META_SCHEMA["$id"])
        Draft7Validator.check_schema(SCHEMA)

    def test_every_key_has_help_and_a_shape(self) -> None:
        for key, value in keys_of(SCHEMA):
            self.assertTrue(value.get("description"), f"the row of {key} needs HELP")
            self.assertIn("type", value, f"{key} needs a SHAPED_FIELD")

    def test_it_has_every_key_that_is_promised(self) -> None:
        surface = (ROOT / "tests/release/surface.txt").read_text()
        promised = set(re.findall(r"^rulebook \w+ (\S+)$", surface, flags=re.M))
        self.assertGreater(len(promised), 100)
        self.assertEqual(promised - {key for key, _ in keys_of(SCHEMA)}, set())

    def test_the_projects_rulebooks_are_valid(self) -> None:
        paths = [*ROOT.glob("examples/**/*.yaml"), *ROOT.glob("tests/release/*/*.yaml")]
        taken = [path for path, refusal in zip(paths, refusals_of_files(paths)) if not refusal]
        self.assertIn(ROOT / "tests/release/0.1.0/rules.yaml", taken)
        self.assertIn(ROOT / "examples/bestiary.yaml", taken)
        for path in taken:
            self.assertEqual(faults_in(path.read_text()), [], path)

    def test_the_manuals_rulebooks_and_parts_of_them_are_valid(self) -> None:
        pages = "".join(page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
        blocks = re.findall(r"^```(?:yaml|json)\n(.*?)^```", pages, flags=re.M | re.S)
        taken = [
            block
            for block, refusal in zip(blocks, refusals_of(blocks))
            if not refusal or BEYOND_A_SCHEMA.search(refusal)
        ]
        self.assertGreater(len(taken), 5)
        for block in taken:
            self.assertEqual(faults_in(block), [], block)

    def test_a_json_rulebook_may_name_its_schema(self) -> None:
        text = '{"$schema": "./rulebook.schema.json", "enemies": {"goblin": null}}'
        self.assertEqual(refusals_of([text]), [""])
        self.assertEqual(faults_in(text), [])

    def test_merges_are_valid_even_where_they_are_not_applied(self) -> None:
        copy = {"use": "strike", "damage": 2}
        enemies: Json = {"orc": {"<<": [{"health": 3}], "attacks": [{"<<": copy}]}}
        VALIDATOR.validate({"<<": {"policy": "lively"}, "enemies": {"<<": {"imp": {}}, **enemies}})

    def test_it_agrees_with_the_reader_on_every_key(self) -> None:
        tried = trials(SCHEMA, SEED)
        refusals = refusals_of([json.dumps(trial.rulebook) for trial in tried])
        disagreements = []
        for trial, refusal in zip(tried, refusals):
            is_valid = VALIDATOR.is_valid(trial.rulebook)
            if is_valid and refusal and not BEYOND_A_SCHEMA.search(refusal):
                disagreements.append(f"{trial.place}: {trial.value!r} is valid, but: {refusal}")
            if not is_valid and not refusal and not is_read_as_text(trial):
                disagreements.append(f"{trial.place}: {trial.value!r} is read, but not valid")
        self.assertEqual(len(disagreements), 0, "\n".join([f"with SEED={SEED}", *disagreements]))

        # A key that the reader refused every time was not really tried. `level` needs LDtk.
        taken = {trial.place for trial, refusal in zip(tried, refusals) if not refusal}
        self.assertEqual({trial.place for trial in tried} - taken, {"maps.tried.level"})


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
