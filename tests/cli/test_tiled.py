"""Tiled's files in and out. Tiled itself renders what weft writes, and the pixels are compared."""

import base64
import gzip
import json
import os
import random
import shutil
import struct
import subprocess
import xml.etree.ElementTree as ET
import zlib
from pathlib import Path

from PIL import Image

from support import EXAMPLES, Case, windows

H, V, D = 1 << 31, 1 << 30, 1 << 29
ORTHOGONAL = 'orientation="orthogonal" tilewidth="8" tileheight="8"'
EXTERNAL = '<tileset firstgid="1" source="art/set.tsx"/>'
WALLS = """<wangsets><wangset name="Walls" type="edge">
 <wangcolor name="Open air" color="#ffffff" tile="-1" probability="1"/>
 <wangcolor name="Wall" color="#000000" tile="-1" probability="1"/>
 <wangtile tileid="0" wangid="1,0,1,0,1,0,1,0"/><wangtile tileid="1" wangid="2,0,2,0,1,0,1,0"/>
 <wangtile tileid="2" wangid="2,0,1,0,1,0,1,0"/><wangtile tileid="3" wangid="1,0,1,0,1,0,1,0"/>
</wangset></wangsets>"""
OBJECTS = """<objectgroup id="8" name="Notes &amp; &lt;more&gt;">
 <object id="5" name="sign" type="Sign" x="1.5" y="2" width="3" height="4"><properties>
  <property name="hp" type="int" value="3"/><property name="lit" type="bool" value="true"/>
  <property name="says">two
lines</property></properties></object>
 <object id="6" x="4" y="4"><polygon points="0,0 3.5,1 -2,6"/></object>
 <object id="7" x="1" y="1" width="5" height="5"><ellipse/></object>
 <object id="8" x="1" y="1" width="9" height="9"><text wrap="1">42</text></object>
</objectgroup>"""


def tiled(*arguments):
    subprocess.run(list(map(str, arguments)), check=True, capture_output=True,
                   env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})


def csv_data(rows):
    return '<data encoding="csv">%s</data>' % ",\n".join(",".join(map(str, row)) for row in rows)


def packed_data(packed, compression):
    text = base64.b64encode(packed).decode()
    return f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'


def layer(name, rows, data=None):
    return (f'<layer name="{name}" width="{len(rows[0])}" height="{len(rows)}">'
            f'{data or csv_data(rows)}</layer>')


def layers_of(path):
    """Each tile layer's rows of gids, by its name."""
    return {part.get("name"): [[int(gid) for gid in line.split(",") if gid]
                               for line in part.find("data").text.split()]
            for part in ET.parse(path).iter("layer")}


def noise(gids, seed=1, side=7):
    draw = random.Random(seed)
    return [[draw.choice(gids) for _ in range(side)] for _ in range(side)]


class TiledCase(Case):
    def setUp(self):
        super().setUp()
        self.write_set()

    def write_set(self, inside="", side=8, name="art/set.tsx"):
        """Four tiles of noise, with a margin, spacing and a colour key."""
        draw = random.Random(side)
        sheet = Image.new("RGB", (2 * side + 4, 2 * side + 4))
        sheet.putdata([draw.choice([(255, 0, 255), tuple(draw.randbytes(3))])
                       for _ in range(sheet.width ** 2)])
        self.write(name, f'<tileset name="Set" tilewidth="{side}" tileheight="{side}" margin="1" '
                   f'spacing="2"><image source="set.png" trans="ff00ff"/>{inside}</tileset>')
        sheet.save(Path(name).with_name("set.png"))
        return name

    def write_map(self, name, layers, geometry=ORTHOGONAL, side=7, sets=EXTERNAL):
        return self.write(name, f'<map version="1.8" {geometry} width="{side}" height="{side}">'
                          f'{sets}{layers}</map>')

    def cells(self, *arguments):
        result = json.loads(self.weft("generate", *arguments, "--seed", 1, "--to", "json").stdout)
        return [[result["palette"][index] for index in row] for row in result["cells"]]

    def assert_tiled_draws_the_same(self, *arguments):
        self.weft("generate", *arguments, "--seed", 1, "-o", "out/map.tmx", "-o", "out/map.tmj",
                  "-o", "ours.png")
        for path in ("out/map.tmx", "out/map.tmj"):
            tiled("tmxrasterizer", "--hide-layer", "weft", path, "theirs.png")
            with Image.open("ours.png") as ours, Image.open("theirs.png") as theirs:
                self.assertGreater(len(set(ours.getdata())), 3)
                self.assertEqual(ours.size, theirs.size)
                self.assertTrue(ours.convert("RGBA").convert("RGBa").tobytes()
                                == theirs.convert("RGBA").convert("RGBa").tobytes(), path)


