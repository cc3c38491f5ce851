"""What must hold of any Tiled map, tried on small random ones.

A tile is read back as (colour of its sheet, id, flips), in Tiled's way and with none of weft's
code. Every sheet has a colour of its own, so that stands for the tileset's source.
"""

import json
import os
import random
import xml.etree.ElementTree as ET
from pathlib import Path

from PIL import Image

from support import Case, windows
from test_tiled import D, H, V, csv_data, tiled

CASES = int(os.environ.get("WEFT_TILED_CASES", 24))
THIRD_TURN = 1 << 28
FLAGS = H | V | D | THIRD_TURN
SQUARE_FLIPS = [h | v | d for h in (0, H) for v in (0, V) for d in (0, D)]
HEX_FLIPS = [0, H, V, H | V]
HEX_TURNS = [flip | turn for flip in HEX_FLIPS for turn in (D, THIRD_TURN)]
SIDE = 4


def mark_of(path):
    with Image.open(path) as sheet:
        return sheet.getpixel((0, 0))[0]


def read_xml(path):
    """Returns the first gid and the mark of each tileset, and the gids of each layer."""
    root, sets = ET.parse(path).getroot(), []
    for entry in root.findall("tileset"):
        file = Path(path).parent / entry.get("source") if entry.get("source") else Path(path)
        image = (ET.parse(file) if entry.get("source") else entry).find("image")
        sets.append((int(entry.get("firstgid")), mark_of(file.parent / image.get("source"))))
    return sets, [[int(gid) for gid in part.find("data").text.split(",")]
                  for part in root.iter("layer")]


def read_json(path):
    def layers_in(group):
        return [data for part in group["layers"]
                for data in (layers_in(part) if part["type"] == "group" else [part["data"]])]

    root, folder = json.loads(Path(path).read_text("utf-8")), Path(path).parent
    return [(entry["firstgid"], mark_of(folder / entry["image"] if "image" in entry else
                                        (folder / entry["source"]).with_suffix(".png")))
            for entry in root["tilesets"]], layers_in(root)


def stacks_in(path):
    """What all layers have on each cell."""
    sets, layers = (read_xml if path.endswith(".tmx") else read_json)(path)

    def tile(gid):
        first, mark = max(entry for entry in sets if entry[0] <= gid & ~FLAGS)
        return mark, (gid & ~FLAGS) - first, gid & FLAGS

    return list(zip(*([gid and tile(gid) for gid in layer] for layer in layers)))


def rows_of(cells):
    return [cells[k:k + SIDE] for k in range(0, len(cells), SIDE)]


