"""Random expressions mean to weft what they mean to Python."""

import itertools
import random

from support import Case, json_lines

DATA = {"a": [3, -1, 0, 2], "m": [[1, 2, 0], [2, -2, 1]]}
DOMAINS = {"x": [-2, -1, 0, 1, 2], "y": [0, 1, 2, 3], "z": [-3, 0, 4]}


def number(draw, depth):
    if depth == 0:
        return draw.choice(["x", "y", "z", "x", "y", "1", "2", "a[-1]", "m[1][0]", "len(a[1:])"])
    one, other, test = number(draw, depth - 1), number(draw, depth - 1), truth(draw, depth - 1)
    return draw.choice([
        f"{one} + {other}", f"{one} - {other}", f"({one}) * ({other})", f"-({one})",
        f"({one}) // x", f"({one}) % z", f"({one}) % 3", f"({one}) // -2", f"({one}) ** 2",
        f"abs({one})", f"min({one}, {other})", f"max([{one}, {other}, 1])", "a[x]", "a[z]",
        "[x, y, z][y]", "m[y][x]", f"({one} if {test} else {other})", f"({test}) * 2",
        f"sum(k * ({one}) for k in range(4) if k != 1)", f"sum([{test}, x > 0][::-1])"])


def truth(draw, depth):
    one, other = (number(draw, max(depth - 1, 0)) for _ in range(2))
    sign = draw.choice(["==", "!=", "<", "<=", ">", ">="])
    if depth == 0:
        return f"{one} {sign} {other}"
    first, second = truth(draw, depth - 1), truth(draw, depth - 1)
    return draw.choice([
        f"{one} {sign} {other}", f"{one} {sign} {other}", f"x {sign} y <= z", f"not {first}",
        f"({first} and {second})", f"({first} or {second})", f"({first}) == ({second})",
        f"{one} in a", f"{one} not in [y, 2]", f"any([{first}, {second}])", "[x, y] == m[0][:2]",
        f"all([{one} != k for k, v in enumerate(a) if v > 0])"])


def holds(text, values):
    try:
        return bool(eval(text, DATA | values))
    except (ZeroDivisionError, IndexError):
        return False


class Expressions(Case):
    def solutions(self, text):
        variables = [{"names": [name], "values": values} for name, values in DOMAINS.items()]
        self.write("m.json", {"data": DATA, "variables": variables, "constraints": [text]})
        expected = [values for row in itertools.product(*DOMAINS.values())
                    if holds(text.replace("(x == 0) ->", "x != 0 or"),
                             values := dict(zip(DOMAINS, row)))]
        run = self.weft("solve", "m.json", "--all", "--to", "json", status=0 if expected else 1)
        self.assertCountEqual(json_lines(run.stdout), expected or [None], text)
        return len(expected)

    def test_random_expressions(self):
        draw = random.Random(1)
        counts = {self.solutions(truth(draw, 1 + k % 3)) for k in range(400)}
        self.assertGreater(len(counts), 20)

    def test_a_guard_protects_what_follows(self):
        self.assertEqual(self.solutions("x == 0 or y // x == 9"), 12)
        self.assertEqual(self.solutions("(x == 0) -> a[z] == 3"), 52)
