"""No option is silently ignored: a walk over all those that --help lists."""

import re
import shutil
from pathlib import Path

from support import EXAMPLES, ROADS, SAMPLE, Case

ADDS, REPLACES, REFUSED = "adds", "replaces", "refused"

# A command line for each kind of input and output.
RUNS = {
    "tiles": "generate roads.json --seed 1",
    "picture": "generate roads.json --seed 1 -o out/a.png",
    "film": "generate roads.json --seed 1 -o out/a.gif",
    "path": "generate path.json --seed 1 -o out/a.png",
    "path as text": "generate path.json --seed 1",
    "preferences": "generate prefer.json --seed 1",
    "series": "generate prefer.json --seed 1 --maps 2 --effort 0.01",
    "fill": "generate roads.json --seed 1 --fill other.txt",
    "sample": "generate samples/Cave.png --seed 1 --size 12x8",
    "text sample": "generate cave.txt --seed 1 --size 12x8",
    "Tiled sample": "generate roads.tmx --seed 1 --size 12x8",
    "tileset": "generate tilesets/Lines.xml --seed 1 --size 12x8",
    "folder": "generate tilesets/Lines --seed 1 --size 12x8",
    "sample job": "batch samples.xml --only 1 --seed 1 -o out",
    "tiled job": "batch samples.xml --only 2 --seed 1 -o out",
    "world": "world roads.json --seed 1",
    "pack": "pack roads.json",
    "sudoku": "solve open.sdk",
    "sudoku picture": "solve open.sdk -o out/a.png",
    "invent": "invent sudoku --seed 1",
    "instance": "invent sums.json --clues a --seed 1",
    "grade": "solve one.sdk --grade",
    "flatzinc": "flatzinc best.fzn",
}

# For each option: a run that it suits, what a repeat does, and two values. A flag has only the run.
OPTIONS = {
    "--size": ("tiles", REPLACES, "4x4", "6x6"),
    "--wrap": ("tiles", REPLACES, "xy", "x"),
    "--seed": ("tiles", REPLACES, "2", "3"),
    "--maps": ("tiles", REPLACES, "3", "4"),
    "--best": ("series", REPLACES, "1", "2"),
    "--only": ("batch samples.xml --seed 1 -o out", REFUSED, "1", "2"),
    "--output": ("tiles", ADDS, "out/b.json", "out/c.json"),
    "--to": ("tiles", REFUSED, "json", "csv"),
    "--sheet": ("series", REFUSED, "out/b.png", "out/c.png"),
    "--scale": ("picture", REPLACES, "2", "3"),
    "--walks": ("path",),
    "--partial": ("generate roads.json --seed 1 --fill broken.csv", ADDS, "out/b.txt", "out/c.txt"),
    "--duration": ("film", REPLACES, "0.2", "0.4"),
    "--fps": ("film", REPLACES, "1", "2"),
    "--stats": ("tiles", REFUSED, "out/b.log", "out/c.log"),
    "--subset": ("tileset", REFUSED, "Bare", "Other"),
    "--as": ("generate samples/Cave.png --seed 1 --tile-size 1", REPLACES, "sample", "tileset"),
    "--tile-size": ("sample", REPLACES, "3", "2"),
    "--offset": ("generate samples/Cave.png --seed 1 --as sample --tile-size 2 --size 3x2",
                 REPLACES, "0,0", "1,1"),
    "--pixel-size": ("sample", REPLACES, "7", "1"),
    "--tolerance": ("sample", REPLACES, "255", "1"),
    "--probes": ("folder", REPLACES, "1", "2"),
    "--layer": ("Tiled sample", REFUSED, "Absent", "Other"),
    "--pattern": ("sample", REPLACES, "1", "2"),
    "--neighbors": ("Tiled sample", REPLACES, "4", "8"),
    "--symmetry": ("sample", REPLACES, "mirror", "rotate"),
    "--sample-wrap": ("text sample", REPLACES, "true", "false"),
    "--ground": ("sample", REPLACES, "true", "false"),
    "--resemble": ("sample",),
    "--connected": ("tiles", REFUSED, "field", "line"),
    "--fill": ("tiles", REFUSED, "broken.csv", "other.txt"),
    "--redo": ("fill", ADDS, "0,0,5x8", "7,0,5x8"),
    "--mask": ("tiles", REFUSED, "mask.txt", "cave.txt"),
    "--classes": ("tiles", REFUSED, "broken.csv", "other.txt"),
    "--effort": ("preferences", REPLACES, "0.0001", "0.01"),
    "--time-limit": ("generate roads.json --seed 1 --size 150x150", REPLACES, "1e-9", "1000"),
    "--threads": ("tiles", REPLACES, "1", "2"),
    "--propagation": ("generate roads.json --seed 1 --size 4x4", REPLACES, "check", "full"),
    "--order": ("tiles", REPLACES, "scanline", "fewest"),
    "--recovery": ("generate roads.json --seed 1 --size 4x4 --propagation check", REPLACES,
                   "learn", "restart"),
    "--region": ("world", REFUSED, "0,0,4x4", "9,9,4x4"),
    "--block-size": ("world", REPLACES, "16", "24"),
    "--max-period": ("world stripes.txt --seed 1", REPLACES, "1", "8"),
    "--format": ("sudoku", REPLACES, "nonogram", "sudoku"),
    "--all": ("sudoku",),
    "--solutions": ("flatzinc best.fzn --all", REPLACES, "1", "2"),
    "--count": ("sudoku",),
    "--unique": ("sudoku",),
    "--data": ("solve sums.json", REFUSED, "two.json", "three.json"),
    "--hint": ("sudoku",),
    "--grade": ("invent", REPLACES, "medium", "easy"),
    "--clues": ("invent sums.json --seed 1", ADDS, "b", "a"),
    "--symmetric": ("invent", REPLACES, "turn", "left-right"),
    "--free": ("flatzinc",),
    "--improving": ("flatzinc",),
    "--statistics": ("flatzinc",),
    "--milliseconds": ("flatzinc", REPLACES, "100000", "200000"),
    "--verbose": ("flatzinc",),
    "--help": ("tiles",),
    "--version": ("tiles",),
}

