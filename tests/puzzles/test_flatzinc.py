"""Each FlatZinc builtin against brute force, and the protocol."""

import itertools
import json
import operator
import random

from support import Case


def divide(x, y):
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


def dot(factors, values):
    return sum(map(operator.mul, factors, values))


def element(index, array, result):
    return 1 <= index <= len(array) and array[index - 1] == result


# A letter for each argument: i an integer, b a Boolean, n a number, s a set; a capital is an array.
BUILTINS = {
    "int_plus iii": lambda x, y, z: x + y == z,
    "int_times iii": lambda x, y, z: x * y == z,
    "int_div iii": lambda x, y, z: y != 0 and divide(x, y) == z,
    "int_mod iii": lambda x, y, z: y != 0 and x - y * divide(x, y) == z,
    "int_pow iii": lambda x, y, z: x**y == z if y >= 0 else x != 0 and divide(1, x**-y) == z,
    "int_abs ii": lambda x, z: abs(x) == z,
    "int_min iii": lambda x, y, z: min(x, y) == z,
    "int_max iii": lambda x, y, z: max(x, y) == z,
    "bool2int bi": operator.eq,
    "bool_not bb": operator.ne,
    "bool_xor bb": operator.ne,
    "bool_xor bbb": lambda a, b, r: (a != b) == r,
    "bool_and bbb": lambda a, b, r: (a and b) == r,
    "bool_or bbb": lambda a, b, r: (a or b) == r,
    "array_bool_and Bb": lambda items, r: all(items) == r,
    "array_bool_or Bb": lambda items, r: any(items) == r,
    "array_bool_xor B": lambda items: sum(items) % 2 == 1,
    "bool_lin_eq NBi": lambda factors, items, z: dot(factors, items) == z,
    "bool_lin_le NBn": lambda factors, items, z: dot(factors, items) <= z,
    "array_int_element iNi": element,
    "array_var_int_element iIi": element,
    "array_var_bool_element iBb": element,
}
REIFIABLE = {"bool_clause BB": lambda yes, no: any(yes) or not all(no),
             "set_in is": lambda x, values: x in values}
for name in ("eq", "ne", "le", "lt"):
    compare = REIFIABLE[f"int_{name} ii"] = getattr(operator, name)
    if name != "ne":
        REIFIABLE[f"bool_{name} bb"] = compare
    if name != "lt":
        REIFIABLE[f"int_lin_{name} NIn"] = lambda a, x, c, compare=compare: compare(dot(a, x), c)
for key, meaning in REIFIABLE.items():
    BUILTINS[key] = meaning
    BUILTINS[key.replace(" ", "_reif ") + "b"] = lambda *a, f=meaning: f(*a[:-1]) == a[-1]

DOMAINS = {"x": range(-3, 4), "y": [-2, 0, 1, 2], "w": [-70, -1, 1, 3000], "p": [False, True],
           "q": [False, True]}


def argument(draw, letter, length):
    if letter.isupper():
        return [argument(draw, letter.lower(), 0) for _ in range(length)]
    if letter == "s":
        return set(draw.sample(range(-3, 4), draw.randrange(4)))
    return draw.choice({"b": ["p", "q", "p", "q", True, False], "n": range(-3, 4),
                        "i": ["x", "y", "w", "x", "y", draw.randrange(-2, 3)]}[letter])


def spelt(term):
    if isinstance(term, (list, set)):
        return ("[%s]" if isinstance(term, list) else "{%s}") % ",".join(map(spelt, term))
    return str(term).lower()


def filled(term, values):
    if isinstance(term, list):
        return [filled(item, values) for item in term]
    return values[term] if isinstance(term, str) else term