class RandomMap:
    def __init__(self, seed):
        draw = self.draw = random.Random(seed)
        self.kind = draw.choice(["orthogonal", "orthogonal", "isometric", "hexagonal"])
        # Tiled resamples what it turns by sixths, so those pictures are not compared.
        self.spun = self.kind == "hexagonal" and draw.random() < 0.5
        self.flips = SQUARE_FLIPS
        if self.kind == "hexagonal":
            self.flips = draw.sample(HEX_FLIPS + HEX_TURNS * self.spun, 3)
        self.header = (
            f'orientation="{self.kind}" width="{SIDE}" height="{SIDE}" tilewidth="8" '
            f'tileheight="8" hexsidelength="4" staggeraxis="{draw.choice("xy")}" '
            f'staggerindex="{draw.choice(["odd", "even"])}" '
            f'renderorder="{draw.choice(["right", "left"])}-{draw.choice(["down", "up"])}"')
        self.sets = [self.make_set(number) for number in range(draw.randint(1, 3))]
        self.names = [draw.choice(["Ground", "Top"]) for _ in range(draw.choice([1, 1, 2, 3]))]
        self.depths = [draw.randint(0, 2) for _ in self.names]
        stacks = [[self.pick_tile() if k == 0 or draw.random() < 0.5 else None
                   for k in range(len(self.names))] for _ in range(3)]
        stacks.append([(*stacks[0][0][:2], draw.choice(self.flips))] + stacks[0][1:])
        self.cells = [draw.choice(stacks) for _ in range(SIDE * SIDE)]

    def make_set(self, number):
        """Returns the number of its tiles, and its element without the first gid."""
        draw = self.draw
        side, columns, rows = draw.choice([8, 8, 12]), draw.randint(1, 2), draw.randint(1, 2)
        sheet = Image.new("RGB", (side * columns, side * rows))
        sheet.putdata([(number, *draw.randbytes(2)) for _ in range(sheet.width * sheet.height)])
        Path(f"art{number}").mkdir()
        sheet.save(f"art{number}/set.png")
        stale = draw.choice(["", 'tilecount="1" columns="1"', 'tilecount="7" columns="3"'])
        rest = (f'name="{draw.choice(["set", "set", "other"])}" tilewidth="{side}" '
                f'tileheight="{side}" {stale}><image source="%sset.png" width="8" height="8"/>'
                "</tileset>")
        if draw.random() < 0.3:
            return columns * rows, rest % f"art{number}/"
        Path(f"art{number}/set.tsx").write_text("<tileset " + rest % "", "utf-8")
        return columns * rows, f'source="art{number}/set.tsx"/>'

    def pick_tile(self):
        number = self.draw.randrange(len(self.sets))
        return number, self.draw.randrange(self.sets[number][0]), self.draw.choice(self.flips)

    def save(self, stem, blanks=()):
        """Lists the tilesets in any order, and returns the path of either spelling."""
        text, firsts, first = "", {}, 1
        for number in self.draw.sample(range(len(self.sets)), len(self.sets)):
            text += f'<tileset firstgid="{first}" {self.sets[number][1]}'
            firsts[number], first = first, first + self.sets[number][0]
        for k, (name, depth) in enumerate(zip(self.names, self.depths)):
            gids = [0 if cell in blanks or not stack[k] else
                    firsts[stack[k][0]] + stack[k][1] | stack[k][2]
                    for cell, stack in enumerate(self.cells)]
            text += ('<group name="G">' * depth + f'<layer name="{name}" width="{SIDE}" '
                     f'height="{SIDE}">{csv_data([gids])}</layer>' + "</group>" * depth)
        Path(f"{stem}.tmx").write_text(f'<map version="1.8" {self.header}>{text}</map>', "utf-8")
        if self.draw.random() < 0.7:
            return f"{stem}.tmx"
        tiled("tiled", "--export-map", "json", f"{stem}.tmx", f"{stem}.tmj")
        return f"{stem}.tmj"


class RandomMaps(Case):
    def generate(self, made, sample, *arguments):
        """Returns the stacks of a map that `verify` accepts."""
        path = "out/map" + made.draw.choice([".tmx", ".tmj"])
        self.weft("generate", sample, "--size", f"{SIDE}x{SIDE}", "--seed", 1, *arguments,
                  "-o", path, "-o", "ours.png")
        self.assertEqual(self.weft("verify", sample, path).stdout, "sound\n")
        return path, stacks_in(path)

    def assert_drawn_alike(self, path):
        tiled("tmxrasterizer", path, "theirs.png")
        with Image.open("ours.png") as ours, Image.open("theirs.png") as theirs:
            self.assertEqual(ours.size, theirs.size)
            self.assertTrue(ours.convert("RGBA").convert("RGBa").tobytes()
                            == theirs.convert("RGBA").convert("RGBa").tobytes())

    def try_map(self, made):
        sample = made.save("sample")
        drawn = stacks_in(sample)
        self.assertEqual(self.generate(made, sample, "--fill", sample)[1], drawn)

        blanks = made.draw.sample(range(SIDE * SIDE), 9)
        _, filled = self.generate(made, sample, "--fill", made.save("part", blanks))
        for cell in set(range(SIDE * SIDE)) - set(blanks):
            self.assertEqual(filled[cell], drawn[cell])

        path, fresh = self.generate(made, sample)
        side = 1 if made.kind == "hexagonal" else 2
        for cells in (filled, fresh):
            self.assertLessEqual(windows(rows_of(cells), side), windows(rows_of(drawn), side))
        if not made.spun:
            self.assert_drawn_alike(path)

    def test_filling_verifying_and_drawing(self):
        top = os.getcwd()
        for seed in range(CASES):
            with self.subTest(seed=seed):
                os.mkdir(f"{top}/{seed}")
                os.chdir(f"{top}/{seed}")
                self.try_map(RandomMap(seed))
