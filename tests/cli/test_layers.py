"""Models with layers: what lies on what, constraints across layers, and each format."""

import csv
import itertools
import json
import xml.etree.ElementTree as XML
from pathlib import Path

from PIL import Image

from support import EXAMPLES, ROADS, SAMPLE, Case, json_lines, pixels, windows

LAND = [{"name": "grass", "sockets": ["a"] * 4, "weight": 5, "tags": "open", "color": "#00ff00"},
        {"name": "sea", "like": "grass", "color": "#0000ff"}]
THINGS = {"name": "things", "tiles": [{"name": "tree", "glyph": "T"}, {"name": "boat"}],
          "on": {"tree": "grass", "boat": "sea"}, "hides": {"tree": "open"}}
WOOD = {"size": [12, 9], "tiles": LAND, "layers": [THINGS]}
FENCES = {"name": "fences", "tiles": [
    {"name": "rail", "sockets": ["rail", "empty", "rail", "empty"], "rotate": True},
    {"name": "post", "sockets": ["rail", "empty", "empty", "empty"], "rotate": True}]}
HUTS = ["........", ".ab.....", ".cd..o..", "........", "........"]
MEADOW = str(EXAMPLES / "meadow" / "meadow.tsx")


def read(path):
    return json.loads(Path(path).read_text("utf-8"))


def layers_of(path):
    """Each layer as rows of names."""
    result = read(path)
    return [[[index is not None and layer["palette"][index]["name"] for index in row]
             for row in layer["cells"]] for layer in [result, *result.get("layers", [])]]


def stacks_of(path):
    return {stack for rows in zip(*layers_of(path)) for stack in zip(*rows)}


def count_regions(cells):
    cells, count = set(cells), 0
    while cells:
        count, queue = count + 1, [cells.pop()]
        for x, y in queue:
            near = cells & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            cells -= near
            queue += near
    return count


class LayerCase(Case):
    def make(self, model, *options, out="map.json", seed=1):
        self.weft("generate", self.write("model.json", model), "--seed", seed, "-o", out, *options)
        return out

    def assert_fences_join(self, path):
        layer = read(path)["layers"][-1]

        def has_rail(index, side):
            pose = layer["palette"][index]
            sides = {"empty": [], "post": [0], "rail": [0, 2]}[pose["name"]]
            return (side - pose.get("turns", 0)) % 4 in sides

        for lines, side in ((layer["cells"], 1), (zip(*layer["cells"]), 2)):
            for first, second in {pair for line in lines for pair in zip(line, line[1:])}:
                self.assertEqual(has_rail(first, side), has_rail(second, side ^ 2))
        self.assertGreater(len({index for row in layer["cells"] for index in row}), 4)


