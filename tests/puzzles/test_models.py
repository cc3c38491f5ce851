"""JSON models: the examples, the global constraints, the ways to ask, and errors."""

import json
import os
import pty
from pathlib import Path

from support import ROADS, Case, json_lines

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples" / "puzzles"


def model(*constraints, shape=(4,), top=3, **more):
    return {"variables": [{"names": ["v"], "shape": list(shape), "min": 0, "max": top}],
            "constraints": list(constraints)} | more


class Models(Case):
    def solve(self, content, *options, status=0):
        return self.weft("solve", self.write("m.json", content), *options, status=status).stdout

    def test_each_example_has_one_answer(self):
        answers = {}
        for path in EXAMPLES.glob("*.json"):
            options = [] if path.stem == "knapsack" else ["--unique"]
            if (EXAMPLES / "instances" / path.name).exists():
                options += ["--data", EXAMPLES / "instances" / path.name]
            answers[path.stem] = json.loads(self.weft("solve", path, "--to=json", *options).stdout)
        self.assertEqual((answers["zebra"]["zebra"], answers["zebra"]["water"]), (5, 1))
        self.assertEqual("".join(str(answers["cryptarithm"][k]) for k in "DANGER"), "158746")
        self.assertEqual(list(answers["knights"].values()), ["knave", "knight", "knave"])
        self.assertEqual(answers["knapsack"]["packed"], [True, False, False, False, True, True])
        self.assertEqual(sorted(answers["killer"]["grid"][0]), list(range(1, 10)))
        self.assertEqual(len(answers["hitori"]["shaded"]), 6)

    def test_a_zebra_is_a_table_on_a_terminal(self):
        reader, writer = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        self.weft("solve", EXAMPLES / "zebra.json", stdout=writer)
        self.assertRegex(os.read(reader, 4096).decode(), "│ water +│ tea +│ milk +│ apple juice │")

    def test_global_constraints_count_right(self):
        for text, count in {"all_different(v)": 24, "not all_different(v)": 232, "circuit(v)": 6,
                            "inverse(v, v)": 10, "count(v, 1) == 2": 54,
                            "cardinality(v, [0, 1], [1, 3])": 4,
                            "table(v[:2], [[0, 1], [2, 2], [7, 7]])": 32,
                            "not table(v[:2], [[0, 1], [2, 2]])": 224,
                            "regular(v, [[0, 1], [0, -1]], 0, [0, 1])": 8,
                            "cumulative(v, [1, 1, 1, 1], [1, 1, 1, 1], 1)": 24}.items():
            self.assertEqual(self.solve(model(text), "--count"), f"{count}\n", text)
        self.assertEqual(self.solve(model("connected(v, 1)", shape=(3, 3), top=1), "--count"),
                         "219\n")

    def test_ways_to_ask(self):
        two = model("v[0] != v[1]", shape=(2,), top=1)
        self.assertCountEqual(self.solve(two, "--all").split("----------\n"),
                              ["v = [0, 1]\n", "v = [1, 0]\n", ""])
        self.assertEqual(self.solve(two, "--solutions", 1).count("----------"), 1)
        self.assertEqual(self.solve(two, "--unique", status=1).count("v = "), 2)
        self.assertEqual(self.solve(two, "--count", "--solutions", 1, status=3), ">=1\n")
        self.assertEqual(self.solve(model("v[0] > 9"), "--count", status=1), "0\n")
        self.assertEqual(self.solve(model("v[0] > 9"), status=1), "impossible\n")

    def test_the_seed_picks_among_solutions(self):
        latin = model("all(all_different(v[k, :]) and all_different(v[:, k]) for k in range(5))",
                      shape=(5, 5), top=4)
        lines = "1\n" * 5
        for name, content in {
                "latin.json": latin, "wide.json": model(top=10 ** 9), "9.sdk": "." * 81,
                "16.sdk": "." * 256, "m.loopy": "4x4t0:p",
                "m.non": f"width 5\nheight 5\nrows\n{lines}columns\n{lines}",
                "m.fzn": "var 1..500: x :: output_var; solve satisfy;"}.items():
            self.write(name, content)
            answers = [self.weft("solve", name, "--seed", seed).stdout for seed in [*range(8), 3]]
            self.assertGreater(len(set(answers)), 4, name)
            self.assertEqual(answers[3], answers[-1], name)
            self.assertEqual(answers[0], self.weft("solve", name).stdout, name)

    def test_only_the_output_tells_solutions_apart(self):
        content = {"variables": [{"names": ["a", "b"], "min": 1, "max": 3}],
                   "constraints": ["a < b"], "output": ["a"]}
        self.assertEqual(self.solve(content, "--count"), "2\n")

    def test_each_solution_is_better_than_the_last(self):
        content = model("all_different(v)", top=2000, minimize="3 * v[0] - v[1] * v[2] + v[3]")
        content["constraints"].append("v[1] + v[2] == 21")
        found = [line["v"] for line in json_lines(self.solve(content, "-a", "--to=json"))]
        scores = [3 * v[0] - v[1] * v[2] + v[3] for v in found]
        self.assertEqual(scores, sorted(set(scores), reverse=True))
        self.assertEqual(scores[-1], -109)

    def test_errors_point_at_their_column(self):
        for text, phrase in {"v[0] = 1": "column 6: unexpected \"=\"; write ==",
                             "v[0] + w > 1": "column 8: unknown name",
                             "v[4] > 0": "column 3: the index",
                             "sun(v) > 1": 'did you mean "sum"', "(v[0] > 1": "column 10: expected",
                             "v[0] > 1.5": "whole", "v": "all() or any()", "v[0] == 'a": "quote",
                             "not circuit(v)": "can only be required", "v[0] // 0 > 1": "by 0",
                             "v[0] * 2 ** 61 > v[1]": "2^62", "2 ** 99 > 1": "2^62",
                             "(" * 999 + "1" + ")" * 999: "nested",
                             "all(k > -1 for k in range(10 ** 12))": "limit",
                             "any(v[k] > 0 for k in range(v[0]))": "known beforehand"}.items():
            self.refuses(["solve", self.write("m.json", model(text))], "constraints[0]", phrase)

    def test_other_bad_models(self):
        pets = {"variables": [{"names": ["pet"], "values": ["dog", "fox"]}]}
        for content, phrase in [(ROADS, "weft generate"), (model(output=["w"]), "unknown variable"),
                                (model(top=-1), "no values"),
                                (model(shape=(9999, 9999)), "at most"),
                                (model(define={"v": "1"}), "twice"),
                                (model(data={"v": 1}), "a list of 4"),
                                (pets | {"constraints": ["pet == 'foxy'"]}, 'mean "fox"'),
                                (pets | {"constraints": ["pet == fox"]}, "in quotes")]:
            self.refuses(["solve", self.write("m.json", content)], phrase)
        self.refuses(["solve", self.write("m.json", model()), "-o", "m.json"], "is an input")
        self.refuses(["solve", "m.json", "-o", "m.png"], "picture")
