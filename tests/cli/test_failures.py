"""Maps that are impossible, searches that give up, and input that is bad."""

import json
import os
from pathlib import Path

from PIL import Image

from support import ENDLESS, LONER, ROADS, Case, dominoes, json_lines


class NoMap(Case):
    def test_a_tile_that_may_not_touch_itself(self):
        self.write("loner.json", LONER)
        self.assertEqual(self.weft("generate", "loner.json", "--size", "1x1").stdout, "x\n")
        for options in (["2x1"], ["1x2"], ["1x1", "--wrap", "x"], ["1x1", "--wrap", "y"]):
            run = self.weft("generate", "loner.json", "--size", *options, status=1)
            self.assertRegex(run.stderr, r"loner.json: seed \d+: impossible: .* cell \[\d, \d\]")
            self.assertEqual(run.stdout, "")

    def test_a_contradiction_names_its_cell_and_constraint(self):
        self.write("clash.json", ROADS | {"constraints": [
            {"type": "pin", "at": [5, 3], "tiles": "bend"},
            {"type": "pin", "at": [5, 3], "tiles": "field"},
        ]})
        run = self.weft("generate", "clash.json", "--stats=-", status=1)
        line = json.loads(run.stdout)
        self.assertEqual((line["outcome"], line["cell"]), ("impossible", [5, 3]))
        self.assertIn("pin", line["constraint"])
        self.assertIn(f"{line['constraint']} cannot hold at cell [5, 3]", run.stderr)

    def test_a_proof_by_search(self):
        self.write("odd.json", dominoes(3))
        for recovery in ("backtrack", "restart", "patch"):
            run = self.weft("generate", "odd.json", "--recovery", recovery, status=1)
            self.assertIn("impossible: every choice fails", run.stderr)

    def test_giving_up_is_not_called_impossible_and_every_seed_is_tried(self):
        run = self.weft("generate", self.write("hard.json", ENDLESS), "--time-limit", 0.02,
                        "--seed", 4, "--maps", 2, "--stats=-", status=3)
        self.assertEqual([(line["outcome"], line["limit"]) for line in json_lines(run.stdout)],
                         [("gave-up", "time")] * 2)
        for seed in (4, 5):
            self.assertIn(f"seed {seed}: gave up at the time limit", run.stderr)
        self.assertNotIn("impossible", run.stderr)


class BadInput(Case):
    def test_files_that_cannot_be_read(self):
        os.mkdir("folder.json")
        self.refuses(["generate", "absent.json"], "absent.json", "No such file")
        self.refuses(["generate", "folder.json"], "folder.json")
        self.refuses(["generate", self.write("map.doc", "text")], "map.doc")

    def test_empty_and_cut_files_of_each_kind(self):
        for name in (self.write("a.json", ROADS), self.draw("a.png"), self.write_tileset("a")):
            whole = Path(name).read_bytes()
            for kept in (0, 5, len(whole) // 2):
                Path(name).write_bytes(whole[:kept])
                self.refuses(["generate", name, "-o", "out.png", "--stats=log"], name)
        self.refuses(["generate", self.write("a.txt", "")], "a.txt")
        self.refuses(["generate", "-"], "standard input", input="")

    def test_a_fault_is_placed(self):
        self.write("comma.json", '{\n"weft": 1,\n"size": [4 4]\n}')
        self.refuses(["generate", "comma.json"], "comma.json", "3")
        self.refuses(["generate", self.write("ragged.txt", "abc\nab\nabc\n")], "ragged.txt", "2")

    def test_unknown_words_in_a_model(self):
        self.write("key.json", ROADS | {"constriants": []})
        self.refuses(["generate", "key.json"], "key.json", 'did you mean "constraints"')
        self.write("tile.json", ROADS | {"constraints": [{"type": "ban", "tiles": "feild"}]})
        self.refuses(["generate", "tile.json"], "tile.json", 'did you mean "field"')

    def test_a_place_that_the_size_leaves_out(self):
        self.write("a.json", ROADS | {"constraints": [{"type": "pin", "at": [9, 1],
                                                       "tiles": "bend"}]})
        self.refuses(["generate", "a.json", "--size", "4x4"], "a.json", "4x4")

    def test_options_that_do_not_suit_the_input(self):
        self.refuses(["generate", self.write_tileset("Rails"), "--subset", "Bear"], '"Bare"')
        self.refuses(["generate", self.draw("cave.png"), "--symmetry", "9"], "symmetry")
        self.refuses(["generate", "cave.png", "--pattern", 3, "--neighbors", 4], "neighbors")
        self.refuses(["generate", self.write("roads.json", ROADS), "--pattern", 3], "pattern")
        self.refuses(["generate", "roads.json", "--size", "4x4x4"], "roads.json")

    def test_a_size_beyond_the_limit(self):
        self.refuses(["generate", self.write("a.json", ROADS), "--size", "60000x60000"], "cells")

    def test_a_photograph_as_the_sample(self):
        Image.effect_noise((200, 200), 60).save("photo.png")
        self.refuses(["generate", "photo.png"], "photo.png", "patterns")

    def test_a_message_carries_no_terminal_commands(self):
        self.write("a.json", ROADS | {"\x1b[2J": 1})
        self.assertNotIn("\x1b", self.weft("generate", "a.json", status=2).stderr)