class Pictures(TiledCase):
    def test_a_wang_set_in_all_its_transformations(self):
        self.write_set('<transformations hflip="1" vflip="1" rotate="1"/>' + WALLS)
        self.assert_tiled_draws_the_same("art/set.tsx", "--size", "14x12")
        self.assertEqual(len({gid >> 29 for row in layers_of("out/map.tmx")["Tiles"]
                              for gid in row}), 8)
        self.assertEqual(ET.parse("out/map.tmx").find("tileset").get("source"), "../art/set.tsx")

    def test_layers_flips_and_large_tiles_on_each_kind_of_map(self):
        hexes = 'orientation="hexagonal" tilewidth="10" tileheight="8" hexsidelength="4"'
        for geometry in (ORTHOGONAL, 'orientation="isometric" tilewidth="8" tileheight="4"',
                         *(f'{hexes} staggeraxis="{axis}" staggerindex="{index}"'
                           for axis in "xy" for index in ("odd", "even"))):
            for side, offset in ((8, ""), (12, '<tileoffset x="-3" y="2"/>')):
                with self.subTest(geometry, side=side):
                    flips = [2 | H, 3 | V] + ([] if "hex" in geometry else [4 | D, 1 | D | H])
                    self.write_set(offset, side)
                    self.write_map("in.tmx", layer("Ground", noise([1, 2]))
                                   + "<group>" + layer("Top", noise([0, 0, 0] + flips, 2))
                                   + "</group>", geometry)
                    self.assert_tiled_draws_the_same(
                        "in.tmx", "--size", "9x6", "--neighbors", 6 if "hex" in geometry else 4)

    def test_any_flat_model_becomes_a_tiled_map_and_is_read_back(self):
        for name in ("pipes", "roads", "island", "meadow"):
            with self.subTest(name):
                model = EXAMPLES / f"{name}.json"
                if name == "meadow":
                    self.assert_tiled_draws_the_same(EXAMPLES / "meadow/meadow.tsx")
                    self.weft("generate", model, "-o", "out/map.tmx", "-o", "out/map.tmj")
                else:
                    self.assert_tiled_draws_the_same(model)
                self.weft("verify", model, "out/map.tmx")
                self.weft("verify", model, "out/map.tmj")