class Solving(LayerCase):
    def test_tiles_lie_only_where_they_may(self):
        self.assertEqual(stacks_of(self.make(WOOD)), {("grass", "empty"), ("grass", "tree"),
                                                      ("sea", "empty"), ("sea", "boat")})

    def test_the_empty_tile_can_be_kept_off_a_tile(self):
        layer = THINGS | {"on": THINGS["on"] | {"empty": "grass"}}
        self.assertNotIn(("sea", "empty"), stacks_of(self.make(WOOD | {"layers": [layer]})))

    def test_a_layer_leaves_the_odds_of_the_ground_alone(self):
        layer = {"name": "things", "tiles": [{"name": "boat", "weight": 9}], "on": "sea"}
        ground, things = layers_of(self.make(WOOD | {"size": [80, 80], "layers": [layer]}))
        seas = sum(row.count("sea") for row in ground)
        self.assertAlmostEqual(seas / 6400, 1 / 6, delta=0.02)
        self.assertAlmostEqual(sum(row.count("boat") for row in things) / seas, 0.9, delta=0.04)

    def test_terrain_that_bears_nothing_does_not_spread(self):
        plain = read(EXAMPLES / "terrain.json") | {"size": [40, 40]}
        things = {"name": "things", "on": "ocean",
                  "tiles": [{"name": f"t{k}", "weight": 0.1} for k in range(10)]}
        shares = []
        for model in (plain, plain | {"layers": [things]}):
            self.make(model, "--maps", 20, out="{seed}.json")
            shares.append(sum(row.count("ocean") for seed in range(1, 21)
                              for row in layers_of(f"{seed}.json")[0]) / 32000)
        self.assertAlmostEqual(*shares, delta=0.05)

    def test_a_layer_over_settled_ground_comes_out_as_it_would_alone(self):
        roads = read(EXAMPLES / "layers.json")["layers"][0] | {"on": "grass"}
        alone = [{"name": "empty", "sockets": ["empty"] * 4}, *roads["tiles"]]
        self.make({"tiles": alone}, out="alone.json")
        self.make({"tiles": LAND[:1], "layers": [roads]})
        self.assertEqual(layers_of("map.json")[1], layers_of("alone.json")[0])

    def test_a_tile_of_no_weight_bears_others_at_their_odds(self):
        layer = {"name": "things", "tiles": [{"name": "boat", "weight": 0.25},
                                             {"name": "wreck", "weight": 0}]}
        self.make({"size": [60, 60], "tiles": [LAND[0], LAND[1] | {"weight": 0}], "layers": [layer],
                   "constraints": [{"type": "pin", "area": [0, 0, 60, 30], "tiles": "sea"}]})
        ground, things = layers_of("map.json")
        self.assertEqual(set(sum(ground[30:], [])), {"grass"})
        self.assertAlmostEqual(sum(things[:30], []).count("boat") / 1800, 0.2, delta=0.04)
        self.assertNotIn("wreck", sum(things, []))

    def test_a_tile_turns_with_the_one_beneath_if_a_pose_is_named(self):
        gates = {"name": "gates", "on": {"gate": ["line@90", "bend@0"]},
                 "tiles": [{"name": "gate", "rotate": True, "art_symmetry": []}]}
        result = read(self.make(ROADS | {"size": [30, 30], "layers": [gates]}, "-o", "map.csv"))
        top = result["layers"][0]
        found = {(low["name"], low.get("turns", 0), high.get("turns", 0))
                 for lows, highs in zip(result["cells"], top["cells"])
                 for low, high in zip(map(result["palette"].__getitem__, lows),
                                      map(top["palette"].__getitem__, highs))
                 if high["name"] == "gate"}
        self.assertEqual(found, {("line", (turns + 1) % 2, turns) for turns in range(4)} |
                         {("bend", turns, turns) for turns in range(4)})
        self.weft("verify", "model.json", "map.csv")

    def test_trees_do_not_cut_the_ground(self):
        model = WOOD | {"constraints": [{"type": "connected", "tiles": "open"},
                                        {"type": "count", "tiles": "things", "min": 30}]}
        for seed in range(3):
            ground, things = layers_of(self.make(model, seed=seed))
            self.assertEqual(count_regions((x, y) for y in range(9) for x in range(12) if
                                           (ground[y][x], things[y][x]) == ("grass", "empty")), 1)

    def test_a_hidden_socket_word_leads_nowhere(self):
        rocks = {"name": "rocks", "tiles": [{"name": "rock"}], "hides": "road"}
        ends = {"via": "road", "from": {"at": [0, 0]}, "to": {"at": [-1, 0]}}
        model = ROADS | {"size": [6, 1], "layers": [rocks]}
        result = self.make(model | {"constraints": [{"type": "path", **ends}]})
        self.assertEqual(layers_of(result)[1], [["empty"] * 6])
        pin = {"type": "pin", "at": [2, 0], "tiles": "rock"}
        model["constraints"] = [{"type": "path", **ends}, pin]
        self.weft("generate", self.write("model.json", model), status=1)

    def test_sockets_of_a_layer_fit_to_the_edge_of_a_samples_map(self):
        self.write("sample.txt", "\n".join(SAMPLE))
        model = {"size": [14, 11], "sample": {"file": "sample.txt", "pattern": 3, "wrap": True},
                 "layers": [FENCES | {"on": "."}],
                 "constraints": [{"type": "symmetry", "kind": "left-right"}]}
        model["sample"]["symmetry"] = "mirror"
        for seed in range(3):
            self.assert_fences_join(self.make(model, seed=seed))
            self.weft("verify", "model.json", "map.json")
            for row in layers_of("map.json")[1]:
                self.assertEqual(row, row[::-1])

    def test_an_edge_holds_on_the_layer_that_has_its_socket(self):
        edge = {"type": "edge", "side": "north", "socket": "rail"}
        self.make(WOOD | {"layers": [FENCES], "constraints": [edge]})
        self.assertNotIn("empty", layers_of("map.json")[1][0])

    def test_a_layer_learns_from_its_sample(self):
        self.write("huts.txt", "\n".join(HUTS))
        self.write("sample.txt", "\n".join(SAMPLE))
        huts = {"name": "huts", "sample": {"file": "huts.txt"}}
        grounds = {"grass": {"tiles": LAND}, ".": {"sample": {"file": "sample.txt"}}}
        for under, ground in grounds.items():
            self.make({"size": [16, 12], **ground, "layers": [huts | {"on": under}],
                       "constraints": [{"type": "count", "tiles": "a", "min": 3}]})
            self.assertLessEqual(windows(layers_of("map.json")[1], 2), windows(HUTS, 2))
            self.assertEqual({low for low, high in stacks_of("map.json") if high != "."}, {under})
            self.weft("verify", "model.json", "map.json")
            result = read("map.json")
            row = next(row for row in result["layers"][0]["cells"] if 1 in row)
            row[row.index(1)] = 0
            self.weft("verify", "model.json", self.write("broken.json", result), status=1)

    def test_hexagons_and_cubes(self):
        for grid, size, out in (("hex-flat", [6, 5], "map.tmx"), ("cube", [4, 3, 2], "map.vox")):
            tiles = [LAND[0] | {"sockets": ["a"] * 6}, LAND[1]]
            self.make(WOOD | {"grid": grid, "size": size, "tiles": tiles},
                      "-o", out, "-o", "map.png")
            for name in {"map.json", out} - {"map.vox"}:
                self.weft("verify", "model.json", name)

    def test_a_world_has_its_layers(self):
        self.write("sample.txt", "\n".join(SAMPLE))
        for ground in ({"tiles": LAND}, {"sample": {"file": "sample.txt"}}):
            self.write("model.json", {**ground, "layers": [FENCES]})
            self.weft("world", "model.json", "--seed", 1, "--region", "-20,-20,50x40",
                      "-o", "map.json", "-o", "map.png")
            self.assert_fences_join("map.json")

    def test_a_preference_spans_the_layers(self):
        self.make(WOOD | {"preferences": [{"type": "more", "tiles": "boat"}]})
        self.assertGreater(sum(row.count("boat") for row in layers_of("map.json")[1]), 80)

    def test_thirty_decorations_on_seventy_tiles(self):
        tiles = [{"name": "".join(corners), "corners": corners,
                  "tags": ["open"] * (corners[0] == "a")}
                 for corners in itertools.product("abc", repeat=4)][:70]
        things = {"name": "things", "hides": {"solid": "open"},
                  "tiles": [{"name": f"t{k}", "weight": 0.02, "tags": "solid"} for k in range(30)],
                  "forbid": [{"tiles": "solid", "others": "solid"}]}
        self.make({"size": [24, 24], "tiles": tiles, "layers": [things],
                   "constraints": [{"type": "connected", "tiles": "open"}]}, "--stats=stats.txt")
        self.assertLess(json_lines(Path("stats.txt").read_text())[0]["work"], 1_000_000)
        for pair in {pair for row in layers_of("map.json")[1] for pair in zip(row, row[1:])}:
            self.assertIn("empty", pair)


