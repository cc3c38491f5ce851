"""weft pack: a packed model needs no other file, and gives the maps of its source."""

import itertools
import json
import random
import tempfile
from pathlib import Path

from PIL import Image

from support import EXAMPLES, ROADS, SAMPLE, Case
from test_tiled import H, WALLS, TiledCase, layer, noise

HEXAGONAL = ('orientation="hexagonal" tilewidth="8" tileheight="8" hexsidelength="4" '
             'staggeraxis="y" staggerindex="even"')


class PackCase(TiledCase):
    def assert_packs(self, *arguments):
        with self.subTest(arguments=arguments), tempfile.TemporaryDirectory() as elsewhere:
            packed = self.weft("pack", *arguments).stdout
            for seed in (1, 2):
                wanted = ["--seed", seed, "--to", "json"]
                self.assertEqual(
                    self.weft("generate", "-", *wanted, input=packed, cwd=elsewhere).stdout,
                    self.weft("generate", *arguments, *wanted).stdout)
            self.assertEqual(self.weft("pack", "-", input=packed, cwd=elsewhere).stdout, packed)


class SameMaps(PackCase):
    def test_every_example(self):
        models = [*EXAMPLES.glob("*.json"), *EXAMPLES.glob("constraints/*.json")]
        self.assertGreater(len(models), 15)
        for path in models:
            self.assert_packs(path)

    def test_preferences(self):
        models = list(EXAMPLES.glob("preferences/*.json"))
        self.assertGreater(len(models), 2)
        for path in models:
            self.assert_packs(path)
            self.assertEqual(json.loads(self.weft("pack", path).stdout)["preferences"],
                             json.loads(path.read_text("utf-8"))["preferences"])
        self.assert_packs(EXAMPLES / "preferences" / "woods.json", "--connected", "field,water")
        self.assert_packs(self.write("cave.txt", "\n".join(SAMPLE)), "--resemble", "--size", "9x9")

    def test_constraints_are_written_as_they_were_read(self):
        ends = {"from": {"at": [0, -1]}, "to": {"side": ["east", "south"], "tiles": "line"}}
        constraints = [
            {"type": "pin", "description": "A clearing.", "area": [1, 1, 2, 3], "tiles": "field"},
            {"type": "ban", "side": "all", "depth": 2, "tiles": ["line", "bend"]},
            {"type": "edge", "side": "all", "socket": "grass"},
            {"type": "count", "tiles": "bend", "min": 0},
            {"type": "count", "tiles": "bend", "max": 0},
            {"type": "count", "tiles": "bend", "min_share": 0.1, "max_share": 0},
            {"type": "apart", "tiles": "bend", "others": "line", "min_distance": 0},
            {"type": "run", "tiles": "line", "max": 0, "axes": "y"},
            {"type": "run", "tiles": "line", "min": 0},
            {"type": "near", "tiles": "bend", "others": "line", "max_distance": 0},
            {"type": "regions", "via": "road", "max": 0, "min_cells": 2, "loops": False},
            {"type": "regions", "tiles": "field", "min": 1, "max_loops": 0, "shape": "box"},
            {"type": "connected", "tiles": "field", "min_loops": 1, "max_loops": 2},
            {"type": "symmetry", "kind": "half-turn"},
            {"type": "weights", "tiles": "line", "factors": [[0, 0.1], [2, 3]]},
            {"type": "connected", "via": "road", "loops": False, "dead_ends": False},
            {"type": "path", "via": "road", **ends, "max_steps": 0, "traps": False,
             "locks": [{"key": "bend", "door": "line", "spend": True}], "ordered": True},
            {"type": "no_path", "tiles": "field", **ends,
             "moves": [{"step": [2, 0], "clear": [[1, 0]], "solid": [[0, 1], [2, 1]]}]},
        ]
        model = self.write("model.json", ROADS | {"constraints": constraints})
        self.assertEqual(json.loads(self.weft("pack", model).stdout)["constraints"], constraints)

    def test_places_among_cubes_keep_their_depth(self):
        constraints = [{"type": "pin", **place, "tiles": "air"} for place in (
            {"at": [0, 1, 2]}, {"area": [0, 0, 0, 1, 2, 3]}, {"side": ["up", "down"]})]
        model = self.write("model.json", {"grid": "cube", "size": [3, 3, 3],
                                          "tiles": [{"name": "air", "sockets": ["a"] * 6}],
                                          "constraints": constraints})
        self.assertEqual(json.loads(self.weft("pack", model).stdout)["constraints"], constraints)

    def test_picture_samples(self):
        self.draw("cave.png")
        for options in ([], ["--pattern", 2, "--symmetry", "rotate", "--wrap", "xy"],
                        ["--neighbors", 8, "--symmetry", 3, "--sample-wrap=false"],
                        ["--pattern", 2, "--connected", "FAF0C8"]):
            self.assert_packs("cave.png", "--size", "14x10", *options)

    def test_text_samples_with_amended_tiles(self):
        self.write("a.txt", "\n".join(SAMPLE))
        self.write("b.txt", "....\n.é..\n....\n####\n")
        self.assert_packs("b.txt", "--ground", "--size", "9x6")
        model = {
            "size": [12, 9], "sample": {"file": ["a.txt", "b.txt"], "symmetry": "mirror"},
            "tiles": [{"name": "#", "weight": 0.1 + 0.2, "tags": "solid"},
                      {"name": "chest", "like": ".", "weight": 0.1, "glyph": "$"}]}
        self.assert_packs(self.write("model.json", model))
        model["forbid"] = [{"tiles": "chest", "others": "solid"}]
        self.assert_packs(self.write("model.json", model), "--neighbors", 4)

    def test_colours_in_any_spelling(self):
        self.assert_packs(self.write("model.json", {
            "size": [9, 9], "sample": {"file": self.draw("cave.png"), "pattern": 2},
            "constraints": [{"type": "pin", "at": [4, 4], "tiles": "#1E3C5A"}]}))

    def test_samples_of_hexagons_and_cubes(self):
        self.assert_packs(EXAMPLES / "towers" / "tree.vox", "--neighbors", 6, "--size", "6x5x4")
        self.assert_packs(self.write("hex.json", {
            "grid": "hex-flat", "stagger": "even", "size": [8, 8],
            "sample": {"file": self.write("cave.txt", "\n".join(SAMPLE))}}))

    def test_tiled_samples(self):
        self.write_set(WALLS)
        layers = layer("Floor", noise([1, 2])) + layer("Roof", noise([0, 0, 3, 3 | H], 2))
        self.write_map("flat.tmx", layers)
        self.write_map("hex.tmx", layer("Floor", noise([1, 2, 3])), HEXAGONAL)
        self.assert_packs("flat.tmx", "--neighbors", 4, "--symmetry", "all", "--size", "8x8")
        self.assert_packs("flat.tmx", "--layer", "Floor", "--size", "8x8")
        self.assert_packs("flat.tmx", "--fill", "flat.tmx", "--redo", "1,1,4x4")
        self.assert_packs("hex.tmx", "--size", "8x8")

    def test_wang_sets(self):
        for allowed in ('hflip="1"', 'rotate="1"', 'vflip="1" rotate="1" preferuntransformed="1"'):
            self.write_set(f"<transformations {allowed}/>{WALLS}")
            self.assert_packs("art/set.tsx", "--size", "9x9")

    def test_classic_tilesets_of_every_symmetry(self):
        self.assert_packs(self.write_tileset("set"), "--subset", "Bare", "--size", "4x4")
        letters = ["X", "I", "\\", "T", "L", "F"]
        variants = [f"t{tile} {variant}" for tile in range(6) for variant in range(8)]
        pairs = random.Random(1).sample(list(itertools.product(variants, variants)), 60)
        for tile in range(6):
            self.draw(f"all/t{tile}.png", ["..", ".#"])
        self.write("all.xml", "<set><tiles>%s</tiles><neighbors>%s</neighbors></set>" % (
            "".join(f'<tile name="t{k}" symmetry="{s}"/>' for k, s in enumerate(letters)),
            "".join('<neighbor left="%s" right="%s"/>' % pair for pair in pairs)))
        self.assert_packs("all.xml", "--size", "12x12")
        self.assert_packs(self.write("model.json", {
            "size": [12, 12], "tileset": {"file": "all.xml"},
            "tiles": [{"name": "twin", "like": "t5", "weight": 3}]}))

    def test_sheets_and_folders(self):
        self.draw("sheet.png", ["....#..#.", "....#..##", "....#...."])
        self.assert_packs("sheet.png", "--tile-size", 3, "--size", "6x6")
        self.assert_packs(self.write("model.json", {"size": [8, 8], "tileset": {
            "file": "sheet.png", "tile_size": [3, 3], "rotate": True, "mirror": True}}))
        self.write_tileset("set")
        self.assert_packs("set", "--size", "6x6")

    def test_masks_classes_weights_and_paint(self):
        self.write("mask.txt", "##..##\n######\n#####.\n")
        self.write("plan.txt", "r?????\n????f?\n??????\n")
        self.write("fill.txt", "???.??\n??????\n??????\n")
        Image.linear_gradient("L").resize((5, 7)).save("light.png")
        self.write("model.json", ROADS | {"mask": {"file": "mask.txt"}, "constraints": [
            {"type": "weights", "tiles": "field", "image": "light.png", "white": 7},
            {"type": "classes", "file": "plan.txt", "legend": {"r": "bend", "f": "field"}}]})
        self.assert_packs("model.json")
        self.assert_packs("model.json", "--fill", "fill.txt")
        self.write("plan.csv", "bend,,\n,,line\n")
        self.assert_packs(self.write("roads.json", ROADS), "--classes", "plan.csv")

    def test_paint_among_cubes(self):
        self.weft("generate", EXAMPLES / "towers.json", "--seed", 3, "-o", "map.json")
        self.assert_packs(EXAMPLES / "towers.json", "--fill", "map.json", "--redo", "1,1,3x3")


