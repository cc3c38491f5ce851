"""A Sudoku is solved alike whether it is a grid, a JSON model or a FlatZinc one."""

import itertools
import json

from support import Case

CELLS = range(81)
GROUPS = [[k for k in CELLS if part(k) == index] for index in range(9)
          for part in (lambda k: k // 9, lambda k: k % 9, lambda k: k // 27 * 3 + k % 9 // 3)]


def json_model(givens, least):
    constraints = [f"all_different({', '.join(f'x[{k}]' for k in group)})" for group in GROUPS]
    return json.dumps({
        "weft": 1,
        "variables": [{"names": ["x"], "shape": [81], "min": least, "max": least + 8}],
        "constraints": constraints + [f"x[{k}] == {v - 1 + least}" for k, v in givens.items()]})


def flatzinc_model(givens, as_constants):
    terms = [str(givens[k]) if as_constants and k in givens else f"x{k}" for k in CELLS]
    text = ""
    for k in CELLS:
        seen = {givens.get(other) for group in GROUPS if k in group for other in group}
        left = [givens[k]] if k in givens else sorted(set(range(1, 10)) - seen)
        domain = "1..9" if as_constants else "{" + ",".join(map(str, left)) + "}"
        text += f"var {domain}: x{k};\n" * (terms[k] == f"x{k}")
    text += f"array [1..81] of var int: x :: output_array([1..81]) = [{','.join(terms)}];\n"
    for group in GROUPS:
        text += f"constraint weft_all_different([{','.join(terms[k] for k in group)}]);\n"
    return text + "solve satisfy;\n"


class Overlaps(Case):
    def test_every_form_has_the_same_answer(self):
        for seed in range(3):
            line = self.weft("invent", "sudoku", "--seed", str(seed)).stdout.strip()
            answer = self.weft("solve", self.write("p.sdk", line + "\n")).stdout.strip()
            givens = {k: int(digit) for k, digit in enumerate(line) if digit != "."}
            forms = [("m.json", json_model(givens, least), least) for least in (1, -4)]
            forms += [("m.fzn", flatzinc_model(givens, how), 1) for how in (True, False)]
            for (name, text, least), recovery in itertools.product(forms, ["backtrack", "learn"]):
                run = self.weft("solve", self.write(name, text), "--all", "--to=json",
                                "--recovery", recovery)
                self.assertEqual(json.loads(run.stdout)["x"], [int(v) - 1 + least for v in answer])

    def test_groups_are_seen_to_overlap(self):
        # Two boxes can have a 1 only in the top row. No group alone is at fault, so separate
        # constraints would have to search.
        model = json.loads(json_model({}, 1))
        model["constraints"] += [f"x[{row * 9 + k}] != 1" for row in (1, 2) for k in range(6)]
        run = self.weft("solve", self.write("m.json", json.dumps(model)), "--stats", status=1)
        self.assertIn('"decisions":0,', run.stdout + run.stderr)
