"""Solving, iterating, counting and optimising."""

import json
import unittest

import weft
from common import EXAMPLES, run_weft


def queens(count, *more):
    return {"variables": [{"names": "q", "shape": [count], "min": 0, "max": count - 1}],
            "constraints": ["all_different(q)", "all_different(r + c for c, r in enumerate(q))",
                            "all_different(r - c for c, r in enumerate(q))", *more]}


class Puzzles(unittest.TestCase):
    def test_a_path_and_a_dict_answer_as_the_command_line_does(self):
        path = EXAMPLES / "puzzles" / "zebra.json"
        expected = json.loads(run_weft("solve", path, "--to=json"))
        self.assertEqual(weft.solve(path), expected)
        self.assertEqual(weft.solve(json.loads(path.read_text())), expected)

    def test_an_instance_is_invented_explained_and_graded(self):
        path = EXAMPLES / "puzzles" / "akari.json"
        rules = weft.Puzzle(path, data={"h": 5, "w": 5})
        puzzle = weft.Puzzle(path, data=rules.invent("board", seed=1, grade=(1, 5)))
        self.assertEqual(puzzle.count(), 1)
        self.assertLessEqual(puzzle.grade(), 5)
        self.assertEqual(puzzle.hints()[0], puzzle.hints(all=True)[0])
        self.assertRaises(weft.GaveUp, rules.invent, "board", grade=(50, 60), time_limit=0.05)
        with self.assertRaises(weft.Impossible) as caught:
            weft.Puzzle(queens(4, "q[0] == 1", "q[2] == 1")).hints()
        self.assertIn({"constraint": "q[0] == 1"}, caught.exception.clash)

    def test_no_solution_is_none(self):
        self.assertIsNone(weft.solve(queens(3)))
        self.assertEqual((weft.count(queens(3)), list(weft.solutions(queens(3)))), (0, []))

    def test_counting_and_iterating(self):
        puzzle = weft.Puzzle(queens(8))
        self.assertEqual((puzzle.count(), puzzle.count(5)), (92, 5))
        self.assertEqual(len({tuple(each["q"]) for each in puzzle.solutions()}), 92)
        self.assertGreater(len({tuple(puzzle.solve(seed=seed)["q"]) for seed in range(9)}), 1)

    def test_optimising(self):
        puzzle = {**queens(8), "maximize": "10 * q[0] + q[7]"}
        best = max(10 * each["q"][0] + each["q"][7] for each in weft.solutions(queens(8)))
        objectives = [each.objective for each in weft.solutions(puzzle)]
        self.assertEqual((weft.solve(puzzle).objective, objectives[-1]), (best, best))
        self.assertEqual(objectives, sorted(set(objectives)))
        self.assertRaises(weft.InputError, weft.count, puzzle)

    def test_giving_up_keeps_the_best_so_far(self):
        puzzle = {**queens(20), "minimize": "sum(r * r * c for c, r in enumerate(q))"}
        with self.assertRaises(weft.GaveUp) as caught:
            weft.solve(puzzle, work_limit=3_000_000)
        self.assertEqual(sorted(caught.exception.best["q"]), list(range(20)))

    def test_a_text_of_sudokus(self):
        text = b"".join(run_weft("invent", "sudoku", "--seed", seed) for seed in (1, 2)).decode()
        answer = weft.solve(text, format="sudoku", index=1)
        digits = "".join(str(digit) for row in answer["grid"] for digit in row)
        self.assertRegex(digits, text.split()[1])
        self.assertRaises(weft.InputError, weft.solve, text, format="sudoku", index=2)
