"""Tiles of several cells in models: what is written of them, and what is read back."""

import json
import xml.etree.ElementTree as ET
from collections import Counter
from itertools import combinations
from pathlib import Path

from PIL import Image, ImageOps

from support import EXAMPLES, SAMPLE, json_lines, pixels
from test_pack import PackCase
from test_schemas import SCHEMAS
from test_tiled import layer, layers_of

VILLAGE = EXAMPLES / "large" / "village.json"
FLOOR = {"name": "floor", "sockets": ["a"] * 4, "glyph": "."}
BOSS = {"name": "boss", "like": "floor", "size": [3, 2], "rotate": True, "weight": 0.05}


def hall(*constraints, tiles=(BOSS,), **keys):
    return {"size": [16, 12], "tiles": [FLOOR, *tiles], "constraints": list(constraints), **keys}


def exactly(number, tiles="boss"):
    return {"type": "count", "tiles": tiles, "min": number, "max": number}


def cells_of(thing, size):
    (left, top), (width, height) = thing["at"], thing["size"]
    return {((left + x) % size[0], (top + y) % size[1])
            for x in range(width) for y in range(height)}


def cells_with(name, result):
    return {(x, y) for y, row in enumerate(result["cells"]) for x, index in enumerate(row)
            if index is not None and result["palette"][index]["name"].startswith(name)}


class LargeCase(PackCase):
    def solve(self, model, *arguments, seed=1):
        path = model if isinstance(model, Path) else self.write("model.json", model)
        self.weft("generate", path, "--seed", seed, "-o", "map.json", *arguments)
        return json.loads(Path("map.json").read_text("utf-8"))

    def assert_whole(self, result, number=None, shown=None):
        """The objects are 3x2 bosses, and cover just the cells that have a piece of one."""
        boxes = [cells_of(thing, result["size"]) for thing in result["objects"]]
        self.assertEqual({len(box) for box in boxes}, {6})
        self.assertEqual(sorted(cell for box in boxes for cell in box),
                         sorted(cells_with("boss", shown or result)))
        self.assertEqual(len(boxes), number or len(boxes))
        return boxes


