"""Stamps from models and from files, on every grid, counted here in the finished maps."""

import json
from collections import Counter

from support import ROADS, SAMPLE, json_lines
from test_pack import PackCase

SHRINE = ["#####", "#...#", "#.A.#", "#...#", "##.##"]
LEGEND = {"#": "wall", ".": "floor", "A": "altar", "D": "door", "E": "exit"}


def cave(size, *constraints, sides=4, **keys):
    tiles = [{"name": "wall", "sockets": ["any"] * sides, "glyph": "#"},
             {"name": "floor", "like": "wall", "weight": 1.2, "tags": ["open"], "glyph": "."}]
    tiles += [{"name": name, "like": "wall", "weight": 0, "tags": ["open"], "glyph": glyph}
              for name, glyph in zip(["altar", "door", "exit", "key", "start"], "ADEks")]
    return {"size": size, "tiles": tiles, "constraints": list(constraints), **keys}


def stamp(cells, count, **keys):
    return {"type": "stamp", "cells": cells, "legend": LEGEND, "min": count, "max": count, **keys}


def turns_of(rows):
    for _ in range(4):
        yield rows
        rows = ["".join(row) for row in zip(*rows[::-1])]


def corners_of(drawing, rows):
    return [(x, y) for y in range(len(rows) - len(drawing) + 1) for x in range(len(rows[0]))
            if all(rows[y + dy].startswith(row, x) for dy, row in enumerate(drawing))]