class WangSets(TiledCase):
    def test_probabilities_classes_and_properties(self):
        self.write_set("""<tile id="0" probability="0"/><tile id="3" class="Soft"><properties>
            <property name="wet" type="bool" value="true"/>
            <property name="hot" type="bool" value="false"/>
            <property name="cost" type="int" value="2"/></properties></tile>""" + WALLS)
        names = {cell["name"] for row in self.cells("art/set.tsx") for cell in row}
        self.assertNotIn("Set:0", names)
        for tag, wanted in (("Soft", "Set:3"), ("wet", "Set:3"), ("cost=2", "Set:3"),
                            ("Open_air", "Set:3"), ("hot", None)):
            self.write("m.json", {"tileset": {"file": "art/set.tsx"}, "size": [3, 3],
                                  "constraints": [{"type": "pin", "tiles": tag}]})
            if wanted:
                self.assertEqual({cell["name"] for cell in sum(self.cells("m.json"), [])}, {wanted})
            else:
                self.refuses(["generate", "m.json"], 'unknown tile or tag "hot"')

    def test_corners_meet_as_the_wangids_say(self):
        path = EXAMPLES / "meadow/meadow.tsx"
        ids = {f"Meadow:{tile.get('tileid')}": tile.get("wangid").split(",")
               for tile in ET.parse(path).iter("wangtile")}
        rows = [[(ids[cell["name"]] * 2)[8 - 2 * cell.get("turns", 0):][:8] for cell in row]
                for row in self.cells(path)]
        self.assertGreater(len({tuple(slots) for row in rows for slots in row}), 15)
        for (a, b), (c, _) in windows([[tuple(slots) for slots in row] for row in rows], 2):
            self.assertEqual((a[1], a[3], a[3], a[5]), (b[7], b[5], c[1], c[7]))

    def test_old_and_json_spellings_give_the_same_map(self):
        corners = ("0,0,0,0", "0,1,0,1", "1,0,1,0", "1,1,1,1")
        self.write_set('<terraintypes><terrain name="a"/><terrain name="b"/></terraintypes>'
                       + "".join(f'<tile id="{k}" terrain="{c}"/>' for k, c in enumerate(corners)))
        expected = self.cells("art/set.tsx")
        for kind, name in (("json", "art/new.tsj"), ("tsx", "art/new.tsx")):
            tiled("tiled", "--export-tileset", kind, "art/set.tsx", name)
            self.assertEqual(self.cells(name), expected)
        self.write_set('<wangsets><wangset name="w"><wangcornercolor name="a"/>'
                       '<wangcornercolor name="b"/>' + "".join(
                           f'<wangtile tileid="{k}" wangid="0x{code}"/>' for k, code in
                           enumerate(("10101010", "10102020", "20201010", "20202020")))
                       + "</wangset></wangsets>")
        self.assertEqual(self.cells("art/set.tsx"), expected)

    def test_a_tile_like_another_is_an_object_on_it(self):
        self.weft("generate", EXAMPLES / "meadow.json", "--seed", 1, "-o", "m.tmx", "-o", "m.csv")
        names = [line.split(",") for line in Path("m.csv").read_text("utf-8").splitlines()]
        objects = list(ET.parse("m.tmx").iter("object"))
        self.assertEqual(sorted(part.get("type") for part in objects),
                         ["exit", "key", "key", "key", "start"])
        for part in objects:
            x, y = int(part.get("x")) // 16, int(part.get("y")) // 16
            self.assertEqual(names[y][x], part.get("name"))
            self.assertEqual(layers_of("m.tmx")["Tiles"][y][x], 1)
        moved = ET.parse("m.tmx")
        next(moved.iter("object")).attrib.update(x="0.5", y="-2")
        moved.write("moved.tmx")
        self.refuses(["verify", EXAMPLES / "meadow.json", "moved.tmx"], "cell [0, 0]",
                     'belongs on "Meadow:0"')