class Placing(LargeCase):
    def test_edges_masks_and_wrapping(self):
        mask = {"cells": [[int((x + 2 * y) % 11 > 0) for x in range(16)] for y in range(12)]}
        for keys in [{}, {"wrap": "xy"}, {"mask": mask}]:
            with self.subTest(keys):
                self.assert_whole(self.solve(hall(tiles=[BOSS | {"weight": 5}], **keys)))
                self.assert_packs("model.json")

    def test_count_and_apart_take_them_as_one(self):
        model = hall(exactly(6), {"type": "apart", "tiles": "boss", "min_distance": 3})
        for seed in range(4):
            boxes = self.assert_whole(self.solve(model, "--stats=stats.txt", seed=seed), 6)
            gaps = [abs(x - a) + abs(y - b) for one, other in combinations(boxes, 2)
                    for x, y in one for a, b in other]
            self.assertGreaterEqual(min(gaps), 3)
        stats, = json_lines(Path("stats.txt").read_text())
        self.assertEqual(stats["objects"], {"boss": 6})
        self.assertEqual(stats["shares"], {"floor": 156 / 192, "boss": 36 / 192})

    def test_one_that_a_pin_asks_for_is_counted_before_more_are_sown(self):
        model = hall(exactly(1), {"type": "pin", "at": [20, 20], "tiles": "boss"}, size=[40, 40])
        self.assertIn((20, 20), self.assert_whole(self.solve(model, "--stats=stats.txt"), 1)[0])
        self.assertEqual(json_lines(Path("stats.txt").read_text())[0]["retractions"], 0)

    def test_a_share_is_of_cells(self):
        quarter = {"type": "count", "tiles": "boss", "min_share": 0.25, "max_share": 0.25}
        self.assert_whole(self.solve(hall(quarter)), 8)

    def test_one_is_as_likely_as_a_small_tile_of_its_weight(self):
        tiles = [BOSS | {"rotate": False, "weight": 0.01},
                 {"name": "imp", "like": "floor", "weight": 0.01}]
        result = self.solve(hall(tiles=tiles, size=[160, 160]))
        ratio = len(result["objects"]) / len(cells_with("imp", result))
        self.assertAlmostEqual(ratio, 1, delta=0.25)

    def test_samples(self):
        for keys in [{"pattern": 2}, {"pattern": 3, "wrap": True}, {"neighbors": 8}]:
            model = {"size": [20, 14], "tiles": [BOSS | {"like": "."}],
                     "sample": {"file": self.write("s.txt", "\n".join(SAMPLE)), **keys},
                     "constraints": [exactly(8), {"type": "pin", "at": [-1, -1], "tiles": "boss"}]}
            with self.subTest(keys):
                result = self.solve(model)
                self.assert_whole(result, 8)
                self.assertEqual({thing["turns"] for thing in result["objects"]}, {0, 1})
                self.weft("verify", "model.json", "map.json")
                self.assert_packs("model.json")

    def test_variants_and_tiles_like_it(self):
        tiles = [BOSS | {"variants": [{"name": "boss2"}]}, {"name": "boss3", "like": "boss"}]
        result = self.solve(hall(exactly(5), exactly(2, "boss2"), exactly(1, "boss3"), tiles=tiles))
        self.assert_whole(result)
        self.assertEqual(Counter(thing["name"] for thing in result["objects"]),
                         {"boss": 3, "boss2": 2, "boss3": 1})
        self.assert_packs("model.json")

    def test_symmetry_and_stamps(self):
        result = self.solve(hall(exactly(4), {"type": "symmetry", "kind": "left-right"}))
        self.assert_whole(result, 4)
        cells = cells_with("boss", result)
        self.assertEqual(cells, {(15 - x, y) for x, y in cells})
        lair = {"type": "stamp", "min": 3, "rotate": True, "cells": [["boss@0"] * 3 + ["gold"]] * 2}
        tiles = [BOSS | {"weight": 0}, {"name": "gold", "like": "floor", "weight": 0}]
        for seed in range(3):
            result = self.solve(hall(lair, tiles=tiles), seed=seed)
            self.assert_whole(result, 3)
            self.assertEqual(len(cells_with("gold", result)), 6)

    def test_a_way_runs_straight_through_or_along_the_inside(self):
        def crossing(sockets, **keys):
            tile = {"name": "yard", "size": [2, 2], "sockets": sockets, **keys}
            path = {"type": "path", "via": "r", "from": {"at": [0, 0]}, "to": {"side": "east"}}
            model = {"size": [2, 2], "tiles": [tile], "constraints": [path]}
            return self.write("model.json", model)

        self.weft("generate", crossing(["a", ["r", "a"], "a", ["r", "a"]]))
        self.weft("generate", crossing(["a", ["a", "r"], "a", ["r", "a"]]), status=1)
        self.weft("generate", crossing(["a", ["a", "r"], "a", ["r", "a"]], inside="r"))

    def test_a_layer(self):
        things = {"name": "things", "on": "floor",
                  "tiles": [{"name": "boss", "size": [3, 2], "rotate": True}]}
        model = hall(exactly(5), {"type": "apart", "tiles": "things", "min_distance": 2},
                     tiles=[{"name": "pit", "like": "floor", "weight": 0.2}], layers=[things])
        result = self.solve(model, "-o", "map.tmx")
        boxes = self.assert_whole(result, 5, result["layers"][0])
        self.assertFalse(set().union(*boxes) & cells_with("pit", result))
        self.assertEqual({thing["layer"] for thing in result["objects"]}, {"things"})
        self.assertEqual(len(list(ET.parse("map.tmx").iter("object"))), 5)
        for name in ["map.json", "map.tmx"]:
            self.weft("verify", "model.json", name)
        self.assert_packs("model.json")

    def test_a_world_has_them_across_its_blocks(self):
        apart = {"type": "apart", "tiles": "boss", "min_distance": 2}
        model = self.write("model.json", hall(apart))
        result = json.loads(self.weft("world", model, "--region", "-40,-40,80x80", "--seed", 1,
                                      "--to", "json").stdout)
        covered = {cell for thing in result["objects"] for cell in cells_of(thing, [999, 999])}
        inner = {(x, y) for x in range(3, 77) for y in range(3, 77)}
        self.assertEqual(covered & inner, cells_with("boss", result) & inner)
        self.assertTrue(any({39, 40} <= {x for x, _ in cells_of(thing, [999, 999])}
                            for thing in result["objects"]))


