"""The dungeon of the showcase, and locks that are laid on rooms and corridors."""

import json
from pathlib import Path

from support import EXAMPLES, Case, json_lines

DUNGEON = EXAMPLES / "showcase" / "dungeon.json"
SMALL_KEYS = EXAMPLES / "constraints" / "small-keys.json"


def cells_named(layer):
    found = {}
    for y, row in enumerate(layer["cells"]):
        for x, index in enumerate(row):
            found.setdefault(layer["palette"][index]["name"], set()).add((x, y))
    return found


class Dungeon(Case):
    def generate(self, model, seeds, most_work):
        self.weft("generate", model, "--seed", 1, "--maps", seeds, "--threads", 1,
                  "-o", "map-{seed}.json", "--stats=stats.txt")
        for stats in json_lines(Path("stats.txt").read_text()):
            self.assertLess(stats["work"], most_work)
            self.weft("verify", model, f"map-{stats['seed']}.json")
            yield json.loads(Path(f"map-{stats['seed']}.json").read_text())

    def test_the_walk_takes_each_key_just_before_its_door(self):
        for level in self.generate(DUNGEON, 5, 2_000_000):
            named = cells_named(level) | cells_named(level["layers"][0])
            met = [name for cell in dict.fromkeys(map(tuple, level["walks"][0]))
                   for name in ("hero", "key", "door", "boss key", "boss door")
                   if cell in named[name]]
            self.assertEqual(met, ["hero", *["key", "door"] * 3, "boss key", "boss door"])
            self.assertEqual([each["name"] for each in level["objects"]].count("boss"), 1)
            # Corridors that wander, or end in a ring, are mostly bends.
            self.assertLess(len(named["bend"]), 30)

    def test_a_stamped_door_may_guard_a_side_room(self):
        model = json.loads(SMALL_KEYS.read_text()) | {"size": [32, 24]}
        vault = [["wall"] * 3, ["wall", "boss key", "wall"], ["wall", "door", "wall"]]
        model["constraints"].append({"type": "stamp", "cells": vault, "min": 1})
        for doors in (3, 1):
            for rule in model["constraints"]:
                if rule.get("tiles") in ("key", "door"):
                    rule["min"] = rule["max"] = doors
            for level in self.generate(self.write("vault.json", model), 2, 40_000_000):
                walk = set(map(tuple, level["walks"][0]))
                self.assertLessEqual(cells_named(level)["boss key"], walk)

    def test_doors_that_the_count_only_allows_are_left_out(self):
        model = json.loads(SMALL_KEYS.read_text()) | {"size": [48, 32]}
        for rule in model["constraints"]:
            if rule.get("tiles") in ("key", "door"):
                rule["max"] = 6
        for level in self.generate(self.write("range.json", model), 4, 10_000_000):
            self.assertEqual(len(cells_named(level)["door"]), 3)
