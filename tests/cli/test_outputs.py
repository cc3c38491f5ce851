"""Where maps and statistics go, and what must never be overwritten."""

import json
import os
from pathlib import Path

from support import LONER, ROADS, Case, json_lines, pixels

GENERATE = ["generate", "roads.json", "--seed", "1"]


class Outputs(Case):
    def setUp(self):
        super().setUp()
        self.write("roads.json", ROADS)

    def test_files_hold_what_standard_output_would(self):
        names = {"png": "new/deep/a b.PNG", "json": "é.json", "csv": "a.csv", "text": "a.txt"}
        run = self.weft(*GENERATE, *[word for name in names.values() for word in ("-o", name)])
        self.assertEqual(run.stdout, "")
        self.assertEqual(set(self.files()), {"roads.json", *names.values()})
        for form, name in names.items():
            self.assertEqual(self.weft(*GENERATE, "--to", form, encoding=None).stdout,
                             Path(name).read_bytes())

    def test_a_file_and_standard_output_together(self):
        run = self.weft(*GENERATE, "-o", "a.json", "--to", "json")
        self.assertEqual(run.stdout, Path("a.json").read_text())

    def test_scale(self):
        self.weft(*GENERATE, "--size", "3x2", "-o", "small.png")
        self.weft(*GENERATE, "--size", "3x2", "-o", "big.png", "--scale", 3)
        self.assertEqual(pixels("big.png"), [[color for color in row for _ in range(3)]
                                             for row in pixels("small.png") for _ in range(3)])

    def test_outputs_that_cannot_be(self):
        os.mkdir("folder.png")
        self.refuses([*GENERATE, "-o", "a.bmp"], "a.bmp", ".png")
        self.refuses([*GENERATE, "--maps", 2, "-o", "a.png"], "a.png", "{seed}")
        self.refuses([*GENERATE, "--maps", 2, "--to", "png"], "one picture")
        self.refuses([*GENERATE, "-o", "a.png", "-o", "./a.png"], "two outputs")
        self.refuses([*GENERATE, "-o", "a.json", "--stats=new/../a.json"], "two outputs")
        self.refuses([*GENERATE, "-o", "a.txt", "-o", "folder.png"], "folder.png")
        self.refuses([*GENERATE, "-o", "roads.json/a.png"], "roads.json/a.png")
        self.refuses([*GENERATE, "-o", "a" * 5000 + ".png"], "too long")
        self.refuses([*GENERATE, "--size", "2000x2000", "--scale", 256, "-o", "a.png"], "limit")

    def test_an_output_is_never_the_input_by_any_name(self):
        os.symlink("roads.json", "soft.json")
        os.link("roads.json", "hard.json")
        os.symlink(".", "here")
        for name in ["roads.json", "./roads.json", os.path.abspath("roads.json"), "soft.json",
                     "hard.json", "here/roads.json", "new/../roads.json", "a/b/../../soft.json"]:
            self.refuses([*GENERATE, "-o", "a.png", "-o", name], name, "is an input")
            self.refuses([*GENERATE, f"--stats={name}"], name, "is an input")
        with open("roads.json") as model:
            self.refuses(["generate", "-", "-o", "roads.json"], "is an input", stdin=model)

    def test_an_output_is_never_a_file_that_the_input_names(self):
        self.write("cave.json", {"weft": 1, "sample": {"file": self.draw("cave-1.png")}})
        self.refuses(["generate", "cave.json", "--seed", 1, "-o", "cave-{seed}.png"], "is an input")
        self.refuses(["generate", self.write_tileset("Rails"), "-o", "Rails/line.png"],
                     "is an input")

    def test_an_impossible_map_leaves_the_old_file(self):
        self.weft("generate", self.write("loner.json", LONER), "-o", self.write("a.txt", "old"),
                  status=1)
        self.assertEqual(Path("a.txt").read_text(), "old")

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            self.refuses(GENERATE, "standard output", stdout=full)
            self.weft(*GENERATE, "-o", "map.json")
            for command in (["--help"], ["check", "roads.json"],
                            ["verify", "roads.json", "map.json"]):
                self.refuses(command, "standard output", stdout=full)

    def test_stats_have_a_line_for_each_map(self):
        run = self.weft(*GENERATE, "--maps", 3, "--stats")
        self.assertEqual(run.stdout, self.weft(*GENERATE, "--maps", 3).stdout)
        lines = json_lines(run.stderr)
        self.assertEqual([line["seed"] for line in lines], ["1", "2", "3"])
        for line in lines:
            self.assertEqual((line["input"], line["outcome"], line["size"], line["values"]),
                             ("roads.json", "solved", [12, 8], 7))
            self.assertGreater(min(line["decisions"], line["work"]), 0)

    def test_stats_are_the_same_wherever_they_go(self):
        self.weft(*GENERATE, "--stats=logs/run.jsonl")
        texts = [Path("logs/run.jsonl").read_text(), self.weft(*GENERATE, "--stats").stderr,
                 self.weft(*GENERATE, "--stats=-", "-o", "a.txt").stdout]
        lines = [json.loads(text) | {"seconds": 0} for text in texts]
        self.assertEqual(lines, [lines[0]] * 3)
