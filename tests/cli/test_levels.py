"""Constraints that make levels playable, at sizes beyond brute force, and weft verify."""

import json
from collections import Counter
from pathlib import Path

from PIL import Image
from support import ROADS, SAMPLE, Case, pixels

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
ANY = ["any"] * 4
CAVE = {"size": [40, 30], "tiles": [{"name": "rock", "sockets": ANY},
                                    {"name": "floor", "sockets": ANY}]}
CORNERS = {"type": "path", "tiles": "floor", "from": {"at": [0, 0]}, "to": {"at": [-1, -1]}}


def regions(cells):
    left, count = set(cells), 0
    while left:
        count += 1
        front = [left.pop()]
        for x, y in front:
            beside = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & left
            left -= beside
            front += beside
    return count


def cells_of(result, *names):
    return {(x, y) for y, row in enumerate(result["cells"]) for x, entry in enumerate(row)
            if result["palette"][entry]["name"] in names}


class Levels(Case):
    def generate(self, model, *options, seed=1):
        path = model if isinstance(model, (Path, str)) else self.write("model.json", model)
        self.weft("generate", path, "--seed", seed, "-o", "map.json", *options)
        self.assertEqual(self.weft("verify", path, "map.json", *options).stdout, "sound\n")
        return json.loads(Path("map.json").read_text("utf-8"))

    def test_every_example_solves_and_is_sound(self):
        paths = sorted(EXAMPLES.glob("constraints/*.json"))
        self.assertGreater(len(paths), 10)
        for path in paths:
            for seed in range(1, 4):
                with self.subTest(path.name, seed=seed):
                    self.generate(path, seed=seed)

    def test_connected_from_the_command_line(self):
        cave = self.generate(CAVE, "--connected", "floor")
        self.assertEqual(regions(cells_of(cave, "floor")), 1)
        self.assertAlmostEqual(len(cells_of(cave, "floor")) / 1200, 0.55, delta=0.1)
        rooms = self.generate(self.draw("rooms.png"), "--connected", "FAF0C8")
        self.assertEqual(regions(cells_of(rooms, "#faf0c8")), 1)
        self.refuses(["generate", "model.json", "--connected", "floor,flor"], '"floor"?')

    def test_walks_keep_their_bounds_and_differ_by_seed(self):
        model = CAVE | {"constraints": [CORNERS | {"min_steps": 150, "max_steps": 180}]}
        routes = set()
        for seed in range(1, 6):
            result = self.generate(model, seed=seed)
            walk = tuple(map(tuple, result["walks"][0]))
            self.assertEqual((walk[0], walk[-1]), ((0, 0), (39, 29)))
            self.assertTrue(150 <= len(walk) - 1 <= 180)
            self.assertLessEqual(set(walk), cells_of(result, "floor"))
            self.assertEqual(regions(walk), 1)
            routes.add(walk)
        self.assertEqual(len(routes), 5)

    def test_the_key_comes_before_the_door(self):
        for seed in range(1, 6):
            result = self.generate(EXAMPLES / "constraints" / "locks.json", seed=seed)
            walk = list(map(tuple, result["walks"][0]))
            (key,), (door,) = cells_of(result, "key"), cells_of(result, "door")
            self.assertLess(walk.index(key), walk.index(door))
            self.assertGreater(regions(cells_of(result, "floor", "key", "start", "exit")), 1)

    def test_the_platformer_takes_jumps(self):
        walk = self.generate(EXAMPLES / "platformer.json")["walks"][0]
        self.assertEqual(walk[-1], [54, 3])
        self.assertTrue(any(b[1] < a[1] for a, b in zip(walk, walk[1:])))

    def test_walks_are_drawn_on_request(self):
        self.write("model.json", CAVE | {"constraints": [CORNERS]})
        self.weft("generate", "model.json", "--seed", 1, "-o", "plain.png")
        self.weft("generate", "model.json", "--seed", 1, "-o", "a.png", "-o", "a.json", "--walks")
        plain, drawn = pixels("plain.png"), pixels("a.png")
        changed = {(x, y) for x in range(40) for y in range(30)
                   if plain[y * 16 + 8][x * 16 + 8] != drawn[y * 16 + 8][x * 16 + 8]}
        walk = json.loads(Path("a.json").read_text())["walks"][0]
        self.assertEqual(changed, set(map(tuple, walk)))

    def test_plain_impossibilities_take_no_search(self):
        wall = {"type": "pin", "area": [100, 0, 1, 300], "tiles": "rock"}
        for constraints in ([wall, CORNERS], [CORNERS | {"max_steps": 597}]):
            self.write("model.json", CAVE | {"size": [300, 300], "constraints": constraints})
            run = self.weft("generate", "model.json", "--stats=-", status=1)
            self.assertEqual(json.loads(run.stdout)["decisions"], 0)

    def test_a_share_is_met_evenly(self):
        share = {"type": "count", "tiles": "floor", "min_share": 0.8}
        floor = cells_of(self.generate(CAVE | {"size": [80, 80], "constraints": [share]}), "floor")
        for count in Counter((x // 20, y // 20) for x, y in floor).values():
            self.assertAlmostEqual(count / 400, 0.81, delta=0.08)

    def test_a_single_tile_lands_anywhere(self):
        once = CAVE | {"constraints": [{"type": "count", "tiles": "rock", "min": 1, "max": 1}]}
        spots = [min(cells_of(self.generate(once, seed=seed), "rock")) for seed in range(24)]
        self.assertEqual(len({(x // 20, y // 15) for x, y in spots}), 4)

    def test_weights_follow_a_picture(self):
        weights = {"type": "weights", "tiles": "#1e3c5a", "image": "light.png", "white": 0.01,
                   "black": 30}
        model = {"size": [80, 40], "sample": {"file": self.draw("rooms.png", SAMPLE)},
                 "constraints": [weights]}
        Image.frombytes("L", (2, 1), bytes([0, 255])).save("light.png")
        halves = Counter(x // 40 for x, _ in cells_of(self.generate(model), "#1e3c5a"))
        self.assertGreater(halves[0], 1.2 * halves[1])

    def test_verify_names_the_cell_at_fault(self):
        result = self.generate(CAVE | {"constraints": [{"type": "connected", "tiles": "floor"}]})
        for x, y, entry in [(0, 0, 1), (1, 0, 0), (0, 1, 0)]:
            result["cells"][y][x] = entry
        run = self.weft("verify", "model.json", self.write("bad.json", result), status=1)
        self.assertIn("cell [0, 0]: it breaks constraints[0] (connected)", run.stdout)
        result["cells"][4][3] = None
        run = self.weft("verify", "model.json", self.write("bad.json", result), status=1)
        self.assertIn("cell [3, 4]: it holds no tile", run.stdout)

    def test_verify_checks_sockets_and_patterns(self):
        for model, rows in ((ROADS, [[0, 0, 0], [0, 0, 0], [0, 1, 0]]),
                            (self.draw("rooms.png"), [[0, 1, 0], [1, 0, 1], [0, 1, 0]])):
            result = self.generate(model) | {"size": [3, 3], "cells": rows}
            path = "model.json" if model is ROADS else model
            run = self.weft("verify", path, self.write("bad.json", result), status=1)
            self.assertIn("faulty at cell", run.stdout)

    def test_verify_refuses_what_is_no_map_of_the_model(self):
        result = self.generate(CAVE)
        self.refuses(["verify", "model.json"], "an input is missing")
        self.refuses(["verify", "model.json", "model.json"], "cells")
        self.refuses(["verify", "model.json", "map.json", "--size", "4x4"], "40x30, not 4x4")
        result["palette"][1]["name"] = "flor"
        self.refuses(["verify", "model.json", self.write("bad.json", result)], '"floor"?')
