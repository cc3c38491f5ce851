"""weft generate: right maps from each kind of input, and the options that shape them."""

import itertools
import json
import os
from pathlib import Path

from support import ROADS, SAMPLE, Case, pixels, windows


class Generate(Case):
    def setUp(self):
        super().setUp()
        self.write("roads.json", ROADS)

    def generate(self, *arguments, seed=1, **options):
        return self.weft("generate", *arguments, "--seed", seed, **options).stdout

    def names(self, *arguments):
        result = json.loads(self.generate(*arguments, "--to", "json"))
        return [[result["palette"][index]["name"] for index in row] for row in result["cells"]]

    def assert_roads_fit(self, text, wrap=""):
        result = json.loads(text)
        drawn = {tile["name"]: tile["sockets"] for tile in ROADS["tiles"]}
        sockets = [[drawn[pose["name"]][(side - pose.get("turns", 0)) % 4] for side in range(4)]
                   for pose in result["palette"]]
        width, height = result["size"]
        cells = result["cells"]
        self.assertEqual([len(row) for row in cells], [width] * height)
        for x, y in itertools.product(range(width), range(height)):
            if x + 1 < width or "x" in wrap:
                self.assertEqual(sockets[cells[y][x]][1], sockets[cells[y][(x + 1) % width]][3])
            if y + 1 < height or "y" in wrap:
                self.assertEqual(sockets[cells[y][x]][2], sockets[cells[(y + 1) % height][x]][0])

    def test_threads_change_no_map(self):
        self.write("model.json", ROADS)
        texts = {self.weft("generate", "model.json", "--seed", 1, "--maps", 40, "--threads",
                           count).stdout for count in (1, 2, 7)}
        self.assertEqual(len(texts), 1)
        self.assertEqual(len(set(texts.pop().strip("\n").split("\n\n"))), 40)

    def test_a_map_is_drawn_as_text_by_default(self):
        run = self.weft("generate", "roads.json", "--seed", 1)
        self.assertEqual([len(line) for line in run.stdout.splitlines()], [12] * 8)
        self.assertEqual(run.stderr, "")
        self.assertEqual(list(self.files()), ["roads.json"])

    def test_a_drawn_seed_is_reported_and_gives_the_same_map_again(self):
        runs = [self.weft("generate", "roads.json") for _ in range(3)]
        self.assertGreater(len({run.stderr for run in runs}), 1)
        for run in runs:
            self.assertEqual(self.generate("roads.json", seed=run.stderr.split()[-1]), run.stdout)

    def test_each_of_several_maps_is_the_map_of_its_seed(self):
        alone = [self.generate("roads.json", seed=seed) for seed in (5, 6, 7)]
        self.assertEqual(len(set(alone)), 3)
        self.assertEqual(self.generate("roads.json", "--maps", 3, seed=5), "\n".join(alone))
        self.generate("roads.json", "--maps", 3, "--threads", 2, "-o", "{seed}/{seed}.txt", seed=5)
        self.assertEqual([Path(f"{seed}/{seed}.txt").read_text("utf-8") for seed in (5, 6, 7)],
                         alone)

    def test_seeds_keep_all_64_bits(self):
        self.generate("roads.json", "--maps", 2, "-o", "{seed}.json", seed=2**64 - 1)
        for seed in (str(2**64 - 1), "0"):
            self.assertEqual(json.loads(Path(f"{seed}.json").read_text())["seed"], seed)

    def test_every_kind_of_search_gives_a_right_map(self):
        for search in itertools.product(["check", "forward", "full"],
                                        ["entropy", "fewest", "scanline"],
                                        ["backtrack", "restart", "patch"]):
            with self.subTest(search):
                self.assert_roads_fit(self.generate(
                    "roads.json", "--size", "4x3", "--to", "json", "--propagation", search[0],
                    "--order", search[1], "--recovery", search[2]))

    def test_the_order_changes_the_map(self):
        self.assertNotEqual(self.generate("roads.json", "--order", "scanline"),
                            self.generate("roads.json"))

    def test_wrapping_also_of_tiny_maps(self):
        for wrap, size in itertools.product(["x", "y", "xy"], ["1x1", "2x1", "2x2", "9x7"]):
            with self.subTest(wrap=wrap, size=size):
                self.assert_roads_fit(self.generate("roads.json", "--wrap", wrap, "--size", size,
                                                    "--to", "json"), wrap)

    def test_a_model_on_standard_input(self):
        self.assertEqual(self.generate("-", input=json.dumps(ROADS)), self.generate("roads.json"))

    def test_a_model_as_other_editors_save_it(self):
        self.write("mes cartes/Routés.JSON",
                   "\ufeff" + json.dumps(ROADS, indent=2).replace("\n", "\r\n"))
        self.assertEqual(self.generate("mes cartes/Routés.JSON"), self.generate("roads.json"))

    def test_names_in_other_scripts_and_a_locale_change_nothing(self):
        tiles = [{"name": name, "sockets": ["草"] * 4, "weight": weight}
                 for name, weight in [("tall grass", 0.5), ("поле", 1.5)]]
        self.write("names.json", {"weft": 1, "tiles": tiles})
        self.assertEqual(set(sum(self.names("names.json"), [])), {"tall grass", "поле"})
        arguments = ["names.json", "--to", "json", "--time-limit", "60.5"]
        self.assertEqual(self.generate(*arguments, env=os.environ | {"LC_ALL": "de_DE.UTF-8"}),
                         self.generate(*arguments))

    def test_a_picture_sample(self):
        self.generate(self.draw("cave.png"), "--symmetry", 1, "-o", "out.png")
        rows = pixels("out.png")
        self.assertEqual((len(rows[0]), len(rows)), (48, 48))
        self.assertLessEqual(windows(rows, 3), windows(pixels("cave.png"), 3, wrap=True))

    def test_a_text_sample(self):
        self.write("cave.txt", "\n".join(SAMPLE))
        for side in (2, 3):
            rows = self.generate("cave.txt", "--pattern", side, "--sample-wrap").splitlines()
            self.assertLessEqual(windows(rows, side), windows(SAMPLE, side, wrap=True))

    def test_pairs_from_a_sample(self):
        self.write("stripes.txt", "abcabc\n" * 3)
        for count in (4, 8):
            rows = self.generate("stripes.txt", "--neighbors", count, "--size", "9x5").splitlines()
            self.assertEqual(rows, [rows[0]] * 5)
            self.assertIn(rows[0], "abc" * 4)

    def test_a_switch_is_turned_on_and_off(self):
        self.write("once.txt", "abc\n" * 2)
        for on in (["--sample-wrap"], ["--sample-wrap=TRUE"], ["--sample-wrap", "yes"]):
            self.assertIn("ca", self.generate(*on, "once.txt"))
        for off in (["--sample-wrap=false"], ["--sample-wrap", "no"]):
            self.generate(*off, "once.txt", status=1)

    def test_ground(self):
        self.write("hill.txt", "....\n....\n....\n####\n")
        rows = self.generate("hill.txt", "--ground", "--sample-wrap", "--wrap", "xy",
                             "--size", "5x9").splitlines()
        self.assertEqual(rows, ["....."] * 8 + ["#####"])

    def test_a_classic_tileset_and_its_subset(self):
        self.write_tileset("Rails")
        self.assertEqual(set(sum(self.names("Rails.xml"), [])), {"empty", "line"})
        self.assertEqual(set(sum(self.names("Rails.xml", "--subset", "Bare"), [])), {"empty"})

    def test_water_on_all_sides_gives_an_island(self):
        self.write("island.json", {
            "weft": 1,
            "size": [9, 9],
            "tiles": [{"name": name, "sockets": ["any"] * 4} for name in ("water", "land")],
            "constraints": [{"type": "pin", "side": "all", "tiles": "water"},
                            {"type": "pin", "at": [4, 4], "tiles": "land"}],
        })
        rows = self.names("island.json")
        rim = rows[0] + rows[-1] + [row[x] for row in rows for x in (0, -1)]
        self.assertEqual((set(rim), rows[4][4]), ({"water"}, "land"))
