"""A Tiled tile is its tileset's source, its id and its flips; and what a written map keeps."""

import json
import os
import xml.etree.ElementTree as ET
from pathlib import Path

from PIL import Image

from support import EXAMPLES
from test_tiled import H, ORTHOGONAL, V, TiledCase, layer, layers_of, tiled

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def uses(*paths, step=1):
    return "".join(f'<tileset firstgid="{1 + k * step}" source="{path}"/>'
                   for k, path in enumerate(paths))


class SmallMaps(TiledCase):
    def plain_set(self, folder, *colors, extension="png"):
        """Every such tileset is called "tiles", and says that it has one tile."""
        self.write(f"{folder}/set.tsx", '<tileset name="tiles" tilewidth="8" tileheight="8" '
                   f'tilecount="1" columns="1"><image source="set.{extension}"/></tileset>')
        sheet = Image.new("RGB", (8, 8 * len(colors)))
        sheet.putdata([color for color in colors for _ in range(64)])
        sheet.save(f"{folder}/set.{extension}")
        return f"{folder}/set.tsx"

    def small(self, name, row, sets, above=""):
        return self.write_map(name, layer("Ground", [row] * 2) + above, side=2, sets=sets)

    def colors(self, path):
        """The colours of the top row, as Tiled draws them."""
        tiled("tmxrasterizer", path, "theirs.png")
        with Image.open("theirs.png") as picture:
            return [picture.convert("RGB").getpixel((x, 4)) for x in (4, 12)]


class Identity(SmallMaps):
    def setUp(self):
        super().setUp()
        self.forest, self.cave = self.plain_set("forest", GREEN), self.plain_set("cave", RED)
        self.small("forest.tmx", [1, 1], uses(self.forest))
        self.small("cave.tmx", [1, 1], uses(self.cave))

    def test_flips_count_on_a_single_layer(self):
        self.small("in.tmx", [1, 1 | H], uses(self.forest))
        self.weft("generate", "in.tmx", "--fill", self.small("part.tmx", [0, 1 | H],
                  uses(self.forest)), "-o", "out.tmx")
        self.assertEqual(layers_of("out.tmx")["Ground"], [[1, 1 | H]] * 2)
        self.weft("verify", "in.tmx", "forest.tmx", status=1)
        self.refuses(["verify", "in.tmx", self.small("other.tmx", [1, 1 | V], uses(self.forest))],
                     "cell [1, 0]", 'never has "tiles:0" flipped')

    def test_a_namesake_is_neither_written_nor_accepted(self):
        for sets in (uses(self.cave), uses(self.cave, self.forest)):
            self.weft("generate", "forest.tmx", "--fill", self.small("level.tmx", [0, 0], sets),
                      "-o", "out.tmx")
            self.assertEqual(self.colors("out.tmx"), [GREEN, GREEN])
        self.refuses(["verify", "forest.tmx", "cave.tmx"], "no tile", "cave/set.tsx")
        self.refuses(["generate", "forest.tmx", "--fill", "cave.tmx"], "no tile", "cave/set.tsx")

    def test_namesakes_are_learnt_packed_and_classed_apart(self):
        self.write("both.json", {"sample": {"file": ["forest.tmx", "cave.tmx", "./forest.tmx"]}})
        packed = json.loads(self.weft("pack", "both.json").stdout)
        self.assertEqual([tile["name"] for tile in packed["tiles"]], ["tiles:0", "tiles#2:0"])
        for plan, color in (("forest.tmx", GREEN), ("cave.tmx", RED)):
            self.weft("generate", "both.json", "--classes", plan, "-o", "out.tmx")
            self.assertEqual(self.colors("out.tmx"), [color, color])
            self.weft("verify", self.write("packed.json", packed), "out.tmx")

    def test_a_tileset_is_the_same_through_a_link_or_embedded(self):
        os.symlink("forest", "wood")
        self.weft("verify", "forest.tmx", self.small("linked.tmx", [1, 1], uses("wood/set.tsx")))
        for name in ("forest", "cave"):
            tiled("tiled", "--export-map", "--embed-tilesets", "json", f"{name}.tmx", f"{name}.tmj")
        self.weft("verify", "forest.tmx", "forest.tmj")
        self.refuses(["verify", "forest.tmj", "cave.tmj"], "no tile", "embedded")

    def test_tiles_are_counted_from_the_picture(self):
        drawn = layer("Drawn", [[2, 0]] * 2)
        for extension in ("png", "bmp"):
            land = self.plain_set("land", RED, BLUE, extension=extension)
            self.weft("generate", "forest.tmx", "--fill",
                      self.small("level.tmx", [0, 0], uses(land), drawn), "-o", "out.tmx")
            self.assertEqual(self.colors("out.tmx"), [BLUE, GREEN])

    def test_a_picture_that_has_outgrown_its_gids(self):
        land = self.plain_set("land", RED, BLUE)
        self.small("in.tmx", [2, 3], uses(land, self.forest, step=2))
        self.small("level.tmx", [0, 2], uses(land, self.forest))
        for fill in ([], ["--fill", "level.tmx"]):
            self.weft("generate", "in.tmx", "--size", "2x2", *fill, "-o", "out.tmx")
            self.assertEqual(self.colors("out.tmx"), [BLUE, GREEN])
            self.weft("verify", "in.tmx", "out.tmx")

    def test_verify_misses_no_layer(self):
        self.small("in.tmx", [1, 1], uses(self.forest), layer("Top", [[1, 1]] * 2))
        self.refuses(["verify", "in.tmx", "forest.tmx"], "cell [0, 0]", "the sample never has")
        self.write_map("level.tmx", layer("Floor", [[0, 0]] * 2), side=2, sets=uses(self.forest))
        self.weft("generate", "in.tmx", "--fill", "level.tmx", "-o", "out.tmx")
        self.assertEqual(list(layers_of("out.tmx")), ["Floor", "Top"])
        self.weft("verify", "in.tmx", "out.tmx")

    def test_a_map_with_a_sheet_of_weft_is_a_sample_too(self):
        self.weft("generate", EXAMPLES / "roads.json", "--size", "6x6", "--seed", 1, "-o", "a.tmx")
        self.weft("generate", "a.tmx", "--fill", "a.tmx", "-o", "b.tmx")
        self.assertEqual(layers_of("b.tmx"), layers_of("a.tmx"))

    def test_an_object_on_an_empty_cell(self):
        self.write("m.json", {
            "sample": {"file": self.small("in.tmx", [1, 0], uses(self.forest))}, "size": [2, 2],
            "tiles": [{"name": "coin", "like": "empty"}],
            "constraints": [{"type": "count", "tiles": "coin", "min": 1}]})
        self.weft("generate", "m.json", "-o", "out.tmx")
        self.weft("verify", "m.json", "out.tmx")