class Formats(LayerCase):
    def test_each_format_is_read_back(self):
        self.make(ROADS | {"layers": [FENCES, {"name": "birds", "tiles": [{"name": "crow"}],
                                               "on": "fences"}]},
                  "-o", "map.csv", "-o", "map.tmx", "-o", "map.tmj")
        for name in ("map.json", "map.csv", "map.tmx", "map.tmj"):
            self.weft("verify", "model.json", name)
            if name in ("map.json", "map.csv"):
                self.weft("generate", "model.json", "--fill", name, "--seed", 1, "-o", "again.json")
                self.assertEqual(read("again.json"), read("map.json"))
        self.assertEqual([layer.get("name") for layer in XML.parse("map.tmx").iter("layer")],
                         ["Tiles", "fences", "birds"])
        with open("map.csv", newline="") as file:
            self.assertIn("crow on rail@90 on field", sum(csv.reader(file), []))

    def test_a_picture_and_a_text_show_the_upper_layer_over_the_lower(self):
        art = Image.new("RGBA", (2, 2))
        art.putpixel((1, 0), (255, 0, 0, 255))
        art.save("tree.png")
        tree = {"name": "tree", "image": "tree.png", "glyph": "T"}
        self.make(WOOD | {"layers": [{"name": "things", "tiles": [tree]}]},
                  "-o", "map.png", "-o", "map.txt")
        (ground, things), picture = layers_of("map.json"), pixels("map.png")
        text = Path("map.txt").read_text("utf-8").splitlines()
        for x, y in itertools.product(range(12), range(9)):
            beneath = (0, 255, 0) if ground[y][x] == "grass" else (0, 0, 255)
            self.assertEqual(picture[2 * y][2 * x], beneath)
            self.assertEqual(picture[2 * y][2 * x + 1],
                             (255, 0, 0) if things[y][x] == "tree" else beneath)
            self.assertEqual(text[y][x] == "T", things[y][x] == "tree")

    def test_a_layer_goes_over_a_finished_map(self):
        self.make({"size": [12, 9], "tiles": LAND}, "-o", "old.csv", "-o", "old.tmx",
                  "-o", "old.txt", out="old.json")
        for name in ("old.json", "old.csv", "old.tmx", "old.txt"):
            self.make(WOOD, "--fill", name, "-o", "new.tmx", seed=2)
            self.assertEqual(layers_of("map.json")[0], layers_of("old.json")[0])
            self.assertEqual(len(stacks_of("map.json")), 4)
            self.weft("verify", "model.json", "new.tmx")

    def test_a_part_of_a_tiled_map_is_redone(self):
        self.make(WOOD, "-o", "old.tmx", out="old.json")
        self.make(WOOD, "--fill", "old.tmx", "--redo", "0,0,12x4", "-o", "new.tmx", seed=2)
        for old, new in zip(layers_of("old.json"), layers_of("map.json")):
            self.assertEqual(old[4:], new[4:])
            self.assertNotEqual(old[:4], new[:4])
        self.assertEqual(len(list(XML.parse("new.tmx").iter("layer"))), 2)

    def test_layers_share_a_tiled_tileset_and_keep_their_objects(self):
        top = {"name": "top", "tileset": {"file": MEADOW}, "empty": "Meadow:0",
               "tiles": [{"name": "bee", "like": "Meadow:1", "weight": 5}]}
        self.make({"size": [12, 9], "tileset": {"file": MEADOW}, "layers": [top]}, "-o", "map.tmx")
        tree = XML.parse("map.tmx")
        self.assertEqual(len(list(tree.iter("tileset"))), 1)
        bees = sum(row.count("bee") for row in layers_of("map.json")[1])
        self.assertEqual((len(list(tree.iter("object"))), bees > 0), (bees, True))
        self.weft("generate", "model.json", "--fill", "map.tmx", "--redo", "0,0,1x1", "--seed", 1,
                  "-o", "again.tmx")
        self.assertEqual(len(list(XML.parse("again.tmx").iter("object"))), bees)
        self.weft("verify", "model.json", "again.tmx")

    def test_a_packed_model_gives_the_same_maps(self):
        self.write("huts.txt", "\n".join(HUTS))
        self.write("ground.csv", "grass,grass,grass,sea\n" * 4)
        layers = [{"name": "huts", "sample": {"file": "huts.txt"}, "on": "grass"}, THINGS,
                  {"name": "mist", "tiles": [{"name": "thin"}, {"name": "."}], "empty": False}]
        self.make(WOOD | {"layers": layers}, "--fill", "ground.csv")
        self.weft("pack", "model.json", "--fill", "ground.csv", "-o", "packed.json")
        self.weft("generate", "packed.json", "--seed", 1, "-o", "again.json")
        self.assertEqual(read("again.json"), read("map.json"))

    def test_check_names_the_layer(self):
        stub = {"name": "stub", "sockets": ["rail", "empty", "empty", "empty"]}
        self.write("model.json", WOOD | {"layers": [{"name": "fences", "tiles": [stub]}]})
        run = self.weft("check", "model.json", "-o", "poses.png", status=None)
        self.assertRegex(run.stdout, 'layer "fences": .*"stub"')
        self.assertTrue(Path("poses.png").exists())

    def test_a_tile_that_lies_on_the_wrong_one_is_named(self):
        result = read(self.make(WOOD))
        result["cells"][2][3], result["layers"][0]["cells"][2][3] = 1, 1
        self.refuses(["verify", "model.json", self.write("wrong.json", result)],
                     'cell [3, 2]: "tree" cannot lie on "sea"')

    def test_bad_layers_are_refused(self):
        self.write("huts.txt", "\n".join(HUTS))
        many = [{"name": f"l{k}", "tiles": [{"name": f"t{k}"}]} for k in range(8)]
        for layers, phrase in (
                ([THINGS | {"on": "gras"}], 'layers[0]: on: unknown tile or tag "gras"'),
                ([THINGS | {"hides": {"tre": "open"}}], 'did you mean "tree"'),
                ([THINGS | {"on": {"tree": "grass", "things": "sea"}}], '"things"'),
                ([THINGS | {"size": [2, 2]}], 'unknown key "size"'),
                ([THINGS | {"name": "mask"}], "choose another"),
                ([THINGS | {"tiles": [{"name": "tree", "weight": -1}]}], "[0].tiles[0].weight"),
                ([THINGS, THINGS], 'layers[1]: the name "things" is taken'),
                ([{"name": "bare"}], 'a layer needs "tiles"'),
                ([{"name": "huts", "sample": {"file": "huts.txt", "ground": True}}], "lowest"),
                ([{"name": "huts", "sample": {"file": "huts.txt"}, "empty": "_"}], "empty: "),
                (many, "at most 8 layers"), (5, "expected a list")):
            self.refuses(["generate", self.write("model.json", WOOD | {"layers": layers})], phrase)


