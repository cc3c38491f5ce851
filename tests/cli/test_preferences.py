"""Maps with preferences, their statistics, and choosing among maps."""

import json
import os
import pty
import random
import re
from pathlib import Path

from PIL import Image

from support import EXAMPLES, LONER, ROADS, SAMPLE, Case, json_lines, pixels, windows

TOWNS = EXAMPLES / "preferences" / "towns.json"
BENDS = ROADS | {"preferences": [{"type": "more", "tiles": "bend"},
                                 {"type": "dislike", "tiles": "bend", "strength": 0.25}]}
SERIES = ["generate", "bends.json", "--seed", 1, "--maps", 12, "--effort", 0.002]


def spanning_tree(towns):
    joined, steps = towns[:1], 0
    while len(joined) < len(towns):
        distance, town = min((abs(a[0] - b[0]) + abs(a[1] - b[1]), b)
                             for a in joined for b in towns if b not in joined)
        joined.append(town)
        steps += distance
    return steps


def names_in(path):
    result = json.loads(Path(path).read_text("utf-8"))
    return [result["palette"][index]["name"] for row in result["cells"] for index in row]


def find_picture(sheet, path):
    """Where the picture lies on the sheet, as (y, x), or None."""
    rows = pixels(path)
    width = len(rows[0])
    return next(((y, x) for y in range(len(sheet) - len(rows) + 1)
                 for x in range(len(sheet[0]) - width + 1)
                 if sheet[y][x] == rows[0][0]
                 and all(sheet[y + k][x:x + width] == row for k, row in enumerate(rows))), None)


class Improving(Case):
    def test_roads_between_five_towns_come_near_their_spanning_tree(self):
        model = json.loads(TOWNS.read_text("utf-8"))
        others = [each for each in model["constraints"] if each["type"] != "pin"]
        cells = [(x, y) for x in range(2, 62, 2) for y in range(2, 38, 2)]
        for seed in range(1, 4):
            towns = random.Random(seed).sample(cells, 5)
            self.write("towns.json", model | {
                "size": [64, 40], "preferences": [{"type": "fewer", "tiles": "paved"}],
                "constraints": [{"type": "pin", "at": at, "tiles": "house"} for at in towns]
                + others})
            self.weft("generate", "towns.json", "--seed", seed, "-o", "map.json")
            self.weft("verify", "towns.json", "map.json")
            built = sum(name != "field" for name in names_in("map.json"))
            self.assertLessEqual(built, 1.5 * spanning_tree(towns))

    def test_statistics_report_each_preference_and_the_shares_by_tag(self):
        run = self.weft("generate", TOWNS, "--seed", 1, "--effort", 0.1, "-o", "m.json", "--stats")
        stats, names = json.loads(run.stderr), names_in("m.json")
        paved, bends = len(names) - names.count("field") - 5, names.count("bend")
        self.assertEqual(stats["preferences"], [
            {"label": "preferences[0] (fewer)", "measure": paved, "cost": paved},
            {"label": "preferences[1] (fewer_bends)", "measure": bends, "cost": bends / 2}])
        self.assertEqual(stats["cost"], paved + bends / 2)
        self.assertEqual(stats["tag_shares"], {"paved": paved / len(names)})
        self.assertGreater(stats["rounds"], 0)

    def test_a_tag_counts_each_cell_once(self):
        tiles = [tile | {"tags": ["any", tile["name"] + "s", "any"]} for tile in ROADS["tiles"]]
        run = self.weft("generate", self.write("m.json", ROADS | {"tiles": tiles}), "--seed", 1,
                        "--stats")
        stats = json.loads(run.stderr)
        self.assertEqual(stats["tag_shares"],
                         {"any": 1} | {name + "s": part for name, part in stats["shares"].items()})

    def test_statistics_have_the_length_of_each_walk(self):
        run = self.weft("generate", EXAMPLES / "constraints" / "path.json", "--seed", 1, "--stats",
                        "--to", "json")
        self.assertEqual(json.loads(run.stderr)["walk_steps"],
                         [len(walk) - 1 for walk in json.loads(run.stdout)["walks"]])

    def test_a_gif_shows_the_first_map_being_made_and_ends_on_the_last(self):
        self.weft("generate", TOWNS, "--seed", 1, "--effort", 0.1, "--duration", 1, "--fps", 12,
                  "-o", "a.gif", "-o", "a.png")
        with Image.open("a.gif") as film, Image.open("a.png") as still:
            colors = {color for _, color in still.convert("RGB").getcolors()}
            undecided = []
            for frame in range(film.n_frames):
                film.seek(frame)
                undecided.append(sum(count for count, color in film.convert("RGB").getcolors()
                                     if color not in colors) / film.width / film.height)
            self.assertEqual(film.convert("RGB").tobytes(), still.convert("RGB").tobytes())
        self.assertEqual(len(undecided), 13)
        self.assertGreater(undecided[1], 0.2)

    def test_bad_preferences_are_explained(self):
        for preference, phrase in [
                ({"type": "fewr", "tiles": "bend"}, '"fewer"'),
                ({"type": "fewer"}, "tiles"),
                ({"type": "fewer", "tiles": "bent"}, '"bend"'),
                ({"type": "fewer", "tiles": "bend", "strength": 0}, "strength"),
                ({"type": "fewer", "tiles": "bend", "strength": 1001}, "at most 1000"),
                ({"type": "share", "tiles": "bend", "target": 2}, "target"),
                ({"type": "more", "tiles": "bend", "at": [99, 0]}, "map"),
                ({"type": "shorter"}, "path constraint"),
                ({"type": "fewer_loops"}, "via"),
                ({"type": "connected", "via": "road"}, "connected")]:
            self.write("bad.json", ROADS | {"preferences": [preference]})
            self.refuses(["generate", "bad.json"], "preferences[0]", phrase)
        self.refuses(["world", self.write("bends.json", BENDS)], "preferences[0]")
        for effort in ("0", "-1", "nan", "2e6", "much"):
            self.refuses(["generate", "bends.json", f"--effort={effort}"], "above 0")


