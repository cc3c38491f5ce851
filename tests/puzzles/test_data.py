"""Rules apart from their instance, definitions, ordered words and drawings."""

import json

from support import Case

SQUARE = {"data": {"n": 2},
          "variables": [{"names": "cell", "shape": ["n", "n"], "min": 1, "max": "n"}],
          "constraints": ["all(all_different(row) for row in cell)",
                          "all(all_different(cell[:, c]) for c in range(n))"]}
ANSWER = {"cell": [[1, 2, 3], [2, 3, 1], [3, 1, 2]]}


class Data(Case):
    def solve(self, model, *options):
        return self.weft("solve", self.write("m.json", model), *options).stdout

    def test_a_grid_is_the_same_however_it_is_typed(self):
        for rows in (["1..", ".3.", "..."], ["1 . .", " - 3 -", "?,?,?"], ["1  ", " 3 ", "   "],
                     [[1, None, None], [".", "3", "."], "___"]):
            text = json.dumps({"n": 3, "cell": rows}, indent=1)
            self.write("saved.json", "\ufeff" + text.replace("\n", "\r\n"))
            for data in (text, "saved.json"):
                self.assertEqual(json.loads(self.solve(SQUARE, "--data", data, "--unique",
                                                       "--to=json")), ANSWER)

    def test_bad_data_names_its_file_and_the_cause(self):
        self.write("m.json", SQUARE)
        for data, phrase in [({"cell": ["1.", "..."]}, "expected 2 values"),
                             ({"cell": ["1."]}, "expected a list of 2"),
                             ({"cell": ["7.", ".."]}, '"7" is not a value of cell'),
                             ({"celll": 1}, "no use for this name"), ([], "expected an object")]:
            self.refuses(["solve", "m.json", "--data", self.write("d.json", data)], "d.json",
                         phrase)
        self.refuses(["solve", "m.json", "--data", "absent.json"], "absent.json")
        self.refuses(["solve", "m.json", "--data", '{"n": 0}'], "it comes to 0")
        self.refuses(["solve", "m.json", "--data", self.write("d.json", {}), "-o", "d.json"],
                     "d.json")
        self.refuses(["solve", self.write("a.sdk", "1" + "." * 15), "--data", "{}"], "JSON model")

    def test_a_definition_may_call_itself_but_not_for_ever(self):
        model = {"variables": [{"names": "x", "min": 0, "max": 10 ** 9}],
                 "constraints": ["x == fib(40)"]}
        self.assertEqual(self.solve(model | {"define": {
            "fib(k)": "k if k < 2 else fib(k - 1) + fib(k - 2)"}}), "x = 102334155\n")
        self.write("m.json", model | {"define": {"fib(k)": "1 + fib(k + 1)"}})
        self.refuses(["solve", "m.json"], "fib")

    def test_what_follows_a_known_falsehood_raises_no_error(self):
        for start in ("1 > 2", "1 < 2 < 1", "(v[0] > 1 and 'a' == 'b')", "(1 > 2 or 2 > 3)"):
            self.write("m.json", {"variables": [{"names": "v", "shape": [2], "min": 0, "max": 3}],
                                  "constraints": [start + " and v[9] > 0"]})
            self.weft("solve", "m.json", status=1)

    def test_words_are_ordered_as_listed(self):
        self.assertEqual(self.solve({
            "variables": [{"names": ["a", "b"], "values": ["Mon", "Tue", "Wed", "Thu"]}],
            "constraints": ["'Tue' < a < b"]}, "--unique"), "a = Wed\nb = Thu\n")

    def test_a_drawing_and_the_objective_are_shown(self):
        model = {"variables": [{"names": "x", "shape": [2], "min": 0, "max": 3}],
                 "maximize": "x[0] - x[1]"}
        self.assertEqual(self.solve(model, "--to=grid"), "x = [3, 0]\nobjective = 3\n")
        self.assertEqual(self.solve(model | {"draw": "[['#' for _ in range(k)] + [k] for k in x]"}),
                         "###3\n0\nobjective = 3\n")

    def test_grid_files_as_their_own_programs_write_them(self):
        one = "width 2\nheight 2\nrows\n2\n1\ncolumns\n2\n1\n"
        self.write("two.nonpack", f"{one}====\nsomething unheard of\n{one}")
        self.assertEqual(self.weft("solve", "two.nonpack").stdout, "##\n#.\n\n##\n#.\n")
        answers = [self.weft("solve", self.write("a.loopy", size + ":2a2c2a2"), "--count").stdout
                   for size in ("3x3t0", "3x3", "3")]
        self.assertEqual(answers, answers[:1] * 3)

    def test_huge_or_absent_bounds_can_still_give_proofs(self):
        free = "var 0..1000000000: x :: output_var; var 0..1000000000: y;"
        self.write("a.fzn", free + "constraint int_lt(x, y); constraint int_lt(y, x);"
                                   "solve satisfy;")
        self.assertIn("UNSATISFIABLE", self.weft("flatzinc", "a.fzn", status=None).stdout)
        free = "var int: x :: output_var; var int: y;"
        self.write("a.fzn", free + "constraint int_le(3, y); constraint int_lt(y, x);"
                                   "solve minimize x;")
        self.assertEqual(self.weft("solve", "a.fzn").stdout, "x = 4;\n")