class Files(LargeCase):
    def test_the_picture_of_each_object_is_the_tile_s_own(self):
        result = self.solve(VILLAGE, "-o", "map.png")
        SCHEMAS["map"].validate(result)
        SCHEMAS["model"].validate(json.loads(VILLAGE.read_text("utf-8")))
        poses = {(thing["turns"], thing["mirrored"]) for thing in result["objects"]}
        self.assertGreater(len(poses), 5)
        with Image.open("map.png") as picture:
            for thing in (thing for thing in result["objects"] if thing["name"] != "barn"):
                with Image.open(VILLAGE.with_suffix("") / f"{thing['name']}.png") as art:
                    posed = ImageOps.mirror(art) if thing["mirrored"] else art
                    posed = posed.convert("RGB").rotate(-90 * thing["turns"], expand=True)
                (x, y), (width, height) = thing["at"], thing["size"]
                box = [16 * each for each in (x, y, x + width, y + height)]
                self.assertEqual(picture.convert("RGB").crop(box).tobytes(), posed.tobytes())
        self.assertIn("warnings: 0", self.weft("check", VILLAGE).stdout)
        self.assert_packs(VILLAGE)

    def test_the_picture_of_hexagons_is_cut_along_their_sides(self):
        for grid, size, extent in [("hex-pointy", [2, 1], (56, 32)),
                                   ("hex-flat", [1, 2], (32, 56))]:
            art = Image.linear_gradient("L").rotate(30).resize(extent).convert("RGB")
            art.save("pair.png")
            tile = {"name": "pair", "size": size, "sockets": ["a"] * 6, "image": "pair.png"}
            result = self.solve({"grid": grid, "size": size, "tiles": [tile]}, "-o", "map.png")
            self.assertEqual([thing["at"] for thing in result["objects"]], [[0, 0]])
            with Image.open("map.png") as picture:
                shown = picture.convert("RGBA").crop((0, 0, *extent))
            self.assertEqual(shown.getpixel((0, 0))[3], 0)
            inner = (8, 8, extent[0] - 8, extent[1] - 8)
            self.assertEqual(shown.crop(inner).convert("RGB").tobytes(), art.crop(inner).tobytes())

    def test_one_without_art_is_drawn_as_one_block(self):
        hut = {"name": "hut", "size": [2, 2], "sockets": ["n", "e", "s", "w"]}
        self.solve({"size": [2, 2], "tiles": [hut]}, "-o", "map.png", "-o", "map.txt")
        rows = pixels("map.png")
        self.assertEqual(len({color for row in rows[5:27] for color in row[5:27]}), 1)
        self.assertNotEqual(rows[2][16], rows[16][16])
        self.assertEqual(Path("map.txt").read_text("utf-8").split(), ["hh", "hh"])

    def test_voxels_are_cut_into_cubes(self):
        towers = EXAMPLES / "towers.json"
        self.weft("generate", towers, "--size", "3x2x3", "--seed", 1, "-o", "whole.vox")
        tile = {"name": "keep", "size": [3, 2, 3], "sockets": ["a"] * 6, "image": "whole.vox"}
        result = self.solve({"grid": "cube", "size": [3, 2, 3], "tiles": [tile]}, "-o", "map.png")
        self.assertEqual([thing["size"] for thing in result["objects"]], [[3, 2, 3]])
        self.weft("generate", towers, "--size", "3x2x3", "--seed", 1, "-o", "whole.png")
        self.assertEqual(pixels("map.png"), pixels("whole.png"))

    def test_every_format_is_read_back(self):
        model = hall(exactly(4), wrap="x")
        result = self.solve(model, "-o", "map.csv", "-o", "map.tmx", "-o", "map.tmj")
        objects = [(each.get("name"),
                    *(int(each.get(key)) // 16 for key in ["x", "y", "width", "height"]))
                   for each in ET.parse("map.tmx").iter("object")]
        self.assertEqual(objects,
                         [("boss", *thing["at"], *thing["size"]) for thing in result["objects"]])
        Path("map.json").rename("old.json")
        for name in ["old.json", "map.csv", "map.tmx", "map.tmj"]:
            self.weft("verify", "model.json", name)
            again = self.solve(model, "--fill", name, seed=2)
            self.assertEqual(again["objects"], result["objects"])
        redone = self.solve(model, "--fill", "map.tmx", "--redo", "0,0,8x12", "-o", "new.tmx")
        self.assert_whole(redone, 4)
        self.assertEqual(len(list(ET.parse("new.tmx").iter("object"))), 4)

    def test_one_painted_piece_brings_the_rest_and_a_cut_one_is_a_fault(self):
        self.write("part.csv", ",,,\n,boss+1+1,,\n,,,")
        result = self.solve(hall(exactly(1)), "--fill", "part.csv")
        self.assertEqual(result["objects"][0]["at"], [0, 0])
        for text in ["boss,boss+1+0,boss+2+0", "boss,floor,floor\nfloor,floor,floor"]:
            self.write("cut.csv", text)
            self.weft("verify", self.write("model.json", hall()), "cut.csv", status=1)

    def test_on_tiled_s_own_tiles_it_is_an_object_alone(self):
        rows = [[1] * 7] * 5 + [[1, 1, 2, 1, 1, 1, 1], [1] * 7]
        self.write_map("sample.tmx", layer("Ground", rows))
        model = {"size": [12, 10], "sample": {"file": "sample.tmx"}, "constraints": [exactly(4)],
                 "tiles": [BOSS | {"like": "Set:0", "tags": "foe"}]}
        result = self.solve(model, "-o", "map.tmx")
        self.assertLessEqual({gid for row in layers_of("map.tmx")["Ground"] for gid in row}, {1, 2})
        self.weft("verify", "model.json", "map.tmx")
        again = self.solve(model, "--fill", "map.tmx", "-o", "again.tmx", seed=2)
        self.assertEqual(again["objects"], result["objects"])
        tree = ET.parse("again.tmx")
        self.assertEqual([each.attrib for each in tree.iter("object")],
                         [each.attrib for each in ET.parse("map.tmx").iter("object")])
        group = tree.find("objectgroup")
        group.remove(group[0])
        tree.write("again.tmx")
        self.weft("verify", "model.json", "again.tmx", status=1)

    def test_bad_tiles_are_refused(self):
        own = {"name": "boss", "size": [3, 2], "sockets": ["a"] * 4}
        shaped = {"name": "boss", "like": "floor"}
        for tiles, phrase in [
                ([own | {"sockets": [["a", "a"], "a", "a", "a"]}], "north side is 3 cells long"),
                ([own | {"size": [2, 2, 2]}], "depth"),
                ([own | {"size": [2000000000, 2000000000]}], "at most 1024 cells"),
                ([own | {"lanes": ["north", "south"]}], "lanes"),
                ([own | {"image": self.draw("art.png")}], "8x7 image cannot be cut into 3x2"),
                ([{"name": "boss", "size": [2, 2], "corners": ["a"] * 4}], "in place of corners"),
                ([shaped | {"shape": ["#.", ".#"]}], "joined"),
                ([shaped | {"shape": ["#x"]}], "for a gap"),
                ([shaped | {"shape": ["."]}], "no cell"),
                ([shaped | {"inside": "a"}], '"size" or a "shape"'),
                ([own, {"name": "imp", "like": "boss+1+0"}], "not like one piece"),
                ([own, {"name": "imp", "like": "boss", "size": [2, 2]}], "has the size")]:
            self.refuses(["generate", self.write("model.json", hall(tiles=tiles))], phrase)
        mixed = hall({"type": "count", "tiles": "boss", "min": 1, "max_share": 0.5})
        self.refuses(["generate", self.write("model.json", mixed)], "its own constraint")