class Keeping(SmallMaps):
    def exported(self, path):
        tiled("tiled", "--export-map", "json", path, "exported.json")
        return json.loads(Path("exported.json").read_text("utf-8"))

    def test_a_new_map_has_the_settings_and_groups_of_its_sample(self):
        rows = [[1, 1]] * 2
        note = '<properties><property name="song" type="file" value="a.ogg"/></properties>'
        self.write_map(
            "in.tmx", note + '<group name="Outer" offsety="-4" tintcolor="#ff0000" opacity="0.5">'
            + note + '<group name="Inner" parallaxx="0.5">' + layer("A", rows) + "</group>"
            + layer("B", rows).replace("<layer", '<layer locked="1" opacity="0.123456"')
            + "</group>" + layer("C", rows),
            ORTHOGONAL + ' renderorder="left-up" backgroundcolor="#102030" parallaxoriginx="3"', 2,
            uses("art/set.tsx", self.plain_set("unused", RED), step=4))

        def essence(part):
            return {key: [essence(own) for own in value] if key == "layers" else value
                    for key, value in part.items() if key not in ("id", "nextlayerid")}

        for path in ("far/out.tmx", "far/out.tmj"):
            self.weft("generate", "in.tmx", "--size", "2x2", "--seed", 7, "-o", path)
            made = self.exported(path)
            self.assertEqual(made["properties"].pop(0)["value"], "7")
            self.assertEqual(essence(made), essence(self.exported("in.tmx")))

    def test_templates_and_editor_settings_survive_a_fill(self):
        self.write("hidden.tx", '<template><object name="trap" visible="0"/></template>')
        self.small("in.tmx", [1, 1], '<editorsettings><chunksize width="32" height="8"/>'
                   '<export target="game/level.lua" format="lua"/></editorsettings>'
                   + uses("art/set.tsx"), '<objectgroup name="Traps"><object id="1" '
                   'template="hidden.tx" x="1" y="2"/></objectgroup>')
        self.weft("generate", "in.tmx", "--fill", "in.tmx", "-o", "far/a.tmj")
        self.weft("generate", "in.tmx", "--fill", "far/a.tmj", "-o", "far/off/b.tmx")
        made = ET.parse("far/off/b.tmx")
        self.assertEqual(made.find(".//object").attrib,
                         {"id": "1", "template": "../../hidden.tx", "x": "1", "y": "2"})
        self.assertEqual([part.attrib for part in made.find("editorsettings")],
                         [{"width": "32", "height": "8"},
                          {"target": "../../game/level.lua", "format": "lua"}])

    def test_the_objects_of_weft_keep_what_they_were_given(self):
        self.weft("generate", EXAMPLES / "meadow.json", "--seed", 1, "-o", "a.tmx")
        edited = ET.parse("a.tmx")
        edited.find(".//object").set("rotation", "45")
        edited.write("a.tmx")
        self.weft("generate", EXAMPLES / "meadow.json", "--fill", "a.tmx", "-o", "b.tmx")
        self.assertEqual([part.attrib for part in ET.parse("b.tmx").iter("object")],
                         [part.attrib for part in edited.iter("object")])

    def test_paths_through_a_symbolic_link_are_worked_out_from_their_text(self):
        self.small("in.tmx", [1, 1], uses(self.plain_set("forest", GREEN)))
        os.makedirs("deep/down/there")
        os.symlink("deep/down/there", "link")
        self.weft("generate", "in.tmx", "--size", "2x2", "-o", "link/out.tmx")
        self.assertEqual(self.colors("link/out.tmx"), [GREEN, GREEN])
        self.weft("verify", "in.tmx", "link/out.tmx")
        self.weft("generate", "link/../../../in.tmx", "--size", "2x2", "-o", "link/../out.tmx")
        self.assertEqual(self.colors("deep/down/out.tmx"), [GREEN, GREEN])