class Samples(TiledCase):
    def test_windows_of_all_layers_come_from_the_samples(self):
        known = set()
        for name, seed in (("a.tmx", 1), ("b.tmx", 5)):
            ground, top = noise([1, 2], seed), noise([0, 0, 0, 3 | H], seed + 1)
            self.write_map(name, layer("Ground", ground) + layer("Top", top))
            known |= windows([list(zip(*rows)) for rows in zip(ground, top)], 2)
        self.write("m.json", {"sample": {"file": ["a.tmx", "b.tmx"]}, "size": [9, 9]})
        self.weft("generate", "m.json", "--seed", 1, "-o", "out.tmx")
        made = layers_of("out.tmx")
        self.assertLessEqual(
            windows([list(zip(*rows)) for rows in zip(made["Ground"], made["Top"])], 2), known)
        self.weft("verify", "m.json", "out.tmx")
        self.weft("generate", "a.tmx", "--layer", "top", "-o", "top.tmx")
        self.assertEqual(list(layers_of("top.tmx")), ["Top"])

    def test_a_mirrored_sample_has_mirrored_tiles(self):
        rows = [[1, 2, 1]] * 3
        self.write_map("in.tmx", layer("L", rows), side=3)
        seen = set()
        for seed in range(12):
            self.weft("generate", "in.tmx", "--symmetry", "mirror", "--size", "4x2", "--seed", seed,
                      "-o", "out.tmx")
            seen.add(frozenset(layers_of("out.tmx")["L"][0]))
        self.assertEqual(seen, {frozenset({1, 2}), frozenset({1 | H, 2 | H})})

    def test_every_way_of_saving_gives_the_same_map(self):
        rows = noise([1, 2, 3 | H])
        raw = b"".join(struct.pack("<I", gid) for row in rows for gid in row)
        zstd = b"\x28\xb5\x2f\xfd\x20" + struct.pack("<BHx", len(raw), len(raw) << 3 | 1) + raw
        expected = self.cells(self.write_map("in.tmx", layer("L", rows)), "--size", "6x6")
        chunk = csv_data(rows).replace('"csv">', '"csv"><chunk x="-9" y="-3" width="7" height="7">')
        for data in (packed_data(raw, ""), packed_data(zlib.compress(raw), "zlib"),
                     packed_data(gzip.compress(raw), "gzip"), packed_data(zstd, "zstd"),
                     "<data>%s</data>" % "".join(f'<tile gid="{g}"/>' for g in sum(rows, [])),
                     chunk.replace("</data>", "</chunk></data>")):
            infinite = ' infinite="1"' if "chunk" in data else ""
            self.write_map("in.tmx", layer("L", rows, data), ORTHOGONAL + infinite)
            tiled("tiled", "--export-map", "--embed-tilesets", "json", "in.tmx", "in.tmj")
            for name in ("in.tmx", "in.tmj"):
                self.assertEqual(self.cells(name, "--size", "6x6"), expected)
        shutil.copytree("art", "mes cartes/décor é")
        text = Path("in.tmx").read_text("utf-8").replace("art/", "décor é\\").replace("\n", "\r\n")
        for encoding in ("utf-8-sig", "utf-16"):
            Path("mes cartes/ÎLE.TMX").write_bytes(text.encode(encoding))
            self.assertEqual(self.cells("mes cartes/ÎLE.TMX", "--size", "6x6"), expected)

    def test_faults_are_named(self):
        rows = noise([1, 2])
        bomb = packed_data(zlib.compress(bytes(1 << 26)), "zlib")
        for layers, geometry, phrase in (
                (layer("L", rows, bomb), ORTHOGONAL, "more cells than the 49"),
                (layer("L", rows, csv_data(rows[1:])), ORTHOGONAL, "fewer cells"),
                (layer("L", rows, packed_data(b"junk", "zstd")), ORTHOGONAL, "damaged"),
                (layer("L", noise([9])), ORTHOGONAL, "tile 8 lies outside"),
                (layer("L", noise([0])), ORTHOGONAL, "no tile is painted"),
                (layer("L", rows), ORTHOGONAL.replace("orthogonal", "staggered"), "staggered")):
            self.refuses(["generate", self.write_map("in.tmx", layers, geometry)], "in.tmx", phrase)
        self.refuses(["generate", self.write_map("in.tmx", layer("L", rows), side=99999)], "limit")
        self.refuses(["generate", "art/set.tsx"], "no Wang set")
        self.write_map("in.tmx", layer("Ground", rows))
        self.refuses(["generate", "in.tmx", "--layer", "Grund"], 'did you mean "Ground"')
        self.refuses(["generate", "in.tmx", "--seed", 1, "-o", "art/set.png"], "is an input")
        os.remove("art/set.png")
        self.refuses(["generate", "in.tmx"], "set.png: cannot open it")
        os.remove("art/set.tsx")
        self.refuses(["generate", "in.tmx"], "set.tsx: cannot open it")


