"""Objectives: large steps, the order of annotated searches, and the best so far when stopped."""

import itertools
import json
import re
import signal
from pathlib import Path
from subprocess import PIPE, TimeoutExpired

from support import PATIENCE, Case

MARKS = 16
PAIRS = list(itertools.combinations(range(MARKS), 2))

# A Golomb ruler of this size is easy to find, and far too hard to prove the shortest.
RULER = {"variables": [{"names": ["m"], "shape": [MARKS], "min": 0, "max": 1000}],
         "constraints": [f"all(m[i] < m[i + 1] for i in range({MARKS - 1}))",
                         f"all_different(m[j] - m[i] for j in range({MARKS}) for i in range(j))"],
         "minimize": "m[-1]"}

FLAT_RULER = "\n".join([
    *(f"var 0..1000: m{k} :: output_var;" for k in range(MARKS)),
    *(f"var 1..1000: d{i}_{j};" for i, j in PAIRS),
    *(f"constraint int_plus(m{i}, d{i}_{j}, m{j});" for i, j in PAIRS),
    f"constraint weft_all_different([{', '.join(f'd{i}_{j}' for i, j in PAIRS)}]);",
    f"solve minimize m{MARKS - 1};"])

CLIMB = """var 0..300: x :: output_var;
solve :: int_search([x], input_order, indomain_min, complete) maximize x;"""


class Optimizing(Case):
    def assert_ruler(self, marks):
        self.assertEqual(len(marks), MARKS)
        self.assertEqual(len({marks[j] - marks[i] for i, j in PAIRS}), len(PAIRS))

    def test_a_wide_objective_does_not_climb_by_one(self):
        model = {"variables": [{"names": ["x", "y"], "min": 0, "max": 10**6}],
                 "constraints": ["x + y <= 1200000"], "maximize": "5*x + 4*y"}
        run = self.weft("solve", self.write("m.json", model), "--all", "--to=json")
        lines = run.stdout.splitlines()
        self.assertEqual(json.loads(lines[-1]), {"x": 10**6, "y": 200000})
        self.assertLess(len(lines), 200)

    def test_only_a_free_search_leaves_the_annotated_order(self):
        def climb(*flags):
            output = self.weft("flatzinc", "-a", *flags, self.write("m.fzn", CLIMB)).stdout
            self.assertTrue(output.endswith("x = 300;\n----------\n==========\n"))
            return [int(value) for value in re.findall(r"x = (\d+);", output)]

        self.assertEqual(climb(), list(range(301)))
        self.assertLess(len(climb("-f")), 30)

    def stop_solving(self, number, *options):
        """Nothing shows when there is a first solution, so the signal comes ever later."""
        for delay in (0.1 * 2**k for k in range(10)):
            process = self.start("solve", self.write("m.json", RULER), "--to=json", *options,
                                 stdout=PIPE, stderr=PIPE)
            self.assertRaises(TimeoutExpired, process.wait, delay)
            process.send_signal(number)
            output, errors = process.communicate(timeout=PATIENCE)
            self.assertEqual(process.returncode, -number)
            if output:
                self.assertEqual(errors, b"weft: interrupted\n")
                return json.loads(output)
        self.fail("no solution was printed")

    def test_a_signal_prints_and_saves_the_best_so_far(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            best = self.stop_solving(number, "-o", f"{number}.json")
            self.assert_ruler(best["m"])
            self.assertEqual(json.loads(Path(f"{number}.json").read_text()), best)

    def test_a_signal_prints_the_best_so_far_for_minizinc(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start("flatzinc", "-v", self.write("m.fzn", FLAT_RULER), stdout=PIPE,
                                 stderr=PIPE, text=True)
            process.stderr.readline()
            self.assertIn("solution 1", process.stderr.readline())
            process.send_signal(number)
            output = process.communicate(timeout=PATIENCE)[0]
            self.assertEqual(process.returncode, -number)
            self.assertTrue(output.endswith(";\n----------\n"))
            self.assert_ruler([int(value) for value in re.findall(r"= (\d+);", output)])

    def test_the_time_limit_prints_the_best_so_far(self):
        for limit in (0.1 * 2**k for k in range(10)):
            best = json.loads(self.weft("solve", self.write("m.json", RULER), "--to=json",
                                        "--time-limit", limit, status=3).stdout)
            if best:
                break
        self.assert_ruler(best["m"])
