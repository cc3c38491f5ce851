"""Hints, grades and clashes, checked by brute force."""

import itertools
import json
import random

from support import EXAMPLES, Case

NAMES, VALUES = "abcde", range(1, 5)
ASSIGNMENTS = [dict(zip(NAMES, values)) for values in itertools.product(VALUES, repeat=len(NAMES))]
FORMS = ["{0} < {1}", "{0} != {1}", "{0} + {1} == {n} + 2", "abs({0} - {1}) == 1", "{0} != {n}",
         "{0} == {n} or {1} == {m}", "({0} + {1} + {2}) % 3 == 1", "{0} * {1} > {2} + {n}",
         "all_different({0}, {1}, {2})", "all_different({0}, {1}, {2}, {3})"]


def meeting(rule):
    """The numbers of the assignments that meet a rule."""
    code = compile(rule, "rule", "eval")
    functions = {"all_different": lambda *values: len(set(values)) == len(values)}
    return {k for k, each in enumerate(ASSIGNMENTS) if eval(code, functions, each)}


def spelt(fact):
    return f"{fact['name']} == {fact['is']}" if "is" in fact else \
        f"{fact['name']} != {fact['is_not']}"


def left_by(rules):
    return set(range(len(ASSIGNMENTS))).intersection(*map(meeting, rules))


def random_rules(chance, most_solutions):
    """Adds rules until so few solutions are left. With 0 there is none, and otherwise some."""
    rules, left = [], left_by([])
    while len(left) > most_solutions:
        rule = chance.choice(FORMS).format(*chance.sample(NAMES, 4), n=chance.choice(VALUES),
                                           m=chance.choice(VALUES))
        now = left & meeting(rule)
        if now != left and (now or most_solutions == 0):
            rules.append(rule)
            left = now
    return rules, left


class Hints(Case):
    def explain(self, rules, *options, status=0):
        self.write("m.json", {"variables": [{"names": list(NAMES), "min": 1, "max": 4}],
                              "constraints": rules})
        return json.loads(self.weft("solve", "m.json", "--to=json", *options, status=status).stdout)

    def follow(self, hints):
        """Checks each step, and returns what the chain has concluded."""
        known = []
        for hint in hints:
            premises = [spelt(fact) for fact in hint["premises"]]
            conclusions = [spelt(fact) for fact in hint["conclusions"]]
            self.assertLessEqual(set(premises), set(known), hint)
            self.assertLessEqual(left_by(hint["clues"] + premises), left_by(conclusions), hint)
            known += conclusions
        return known

    def test_each_step_follows_and_the_chain_settles_all_that_the_solutions_share(self):
        for seed in range(40):
            rules, left = random_rules(random.Random(seed), 1 if seed % 4 else 5)
            with self.subTest(rules=rules):
                told = self.explain(rules, "--hint", "--all", status=int(len(left) > 1))
                columns = {name: {ASSIGNMENTS[k][name] for k in left} for name in NAMES}
                self.assertEqual({fact for fact in self.follow(told["hints"]) if "==" in fact},
                                 {f"{name} == {min(values)}" for name, values in columns.items()
                                  if len(values) == 1})
                self.assertEqual(told["outcome"], "solved" if len(left) == 1 else "ambiguous")

    def test_the_next_hint_starts_the_chain_and_the_grade_ignores_the_seed(self):
        rules, _ = random_rules(random.Random(1), 1)
        whole, first = self.explain(rules, "--hint", "--all"), self.explain(rules, "--hint")
        self.assertEqual(first["hints"], whole["hints"][:len(first["hints"])])
        self.assertIn("is", first["hints"][-1]["conclusions"][0])
        for seed in (0, 7):
            self.assertEqual(self.explain(rules, "--grade", "--seed", seed)["grade"],
                             whole["grade"])

    def test_a_clash_is_minimal(self):
        for seed in range(20):
            rules, _ = random_rules(random.Random(seed), 0)
            with self.subTest(rules=rules):
                clash = self.explain(rules, "--hint", status=1)["clash"]
                members = [member["constraint"] for member in clash["members"]]
                self.assertTrue(clash["minimal"])
                self.assertFalse(left_by(members))
                for dropped in members:
                    self.assertTrue(left_by(set(members) - {dropped}))

    def test_solving_names_the_givens_that_clash(self):
        self.write("twice.sdk", "1..1....2.......")
        said = self.weft("solve", "twice.sdk", status=1).stderr
        self.assertEqual([line.split(maxsplit=1)[1] for line in said.splitlines()[2:5]],
                         ["row 1 has each value once", "r1c1 is 1", "r1c4 is 1"])

    def test_the_zebra_starts_as_a_person_would(self):
        said = self.weft("solve", EXAMPLES / "puzzles" / "zebra.json", "--hint", "--all").stdout
        self.assertIn("blue is 2, since smith is 1\n    - the smith is next to the blue stall\n",
                      said)
        self.assertRegex(said, r"(?s)yellow is 1.*water is 1.*weaver is 2.*zebra is 5")

    def test_a_grade_is_a_line_for_each_puzzle_and_rises_with_the_reasoning(self):
        self.write("list.sdk", "\n".join([
            "1.....2..3.....4", "12343412........", "11..............",
            "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."]))
        lines = self.weft("solve", "list.sdk", "--grade", status=1).stdout.splitlines()
        self.assertEqual(lines[:3], ["1.0 easy", "0.0 ambiguous", "0.0 impossible"])
        self.assertRegex(lines[3], r"^\d+\.\d fiendish$")

    def test_every_kind_of_puzzle_is_explained(self):
        self.write("a.non", "width 3\nheight 2\nrows\n1,1\n3\ncolumns\n2\n1\n2\n")
        self.weft("invent", "slitherlink", "--size", "4x4", "--seed", 1, "-o", "a.loopy")
        self.write("a.fzn", "var 1..2: a :: output_var; var 1..2: b :: output_var;"
                            "constraint int_lt(a, b); solve satisfy;")
        for name in ("a.non", "a.loopy", "a.fzn"):
            told = json.loads(self.weft("solve", name, "--hint", "--all", "--to=json").stdout)
            self.assertEqual(told["outcome"], "solved")
            self.assertTrue(told["hints"][0]["clues"], name)
