"""Keeping what was drawn, writing fewer rules, and watching or explaining a search."""

import json
import random
from pathlib import Path

from PIL import Image, ImageSequence

from support import COLORS, ENDLESS, EXAMPLES, ROADS, SAMPLE, Case, pixels, windows


def lines(path):
    return Path(path).read_text("utf-8").splitlines()


class Keeping(Case):
    def test_redoing_a_region_of_any_format_changes_nothing_else(self):
        self.write("roads.json", ROADS)
        names = ("old.json", "old.csv", "old.txt", "old.tmx", "old.tmj")
        self.weft("generate", "roads.json", "--seed", 1, *(f"--output={name}" for name in names))
        old = lines("old.txt")
        for name in names:
            self.weft("verify", "roads.json", name)
            new = self.weft("generate", "roads.json", "--seed", 2, "--fill", name,
                            "--redo", "2,1,8x5").stdout.splitlines()
            changed = {(x, y) for y in range(8) for x in range(12) if old[y][x] != new[y][x]}
            self.assertTrue(changed and all(2 <= x < 10 and 1 <= y < 6 for x, y in changed), name)

    def test_a_half_drawn_picture_is_completed_up_to_its_last_row(self):
        self.draw("sample.png")
        picture = Image.new("RGBA", (9, 8))
        for spot in ((8, 7), (2, 2), (3, 2)):
            picture.putpixel(spot, COLORS["#"])
        picture.save("half.png")
        self.weft("generate", "sample.png", "--fill", "half.png", "-o", "whole.png")
        rows = pixels("whole.png")
        self.assertEqual([rows[7][8], rows[2][2], rows[2][3]], [COLORS["#"]] * 3)
        self.weft("verify", "sample.png", "whole.png")

    def test_a_spreadsheet_may_save_csv_its_own_way(self):
        self.write("roads.json", ROADS)
        results = set()
        for text in ("field,,\n,bend@90,\n,,\n", '\ufeff"field";;\r\n; bend@90 \r\n;\r\n\r\n'):
            self.write("in.CSV", text)
            results.add(self.weft("generate", "roads.json", "--seed", 1, "--fill", "in.CSV").stdout)
        self.assertEqual(len(results), 1)

    def fill(self, name, text, *options):
        return self.weft("generate", self.write("roads.json", ROADS), "--seed", 1,
                         "--fill", self.write(name, text), *options).stdout

    def test_stray_lines_are_no_rows(self):
        for text in ("field,\n,line\n   \n\n \n", "sep=;\r\nfield;\r\n;line\r\n"):
            self.assertEqual(self.fill("a.csv", text), self.fill("a.csv", "field,\n,line\n"))
        for text in (".?\n?│\n \n", ".?\n?│\n\n     \n"):
            self.assertEqual(self.fill("a.txt", text), self.fill("a.txt", ".?\n?│\n"))
        self.assertEqual(len(self.fill("a.txt", ".?\n?│\n  \n").splitlines()), 3)

    def test_an_empty_line_of_a_flat_map_is_a_blank_row_unless_it_may_be_a_slip(self):
        self.assertEqual(self.fill("a.csv", "field\n\nline\n"),
                         self.fill("a.csv", 'field\n""\nline\n'))
        for text in ("field,\r\r\n,line\r\r\n", "field,\n \n,\n,line\n"):
            self.refuses(["generate", "roads.json", "--fill", self.write("a.csv", text)],
                         "a.csv: row 2 is an empty line")
        self.write("mask.txt", "##\n\n##\n")
        rows = self.weft("generate", "roads.json", "--mask", "mask.txt").stdout.splitlines()
        self.assertEqual([row == "  " for row in rows], [False, True, False])

    def test_a_size_settles_how_many_blank_rows_and_columns_there_are(self):
        wanted = self.fill("a.csv", "field,,\n,line,\n,,\n")
        self.assertEqual(list(map(len, wanted.splitlines())), [3, 3, 3])
        for name, text in (("a.csv", "field\n,line"), ("a.csv", "field,,,\n,line\n,\n,\n,\n"),
                           ("a.txt", ".\n?│"), ("a.txt", ".??  \n?│?  \n???  \n?????\n")):
            self.assertEqual(self.fill(name, text, "--size", "3x3"), wanted, text)

    def test_a_layer_is_used_or_refused(self):
        wang = EXAMPLES / "meadow/meadow.tsx"
        self.refuses(["generate", wang, "--layer", "Tiles"], "to learn from or to fill")
        for model in (wang, self.write("roads.json", ROADS)):
            self.weft("generate", model, "--size", "4x4", "-o", "a.tmx", "-o", "a.csv")
            self.weft("verify", model, "a.tmx", "--layer", "Tiles")
            self.refuses(["verify", model, "a.tmx", "--layer", "Roof"], 'tile layer "Roof"')
            self.refuses(["generate", model, "--fill", "a.csv", "--layer", "Tiles"], "no layer")

    def test_holes_are_edges_in_both_models(self):
        self.write("mask.txt", "###.###\n###.###\n")
        self.write("abc.txt", "abc\nabc\n")
        self.write("abc.json", {"tiles": [
            {"name": name, "glyph": name, "sockets": [name, east, name, west]}
            for name, west, east in ("a01", "b12", "c23")]})
        for model in ("abc.txt", "abc.json"):
            self.assertEqual(self.weft("generate", model, "--mask", "mask.txt").stdout,
                             "abc abc\n" * 2)
            self.weft("generate", model, "--size", "7x2", status=1)

    def test_a_side_follows_the_outline_and_thin_parts_obey_the_sample(self):
        mask = ["#########", "#########", "####.####", "#########", "#########", "....#....",
                "....#...."]
        self.write("mask.txt", "\n".join(mask))
        self.write("sample.txt", "\n".join(SAMPLE))
        self.write("m.json", {"sample": {"file": "sample.txt"}, "mask": {"file": "mask.txt"},
                              "constraints": [{"type": "pin", "side": "all", "tiles": "."}]})
        for seed in range(8):
            rows = self.weft("generate", "m.json", "--seed", seed).stdout.splitlines()
            self.assertEqual(rows[2][3:6] + rows[1][4] + rows[3][4] + rows[6][3:6], ". ... . ")
            self.assertLessEqual({window for window in windows(rows, 2)
                                  if " " not in sum(window, ())}, windows(SAMPLE, 2))

    def test_each_cell_gets_a_tile_of_its_class(self):
        self.write("plan.txt", "##~.\n#~~.\n")
        tiles = [{"name": name, "glyph": name, "sockets": ["a"] * 4, "tags": [tag]}
                 for name, tag in zip("rsuv", ("solid", "solid", "air", "air"))]
        self.write("m.json", {"size": [4, 2], "tiles": tiles, "constraints": [
            {"type": "classes", "file": "plan.txt", "legend": {"#": "solid", "~": "air"}}]})
        text = self.weft("generate", "m.json", "--seed", 1, "--maps", 30).stdout.split()
        self.assertEqual([set(column) for column in zip(*text[::2])],
                         [set("rs"), set("rs"), set("uv"), set("rsuv")])

    def test_faults_are_named(self):
        model = ["generate", self.write("roads.json", ROADS), "--fill"]
        self.refuses([*model, self.write("a.csv", "field,feild")], "a.csv: cell [1, 0]", '"field"?')
        self.refuses([*model, self.write("a.txt", "..Z")], 'no tile has the glyph "Z"')
        self.write("b.txt", "???\n???\n")
        self.refuses([*model, self.write("c.txt", "???\n??.\n"), "--size", "2x2"],
                     "the map is 3x2, not 2x2")
        self.refuses([*model, "b.txt", "--redo", "2,0,2x1"], "leaves the 3x2 map")
        self.refuses([*model, "b.txt", "--seed", 1, "-o", "b.txt"], "is an input")
        self.refuses(["generate", "roads.json", "--redo", "0,0,1x1"], "--fill")
        self.refuses(["generate", "roads.json", "--mask", "b.txt"], "every cell is a hole")