class Command(Case):
    def test_a_file_gets_what_standard_output_would(self):
        self.weft("pack", self.draw("cave.png"), "-o", "out/cave.json")
        self.assertEqual(Path("out/cave.json").read_text(), self.weft("pack", "cave.png").stdout)

    def test_colours_and_glyphs_are_kept_and_pictures_are_not(self):
        tile = {"name": "a", "sockets": ["x"] * 4, "color": "#123456", "glyph": "a"}
        self.write("model.json", {"tiles": [tile | {"image": self.draw("a.png", ["#"])}]})
        self.assertEqual(json.loads(self.weft("pack", "model.json").stdout)["tiles"], [tile])

    def test_shorthands_still_apply_to_a_packed_sample(self):
        self.weft("pack", self.draw("cave.png"), "-o", "cave.json")
        options = ["--pattern", 2, "--size", "9x9", "--seed", 1, "--to", "json"]
        self.assertEqual(self.weft("generate", "cave.json", *options).stdout,
                         self.weft("generate", "cave.png", *options).stdout)

    def test_bad_outputs(self):
        self.write("roads.json", ROADS)
        self.refuses(["pack", "roads.json", "-o", "./roads.json"], "is an input")
        self.refuses(["pack", "roads.json", "-o", "roads.png"], "is a .json file")
        self.refuses(["pack", "roads.json", "-o", "a.json", "-o", "b.json"], "give -o once")
        self.refuses(["pack", "missing.json", "-o", "a.json"], "missing.json: cannot open it")

    def test_a_full_disk_is_reported(self):
        with open("/dev/full", "w") as full:
            run = self.weft("pack", self.write("roads.json", ROADS), stdout=full, status=2)
        self.assertIn("standard output", run.stderr)

    def test_a_tag_that_would_change_a_classic_pair_is_refused(self):
        self.write("model.json", {"tileset": {"file": self.write_tileset("set")},
                                  "tiles": [{"name": "empty", "tags": "line"}]})
        self.refuses(["pack", "model.json"], "rename the tag")

    def test_bad_inline_forms(self):
        def paint(palette, cells):
            return {"constraints": [{"type": "paint", "palette": palette, "cells": cells}]}

        def learn(palette, cells):
            return {"tiles": [{"name": "sea"}], "learn": [{"palette": palette, "cells": cells}]}

        for change, phrase in [
            ({"mask": {"cells": [[1, 1], [1]]}}, "mask.cells[1]: expected 2 cells"),
            ({"mask": {"cells": [[2]]}}, "from 0 to 1"),
            ({"mask": {"cells": []}}, "not empty"),
            ({"mask": {"cells": [[1]], "file": "a.txt"}}, "not both"),
            (paint([[{"name": "field"}]], [[0]]), "the map is 1x1, not 12x8"),
            (paint([[{"name": "feild"}]], [[0]]), 'did you mean "field"'),
            (paint([[{"name": "field", "turns": 4}]], [[0]]), "from 0 to 3"),
            (learn(["see"], [[0]]), 'learn[0].palette[0]: unknown tile "see"'),
            (learn(["sea"], [[0, 1]]), "learn[0].cells[0][1]"),
            (learn(["sea"], [[0, True]]), "learn[0].cells[0][1]"),
            (learn([], [[0]]), "learn[0]"),
            ({"learn": []}, "the list of samples is empty"),
            ({"learn": [], "sample": {"file": "a.txt"}}, "not both"),
        ]:
            self.refuses(["generate", self.write("model.json", ROADS | change)], phrase)
