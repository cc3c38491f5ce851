"""weft world, from outside."""

import itertools
import json
import signal
import subprocess
from pathlib import Path

from PIL import Image

from support import EXAMPLES, LONER, PATIENCE, ROADS, SAMPLE, Case, windows

BILLION = 10 ** 9

# Anything may lie anywhere, and is quickly solved.
NOISE = {"weft": 1, "tiles": [
    {"name": name, "sockets": ["any"] * 4, "glyph": name, "image": f"{name}.png"} for name in "ab"]}


def endless(name):
    """A shipped example, less its constraints that speak of places or of the whole map."""
    model = json.loads((EXAMPLES / f"{name}.json").read_text("utf-8"))
    model["constraints"] = [rule for rule in model.get("constraints", [])
                            if rule["type"] == "connected" or rule.get("side") == "down"]
    for source in [model.get("sample", {}), *model["tiles"]]:
        for key in source.keys() & {"file", "image", "voxels"}:
            source[key] = str(EXAMPLES / source[key])
    return model


def counters(columns, rows):
    """Tiles that must count their column and their row, each modulo a number."""
    return {"weft": 1, "tiles": [
        {"name": f"{x}-{y}",
         "sockets": [f"v{x}-{y}", f"h{(x + 1) % columns}-{y}", f"v{x}-{(y + 1) % rows}",
                     f"h{x}-{y}"]}
        for x in range(columns) for y in range(rows)]}


def place(x, y, *size):
    return ["--region", f"{x},{y},{'x'.join(map(str, size))}"]


class Regions(Case):
    def region(self, model, *arguments):
        run = self.weft("world", model, "--seed", 5, "--to", "json", "--stats", *arguments)
        return json.loads(run.stdout), json.loads(run.stderr.splitlines()[-1])

    def assert_obeys(self, model, found, **changes):
        """A part of a connected world need not be connected by itself."""
        local = [rule for rule in model.get("constraints", []) if rule["type"] != "connected"]
        bounded = model | {"size": found["size"], "constraints": local} | changes
        self.weft("verify", self.write("bounded.json", bounded), self.write("found.json", found))

    def test_separate_processes_agree_and_obey_the_rules(self):
        for name, at in itertools.product(["roads", "pipes", "terrain"], [-20, BILLION, -BILLION]):
            with self.subTest(name=name, at=at):
                model = self.write("model.json", endless(name))
                first, stats = self.region(model, *place(at, -at, 70, 50))
                second, _ = self.region(model, *place(at + 29, -at - 7, 60, 40))
                self.assertEqual([row[29:] for row in first["cells"][:33]],
                                 [row[:41] for row in second["cells"][7:]])
                self.assertEqual(stats["fallbacks"], 0)
                self.assert_obeys(endless(name), first)

    def test_a_sample_gives_only_its_own_windows(self):
        sample = self.write("sample.txt", "\n".join(SAMPLE))
        rows = self.weft("world", sample, "--seed", 1, "--pattern", 3, "--sample-wrap",
                         *place(-BILLION, 7, 90, 80)).stdout.splitlines()
        self.assertEqual((len(rows[0]), len(rows)), (90, 80))
        self.assertLessEqual(windows(rows, 3), windows(SAMPLE, 3, wrap=True))
        self.assertGreater(len(windows(rows, 3)), 10)

    def test_hexagons_are_staggered_by_their_place_in_the_world(self):
        for grid, x, y, stagger in [("hex-pointy", 3, -8, "odd"), ("hex-pointy", 4, -7, "even"),
                                    ("hex-flat", -3, 8, "even")]:
            with self.subTest(grid=grid, x=x, y=y):
                model = endless("island") | {"grid": grid}
                found, _ = self.region(self.write("hex.json", model), "--block-size", 12,
                                       "--max-period", 8, *place(x, y, 40, 30))
                self.assertEqual(found["stagger"], stagger)
                self.assert_obeys(model, found, stagger=stagger)

    def test_a_region_that_starts_on_an_odd_line_is_verified_and_filled_as_it_lies(self):
        for grid in ("hex-pointy", "hex-flat"):
            self.write("hex.json", endless("island") | {"grid": grid, "constraints": []})
            self.weft("world", "hex.json", "--block-size", 12, "--max-period", 8, "--seed", 1,
                      *place(3, -7, 20, 20), "-o", "part.json", "-o", "part.tmx")
            for path in ("part.json", "part.tmx"):
                self.assertEqual(self.weft("verify", "hex.json", path).stdout, "sound\n")
                filled = self.weft("generate", "hex.json", "--fill", path, "--to", "json")
                self.assertEqual(json.loads(filled.stdout)["stagger"], "even")

    def test_cubes_keep_their_depth_and_their_floor(self):
        model = endless("towers")
        small = [self.write("towers.json", model), "--block-size", 12, "--max-period", 6]
        first, _ = self.region(*small, *place(-BILLION, 0, 30, 20, 4))
        second, _ = self.region(*small, *place(9 - BILLION, 5, 30, 20, 4), "-o", "towers.vox")
        self.assertEqual(first["size"], [30, 20, 4])
        self.assertEqual([[row[9:] for row in layer[5:]] for layer in first["cells"]],
                         [[row[:21] for row in layer[:15]] for layer in second["cells"]])
        self.assert_obeys(model, first)
        self.assertEqual(Path("towers.vox").read_bytes()[:4], b"VOX ")

    def test_threads_change_neither_cells_nor_counts(self):
        model = self.write("roads.json", ROADS)
        for size in [(300, 40), (35, 290)]:
            outcomes = []
            for threads in (1, 2, 7):
                found, stats = self.region(model, "--block-size", 8, "--threads", threads,
                                           *place(-101, -3, *size))
                outcomes.append((found, stats | {"seconds": 0}))
            self.assertEqual(outcomes[1:], outcomes[:1] * 2)

    def test_each_overlapping_block_is_counted(self):
        model = self.write("roads.json", ROADS)
        self.assertEqual(self.region(model, *place(5, -9, 1, 1))[1]["blocks"], 3)
        self.assertEqual(self.region(model, *place(0, 0, 64, 32))[1]["blocks"], 2 + 6 + 6)

    def test_periods_may_differ_along_the_axes(self):
        model = self.write("counters.json", counters(5, 7))
        found, stats = self.region(model, "--max-period", 8)
        self.assertEqual(stats["period"], [5, 7])
        self.assert_obeys(counters(5, 7), found)


