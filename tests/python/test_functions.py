"""Python's functions as constraints, against brute force."""

import itertools
import random
import unittest

import numpy as np

import weft
from common import CAVE, FREE, ROADS


def random_relation(seed, density):
    return lambda *values: random.Random(f"{seed} {values}").random() < density


class Oops(Exception):
    pass


def fail(*_):
    raise Oops


class OnPuzzles(unittest.TestCase):
    NUMBERS = {"variables": [{"names": ["a", "b", "c"], "min": -1, "max": 2}]}

    def test_calls_anywhere_in_an_expression_agree_with_python(self):
        expressions = ["f(a, b) and g(b, c, a)", "not f(a + b, c) or g(c, c, 1)",
                       "f(a, 2) + f(b, a) + g(a, b, c) == 2", "b != 0 and divides(b, a + c)",
                       "any(f(x, y) for x, y in zip([a, b], [b, c]))",
                       "(divides(a, c) if a else f(b, c)) != g(a > 0, b, 'word')"]
        for seed, expression in itertools.product(range(5), expressions):
            functions = {"f": random_relation(seed, 0.5), "g": random_relation(seed, 0.7),
                         "divides": lambda divisor, number: number % divisor == 0}
            every = (dict(zip("abc", each)) for each in itertools.product(range(-1, 3), repeat=3))
            expected = [values for values in every if eval(expression, {**functions, **values})]
            found = weft.solutions({**self.NUMBERS, "constraints": [expression]},
                                   functions=functions)
            self.assertCountEqual(found, expected, expression)

    def test_parameters_name_variables_of_any_shape_and_type(self):
        def rule(grid, lit, word, wanted='b"\\é'):
            return lit is True and word == wanted and grid == [[0, 1], [1, 1]]

        puzzle = {"variables": [{"names": "grid", "shape": [2, 2], "min": 0, "max": 1},
                                {"names": "lit", "values": [False, True]},
                                {"names": "word", "values": ["a", 'b"\\é']}],
                  "constraints": [rule]}
        self.assertEqual(list(weft.solutions(puzzle)),
                         [{"grid": [[0, 1], [1, 1]], "lit": True, "word": 'b"\\é'}])

    def test_a_function_is_forward_checked(self):
        names = [f"x{k}" for k in range(30)]
        chain = [weft.Predicate(lambda low, high: high == low + 1, *pair)
                 for pair in zip(names, names[1:])]
        puzzle = {"variables": [{"names": names, "min": 0, "max": 29}], "constraints": chain}
        self.assertEqual(weft.count(puzzle, work_limit=1_000_000), 1)

    def test_an_exception_comes_out_of_the_call(self):
        puzzle = weft.Puzzle({**self.NUMBERS, "constraints": [lambda a, b: 1 // (a - b) < 0]})
        for _ in range(2):
            self.assertRaises(ZeroDivisionError, puzzle.count)
        with self.assertRaisesRegex(TypeError, "returned None"):
            weft.solve({**self.NUMBERS, "constraints": [lambda a: None]})
        with self.assertRaisesRegex(weft.InputError, 'unknown name "d"'):
            weft.solve({**self.NUMBERS, "constraints": [lambda d: True]})

    def test_arguments_have_a_limit(self):
        puzzle = {"variables": [{"names": "v", "shape": [9000], "min": 0, "max": 1}],
                  "constraints": [lambda v: True]}
        self.assertRaisesRegex(weft.InputError, "limit of 16384 bytes", weft.solve, puzzle)


class OnMaps(unittest.TestCase):
    def test_a_map_exists_exactly_when_brute_force_finds_one(self):
        outcomes = set()
        for seed, wrap in itertools.product(range(40), ["none", "x"]):
            near, far = random_relation(seed, 0.35), random_relation(-seed, 0.6)

            def holds(rows):
                return far(rows[0][0], rows[1][2]) and all(
                    near(rows[0][x], rows[0][(x + 1) % 3], rows[1][x])
                    for x in range(3 if wrap == "x" else 2))

            model = weft.Model(FREE, wrap=wrap, constraints=[
                weft.Predicate(near, "here", "east", "south"),
                weft.Predicate(far, (0, 0), (-1, -1))])
            possible = any(holds([cells[:3], cells[3:]])
                           for cells in itertools.product("abc", repeat=6))
            outcomes.add(possible)
            if possible:
                self.assertTrue(holds(model.generate(seed).names.tolist()))
            else:
                self.assertRaises(weft.Impossible, model.generate, seed)
            cells = np.random.default_rng(seed).integers(3, size=(2, 3))
            self.assertEqual(bool(model.verify(cells)), holds(np.array([*"abc"])[cells].tolist()))
        self.assertEqual(outcomes, {False, True})

    def test_it_holds_on_patterns_and_after_redoing_and_improving(self):
        def no_thin_wall(west, here, east):
            return west + here + east != ".#."

        for options in [{}, {"resemble": True, "effort": 0.05}]:
            level = weft.generate(CAVE, size=(24, 24), seed=1, constraints=no_thin_wall, **options)
            self.assertNotIn(".#.", str(level))
            self.assertNotIn(".#.", str(level.redo((4, 4), (16, 16))))
        loose = weft.generate(CAVE, size=(24, 24), seed=1)
        self.assertIn("no_thin_wall", weft.verify(CAVE, loose, constraints=no_thin_wall)["message"])

    def test_it_is_named_in_a_clash_and_refused_by_worlds_and_packing(self):
        def never(here):
            return False

        model = weft.Model(ROADS, constraints=[never])
        with self.assertRaises(weft.Impossible) as caught:
            model.generate()
        self.assertEqual(caught.exception.clash, [{"constraint": "the function never"}])
        self.assertRaisesRegex(weft.InputError, "the function never", model.world)
        self.assertRaisesRegex(weft.InputError, "cannot be packed", model.pack)

    def test_an_exception_never_leaves_a_map_that_breaks_the_rule(self):
        left = [0]

        def differ(here, east):
            left[0] -= 1
            return fail() if left[0] == 0 else here != east

        model = weft.Model(FREE, size=(6, 6), constraints=[differ])
        expected = model.generate(1).cells
        for calls in range(1, 8):
            left[0], level = calls, model.start(1)
            self.assertRaises(Oops, level.solve)
            self.assertFalse(level.solved)
            np.testing.assert_array_equal(level.solve(), expected)

    def test_a_function_can_use_weft_but_not_its_own_map(self):
        def asks_a_puzzle(here):
            return weft.solve({"variables": [{"names": "x", "values": ["a"]}]})["x"] == here

        self.assertEqual(set(weft.generate(FREE, constraints=asks_a_puzzle).names.flat), {"a"})
        level = weft.Model(FREE, constraints=lambda here: level.reset()).start()
        self.assertRaisesRegex(weft.Error, "cannot use the search", level.solve)
