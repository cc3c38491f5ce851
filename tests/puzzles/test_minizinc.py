"""MiniZinc drives weft on models with known answers."""

import shutil
import subprocess
import unittest
from pathlib import Path

from support import PATIENCE, WEFT, Case

ROW = "array [0..3] of var 0..3: x;"
COUNTS = {
    """array [1..8] of var 1..8: q; constraint all_different(q) /\\
       all_different(i in 1..8)(q[i] + i) /\\ all_different(i in 1..8)(q[i] - i);""": 92,
    ROW + "constraint circuit(x);": 6,
    ROW + "array [0..3] of var 0..3: y; constraint inverse(x, y);": 24,
    ROW + "constraint table([x[0], x[1], x[1]], [| 0, 1, 1 | 0, 1, 2 | 3, 3, 3 |]);": 32,
    ROW + "constraint regular(x, 2, 2, [| 1, 2 | 1, 0 |], 1, 1..2);": 8,
    ROW + "constraint global_cardinality(x, [0, 1], [1, 2]);": 24,
    ROW + "constraint count(x, 2) = 3 /\\ max(x) = 3;": 4,
    "array [1..4] of var 0..3: x; constraint cumulative(x, [2, 0, 2, 1], [1, 2, 2, 0], 2);": 96,
    ROW + "constraint all_different(x) \\/ x[x[0]] = 3 + x[0];": 24,
    "var set of 1..5: s; constraint card(s) = 2 /\\ 3 in s;": 4,
    "array [1..0] of var set of 1..2: s;": 1,
    "array [1..0] of var float: f; array [1..2, 1..0] of var bool: b;": 1,
    "var set of {}: s; var set of 1..0: t; var 1..2: x;": 2,
    "var set of 1..2: s; constraint s = {};": 1,
    "array [1..2] of var set of 1..2: s; constraint s[1] = {} /\\ s[2] != s[1];": 3,
    "array [1..2] of var set of 1..3: s; constraint s[1] = {1, 3} /\\ card(s[2]) = 0;": 1,
    """array [1..0] of var 1..2: x; var 0..1: n; constraint all_different(x) /\\ circuit(x) /\\
       count(x, 1, n) /\\ inverse(x, x) /\\ global_cardinality(x, [1], [n]);""": 1,
}


@unittest.skipUnless(shutil.which("minizinc"), "needs MiniZinc")
class MiniZinc(Case):
    def minizinc(self, text, *flags):
        self.write("m.mzn", 'include "globals.mzn";' + text)
        return subprocess.run(["minizinc", "--solver", WEFT + ".msc", *flags, "m.mzn"],
                              capture_output=True, text=True, timeout=PATIENCE)

    def test_solutions_are_counted(self):
        for text, count in COUNTS.items():
            run = self.minizinc(text + "solve satisfy;", "-a")
            self.assertEqual(run.stdout.count("----------"), count, text + run.stderr)
            self.assertTrue(run.stdout.endswith("==========\n"))

    def test_the_shortest_ruler_is_proved(self):
        text = """array [1..6] of var 0..40: m;
                  constraint m[1] = 0 /\\ increasing(m);
                  constraint all_different(i, j in 1..6 where i < j)(m[j] - m[i]);
                  solve minimize m[6]; output ["\\(m[6])"];"""
        for flags in ([], ["-f"], ["-a", "-t", "100000"]):
            self.assertTrue(self.minizinc(text, *flags).stdout.endswith(
                "17\n----------\n==========\n"))

    def test_globals_arrive_whole(self):
        self.minizinc(ROW + "constraint circuit(x) /\\ all_different(x); solve satisfy;", "-c")
        self.assertEqual(Path("m.fzn").read_text().count("constraint weft_"), 2)

    def test_floats_are_refused(self):
        run = self.minizinc("var 0.0..1.0: f; solve maximize f;")
        self.assertNotEqual(run.returncode, 0)
        self.assertIn("floats are not supported", run.stderr)