class Resembling(Case):
    def setUp(self):
        super().setUp()
        # Rows are alike throughout, so a plain map of few rows shows few of the letters.
        self.write("rows.txt", "".join(letter * 6 + "\n" for letter in "abcdefghij"))
        self.write("cave.txt", "\n".join(SAMPLE))

    def on_terminal(self, *arguments):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.weft("generate", *arguments, "--seed", 1, stderr=terminal)
        os.write(terminal, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(screen, 4096)
        return shown.decode()

    def test_the_map_comes_nearer_to_the_sample_and_keeps_its_rules(self):
        def measure(effort):
            run = self.weft("generate", "cave.txt", "--size", "24x16", "--seed", 1, "--resemble",
                            "--effort", effort, "--stats")
            self.assertLessEqual(windows(run.stdout.splitlines(), 2), windows(SAMPLE, 2))
            return json.loads(run.stderr)["preferences"][0]["measure"]

        self.assertLess(measure(0.3), measure(1e-9))

    def test_a_poor_map_names_the_option_once_and_only_on_a_terminal(self):
        poor = ["rows.txt", "--size", "6x4", "--maps", 3]
        shown = self.on_terminal(*poor)
        self.assertEqual(shown.count("--resemble"), 1)
        self.assertIn("only 40% of its sample's tiles", shown)
        run = self.weft("generate", *poor, "--seed", 1, "--stats=-", "-o", "{seed}.txt")
        self.assertFalse(run.stderr)
        self.assertEqual(json_lines(run.stdout)[0]["sample_tiles"], {"used": 4, "share": 0.4})

    def test_one_tile_of_two_is_poor(self):
        self.write("two.txt", "...\n...\n..#\n")
        self.write("one.json", {"size": [5, 5], "sample": {"file": "two.txt"},
                                "constraints": [{"type": "ban", "tiles": "#"}]})
        self.assertIn("--resemble", self.on_terminal("one.json"))

    def test_other_maps_get_no_advice(self):
        for arguments in (["rows.txt", "--size", "6x5"],
                          ["rows.txt", "--size", "6x4", "--resemble", "--effort", 0.01],
                          [self.write("flat.txt", "...\n...\n")],
                          [self.write("field.json", {"tiles": ROADS["tiles"][:1]})]):
            self.assertNotIn("--resemble", self.on_terminal(*arguments))


class Choosing(Case):
    def setUp(self):
        super().setUp()
        self.write("bends.json", BENDS)

    def ranking(self, *options):
        lines = json_lines(self.weft(*SERIES, "--stats", *options).stderr)
        self.assertGreater(len({line["cost"] for line in lines}), 3)
        return [line["seed"] for line in sorted(lines, key=lambda line: line["cost"])]

    def test_the_best_are_kept_in_order_with_any_number_of_threads(self):
        best = self.ranking("-o", "all/{seed}.json")[:4]
        for threads in (1, 2, 5):
            run = self.weft(*SERIES, "--best", 4, "--threads", threads, "--to", "json",
                            "-o", f"{threads}/{{seed}}.json", "--stats=stats.log")
            self.assertEqual(re.findall(r'"seed": *"(\d+)"', run.stdout), best)
            self.assertIn(f"best 1: seed {best[0]}, cost ", run.stderr)
            kept = Path(str(threads)).iterdir()
            self.assertEqual({path.name: path.read_bytes() for path in kept},
                             {f"{seed}.json": Path(f"all/{seed}.json").read_bytes()
                              for seed in best})
            self.assertEqual(len(Path("stats.log").read_text().splitlines()), 12)

    def test_the_one_best_map_needs_no_seed_in_its_name(self):
        best = self.ranking("-o", "{seed}.csv")[0]
        self.weft(*SERIES, "--best", 1, "-o", "best.csv")
        self.assertEqual(Path("best.csv").read_bytes(), Path(f"{best}.csv").read_bytes())
        self.refuses([*SERIES, "--best", 2, "-o", "two.csv"], "{seed}")
        self.refuses([*SERIES, "--best", 1, "--partial", "one.csv"], "{seed}")
        self.refuses([*SERIES, "--best", 13], "more than the 12")

    def test_a_sheet_has_the_maps_in_order(self):
        small = ["--size", "6x5", "--effort", 0.002]
        best = self.ranking(*small, "-o", "{seed}.png")[:3]
        for options, seeds in (([], range(1, 13)), (["--best", 3], best)):
            self.assertFalse(self.weft(*SERIES, *small, *options, "--sheet", "sheet.png").stdout)
            sheet = pixels("sheet.png")
            places = [find_picture(sheet, f"{seed}.png") for seed in seeds]
            self.assertNotIn(None, places)
            self.assertEqual(places, sorted(set(places)))

    def test_captions_tell_seeds_and_costs_apart(self):
        def sheet(seed, strength, *options):
            self.write("one.json", {"size": [2, 2], "tiles": ROADS["tiles"][:1], "preferences": [
                {"type": "fewer", "tiles": "field", "strength": strength}]})
            self.weft("generate", "one.json", "--maps", 1, "--seed", seed, "--sheet", "s.png",
                      *options)
            return pixels("s.png")

        self.assertNotEqual(sheet(1, 1), sheet(2, 1))
        self.assertEqual(sheet(1, 1), sheet(1, 2))
        self.assertNotEqual(sheet(1, 1, "--best", 1), sheet(1, 2, "--best", 1))
        self.assertGreater(len(sheet(1, 1, "--scale", 2)), len(sheet(1, 1)))

    def test_without_a_map_there_is_no_sheet(self):
        self.weft("generate", self.write("loner.json", LONER), "--maps", 2, "--sheet", "s.png",
                  status=1)
        self.assertFalse(Path("s.png").exists())

    def test_a_sheet_that_cannot_be_written_is_refused_at_once(self):
        self.draw("cave.png")
        self.refuses([*SERIES, "--sheet", "s.gif"], ".png")
        self.refuses([*SERIES, "--sheet", "{seed}.png"], "no seed")
        self.refuses([*SERIES, "--sheet", "s.png", "--scale", 100], "beyond the limit")
        self.refuses([*SERIES, "--sheet", "1.png", "-o", "{seed}.png"], "two outputs")
        self.refuses([*SERIES, "--sheet", "s.png", "--stats=s.png"], "two outputs")
        self.refuses(["generate", "cave.png", "--maps", 2, "--sheet", "cave.png"], "input")