class Filling(TiledCase):
    def setUp(self):
        super().setUp()
        self.write_set('<transformations rotate="1"/><tile id="3" type="Calm"/>' + WALLS)
        self.drawn = [[0] * 7 for _ in range(7)]
        self.drawn[1][1], self.drawn[6][6] = 2, 3 | H | D

    def exported(self, path):
        tiled("tiled", "--export-map", "json", path, "exported.json")
        return json.loads(Path("exported.json").read_text("utf-8"))

    def test_other_layers_and_objects_survive_in_either_spelling(self):
        self.write_map("in.tmx", '<properties><property name="music" type="file" value="a b.ogg"/>'
                       "</properties>" + layer("Walls", self.drawn) + '<group name="G">'
                       + layer("Decor", noise([0, 4 | V])) + OBJECTS + "</group>",
                       ORTHOGONAL + ' nextlayerid="9" nextobjectid="9"')
        tiled("tiled", "--export-map", "tmx", "in.tmx", "in.tmx")
        tiled("tiled", "--export-map", "json", "in.tmx", "in.tmj")
        before = self.exported("in.tmx")
        drawn = before["layers"][0].pop("data")
        for source in ("in.tmx", "in.tmj"):
            for target in ("far/out.tmx", "far/out.tmj"):
                self.weft("generate", "art/set.tsx", "--fill", source, "-o", target)
                after = self.exported(target)
                made = after["layers"][0].pop("data")
                self.assertEqual(after, before)
                self.assertNotIn(0, made)
                self.assertEqual([new for new, old in zip(made, drawn) if old], [2, 3 | H | D])

    def test_one_map_holds_paint_mask_and_classes(self):
        mask = [[int(x != 3 or y > 4) for x in range(7)] for y in range(7)]
        classes = [[4 * (y == 4) for _ in range(7)] for y in range(7)]
        self.drawn[0][3] = 1 | H
        self.write_map("in.tmx", layer("Mask", mask) + layer("Classes", classes)
                       + layer("Walls", self.drawn))
        self.weft("generate", "art/set.tsx", "--fill", "in.tmx", "--mask", "in.tmx",
                  "--classes", "in.tmx", "-o", "out.tmx")
        made = layers_of("out.tmx")
        self.assertEqual((made["Mask"], made["Classes"]), (mask, classes))
        self.assertEqual([row[3] for row in made["Walls"][:5]], [1 | H, 0, 0, 0, 0])
        self.assertEqual([gid & 7 for gid in made["Walls"][4]], [4, 4, 4, 0, 4, 4, 4])

    def test_redoing_keeps_the_empty_cells_and_the_objects_elsewhere(self):
        self.write_map("in.tmx", layer("A", noise([0, 1])) + layer("B", noise([0, 0, 0, 0, 2], 3)))
        self.weft("generate", "in.tmx", "--size", "12x12", "--neighbors", 4, "-o", "1.tmx")
        self.weft("generate", EXAMPLES / "meadow.json", "--seed", 1, "-o", "2.tmx")
        for model, name in ((["in.tmx", "--neighbors", 4], "1.tmx"),
                            ([EXAMPLES / "meadow.json"], "2.tmx")):
            self.weft("generate", *model, "--fill", name, "--redo", "2,3,8x6", "--seed", 9,
                      "-o", "new.tmx")
            new = layers_of("new.tmx")
            changed = {(x, y) for key, rows in layers_of(name).items()
                       for y, row in enumerate(rows) for x, gid in enumerate(row)
                       if gid != new[key][y][x]}
            self.assertTrue(changed)
            self.assertTrue(all(2 <= x < 10 and 3 <= y < 9 for x, y in changed))
            self.weft("verify", *model, "new.tmx")
