"""Samples and sheets as people save them: each gives the clean result, or check names the cure."""

import json
import random
import re
from pathlib import Path

from PIL import Image

from support import EXAMPLES, SAMPLE, Case, pixels

MEADOW = EXAMPLES / "meadow" / "meadow.tsx"


def with_noise(picture, chance, share, most=3):
    noisy = picture.convert("RGB")
    noisy.putdata([tuple(min(255, max(0, c + chance.randint(-most, most))) for c in pixel)
                   if chance.random() < share else pixel for pixel in noisy.getdata()])
    return noisy


class Saved(Case):
    def made(self, *arguments):
        return json.loads(self.weft("generate", *arguments, "--size=12x9", "--seed=1",
                                    "--to=json").stdout)

    def cure(self, *arguments, status=1):
        """The options that check names last."""
        report = self.weft("check", *arguments, status=status).stdout
        return re.findall(r"fix: .*with (--.*)", report)[-1].split()

    def test_enlarged_and_noisy_pixel_art_is_cured(self):
        clean = Image.open(self.draw("clean.png"))
        noisy = with_noise(clean, random.Random(1), 0.2)
        for name, picture in [("large.png", clean.resize((64, 56), Image.NEAREST)),
                              ("noisy.png", noisy)]:
            picture.save(name)
            cure = self.cure(name)
            self.assertEqual(self.made(name, *cure), self.made("clean.png"), cure)
            self.assertIn("warnings: 0", self.weft("check", name, *cure).stdout)
        self.write("m.json", {"sample": {"file": "large.png", "pixel_size": 8, "tolerance": 3}})
        self.assertEqual(self.made("m.json"), self.made("clean.png"))
        self.refuses(["generate", "large.png", "--pixel-size", 5], "enlarged 5 times")

    def test_a_side_view_is_not_to_be_turned(self):
        self.draw("hills.png", ["........"] * 4 + ["..#..##.", ".######.", "########"])
        cure = self.cure("hills.png", status=0)
        self.assertEqual(cure, ["--symmetry", "mirror", "--ground"])
        self.assertNotIn("side view", self.weft("check", "hills.png", *cure, status=None).stdout)

    def test_a_screenshot_is_cut_where_its_tiles_start(self):
        self.weft("generate", MEADOW, "--size=14x14", "--seed=1", "-o", "all.png")
        level = Image.open("all.png")
        level.crop((16, 16, 208, 208)).save("clean.png")
        level.crop((11, 3, 215, 220)).save("shot.png")
        cut = ["--as=sample", "--tile-size=16"]
        self.refuses(["generate", "shot.png", *cut], "--offset")
        self.assertEqual(self.cure("shot.png", *cut, "--offset=0,0"), ["--offset", "5,13"])
        self.write("m.json", {"sample": {"file": "shot.png", "tile_size": [16, 16],
                                         "offset": [5, 13]}})
        for arguments in (["shot.png", *cut, "--offset=5,13"], ["m.json"]):
            self.assertEqual(self.made(*arguments)["cells"], self.made("clean.png", *cut)["cells"])
        with_noise(Image.open("clean.png"), random.Random(1), 0.6, 1).save("noisy.png")
        self.assertEqual(self.made("noisy.png", *cut, "--tolerance=12")["cells"],
                         self.made("clean.png", *cut)["cells"])
        self.assertEqual(self.cure("noisy.png", *cut)[0], "--tolerance")

    def test_a_sheet_is_told_what_joins_its_tiles(self):
        sheet = Image.new("RGB", (32, 8), (90, 160, 70))
        for tile in range(4):
            sheet.paste((90 + 2 * tile, 160, 70), (8 * tile, 0, 8 * tile + 8, 8))
        sheet.save("shaded.png")
        self.assertIn('3 of 4 tiles are stranded, since their edges lead to none of the rest: '
                      '"shaded:1"', self.weft("check", "shaded.png", "--tile-size=8",
                                              status=1).stdout)
        sheet.paste((90, 160, 70), (0, 0, 32, 8))
        for tile in range(4):
            sheet.putpixel((8 * tile, 0), (60 * tile, 0, 0))
        sheet.save("specked.png")
        for name, option in [("shaded.png", "--tolerance"), ("specked.png", "--probes")]:
            cure = self.cure(name, "--tile-size=8")
            self.assertEqual(cure[0], option)
            self.assertNotIn("stranded", self.weft("check", name, "--tile-size=8", *cure).stdout)
            self.assertEqual(len({*sum(self.made(name, "--tile-size=8", *cure)["cells"], [])}), 4)

    def test_blanks_at_the_ends_of_lines_are_no_tiles(self):
        clean = self.made(self.write("clean.txt", "\n".join(SAMPLE)))
        for text in ("  \n".join(SAMPLE) + "  ", " \n" + "\t\r\n".join(SAMPLE) + "\n \n",
                     "\n".join(row + " " * (k % 3) for k, row in enumerate(SAMPLE))):
            self.assertEqual(self.made(self.write("saved.txt", text)), clean, repr(text))

    def test_a_space_among_the_tiles_survives_trimming(self):
        rows = ["#  #", " ## ", "#   ", "    ", "## #"]
        self.assertEqual(self.made(self.write("a.txt", "\n".join(row.rstrip() for row in rows))),
                         self.made(self.write("b.txt", "\n".join(rows))))

    def test_a_csv_is_a_sample(self):
        clean = self.made(self.write("clean.txt", "\n".join(SAMPLE)))
        for text in ("\n".join(map(",".join, SAMPLE)),
                     "\ufeff" + "".join(";".join(row) + ";;\r\n" for row in SAMPLE) + ";;;\r\n"):
            self.assertEqual(self.made(self.write("saved.csv", text)), clean)
        names = self.made(self.write("gaps.csv", "wall,wall,wall\nwall,,\nwall,,\nwall,wall,wall"))
        self.assertEqual([tile["name"] for tile in names["palette"]], ["wall", "empty"])

    def test_tileds_json_is_told_by_its_type(self):
        self.weft("generate", MEADOW, "--size=12x9", "--seed=1", "-o", "a.tmj")
        self.write("a.json", Path("a.tmj").read_text())
        self.write("m.json", {"sample": {"file": "a.json"}})
        for name in ("a.json", "m.json"):
            self.assertEqual(self.made(name), self.made("a.tmj"))
        self.weft("verify", MEADOW, "a.json")
        self.draw("t.png", ["..", ".."])
        self.write("t.json", {
            "type": "tileset", "name": "t", "tilewidth": 2, "tileheight": 2, "tilecount": 1,
            "columns": 1, "image": "t.png", "wangsets": [{
                "name": "w", "type": "corner", "colors": [{"name": "g", "color": "#00ff00"}],
                "wangtiles": [{"tileid": 0, "wangid": [0, 1] * 4}]}]})
        self.assertEqual(self.made("t.json")["palette"], [{"name": "t:0"}])

    def test_a_jpeg_is_art(self):
        Image.new("RGB", (8, 8), (200, 100, 50)).save("t.JPG")
        self.write("m.json", {"tiles": [{"name": "a", "sockets": ["a"] * 4, "image": "t.JPG"}]})
        self.weft("generate", "m.json", "--size=1x1", "--seed=1", "-o", "a.png")
        self.assertEqual(pixels("a.png"), pixels("t.JPG"))
        Path("t.JPG").write_bytes(Path("t.JPG").read_bytes()[:-8])
        self.refuses(["generate", "m.json"], "t.JPG", "JPEG")

    def test_old_job_lists_and_bare_fractions(self):
        self.draw("samples/Hills.png", ["........"] * 4 + ["..#..##.", "########"])
        results = []
        for ground in ("-4", "True", "0", "False"):
            self.write("jobs.xml", f'<samples><overlapping name="Hills" symmetry="2" size="8" '
                                   f'screenshots="1" ground="{ground}"/></samples>')
            run = self.weft("batch", "jobs.xml", "--seed=1", "--output=out", status=None)
            results.append((run.returncode, [pixels(path) for path in Path("out").glob("*")]))
        self.assertEqual(results, [results[1]] * 2 + [results[3]] * 2)
        self.assertNotEqual(results[1], results[3])
        rules = Path(self.write_tileset("lines"))
        maps = [self.made(self.write("lines.xml", rules.read_text().replace(old, new)))
                for old, new in [('"X"', '"X" weight="0.5"'), ('"0.5"', '".5"')]]
        self.assertEqual(maps[0], maps[1])
