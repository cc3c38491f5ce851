"""Regions, loops, shortest runs and `near` on maps of real size, judged without weft's help."""

import itertools
import json
from pathlib import Path

from support import EXAMPLES, ROADS, SAMPLE, Case, json_lines

SEEDS, MOST_WORK = 3, 5_000_000
SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]
AROUND = SIDES + [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def free_tiles(sides=4, **weights):
    return [{"name": name, "sockets": ["any"] * sides, "weight": weight}
            for name, weight in weights.items()]


def rule(kind, **keys):
    return {"type": kind, **keys}


def by_steps(steps):
    return lambda x, y: [(x + dx, y + dy) for dx, dy in steps]


def by_hexagons(x, y):
    shift = y % 2
    return [(x - 1, y), (x + 1, y)] + [(x + dx + shift, y + dy) for dx in (-1, 0) for dy in (-1, 1)]


def regions(cells, beside=by_steps(SIDES)):
    left, found = set(cells), []
    while left:
        found.append([left.pop()])
        for cell in found[-1]:
            found[-1] += left & set(beside(*cell))
            left.difference_update(beside(*cell))
    return found


def box_area(cells):
    xs, ys = zip(*cells)
    return (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1)


def cells_by_name(result):
    found = {pose["name"]: set() for pose in result["palette"]}
    for y, row in enumerate(result["cells"]):
        for x, index in enumerate(row):
            if index is not None and index >= 0:
                found[result["palette"][index]["name"]].add((x, y))
    return found


class Shapes(Case):
    def maps(self, model, *constraints):
        path = self.write("model.json", model | {"constraints": [*model.get("constraints", []),
                                                                 *constraints]})
        self.weft("generate", path, "--seed", 1, "--maps", SEEDS, "--threads", 1,
                  "-o", "map-{seed}.json", "--stats=stats.txt")
        runs = json_lines(Path("stats.txt").read_text())
        self.assertEqual([run["work"] < MOST_WORK for run in runs], [True] * SEEDS)
        return [cells_by_name(json.loads(Path(f"map-{run['seed']}.json").read_text()))
                for run in runs]

    def assert_regions(self, cells, counts, sizes, **options):
        found = regions(cells, **options)
        self.assertIn(len(found), counts)
        for region in found:
            self.assertIn(len(region), sizes)
        return found

    def assert_near(self, cells, others, distance):
        self.assertTrue(cells)
        for x, y in cells:
            self.assertLessEqual(min(abs(x - a) + abs(y - b) for a, b in others), distance)

    def test_rooms_are_rectangles_with_a_few_loops_of_corridor(self):
        model = json.loads((EXAMPLES / "constraints" / "regions.json").read_text())
        for level in self.maps(model):
            for room in self.assert_regions(level["room"], range(6, 9), range(12, 49)):
                self.assertEqual(len(room), box_area(room))
            floor = level["room"] | level["hall"]
            self.assertEqual(len(regions(floor)), 1)
            stubs = [cell for cell in level["hall"] if len(floor & set(by_steps(SIDES)(*cell))) < 2]
            self.assertLess(len(stubs), 2)
            self.assertIn(len(regions(level["wall"], by_steps(AROUND))) - 1, range(1, 4))

    def test_lakes_are_blobs_that_follow_the_weights(self):
        model = {"size": [60, 30], "tiles": free_tiles(grass=3, water=1)}
        for level in self.maps(model, rule("weights", tiles="water", factors=[[0, 1]]),
                               rule("regions", tiles="water", min=3, max=4, min_cells=30)):
            for lake in self.assert_regions(level["water"], [3, 4], range(30, 900)):
                self.assertTrue(0.3 < len(lake) / box_area(lake) < 1)
                self.assertGreaterEqual(min(lake)[0], 30)

    def test_regions_cover_the_area_that_a_count_asks_for(self):
        model = {"size": [96, 96], "tiles": free_tiles(grass=9, tree=1)}
        for level in self.maps(model, rule("count", tiles="tree", min_share=0.4),
                               rule("regions", tiles="tree", min_cells=10, max_cells=50)):
            self.assert_regions(level["tree"], range(74, 400), range(10, 51))

    def test_a_plain_map_is_repaired_and_keeps_its_share(self):
        model = {"size": [40, 40], "tiles": free_tiles(wall=1, floor=1)}
        for bounds, counts, sizes in [({"max": 2}, [1, 2], range(1601)),
                                      ({"min": 150}, range(150, 801), range(1601)),
                                      ({"max_cells": 9}, range(801), range(10))]:
            for level in self.maps(model, rule("regions", tiles="floor", **bounds)):
                self.assert_regions(level["floor"], counts, sizes)
                self.assertGreater(len(level["floor"]), 500)

    def test_the_regions_of_a_sample(self):
        model = {"size": [32, 32], "sample": {"file": self.write("in.txt", "\n".join(SAMPLE))}}
        for level in self.maps(model, rule("regions", tiles="#", min=4, max=6, min_cells=8)):
            self.assert_regions(level["#"], range(4, 7), range(8, 1000))

    def test_regions_and_distances_go_round_holes(self):
        mask = {"cells": [[int(x != 15 or y == 0) for x in range(31)] for y in range(20)]}
        model = {"mask": mask, "tiles": free_tiles(grass=3, water=1, reed=3)}
        for level in self.maps(model, rule("regions", tiles="water", min=4, max=4, min_cells=12),
                               rule("near", tiles="reed", others="water", max_distance=1)):
            self.assert_regions(level["water"], [4], range(12, 600))
            self.assert_near(level["reed"], level["water"], 1)

    def test_a_tree_of_pipes_that_have_no_dead_end(self):
        fork = {"name": "fork", "sockets": ["road"] * 3 + ["grass"], "rotate": True, "weight": 3}
        model = ROADS | {"size": [48, 32], "tiles": ROADS["tiles"] + [fork]}
        ends = {"from": {"at": [22, 24]}, "to": {"at": [35, 16]}}
        for level in self.maps(model, rule("connected", via="road", loops=False),
                               rule("count", tiles="field", max_share=0.1),
                               rule("path", via="road", max_steps=39, **ends)):
            self.assertIn(len(level["fork"]), range(1, 160))

    def test_a_ring_of_road_for_each_region(self):
        rings = rule("regions", via="road", min=3, max=3, min_cells=20, max_cells=40)
        for level in self.maps(ROADS | {"size": [24, 24]}, rule("edge", side="all", socket="grass"),
                               rings):
            self.assertIn(len(level["line"] | level["bend"]), range(60, 121))

    def test_loops_among_hexagons_are_islands(self):
        model = {"grid": "hex-pointy", "size": [30, 30], "tiles": free_tiles(6, wall=1, floor=2)}
        for level in self.maps(model, rule("pin", side="all", tiles="wall"),
                               rule("connected", tiles="floor", min_loops=3, max_loops=3)):
            self.assertEqual(len(regions(level["wall"], by_hexagons)), 4)
            self.assertGreater(len(level["floor"]), 300)

    def test_houses_gather_round_the_few_wells(self):
        model = {"size": [48, 48], "tiles": free_tiles(grass=9, house=1, well=0.1)}
        for level in self.maps(model, rule("count", tiles="house", min=30, max=30),
                               rule("near", tiles="house", others="well", max_distance=4),
                               rule("count", tiles="well", max=3)):
            self.assert_near(level["house"], level["well"], 4)

    def test_a_world_has_no_short_runs_and_no_dark_floor(self):
        model = {"tiles": free_tiles(wall=2, floor=2, torch=0.01), "constraints": [
            rule("run", tiles="wall", min=3),
            rule("near", tiles="floor", others="torch", max_distance=3)]}
        self.weft("world", self.write("model.json", model), "--seed", 1, "--region", "0,0,70x70",
                  "-o", "world.json")
        level = cells_by_name(json.loads(Path("world.json").read_text()))
        inner = set(itertools.product(range(3, 67), repeat=2))
        self.assert_near(level["floor"] & inner, level["torch"], 3)
        self.assertGreater(len(level["wall"]), 500)
        for (x, y), (dx, dy) in itertools.product(level["wall"] & inner, SIDES):
            if (x - dx, y - dy) not in level["wall"]:
                self.assertLessEqual({(x + dx, y + dy), (x + 2 * dx, y + 2 * dy)}, level["wall"])

    def test_what_cannot_fit_is_proved_impossible(self):
        model = {"size": [40, 40], "tiles": free_tiles(wall=1, floor=1)}
        for constraints in [
                [rule("regions", tiles="floor", min=20, min_cells=100)],
                [rule("pin", area=[0, 0, 5, 5], tiles="floor"),
                 rule("regions", tiles="floor", max_cells=24)],
                [rule("pin", at=[0, 0], tiles="floor"), rule("run", tiles="floor", min=41)],
                [rule("pin", area=[0, 0, 9, 9], tiles="floor"),
                 rule("near", tiles="floor", others="wall", max_distance=8)]]:
            path = self.write("model.json", model | {"constraints": constraints})
            message = self.weft("generate", path, status=1).stderr
            self.assertIn(f"({constraints[-1]['type']})", message)

    def test_nonsense_is_refused(self):
        near = rule("near", tiles="a", others="b")
        for grid, wrong, words in [
                ("square", rule("regions", tiles="a", min=3, max=2), "min is more than max"),
                ("square", rule("regions", tiles="a", min_cells=3, max_cells=0), "min_cells is"),
                ("square", rule("regions", via="any", shape="box"), "shape has no meaning"),
                ("square", rule("regions", min=1), "say where one walks"),
                ("hex-flat", rule("regions", tiles="a", shape="box"), "squares or cubes"),
                ("square", rule("connected", tiles="a", min_loops=3, max_loops=2), "min_loops is"),
                ("square", rule("connected", tiles="a", min_loops=1, loops=False), "cannot go"),
                ("cube", rule("connected", tiles="a", max_loops=2), "among cubes"),
                ("square", rule("run", tiles="a", min=3, max=2), "min is more than max"),
                ("square", rule("run", tiles="a"), "min"),
                ("square", near | {"max_distance": 251}, "at most 250"),
                ("square", near | {"others": "a", "max_distance": 1}, "near itself")]:
            model = {"grid": grid, "size": [4] * (3 if grid == "cube" else 2),
                     "constraints": [wrong],
                     "tiles": free_tiles(4 if grid == "square" else 6, a=1, b=1)}
            self.refuses(["generate", self.write("model.json", model)], "constraints[0]", words)
