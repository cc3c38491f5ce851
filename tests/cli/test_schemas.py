"""The JSON Schemas accept what weft ships and writes, and catch a misspelt key."""

import json
from pathlib import Path

from jsonschema import Draft202012Validator

from support import EXAMPLES, LONER, ROADS, Case


def read(path):
    return json.loads(Path(path).read_text("utf-8"))


SCHEMAS = {kind: Draft202012Validator(read(EXAMPLES.parent / "schemas" / f"{kind}.schema.json"))
           for kind in ("model", "map", "puzzle")}
# Objects whose keys the author chooses.
FREE_KEYS = {"define", "colors", "legend", "on", "hides", "data"}


def misspellings(value):
    """Every document that differs from this one by a letter added to one key."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            for wrong in misspellings(item):
                yield value[:index] + [wrong] + value[index + 1:]
    elif isinstance(value, dict):
        for key, item in value.items():
            yield {own + "x" if own == key else own: part for own, part in value.items()}
            for wrong in () if key in FREE_KEYS else misspellings(item):
                yield value | {key: wrong}


class Schemas(Case):
    def assert_valid(self, kind, document):
        self.assertEqual([error.message for error in SCHEMAS[kind].iter_errors(document)], [])

    def assert_strict(self, kind, document):
        self.assert_valid(kind, document)
        for wrong in misspellings(document):
            self.assertFalse(SCHEMAS[kind].is_valid(wrong), wrong)

    def test_they_are_schemas(self):
        for validator in SCHEMAS.values():
            Draft202012Validator.check_schema(validator.schema)

    def test_every_example_is_valid_and_no_misspelling_of_it(self):
        kinds = set()
        for path in EXAMPLES.rglob("*.json"):
            if path.parent.name == "instances":  # a puzzle's data can have any keys
                continue
            kind = "puzzle" if path.parent.name == "puzzles" else "model"
            kinds.add(kind)
            with self.subTest(path.name):
                self.assert_strict(kind, read(path))
        self.assertEqual(kinds, {"model", "puzzle"})

    def test_packed_models(self):
        plan = self.write("plan.txt", "??.\n???\n")
        for arguments in ([self.draw("cave.png"), "--symmetry", "rotate"],
                          [self.write_tileset("set")],
                          [self.write("roads.json", ROADS), "--fill", plan],
                          ["roads.json", "--mask", self.write("mask.txt", "##.\n###\n")]):
            with self.subTest(arguments):
                self.assert_strict("model", json.loads(self.weft("pack", *arguments).stdout))
        for name in ("meadow", "island", "towers"):
            self.assert_valid("model",
                              json.loads(self.weft("pack", EXAMPLES / f"{name}.json").stdout))

    def test_written_maps(self):
        self.weft("generate", self.write("roads.json", ROADS), "-o", "map.json")
        self.assert_strict("map", read("map.json"))
        self.weft("generate", self.write("loner.json", LONER), "--partial", "map.json", status=1)
        self.assert_valid("map", read("map.json"))
        for name in ("island", "towers", "constraints/path"):
            self.weft("generate", EXAMPLES / f"{name}.json", "--seed", 1, "-o", "map.json")
            self.assert_valid("map", read("map.json"))

    def test_a_model_may_name_its_schema(self):
        model = ROADS | {"$schema": "model.schema.json"}
        self.assert_valid("model", model)
        self.weft("generate", self.write("roads.json", model))