class LessToWrite(Case):
    ART = {"plain": ["....", "....", "....", "...."], "bend": [".#..", ".###", "....", "...."],
           "end": [".#..", ".#..", "....", "...."]}

    def assert_seamless(self, *arguments):
        self.weft("generate", *arguments, "--size", "9x9", "--seed", 1, "-o", "out.png")
        rows = pixels("out.png")
        self.assertEqual(len({color for row in rows for color in row}), 2)
        for grid in (rows, list(zip(*rows))):
            self.assertEqual(grid[3:-1:4], grid[4::4])
        return rows

    def test_sockets_come_from_the_edges_of_a_folder_or_a_sheet(self):
        for name, rows in self.ART.items():
            self.draw(f"tiles/{name}.png", rows)
        self.draw("sheet.png", ["".join(self.ART[name][y] for name in sorted(self.ART))
                                for y in range(4)])
        made = [self.assert_seamless(self.write("m.json", {"tileset": {
            "rotate": True, "mirror": True, **source}}))
            for source in ({"file": "tiles"}, {"file": "sheet.png", "tile_size": [4, 4]})]
        self.assertEqual(*made)
        self.refuses(["generate", "sheet.png", "--as", "tileset"], "--tile-size")
        self.draw("tiles/odd.png", ["..."])
        self.refuses(["generate", "tiles"], '"odd" is 3x1 pixels')

    def test_a_tolerance_forgives_noise(self):
        draw = random.Random(1)
        noisy = Image.new("L", (4, 4))
        noisy.putdata([100 + draw.randrange(6) for _ in range(16)])
        noisy.save("noisy.png")
        self.weft("generate", "noisy.png", "--tile-size", 4, status=1)
        self.weft("generate", self.write("m.json", {"tileset": {
            "file": "noisy.png", "tile_size": [4, 4], "tolerance": 5}}))

    def test_variants_are_declared_once_and_answer_to_their_tile(self):
        self.write("m.json", {"tiles": [
            {"name": "grass", "sockets": ["a"] * 4, "glyph": ".",
             "variants": [{"glyph": ","}, {"glyph": ";", "weight": 0}]},
            {"name": "rock", "sockets": ["a"] * 4, "glyph": "o"}],
            "constraints": [{"type": "pin", "tiles": "grass"}]})
        run = self.weft("generate", "m.json", "--seed", 1, "--stats")
        self.assertEqual(set(run.stdout), set(".,\n"))
        shares = json.loads(run.stderr)["shares"]
        self.assertAlmostEqual(shares["grass#2"], run.stdout.count(",") / 48 ** 2)


