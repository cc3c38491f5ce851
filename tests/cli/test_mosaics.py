"""Learning from a picture of a level."""

import json
import random

from PIL import Image

from support import SAMPLE, Case, windows

CUT = ["--as", "sample", "--tile-size"]


def tiles_in(picture, width, height):
    return [[picture.crop((x, y, x + width, y + height)).tobytes()
             for x in range(0, picture.width, width)] for y in range(0, picture.height, height)]


class Mosaics(Case):
    def level(self, name, width=4, height=4, rows=SAMPLE):
        """Each letter is a tile of noise, so that no flip leaves one as it is."""
        picture = Image.new("RGBA", (len(rows[0]) * width, len(rows) * height))
        for y, row in enumerate(rows):
            for x, letter in enumerate(row):
                noise = random.Random(letter).randbytes(3 * width * height)
                picture.paste(Image.frombytes("RGB", (width, height), noise),
                              (x * width, y * height))
        picture.save(name)
        return picture

    def made(self, *arguments):
        self.weft("generate", *arguments, "--size", "20x20", "--seed", 1, "-o", "made.png")
        with Image.open("made.png") as picture:
            return picture.convert("RGBA")

    def packed(self, *arguments):
        return json.loads(self.weft("pack", *arguments).stdout)

    def test_a_map_has_only_the_windows_and_the_art_of_the_picture(self):
        level = self.level("level.png", 4, 3)
        made = self.made("level.png", *CUT, "4x3")
        self.assertEqual(made.size, (80, 60))
        found = windows(tiles_in(made, 4, 3), 2)
        self.assertGreater(len(found), 4)
        self.assertLessEqual(found, windows(tiles_in(level, 4, 3), 2))

    def test_it_is_learnt_as_the_same_level_in_letters(self):
        self.level("level.png")
        self.write("level.txt", "\n".join(SAMPLE))
        cut, written = self.packed("level.png", *CUT, 4), self.packed("level.txt")
        self.assertEqual(cut["learn"][0].pop("palette"), ["level:0", "level:1"])
        del written["learn"][0]["palette"]
        self.assertEqual(cut["learn"], written["learn"])

    def test_tiles_are_flipped_with_the_sample(self):
        level = self.level("level.png")
        allowed = set()
        for image in [level, *map(level.transpose, Image.Transpose)]:
            allowed |= windows(tiles_in(image, 4, 4), 2)
        options = ["level.png", *CUT, 4, "--symmetry", "all"]
        self.assertLessEqual(windows(tiles_in(self.made(*options), 4, 4), 2), allowed)
        self.assertEqual(len(self.packed(*options)["tiles"]), 16)

    def test_the_pictures_of_a_model_share_their_tiles(self):
        self.level("a.png")
        self.level("b.png", rows=["#x", ".#"])
        self.write("model.json", {"sample": {"file": ["a.png", "b.png"]}})
        self.assertEqual([tile["name"] for tile in self.packed("model.json", *CUT, 4)["tiles"]],
                         ["a:0", "a:1", "b:2"])

    def test_clear_tiles_are_one_whatever_colour_they_hide(self):
        level = self.level("level.png")
        level.paste((9, 9, 9, 0), (0, 0, 4, 4))
        level.paste((200, 0, 0, 0), (4, 0, 8, 4))
        level.save("level.png")
        self.assertEqual([tile["name"] for tile in self.packed("level.png", *CUT, 4)["tiles"]],
                         ["empty", "level:1", "level:2"])

    def test_pictures_that_cannot_be_cut_so(self):
        self.level("level.png", 4, 3)
        self.refuses(["generate", "level.png", *CUT, 4], "level.png", "32x21", "whole number")
        self.refuses(["generate", "level.png", *CUT, "4x3", "--symmetry", "rotate"], "not square")
        self.write("packed.json", self.packed("level.png", *CUT, "4x3"))
        self.refuses(["generate", "packed.json", *CUT, 4], "--tile-size")
        Image.frombytes("RGB", (600, 600), random.Random(1).randbytes(1080000)).save("noise.png")
        self.refuses(["generate", "noise.png", *CUT, 2], "different tiles", "tile size")