class Stamps(PackCase):
    def maps(self, model, count=3):
        self.weft("generate", self.write("model.json", model), "--seed", 1, "--maps", count,
                  "--threads", 1, "-o", "{seed}.txt", "-o", "{seed}.map.json")
        self.weft("verify", "model.json", "1.map.json")
        for seed in range(1, count + 1):
            with open(f"{seed}.txt", encoding="utf-8") as text:
                yield text.read().splitlines()

    def results(self, model, count=3):
        for seed, _ in enumerate(self.maps(model, count), 1):
            with open(f"{seed}.map.json", encoding="utf-8") as text:
                yield json.load(text)

    def test_they_are_laid_anywhere_in_any_pose_and_apart(self):
        model = cave([40, 40], {"type": "connected", "tiles": "open"},
                     stamp(SHRINE, 4, rotate=True, mirror=True))
        poses, quarters = Counter(), Counter()
        for rows in self.maps(model, 30):
            found = [(turn, x, y) for turn, drawing in enumerate(turns_of(SHRINE))
                     for x, y in corners_of(drawing, rows)]
            self.assertEqual(len(found), 4)
            poses.update(turn for turn, _, _ in found)
            quarters.update((x < 18, y < 18) for _, x, y in found)
            self.assertGreater(min(abs(x - a) + abs(y - b) for _, x, y in found
                                   for _, a, b in found if (x, y) != (a, b)), 8)
        self.assertGreater(min(poses[turn] for turn in range(4)), 15)
        self.assertGreater(min(quarters[x, y] for x in (0, 1) for y in (0, 1)), 15)

    def test_a_room_holds_a_door_and_the_goal(self):
        room = ["#######", "#..E..#", "#.....#", "###D###"]
        model = cave([32, 24], {"type": "pin", "side": "all", "tiles": "wall"},
                     {"type": "connected", "tiles": "open"},
                     *({"type": "count", "tiles": name, "min": 1, "max": 1}
                       for name in ["door", "exit", "key", "start"]),
                     {"type": "path", "tiles": "open", "from": {"tiles": "start"},
                      "to": {"tiles": "exit"}, "min_steps": 30,
                      "locks": [{"key": "key", "door": "door"}]},
                     stamp(room, 1, rotate=True))
        for rows in self.maps(model, 6):
            self.assertEqual(sum(len(corners_of(each, rows)) for each in turns_of(room)), 1)

    def test_places_and_a_maximum_of_none(self):
        checker = {"type": "stamp", "cells": [["wall", "open"], ["open", "wall"]], "max": 0,
                   "mirror": True}
        model = cave([30, 20], stamp(["AA"], 1, at=[3, 4]), checker,
                     stamp(SHRINE, 2, area=[20, 0, 10, 20]))
        for rows in self.maps(model):
            self.assertEqual(corners_of(["AA"], rows), [(3, 4)])
            self.assertEqual([x >= 20 for x, _ in corners_of(SHRINE, rows)], [True, True])
            self.assertFalse(corners_of(["#.", ".#"], rows) + corners_of([".#", "#."], rows))

    def test_a_sample(self):
        ring = [row[:5] for row in SAMPLE[:5]]
        model = {"size": [24, 16], "sample": {"file": self.write("s.txt", "\n".join(SAMPLE))},
                 "constraints": [{"type": "stamp", "cells": ring, "min": 5, "max": 5}]}
        for rows in self.maps(model):
            self.assertEqual(len(corners_of(ring, rows)), 5)

    def test_files_of_any_format(self):
        self.write("room.txt", "\n".join(["?" * 7] + [f"?{row}?" for row in SHRINE]))
        self.write("room.csv", "\n".join(",".join(map(LEGEND.get, row)) for row in SHRINE))
        self.weft("generate", self.write("one.json", cave([5, 5], stamp(SHRINE, 1))),
                  "-o", "room.tmx", "-o", "room.json")
        wanted = list(self.maps(cave([20, 12], stamp(SHRINE, 2)), 1))
        for keys in [{"file": "room.txt", "legend": LEGEND},
                     *({"file": f"room.{kind}"} for kind in ["txt", "csv", "tmx", "json"])]:
            with self.subTest(keys):
                model = cave([20, 12], {"type": "stamp", "min": 2, "max": 2, **keys})
                self.assertEqual(list(self.maps(model, 1)), wanted)
        self.assert_packs("model.json")

    def test_poses_turn_with_the_drawing(self):
        self.write("hook.csv", "bend@90,line@90\nline,")
        for keys in [{"file": "hook.csv"}, {"cells": [["bend@90", "line@90"], ["line@0", None]]}]:
            model = ROADS | {"constraints": [{"type": "stamp", "min": 5, "max": 5, "rotate": True,
                                              **keys}]}
            for rows in self.maps(model):
                hooks = [("┌─", "│", 0), ("─┐", "│", 1)]
                flipped = [row.translate(str.maketrans("└┘┌┐", "┌┐└┘")) for row in rows[::-1]]
                self.assertEqual(sum(lines[y + 1][x + dx] == below for lines in (rows, flipped)
                                     for top, below, dx in hooks
                                     for x, y in corners_of([top], lines[:-1])), 5)
            self.assert_packs("model.json")

    def test_layers_turn_with_the_drawing(self):
        things = {"name": "things", "tiles": [
            {"name": "bed", "size": [2, 1], "rotate": True, "art_symmetry": [], "weight": 0}]}
        bedroom = {"type": "stamp", "min": 1, "cells": [["bed@0", "bed@0", "altar"]]}
        self.weft("generate", self.write("one.json", cave([3, 1], bedroom, layers=[things])),
                  "-o", "room.tmx")
        for drawing in [bedroom, {"type": "stamp", "file": "room.tmx"}]:
            model = cave([16, 16], drawing | {"min": 8, "rotate": True}, layers=[things])
            for result in self.results(model, 2):
                self.assertGreater(len({bed["turns"] for bed in result["objects"]}), 1)
                for bed in result["objects"]:
                    (x, y), (dx, dy) = bed["at"], [(2, 0), (0, 2), (-1, 0), (0, -1)][bed["turns"]]
                    beyond = result["palette"][result["cells"][y + dy][x + dx]]
                    self.assertEqual(beyond["name"], "altar")

    def test_regions_are_planned_around_them(self):
        rooms = {"type": "regions", "tiles": "open", "min": 6, "max": 6, "min_cells": 9}
        model = cave([40, 30], rooms, stamp(SHRINE[:4] + ["#####"], 2))
        self.weft("generate", self.write("model.json", model), "--seed", 1, "--maps", 3,
                  "-o", "{seed}.json", "--stats=stats.txt")
        with open("stats.txt", encoding="utf-8") as text:
            self.assertLess(max(stats["work"] for stats in json_lines(text.read())), 100_000)

    def test_hexagons_keep_their_shape(self):
        for grid in ["hex-pointy", "hex-flat"]:
            for stagger in ["odd", "even"]:
                model = cave([12, 12], stamp(["AD", "E?"], 3, rotate=True, mirror=True), sides=6,
                             grid=grid, stagger=stagger)
                wanted = self.hex_gaps({"altar": (0, 0), "door": (1, 0), "exit": (0, 1)}, model)
                for result in self.results(model):
                    cells = {name: [(x, y) for y, row in enumerate(result["cells"])
                                    for x, index in enumerate(row)
                                    if result["palette"][index]["name"] == name]
                             for name in ["altar", "door", "exit"]}
                    self.assertEqual(sum(
                        self.hex_gaps({"altar": a, "door": d, "exit": e}, model) == wanted
                        for a in cells["altar"] for d in cells["door"] for e in cells["exit"]), 3)

    def hex_gaps(self, cells, model):
        """The squared distances between the centres of some hexagons."""
        even, flat = model["stagger"] == "even", model["grid"] == "hex-flat"
        lines = [cell[::-1] if flat else cell for cell in cells.values()]
        centres = [(2 * x + (y % 2 != even), y) for x, y in lines]
        return [(x - a) ** 2 + 3 * (y - b) ** 2 for x, y in centres for a, b in centres]

    def test_cubes(self):
        model = cave([6, 6, 4], stamp([["AD"], ["E?"]], 2, rotate=True), sides=6, grid="cube")
        for result in self.results(model):
            names = {(x, y, z): result["palette"][index]["name"]
                     for z, rows in enumerate(result["cells"]) for y, row in enumerate(rows)
                     for x, index in enumerate(row)}
            self.assertEqual([names[x, y, z + 1] for (x, y, z), name in names.items()
                              if name == "altar"], ["exit"] * 2)
        self.assert_packs("model.json")

    def test_what_cannot_be_is_proved(self):
        misfit = {"type": "stamp", "cells": [["field", "field"], ["field", "line@90"]], "min": 1}
        absent = {"type": "stamp", "cells": ["##", "##"], "min": 1}
        for model, phrase in [
                (ROADS | {"constraints": [misfit]}, "[0, 1] does not fit"),
                ({"sample": {"file": self.write("s.txt", "\n".join(SAMPLE))},
                  "constraints": [absent]}, "is not in the sample"),
                (cave([4, 9], stamp(SHRINE, 1)), "does not fit in its place")]:
            run = self.weft("generate", self.write("model.json", model), status=1)
            self.assertIn(phrase, run.stderr)

    def test_verify_counts_them(self):
        next(self.maps(cave([20, 12], stamp(SHRINE, 2)), 1))
        for count, phrase in [(1, "too often"), (3, "too seldom")]:
            other = self.write("other.json", cave([20, 12], stamp(SHRINE, count)))
            run = self.weft("verify", other, "1.map.json", status=1)
            self.assertIn(phrase, run.stdout + run.stderr)

    def test_bad_drawings_are_refused(self):
        for keys, phrase in [({"cells": [["wall"], ["wall", "wall"]]}, "as in the first"),
                             ({"cells": [[None]]}, "blank"),
                             ({"cells": []}, "not empty"),
                             ({"cells": [["wall", "flor"]]}, '[1, 0]: unknown tile or tag "flor"'),
                             ({"cells": [[[]]]}, "empty"),
                             ({"cells": ["#" * 200] * 200}, "at most 16384"),
                             ({"file": self.write("blank.txt", "??")}, "nothing is painted"),
                             ({}, '"cells" or a "file"')]:
            model = cave([9, 9], {"type": "stamp", "min": 1, **keys})
            self.refuses(["generate", self.write("model.json", model)], phrase)
        model = self.write("model.json", cave([9, 9], stamp(SHRINE, 1)))
        self.refuses(["world", model, "--region", "0,0,8x8"], "(stamp)")