class Explaining(Case):
    def test_only_the_constraints_and_cells_that_clash_are_named(self):
        self.write("m.json", ROADS | {"constraints": [
            {"type": "pin", "at": [0, 0], "tiles": "field"},
            {"type": "pin", "at": [5, 1], "tiles": "field"},
            {"type": "connected", "via": "road", "loops": False}]})
        self.write("in.csv", ",,,,,,,\n,,,,bend,,,\n,,,,,,,\nfield,field,,,,,,")
        run = self.weft("generate", "m.json", "--fill", "in.csv", "-o", "map.txt",
                        "--partial", "part.json", "--partial", "part.png", status=1)
        self.assertEqual([line[10:] for line in run.stderr.splitlines() if line[6:10] == " " * 4],
                         ["constraints[1] (pin)", "the paint in in.csv at cell [4, 1]"])
        self.assertIn("the set is minimal", run.stderr)
        self.assertIn([4, 1], json.loads(Path("part.json").read_text("utf-8"))["trouble"])
        self.assertEqual(pixels("part.png")[24][72], (255, 0, 0))
        self.assertFalse(Path("map.txt").exists())

    def test_giving_up_says_where_and_marks_it(self):
        run = self.weft("generate", self.write("m.json", ENDLESS), "--time-limit", 0.3,
                        "--partial", "part.txt", status=3)
        x, y = json.loads(run.stderr.split("clustered at cell ")[1].split(", within")[0])
        self.assertEqual(lines("part.txt")[y][x], "!")

    def test_a_gif_shows_the_search_and_ends_on_the_map(self):
        self.weft("generate", EXAMPLES / "meadow/meadow.tsx", "--size", "12x9", "--seed", 4,
                  "--duration", 1.5, "--fps", 8, "-o", "run.gif", "-o", "map.png")
        goal = sum(pixels("map.png"), [])
        with Image.open("run.gif") as film:
            frames = [(frame.info["duration"], list(frame.convert("RGB").getdata()))
                      for frame in ImageSequence.Iterator(film)]
        self.assertEqual((len(frames), sum(time for time, _ in frames[:-1])), (13, 1500))
        done = [sum(a == b for a, b in zip(colors, goal)) / len(goal) for _, colors in frames]
        self.assertLess(done[0], 0.05)
        self.assertEqual(done[-1], 1)
        self.assertGreater(len(set(done)), 8)
        self.refuses(["generate", EXAMPLES / "roads.json", "--duration", 999, "-o", "a.gif"],
                     "at most 3000 frames")