class FlatZinc(Case):
    def run_model(self, text, *flags):
        return self.weft("flatzinc", *flags, self.write("m.fzn", text)).stdout

    def assert_solutions(self, calls, shown):
        text = "".join(f"var {'bool' if name in 'pq' else spelt(set(values))}: {name}"
                       f"{' :: output_var' * (name in shown)};\n"
                       for name, values in DOMAINS.items())
        for key, terms in calls:
            text += f"constraint {key.split()[0]}({','.join(map(spelt, terms))});\n"
        rows = (dict(zip(DOMAINS, row)) for row in itertools.product(*DOMAINS.values()))
        expected = {json.dumps({name: row[name] for name in shown}) for row in rows
                    if all(BUILTINS[key](*filled(terms, row)) for key, terms in calls)}
        run = self.weft("solve", self.write("m.fzn", text + "solve satisfy;"), "--all", "--to=json",
                        status=0 if expected else 1)
        self.assertCountEqual(run.stdout.splitlines(), expected or ["null"], text)

    def test_builtins_agree_with_brute_force(self):
        draw = random.Random(1)
        for key, turn in itertools.product(BUILTINS, range(12)):
            length = draw.randrange(4)
            calls = [(each, [argument(draw, letter, length) for letter in each.split()[1]])
                     for each in [key, *draw.sample(list(BUILTINS), turn % 2)]]
            self.assert_solutions(calls, "xyw" if turn % 4 == 1 else "xywpq")

    def test_hidden_booleans_stand_for_their_literals(self):
        for name in ("eq", "ne", "le", "lt"):
            self.assert_solutions([(f"int_{name}_reif iib", ["x", 0, "p"]),
                                   ("bool_not bb", ["p", "q"]), ("bool2int bi", ["q", "y"])], "xyw")
        self.assert_solutions([("bool_not bb", ["p", "q"]), ("bool2int bi", ["q", "y"])], "xyp")

    def test_markers(self):
        text = "var 1..2: x :: output_var; var 1..3: hidden; %s solve %s;"
        self.assertEqual(self.run_model(text % ("", "satisfy")), "x = 1;\n----------\n")
        self.assertEqual(self.run_model(text % ("", "satisfy"), "-a"),
                         "x = 1;\n----------\nx = 2;\n----------\n==========\n")
        self.assertEqual(self.run_model(text % ("", "maximize x")),
                         "x = 2;\n----------\n==========\n")
        self.assertEqual(self.run_model(text % ("constraint int_lt(x, 1);", "satisfy")),
                         "=====UNSATISFIABLE=====\n")
        self.assertRegex(self.run_model(text % ("", "minimize x"), "-s", "-f", "-r", 3, "-p", 2),
                         "(?s)%%%mzn-stat: objective=1\n.*%%%mzn-stat-end\n")

    def test_annotations_are_followed(self):
        text = ("var 1..5: x; var 0x1..0o11: y;"
                "array [1..2] of var int: a :: output_array([0..0, 3..4]) = [x, y];"
                "solve :: seq_search([int_search([y], input_order, indomain_max, complete),"
                "int_search(a, first_fail, indomain_median, complete)])"
                ":: odd(1.5, \"s\") satisfy;")
        self.assertIn("a = array2d(0..0, 3..4, [3, 9]);", self.run_model(text))

    def first_values(self, domain, choice, seeds=(0,)):
        text = (f"var {domain}: x :: output_var;"
                f"solve :: int_search([x], input_order, {choice}, complete) satisfy;")
        return [int(self.run_model(text, "-r", seed).split()[2][:-1]) for seed in seeds]

    def test_value_choices_mean_what_they_say(self):
        draw = random.Random(1)
        domains = [range(1, 101), range(-7, 3), range(-3000, 70001)]
        domains += [sorted(draw.sample(range(-span, span), draw.randrange(2, 9)))
                    for span in (6, 6, 40, 400, 9000, 9000, 10 ** 12)]
        for values in domains:
            low, high = values[0], values[-1]
            domain = f"{low}..{high}" if isinstance(values, range) else spelt(set(values))
            expected = {"indomain": low, "indomain_min": low, "indomain_max": high,
                        "indomain_split": low, "indomain_reverse_split": high,
                        "indomain_interval": low, "outdomain_min": high, "outdomain_max": low,
                        "indomain_median": values[(len(values) - 1) // 2],
                        "indomain_middle": min(values, key=lambda v: abs(2 * v - low - high))}
            for choice, value in expected.items():
                self.assertEqual(self.first_values(domain, choice), [value], (domain, choice))
        # The medians 3, 2, 4 and 1 are ruled out in turn.
        self.assertEqual(self.first_values("1..5", "outdomain_median"), [5])

    def test_random_value_choices_follow_the_seed(self):
        for domain, choice in itertools.product(
                ["1..100", "1..100000", "{1, 2, 3, 5000, 70000, 70001}"],
                ["indomain_random", "indomain_split_random"]):
            values = self.first_values(domain, choice, [*range(12), 3])
            self.assertGreater(len(set(values)), 3, (domain, choice))
            self.assertEqual(values[3], values[-1])
        self.assertGreater(len(set(self.first_values("1..100", "outdomain_random", range(12)))), 6)

    def test_every_annotation_finds_every_solution(self):
        choices = ["indomain_" + name for name in ("median", "middle", "random", "interval",
                                                   "split_random", "max")]
        choices += ["outdomain_median", "outdomain_random"]
        picks = itertools.cycle(["impact", "dom_w_deg", "max_regret"])
        expected = [f"x = {x};\ny = {y};\n" for x in (1, 2, 5, 1500, 1501) for y in range(3000)
                    if 0 <= y - x <= 2]
        for choice, pick in zip(choices, picks):
            found = self.run_model(
                "var {1, 2, 5, 1500, 1501}: x :: output_var; var 0..2999: y :: output_var;"
                "constraint int_le(x, y); constraint int_lin_le([1, -1], [y, x], 2);"
                f"solve :: int_search([y, x], {pick}, {choice}, complete) satisfy;", "-a", "-r", 5)
            self.assertCountEqual(found.split("----------\n"), expected + ["==========\n"], choice)

    def test_variable_choices_mean_what_they_say(self):
        # Only the variable that is decided first reaches its greatest value.
        domains = {"a": [2, 3, 4, 5], "b": [3, 4], "c": [1, 2, 3, 4, 5, 6, 7], "d": [0, 1, 2],
                   "e": [5, 6, 9000], "f": [1, 6, 7], "g": [2, 3, 4, 5, 6], "h": [5, 6],
                   "i": [2, 3, 4]}
        uses = {"g": 13, "h": 1, "i": 9}
        text = ""
        for name, values in domains.items():
            text += f"var {spelt(set(values))}: {name} :: output_var; var bool: top_{name};"
        for name, values in domains.items():
            text += f"constraint int_le_reif({values[-1]}, {name}, top_{name});"
            text += f"constraint int_le({name}, 9999);" * uses.get(name, 0)
        for one, other in itertools.combinations(domains, 2):
            text += f"constraint bool_clause([], [top_{one}, top_{other}]);"
        for pick, name in {"input_order": "a", "first_fail": "b", "anti_first_fail": "c",
                           "smallest": "d", "largest": "e", "max_regret": "f", "occurrence": "g",
                           "most_constrained": "h", "dom_w_deg": "i"}.items():
            found = self.run_model(f"{text} solve :: int_search({spelt(list(domains))}, {pick},"
                                   "indomain_max, complete) satisfy;")
            self.assertIn(f"{name} = {domains[name][-1]};", found, pick)

    def test_empty_sets_arrays_and_domains(self):
        for text, answer in {
                "array [1..0] of var set of int: s :: output_array([1..0]) = [];":
                "s = array1d(1..0, []);",
                "array [1..0] of var float: s :: output_array([1..2, {}]) = [];":
                "s = array2d(1..2, 1..0, []);",
                "var set of {}: s :: output_var;": "s = {};",
                "array [1..3] of var set of 1..4: s :: output_array([1..3]) = [1..0, 2..3, {1,4}];":
                "s = array1d(1..3, [{}, 2..3, {1, 4}]);",
                "constraint weft_all_different([]); constraint weft_circuit([], 1);"
                "constraint weft_cumulative([], [], [], 0); constraint weft_inverse([], 1, [], 1);"
                "constraint weft_cardinality([], [], []);"
                "constraint weft_regular([], 1, [1], 1, {1});": "----------"}.items():
            self.assertIn(answer, self.run_model(text + "solve satisfy;"), text)
        for text in ["var 1..0: y;", "var {}: y;", "var 1..0: y = 1;", "var set of {}: s = {1};",
                     "constraint set_in(x, {});", "constraint array_int_element(x, [], x);",
                     "constraint array_var_int_element(1, [], x);",
                     "constraint weft_maximum([], x);"]:
            self.assertEqual(self.run_model(f"var int: x :: output_var; {text} solve satisfy;"),
                             "=====UNSATISFIABLE=====\n", text)

    def test_clamping_proves_nothing(self):
        self.assertNotIn("====", self.run_model("var int: x :: output_var; solve minimize x;"))
        beyond = "var int: x; var int: y; constraint int_times(x, y, 4611686018427387847);"
        self.assertIn("UNKNOWN", self.run_model(beyond + "solve satisfy;", "-t", 200))
        bounded = "var int: x :: output_var; constraint int_le(600000000, x); solve minimize x;"
        self.assertEqual(self.run_model(bounded), "x = 600000000;\n----------\n==========\n")

    def test_refusals(self):
        for text, phrase in [("var 0.0..1.0: x;", "floats"), ("var float: x;", "floats"),
                             ("var set of 1..3: s;", "set variables"),
                             ("\nconstraint odd(1);", "line 2: the constraint odd"),
                             ("constraint int_le(1, [2]);", "wrong type"),
                             ("constraint int_le(1, y);", "unknown name")]:
            self.refuses(["flatzinc", self.write("m.fzn", text + "solve satisfy;")], phrase)
