"""Random expressions mean to weft what they mean to Python."""

import itertools
import os
import random
import re
import subprocess

from support import PATIENCE, WEFT, Case, json_lines

DATA = {"a": [3, -1, 0, 2], "m": [[1, 2, 0], [2, -2, 1]]}
DOMAINS = {"x": [-2, -1, 0, 1, 2], "y": [0, 1, 2, 3], "z": [-3, 0, 4]}
CERTAIN_ERRORS = "divides by 0|is outside a list|list is empty|do not match|both choices"
# A wider run takes a larger number here.
ROUNDS = int(os.environ.get("WEFT_EXPRESSION_ROUNDS", 400))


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


def risky(draw, depth, names):
    """A number that Python may fail to work out, for some values or for all."""
    name = draw.choice(names)
    if depth == 0 or draw.random() < 0.3:
        return draw.choice([name, name, name, "1", f"6 // {name}", f"5 % ({name} - 1)", "a[z]",
                            f"a[{name} + 2]", f"m[{name}][y]", f"[x, y][{name}]",
                            draw.choice(["m[2][0]", "1 // 0", "max([])", "2", "y"])])
    one, other = (risky(draw, depth - 1, names) for _ in range(2))
    test = lazy(draw, depth - 1, names)
    return draw.choice([
        f"{one} + {other}", f"({one}) // ({other})", f"a[{one}]",
        f"({test})", f"({one} if {test} else {other})",
        f"([{one}, 1] if {test} else m[y][1:])[{name}]",
        f"sum({comprehension(draw, depth - 1, names, risky)})"])


def comprehension(draw, depth, names, item):
    one, other = draw.sample("ijk", 2)
    inner = draw.choice([one, "x"])
    outer = [name for name in names if name not in (one, other)]
    source = f"({risky(draw, 0, names + [inner])} for {inner} in range(3))"
    clauses, bound = draw.choice([
        (f"for {one} in range(3)", [one]), (f"for {one} in [1, 0, 2]", [one]),
        (f"for {one} in [2, 1, 0, 3] if 2 // {one}", [one]),
        (f"for {one} in range(3) if {one} if 2 % {one} == 0", [one]),
        (f"for {one} in range(3) for {other} in m[{one}]", [one, other]),
        (f"for {one} in {source}", [one]), (f"for {one} in [{source[1:-1]}]", [one]),
        (f"for {one}, {other} in enumerate({source})", [one, other]),
        (f"for {one}, {other} in zip({source}, [y, 1])", [one, other]),
        (f"for {one}, {other} in zip([y, 1], {source})", [one, other]),
        (f"for {one}, {other} in [[1, x], [y, 0], [3]]", [one, other])])
    text = f"{item(draw, depth, outer + bound * 2)} {clauses}"
    return draw.choice([text, text, f"({text})", f"[{text}]"])


def lazy(draw, depth, names):
    """A truth in which Python may skip what would raise an error."""
    def sign():
        return draw.choice(["==", "!=", "<", "<=", ">", ">="])

    def numbers(count):
        return [risky(draw, max(depth - 1, 0), names) for _ in range(count)]

    if depth == 0:
        return f" {sign()} ".join(numbers(draw.choice([2, 2, 3])))
    first, second = (lazy(draw, depth - 1, names) for _ in range(2))
    one, other, third = numbers(3)
    return draw.choice([
        f"{one} {sign()} {other} {sign()} {third} {sign()} {draw.choice(names)}", f"not {first}",
        f"({first} and {second})", f"({first} or {second})", f"not ({first} and {second})",
        f"({first} if {one} else {second})", f"all([{first}, {second}])",
        f"any({comprehension(draw, depth - 1, names, lazy)})",
        f"all({comprehension(draw, depth - 1, names, lazy)})",
        f"not all({comprehension(draw, depth - 1, names, draw.choice([lazy, risky]))})",
        f"{one} {draw.choice(['in', 'not in'])} ({comprehension(draw, depth - 1, names, risky)})",
        f"{one} {sign()} {other} in [{third}, 1]"])


def holds(text, values):
    try:
        return bool(eval(text, DATA | values))
    except (ZeroDivisionError, IndexError, ValueError):
        return False


class Expressions(Case):
    def solutions(self, text, python=None):
        variables = [{"names": [name], "values": values} for name, values in DOMAINS.items()]
        self.write("m.json", {"data": DATA, "variables": variables, "constraints": [text]})
        code = compile(python or text, "expression", "eval")
        expected = [values for row in itertools.product(*DOMAINS.values())
                    if holds(code, values := dict(zip(DOMAINS, row)))]
        run = subprocess.run([WEFT, "solve", "m.json", "--all", "--to", "json"], text=True,
                             capture_output=True, timeout=PATIENCE)
        # An error that no values escape is reported as a fault of the model.
        if run.returncode == 2 and not expected and re.search(CERTAIN_ERRORS, run.stderr):
            return None
        self.assertEqual(run.returncode, 0 if expected else 1, text + "\n" + run.stderr)
        self.assertCountEqual(json_lines(run.stdout), expected or [None], text)
        return len(expected)

    def test_random_expressions(self):
        draw = random.Random(1)
        counts = {self.solutions(truth(draw, 1 + k % 3)) for k in range(ROUNDS)}
        self.assertNotIn(None, counts)
        self.assertGreater(len(counts), 20)

    def test_a_guard_protects_what_follows(self):
        self.assertEqual(self.solutions("x == 0 or y // x == 9"), 12)
        self.assertEqual(self.solutions("(x == 0) -> a[z] == 3", "x != 0 or a[z] == 3"), 52)

    def test_random_errors_count_only_where_python_reaches_them(self):
        draw = random.Random(2)
        counts = [self.solutions(lazy(draw, 1 + k % 2, list(DOMAINS))) for k in range(ROUNDS)]
        self.assertGreater(sum(map(bool, counts)), ROUNDS // 3)

    def test_what_python_skips_raises_no_error(self):
        for text, count in {"not (0 < y < 6 // y)": 30, "y == 0 or m[5][0] > 1": 15,
                            "any(y == 0 if i == 0 else 6 // y == 2 for i in range(2))": 30,
                            "any([y == 0 if i == 0 else 6 // y == 2 for i in range(2)])": 15,
                            "any(6 // i == y for i in [2, 3, 0])": 30,
                            "2 in (6 // (3 - i) // (y - i + 1) for i in range(2))": 15}.items():
            self.assertEqual(self.solutions(text), count, text)

    def test_a_short_row_matters_only_where_it_is_picked(self):
        rows = "[[1], [2, 0, 3], [], [0, 5]]"
        self.assertEqual(self.solutions(rows + "[y, x] > 0", rows + "[y][x] > 0"), 21)
        self.assertEqual(self.solutions(rows + "[x, 1] >= 0", rows + "[x][1] >= 0"), 24)
