"""Inventing instances of any model."""

import json
from pathlib import Path

from support import EXAMPLES, Case, json_lines

SMALL = {"h": 6, "w": 6}
GENRES = {"skyscrapers": ("left,right,top,bottom,height", {"n": 4}),
          "kakuro": ("across,down", {"layout": ["#####", "#..##", "#....", "##...", "###.."]}),
          "akari": ("board", SMALL), "masyu": ("pearls", SMALL),
          "nurikabe": ("size", SMALL | {"largest": 5}), "logic-grid": ("clue", {})}


def rules(genre):
    return EXAMPLES / "puzzles" / f"{genre}.json"


class Inventing(Case):
    def invent(self, genre, *options, status=0):
        clues, data = GENRES[genre]
        return self.weft("invent", rules(genre), "--clues", clues, "--data", json.dumps(data),
                         "--seed", 1, *options, status=status)

    def solve(self, genre, instance, *options, status=0):
        return self.weft("solve", rules(genre), "--data", json.dumps(instance), *options,
                         status=status).stdout

    def test_each_genre_gets_one_solution_which_hints_reach(self):
        for genre in GENRES:
            with self.subTest(genre):
                instance = json.loads(self.invent(genre).stdout)
                self.assertEqual(self.solve(genre, instance, "--count"), "1\n")
                self.assertRegex(self.solve(genre, instance, "--grade"), r"^[1-9]\d*\.\d \w+\n$")

    def test_no_given_is_needless(self):
        instance = json.loads(self.invent("skyscrapers").stdout)
        for side in ("left", "right", "top", "bottom"):
            for k, letter in enumerate(instance[side]):
                fewer = instance | {side: instance[side][:k] + "." + instance[side][k + 1:]}
                self.solve("skyscrapers", fewer, "--unique", status=int(letter != "."))

    def test_symmetric_clues(self):
        for how, turned in [("turn", lambda rows: [row[::-1] for row in rows[::-1]]),
                            ("left-right", lambda rows: [row[::-1] for row in rows]),
                            ("top-bottom", lambda rows: rows[::-1])]:
            board = json.loads(self.invent("akari", f"--symmetric={how}").stdout)["board"]
            line = self.weft("invent", "sudoku", f"--symmetric={how}", "--seed", 1).stdout
            for rows in (board, [line[k:k + 9] for k in range(0, 81, 9)]):
                blanks = [[letter == "." for letter in row] for row in rows]
                self.assertEqual(blanks, turned(blanks), how)

    def test_a_wanted_grade(self):
        for wanted, least, most in [("easy", 1, 2.9), ("4-5.5", 4, 5.5)]:
            self.weft("invent", "sudoku", "--grade", wanted, "--seed", 1, "--maps=2", "-o", "a.sdk")
            lines = self.weft("solve", "a.sdk", "--grade").stdout.splitlines()
            self.assertEqual([least <= float(line.split()[0]) <= most for line in lines],
                             [True] * 2)
        said = self.invent("skyscrapers", "--grade", "50-60", "--time-limit", 0.1, status=3)
        self.assertEqual((said.stdout, "gave up" in said.stderr), ("", True))

    def test_a_series_is_the_same_in_files_in_lines_and_on_any_threads(self):
        lines = json_lines(self.invent("skyscrapers", "--maps", 3, "--to=json", "-p", 1).stdout)
        self.invent("skyscrapers", "--maps", 3, "-o", "day-{seed}.json", "-p", 3)
        self.assertEqual([json.loads(Path(f"day-{k}.json").read_text()) for k in (1, 2, 3)], lines)
        self.assertNotEqual(lines[0], lines[1])

    def test_bad_requests(self):
        start = ["invent", rules("akari"), "--seed", 1]
        for options, phrase in [([], "--clues"), (["--clues", "bord"], '"board"'),
                                (["--clues", "board", "--size", "5x5"], "--data"),
                                (["--clues", "board", "--grade", "7-2"], "a lower grade"),
                                (["--clues", "board", "--maps", 2, "-o", "a.json"], "{seed}")]:
            self.refuses(start + options, phrase)
        self.refuses(["invent", "sudoku", "--clues", "a"], "JSON model")
