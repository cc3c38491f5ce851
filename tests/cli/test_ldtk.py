"""LDtk projects as samples, fills, masks and classes, and as results."""

import json
import shutil
from pathlib import Path

from support import EXAMPLES, Case, windows

KEYED = {"sample": {"file": "cave.ldtk", "layer": "Walls"},
         "tiles": [{"name": "key", "like": "empty"}],
         "constraints": [{"type": "count", "tiles": "key", "min": 2, "max": 2}]}


def read(path):
    return json.loads(Path(path).read_text())


def layer(level, name):
    return next(each for each in level["layerInstances"] if each["__identifier"] == name)


def rows_of(level):
    walls = layer(level, "Walls")
    values, width = walls["intGridCsv"], walls["__cWid"]
    return [values[k:k + width] for k in range(0, len(values), width)]


class LDtk(Case):
    def setUp(self):
        super().setUp()
        shutil.copy(EXAMPLES / "meadow" / "cave.ldtk", ".")
        shutil.copy(EXAMPLES / "meadow" / "meadow.png", ".")
        self.project = read("cave.ldtk")
        self.cave = self.project["levels"][0]

    def generate(self, *arguments, to="out.ldtk"):
        self.weft("generate", *arguments, "--seed=1", "-o", to)
        return read(to)

    def test_a_result_is_a_new_level_and_all_else_is_kept(self):
        result = self.generate("cave.ldtk", "--size=20x10")
        level = result["levels"].pop()
        self.assertEqual(result, self.project | {"nextUid": 6})
        self.assertEqual([level[key] for key in ("identifier", "uid", "pxWid", "pxHei")],
                         ["Weft_1", 5, 320, 160])
        self.assertGreaterEqual(level["worldX"], self.cave["pxWid"])
        self.assertLessEqual(windows(rows_of(level), 2), windows(rows_of(self.cave), 2))
        self.assertEqual(layer(level, "Walls")["autoLayerTiles"], [])
        iids = [each["iid"] for one in (level, self.cave) for each in [one, *one["layerInstances"]]]
        self.assertEqual(len(set(iids)), 6)
        self.weft("verify", "cave.ldtk", "out.ldtk#Weft_1")
        again = self.generate("out.ldtk#cave", to="again.ldtk")
        self.assertEqual(again["levels"][-1]["identifier"], "Weft_1_2")

    def test_a_level_filled_with_itself_keeps_its_stacked_and_flipped_tiles(self):
        result = self.generate("cave.ldtk", "--fill=cave.ldtk", "--redo=8,5,2x1")
        self.assertEqual(layer(result["levels"][0], "Floor")["gridTiles"][:2],
                         layer(self.cave, "Floor")["gridTiles"])
        self.assertEqual(len(result["levels"]), 1)
        for new, old in zip(sum(rows_of(result["levels"][0]), []), sum(rows_of(self.cave), [])):
            self.assertIn(old, (0, new))

    def test_keys_are_entities_and_are_read_back(self):
        result = self.generate(self.write("m.json", KEYED), "--size=12x8")
        keys = layer(result["levels"][1], "Weft_entities")["entityInstances"]
        self.assertEqual([key["defUid"] for key in keys],
                         [result["defs"]["entities"][0]["uid"]] * 2)
        self.weft("verify", "m.json", "out.ldtk#Weft_1")
        keys[0] |= {"__identifier": "Key", "fieldInstances": [{"__value": "gold"}]}
        self.write("drawn.ldtk", result)
        redone = self.generate("m.json", "--fill=drawn.ldtk#Weft_1",
                               "--redo={},{},1x1".format(*keys[1]["__grid"]))
        after = layer(redone["levels"][1], "Weft_entities")["entityInstances"]
        self.assertEqual((len(after), after[0]), (2, keys[0]))

    def test_a_models_own_tiles_are_written_by_name_or_tag(self):
        self.write("m.json", {"tiles": [{"name": name, "sockets": ["a"] * 4, "tags": tags} for
                                        name, tags in [("Water", []), ("rock", ["wall"])]]})
        filled = sum(rows_of(self.generate("m.json", "--fill=cave.ldtk")["levels"][0]), [])
        self.assertEqual({(old, new) for old, new in zip(sum(rows_of(self.cave), []), filled)},
                         {(1, 1), (3, 3), (0, 1), (0, 3)})
        self.refuses(["generate", "m.json", "-o", "a.ldtk"], "needs a project")

    def test_a_level_is_a_mask_and_classes(self):
        self.write("m.json", {"tiles": [{"name": name, "sockets": ["a"] * 4, "glyph": name[-1]}
                                        for name in ("wall", "water")]})
        text = self.weft("generate", "m.json", "--mask=cave.ldtk", "--classes=cave.ldtk").stdout
        self.assertEqual(text.splitlines(), ["".join(" l r"[value] for value in row)
                                             for row in rows_of(self.cave)])

    def test_paths_stay_true_and_levels_stay_in_their_own_files(self):
        self.cave["fieldInstances"] = [{"__type": "FilePath", "__value": "a.ogg",
                                        "realEditorValues": [{"id": "V", "params": ["a.ogg"]}]}]
        self.write("cave/Cave.ldtkl", self.cave)
        self.cave |= {"layerInstances": None, "externalRelPath": "cave/Cave.ldtkl"}
        self.write("cave.ldtk", self.project | {"externalLevels": True})
        result = self.generate("cave.ldtk", to="deep/new.ldtk")
        self.assertEqual(result["defs"]["tilesets"][0]["relPath"], "../meadow.png")
        self.assertEqual([(each["externalRelPath"], each["layerInstances"])
                          for each in result["levels"]],
                         [("new/Cave.ldtkl", None), ("new/Weft_1.ldtkl", None)])
        field = read("deep/new/Cave.ldtkl")["fieldInstances"][0]
        self.assertEqual([field["__value"], *field["realEditorValues"][0]["params"]],
                         ["../a.ogg"] * 2)
        self.weft("verify", "cave.ldtk", "deep/new.ldtk#Weft_1")

    def test_refusals_name_their_cause(self):
        self.generate("cave.ldtk")
        for options, phrase in [(["cave.ldtk#Cove"], '"Cave"'),
                                (["cave.ldtk", "--layer=Wals"], '"Walls"'),
                                (["cave.ldtk", "--symmetry=all"], "cannot turn"),
                                (["cave.ldtk", "--fill=out.ldtk"], "out.ldtk#Weft_1"),
                                (["cave.ldtk", "--fill=out.ldtk#Cave", "-o", "out.ldtk"], "input")]:
            self.refuses(["generate", *options, "--seed=1"], phrase)
        text = Path("cave.ldtk").read_text()
        for old, new, phrase in [('"1.5.3"', '"0.9.3"', "save it again"),
                                 ('"pxWid":192', '"pxWid":208', "each of the level's 104 cells"),
                                 ('"pxWid":192,"pxHei":128', '"pxWid":999999,"pxHei":999999',
                                  "limit"),
                                 ('"value":3', '"value":2', "no value 3"),
                                 ('"uid":2,"gridSize":16', '"uid":2,"gridSize":8', "--layer"),
                                 ('"visible":true', '"visible":false', "nothing is painted"),
                                 ('"defs"', '"fed"', "expected an LDtk project")]:
            self.refuses(["generate", self.write("bad.ldtk", text.replace(old, new))], phrase)