# These say how to search, or for how long, and an easy run may end the same way whatever they say.
SEARCH = {"--threads", "--time-limit", "--milliseconds", "--propagation", "--order", "--recovery",
          "--max-period"}

# The other cases in which an option holds, and the result is as it would be without.
UNCHANGED = {
    "--partial": set(RUNS),  # nothing fails
    "--as": {"sample", "text sample", "Tiled sample"},  # they are samples anyway
    "--sample-wrap": {"sample", "sample job"},  # and these wrap anyway
    "--probes": {"folder"},  # its tiles differ in the middle of an edge
    "--only": {"sample job"},
    "--seed": {"sudoku", "sudoku picture", "grade", "flatzinc"},  # it only steers the search
    "--symmetric": {"instance"},  # every clue is needed
    "--free": {"flatzinc"},
    "--solutions": {"flatzinc"},  # the best is one solution
}


class Options(Case):
    def setUp(self):
        super().setUp()
        self.write("roads.json", ROADS)
        self.write("prefer.json", ROADS | {"preferences": [
            {"type": "share", "tiles": "bend", "target": 0.6}]})
        shutil.copy(EXAMPLES / "constraints" / "path.json", ".")
        self.weft("generate", "roads.json", "--seed", 9, "-o", "other.txt", "-o", "roads.tmx")
        self.write("broken.csv", "field,field,field\nfield,bend,field\nfield,field,field\n")
        self.write("mask.txt", "##\n#.\n")
        self.write("cave.txt", "\n".join(SAMPLE))
        self.write("stripes.txt", "abab\nabab\n")
        self.draw("samples/Cave.png")
        self.write_tileset("tilesets/Lines")
        self.write("samples.xml", '<samples><overlapping name="Cave" size="12"/>'
                                  '<simpletiled name="Lines" size="12"/></samples>')
        self.write("open.sdk", "12343412........")
        self.write("one.sdk", "1.....2..3.....4")
        self.write("sums.json", {
            "data": {"n": 9}, "constraints": ["all(x + y == n for x, y in zip(a, b))"],
            "variables": [{"names": ["a", "b"], "shape": [6], "min": 0, "max": 9}]})
        self.write("two.json", {"n": 2})
        self.write("three.json", {"n": 3})
        self.write("best.fzn", "var 1..5: a :: output_var;\nsolve :: int_search([a], input_order, "
                               "indomain_min, complete) maximize a;\n")

    def listed(self, *command):
        return set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", self.weft(*command, "-h").stdout, re.M))

    def outcome(self, run, *options):
        """The status, standard output and files; and apart from them, the messages."""
        done = self.weft(*RUNS.get(run, run).split(), *options, status=None)
        files = {str(path): path.read_bytes() for path in Path("out").glob("*")}
        shutil.rmtree("out", ignore_errors=True)
        return (done.returncode, done.stdout, files), done.stderr

    def spelt(self, option):
        return [f"{option}={value}" for value in OPTIONS[option][2:]] or [option]

    def test_every_option_is_walked(self):
        self.assertEqual(set(OPTIONS), self.listed())

    def test_a_command_refuses_the_options_that_it_does_not_list(self):
        for command in re.findall(r"^  weft (\w+) .*\[OPTIONS]", self.weft("-h").stdout, re.M):
            for option in set(OPTIONS) - self.listed(command):
                self.refuses([command, "roads.json", self.spelt(option)[0]],
                             f"{option} is not an option of {command}")

    def test_an_option_changes_any_run_or_is_an_error(self):
        for run, line in RUNS.items():
            plain = self.outcome(run)
            self.assertEqual(plain[0][0], 0, plain[1])
            for option in sorted(self.listed(line.split()[0]) - SEARCH):
                with self.subTest(run=run, option=option):
                    result, messages = self.outcome(run, self.spelt(option)[0])
                    if run not in UNCHANGED.get(option, ()):
                        self.assertNotEqual((result, messages), plain)

    def test_repeating_a_value_changes_nothing(self):
        for option in sorted(set(OPTIONS) - {"--output", "--partial"}):
            with self.subTest(option):
                run, word = OPTIONS[option][0], self.spelt(option)[-1]
                # These print times.
                kept = 1 if option in ("--stats", "--statistics") else 3
                self.assertEqual(self.outcome(run, word, word)[0][:kept],
                                 self.outcome(run, word)[0][:kept])

    def test_a_second_value_adds_or_is_said_to_replace_or_is_refused(self):
        for option, (run, *repeat) in OPTIONS.items():
            if not repeat:
                continue
            with self.subTest(option):
                kind, one, other = repeat
                both, messages = self.outcome(run, *self.spelt(option))
                if kind == REFUSED:
                    self.assertEqual(both, (2, "", {}))
                    self.assertIn(f'{option} is given twice, as "{one}" and as "{other}"', messages)
                    continue
                first, last = (self.outcome(run, word)[0] for word in self.spelt(option))
                if option not in ("--threads", "--milliseconds"):
                    self.assertNotEqual(first, last)
                if kind == ADDS:
                    self.assertNotIn(both, (first, last))
                    self.assertNotEqual(both[0], 2, messages)
                else:
                    self.assertEqual(both, last)
                    self.assertIn(f"{option} is given twice: {other} replaces {one}", messages)

    def test_an_error_names_what_the_option_lacks(self):
        for run, options, phrase in [
                ("tiles", "--scale 2", "--scale is for pictures"),
                ("world", "--scale 2", "--scale is for pictures"),
                ("batch samples.xml", "--scale 2", "--scale is for pictures"),
                ("tiles", "--effort 2", '--effort is for a model with "preferences"'),
                ("tiles", "--maps 2 --best 1", '--best is for a model with "preferences"'),
                ("tiles", "--resemble", "resemble applies to a sample"),
                ("preferences", "--best 1", "--best is for several maps"),
                ("tiles", "--sheet a.png", "--sheet is for several maps"),
                ("picture", "--fps 5", "--fps is for a GIF"),
                ("picture", "--walks", '"path" constraint'),
                ("tiled job", "--pattern 2", "<overlapping>"),
                ("sample job", "--subset Bare", "<simpletiled>"),
                ("sudoku", "--free", "--free is for FlatZinc"),
                ("sudoku picture", "--count", "--count is for text"),
                ("invent", "--size 4x4x2", "flat"),
                ("tileset", "--as sample", "not read as a sample"),
                ("folder", "--tile-size 3", "each picture in a folder"),
                ("sample", "--tile-size 2x2x2", "no depth"),
                ("sample", "--pattern 2 --neighbors 4", "either"),
                ("text sample", "--as sample --tile-size 2", "are for a picture"),
                ("Tiled sample", "--as sample --tile-size 2", "are for a picture")]:
            self.refuses([*RUNS.get(run, run).split(), *options.split()], phrase)

    def test_one_output_or_job_that_suits_is_enough(self):
        self.weft(*RUNS["tiles"].split(), "--partial", "a.gif", "--scale", 2, "--fps", 5)
        self.weft("batch", "samples.xml", "--pattern", 2, "--subset", "Bare")

    def test_the_shorter_of_two_time_limits_holds(self):
        names = [f"x{number}" for number in range(30)]
        self.write("pigeons.fzn", "".join(f"var 1..29: {name};\n" for name in names) + "".join(
            f"constraint int_ne({a}, {b});\n" for a in names for b in names if a < b)
            + "solve satisfy;\n")
        for limits in ("-t 50 --time-limit 1e6", "--time-limit 0.05 -t 1000000000"):
            self.assertIn("UNKNOWN", self.weft("flatzinc", "pigeons.fzn", *limits.split()).stdout)

    def test_every_rectangle_is_redone_and_nothing_else(self):
        old = Path("other.txt").read_text("utf-8").splitlines()
        areas = [{(x, y) for x in range(left, left + 5) for y in range(1, 7)} for left in (0, 7)]
        changed = set()
        for seed in range(5):
            new = self.weft("generate", "roads.json", "--fill", "other.txt", "--seed", seed,
                            "--redo", "0,1,5x6", "--redo", "-5,1,5x6").stdout.splitlines()
            changed |= {(x, y) for y in range(8) for x in range(12) if old[y][x] != new[y][x]}
        self.assertTrue(all(changed & area for area in areas))
        self.assertLessEqual(changed, areas[0] | areas[1])
        self.refuses([*RUNS["fill"].split(), "--redo", "11,2,2x1", "--redo", "0,0,1x1"],
                     "at 11,2 leaves the 12x8 map")