class LargeRegions(Case):
    def setUp(self):
        super().setUp()
        self.draw("a.png", ["."])
        self.draw("b.png", ["#"])
        self.command = ["world", self.write("noise.json", NOISE), "--seed", 1]

    def test_rows_that_are_streamed_are_those_of_small_regions(self):
        width, height = 4100, 1030  # just over one band
        self.weft(*self.command, *place(-50, 0, width, height), "-o", "all.txt", "-o", "all.png")
        self.weft(*self.command, *place(2000, 1000, 90, 30), "-o", "part.txt", "-o", "part.png")
        rows = Path("all.txt").read_text().splitlines()
        self.assertEqual((len(rows), set(map(len, rows))), (height, {width}))
        self.assertEqual([row[2050:2140] for row in rows[1000:]],
                         Path("part.txt").read_text().splitlines())
        with Image.open("all.png") as whole, Image.open("part.png") as part:
            self.assertEqual(whole.crop((2050, 1000, 2140, 1030)).convert("RGB").tobytes(),
                             part.convert("RGB").tobytes())

    def test_rows_come_before_the_end_and_a_signal_leaves_no_file(self):
        before = self.files()
        process = self.start(*self.command, *place(0, 0, 8192, 8192), "--to", "text",
                             "--stats=stats.json", stdout=subprocess.PIPE)
        self.assertEqual(len(process.stdout.readline()), 8192 + 1)
        status = Path(f"/proc/{process.pid}/status")
        if status.exists():
            peak = int(status.read_text().split("VmHWM:")[1].split()[0])
            self.assertLess(peak, 8192 * 8192 * 4 // 1024)
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual(self.files(), before)


class Failures(Case):
    def test_constraints_without_meaning_are_refused_by_name(self):
        ends = {"via": "road", "from": {"at": [0, 0]}, "to": {"at": [1, 1]}}
        for rule in [{"type": "pin", "at": [1, 1], "tiles": "field"},
                     {"type": "ban", "side": "north", "tiles": "field"},
                     {"type": "edge", "side": "all", "socket": "grass"},
                     {"type": "count", "tiles": "field", "min_share": 0.5},
                     {"type": "symmetry", "kind": "left-right"},
                     {"type": "weights", "tiles": "field", "factors": [[1, 2]]},
                     {"type": "path", **ends},
                     {"type": "no_path", **ends},
                     {"type": "connected", "via": "road", "loops": False},
                     {"type": "connected", "via": "road", "max_loops": 3},
                     {"type": "regions", "via": "road", "min_cells": 3},
                     {"type": "near", "tiles": "field", "others": "bend", "max_distance": 17},
                     {"type": "run", "tiles": "field", "max": 33},
                     {"type": "apart", "tiles": "bend", "min_distance": 34}]:
            fine = {"type": "ban", "tiles": "line"}
            model = self.write("model.json", ROADS | {"constraints": [fine, rule, fine]})
            self.refuses(["world", model, "--seed", 1, "-o", "out.png"],
                         f"model.json: constraints[1] ({rule['type']})", "world")

    def test_ground_is_refused(self):
        sample = self.write("sample.txt", "\n".join(SAMPLE))
        self.refuses(["world", sample, "--seed", 1, "--ground"], "ground has no meaning")

    def test_bad_options(self):
        command = ["world", self.write("roads.json", ROADS), "--seed", 1]
        for text in ["1,2", "4x4", "1,2,0x4", "1.5,2,4x4", "1,,4x4", "1,2,-4x4", "1,2,4x4,"]:
            self.refuses([*command, "--region", text], "expected X,Y,WxH")
        for region in [(2 ** 62, 0, 2, 2), (0, -10 ** 30, 2, 2)]:
            self.refuses([*command, *place(*region)], "of the origin")
        for size in [(8193, 8192), (65537, 1)]:
            self.refuses([*command, *place(0, 0, *size)], "in parts")
        for block in (6, 33):
            self.refuses([*command, "--block-size", block], "an even number from 8 to 256")
        self.refuses([*command, "--max-period", 65], "--max-period")
        self.refuses([*command, "-o", "search.gif"], "GIF")
        self.refuses([*command, "-o", "roads.json"], "is an input")
        self.refuses([*command, "--size", "4x4"], "--size")

    def test_rules_that_fill_nothing_are_impossible(self):
        run = self.weft("world", self.write("loner.json", LONER), "--seed", 1, status=1)
        self.assertIn("no such world", run.stderr)

    def test_it_gives_up_without_a_short_period(self):
        model = self.write("counters.json", counters(5, 7))
        run = self.weft("world", model, "--seed", 1, "--max-period", 6, "--stats=-",
                        "-o", "out.png", status=3)
        self.assertIn("period of up to 6 cells", run.stderr)
        self.assertEqual(json.loads(run.stdout)["outcome"], "gave-up")
        self.assertFalse(Path("out.png").exists())
