"""Biomes follow their heights, and rivers run down them."""

import json
from collections import Counter

from PIL import Image

from support import EXAMPLES, Case
from test_pack import PackCase

ISLAND = EXAMPLES / "constraints" / "biomes.json"
LANDS = ["sea", "sand", "grass", "rock"]
FREE = [{"name": name, "sockets": ["any"] * 4} for name in LANDS]
BANDS = [{"tiles": name} for name in LANDS]


def biomes(**keys):
    return {"type": "biomes", "bands": BANDS, **keys}


def free_model(*constraints, **keys):
    return {"size": [64, 64], "tiles": FREE, "constraints": list(constraints), **keys}


def agreement(rows, others):
    pairs = [pair for both in zip(rows, others) for pair in zip(*both)]
    return sum(a == b for a, b in pairs) / len(pairs)


class Biomes(Case):
    def names(self, model, *options, command="generate", seed=1):
        run = self.weft(command, self.write("model.json", model), "--seed", seed, "--to", "json",
                        *options)
        result = json.loads(run.stdout)
        return [[result["palette"][index]["name"] for index in row] for row in result["cells"]]

    def test_bands_follow_a_picture(self):
        Image.linear_gradient("L").save("height.png")
        rows = self.names(free_model(biomes(image="height.png")))
        self.assertGreater(agreement(rows, [[LANDS[y // 16]] * 64 for y in range(64)]), 0.99)

    def test_tiles_that_no_band_names_go_between_them(self):
        model = json.loads(ISLAND.read_text())
        model["constraints"] = [{"type": "biomes", "heights": [[0, 1]],
                                 "bands": [{"tiles": name} for name in ("sea", "grass", "rock")]}]
        for seed in range(3):
            rows = self.names(model, "--size", "60x20", seed=seed)
            for name, columns in (("sea", range(17)), ("grass", range(23, 37)),
                                  ("rock", range(43, 60))):
                found = Counter(row[x] for row in rows for x in columns)
                self.assertGreater(found[name], 0.8 * found.total(), found)

    def test_a_sample_follows_them_too(self):
        self.write("lake.txt", "\n".join(["......", ".~~~..", ".~~~~.", ".~~~~.", "......"]))
        rows = self.names({"sample": {"file": "lake.txt", "symmetry": "all"}, "constraints": [
            {"type": "biomes", "heights": [[0], [1]], "bands": [{"tiles": "~"}, {"tiles": "."}]}]})
        wet = [row.count("~") for row in rows]
        self.assertGreater(sum(wet[:20]), 0.9 * 20 * 48)
        self.assertLess(sum(wet[28:]), 0.1 * 20 * 48)

    def test_noise_is_smooth_and_gives_each_band_its_share(self):
        rows = self.names(free_model(biomes(noise={"scale": 12})), "--size", "256x256")
        for count in Counter(name for row in rows for name in row).values():
            self.assertAlmostEqual(count / 256 ** 2, 0.25, delta=0.04)
        self.assertGreater(agreement(rows, rows[1:]), 0.7)

    def test_noise_follows_the_seed_unless_it_has_its_own(self):
        for noise, alike in (({"scale": 12}, False), ({"scale": 12, "seed": 0}, True)):
            model = free_model(biomes(noise=noise))
            self.assertEqual(agreement(self.names(model), self.names(model, seed=2)) > 0.9, alike)

    def test_noise_wraps_with_the_map(self):
        rows = self.names(free_model(biomes(noise={"scale": 30}), wrap="xy"), "--size", "300x50")
        self.assertGreater(agreement(rows[:1], rows[-1:]), 0.7)

    def test_a_world_has_the_hills_of_the_map_and_goes_on(self):
        model = free_model(biomes(noise={"scale": 20}))
        world = self.names(model, "--region", "-64,0,128x64", command="world")
        self.assertGreater(agreement([row[64:] for row in world], self.names(model)), 0.97)
        self.assertLess(agreement(world, [row[64:] for row in world]), 0.6)
        far = self.names(model, "--region", f"{2 ** 62 - 64},{-2 ** 62},64x64", command="world")
        self.assertGreater(agreement(far, far[1:]), 0.7)

    def test_faults_are_named(self):
        noise, river = {"scale": 9}, {"type": "downhill", "tiles": "sand", "to": "sea"}
        for constraints, phrase in (
                ([biomes()], "an image, heights or noise"),
                ([biomes(noise={"scale": 1})], "scale"),
                ([biomes(noise={"scale": 9, "share": 0.5})], "share"),
                ([biomes(heights=[[0, 2]])], "heights[0][1]"),
                ([biomes(heights=[])], "heights"),
                ([biomes(noise=noise, bands=[{"up_to": 0.5}, {"up_to": 0.4}, {}])], "bands[1]"),
                ([biomes(noise=noise, bands=[{"up_to": 0.5}])], "up to 1"),
                ([biomes(noise=noise, bands=[{}] * 33)], "32"),
                ([biomes(noise=noise, bands=[{"tiles": "lava"}])], "lava"),
                ([river], "biomes"),
                ([biomes(noise=noise), river | {"above": 0.5}], "via")):
            self.refuses(["generate", self.write("bad.json", free_model(*constraints))], phrase)
        for constraints, phrase in (([biomes(heights=[[0]])], "use noise"),
                                    ([biomes(noise=noise), river], "(downhill)")):
            self.write("bad.json", free_model(*constraints))
            self.refuses(["world", "bad.json", "--region", "0,0,8x8"], phrase)


class Rivers(PackCase):
    def test_each_seed_of_a_series_has_its_own_hills(self):
        self.weft("generate", ISLAND, "--seed", 1, "--maps", 4, "--threads", 1, "-o", "{seed}.csv")
        self.weft("generate", ISLAND, "--seed", 4, "-o", "alone.csv")
        self.assertEqual(self.files()["4.csv"], self.files()["alone.csv"])

    def test_verify_checks_heights_that_are_fixed(self):
        model = json.loads(ISLAND.read_text())
        self.weft("generate", ISLAND, "--seed", 1, "-o", "map.json")
        self.weft("verify", ISLAND, "map.json")
        model["constraints"][0]["noise"]["seed"] = 5
        self.weft("generate", self.write("fixed.json", model), "--seed", 1, "-o", "map.json")
        self.weft("verify", "fixed.json", "map.json")
        model["constraints"][0]["heights"] = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
        run = self.weft("verify", self.write("crater.json", model), "map.json", status=1)
        self.assertIn("downhill", run.stdout + run.stderr)

    def test_a_river_with_nowhere_to_begin_is_impossible(self):
        model = json.loads(ISLAND.read_text())
        model["constraints"][0]["heights"] = [[0]]
        run = self.weft("generate", self.write("flat.json", model), "--seed", 1, status=1)
        self.assertIn("downhill", run.stderr)

    def test_the_overworld_has_its_towns_and_springs(self):
        model = EXAMPLES / "showcase" / "overworld.json"
        for seed in (1, 2, 3):
            self.weft("generate", model, "--seed", seed, "--effort", 0.05, "-o", "map.csv")
            self.weft("verify", model, "map.csv")
            cells = self.files()["map.csv"].decode()
            self.assertEqual((cells.count("town"), cells.count("spring")), (6, 4))
            self.assertGreater(cells.count("mouth"), 0)

    def test_a_picture_is_packed(self):
        Image.radial_gradient("L").resize((9, 9)).save("height.png")
        self.assert_packs(self.write("model.json", free_model(biomes(image="height.png"))))