class Classes(LayerCase):
    def plan(self, **keys):
        self.write("plan.txt", "##xx  ..\n" * 30)
        classes = {"type": "classes", "file": "plan.txt", **keys}
        return WOOD | {"size": [8, 30], "constraints": [classes]}

    def test_a_legend_takes_lists_and_the_rest_has_the_default(self):
        self.make(self.plan(legend={"#": ["tree", "boat"]}, default="open"))
        stacks = [set(zip(*columns)) for columns in zip(*(zip(*rows) for rows in
                                                          layers_of("map.json")))]
        self.assertEqual(stacks[:2], [{("grass", "tree"), ("sea", "boat")}] * 2)
        self.assertEqual(stacks[2:], [{("grass", "empty")}] * 6)
        self.weft("pack", "model.json", "-o", "packed.json")
        self.weft("verify", "packed.json", "map.json")

    def test_unknown_names_are_refused(self):
        for keys, phrase in (({"legend": {"#": "tree"}}, 'cell [2, 0]: unknown tile or tag "x"'),
                             ({"legend": {"#": "tre"}, "default": "open"}, 'did you mean "tree"'),
                             ({"legend": {"#": []}, "default": "open"}, "empty"),
                             ({"default": "opn"}, "default: unknown")):
            self.refuses(["generate", self.write("model.json", self.plan(**keys))], phrase)
