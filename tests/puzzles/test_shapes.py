"""Loops, paths, connected edges and the sizes of regions, against brute force."""

import itertools
import random
from collections import Counter

from support import Case, json_lines


def parts(points, links):
    part = {point: frozenset([point]) for point in points}
    for one, other in links:
        merged = part[one] | part[other]
        part.update(dict.fromkeys(merged, merged))
    return set(part.values())


def is_shape(name, edges):
    degrees = Counter(itertools.chain(*edges))
    count, ends = len(parts(degrees, edges)), list(degrees.values()).count(1)
    if name == "connected_edges":
        return count <= 1
    return count == 1 and max(degrees.values()) <= 2 and ends == (2 if "path" in name else 0)


def grid_edges(height, width):
    return ([(r * width + c, r * width + c + 1) for r in range(height) for c in range(width - 1)]
            + [(k, k + width) for k in range((height - 1) * width)])


def regions(cells, height, width):
    return parts(range(len(cells)), [(one, other) for one, other in grid_edges(height, width)
                                     if cells[one] == cells[other]])


def flat(value):
    return tuple(itertools.chain(*map(flat, value))) if isinstance(value, list) else (value,)


def truths(name, *shape):
    return {"names": name, "shape": shape, "values": [False, True]}


class Shapes(Case):
    def assert_solutions(self, variables, rule, expected, *options, **data):
        self.write("m.json", {"data": data, "variables": variables, "constraints": [rule]})
        found = json_lines(self.weft("solve", "m.json", "--all", "--to=json", *options,
                                     status=int(not expected)).stdout)
        self.assertEqual(sorted(flat(list(each.values())) for each in found if each),
                         sorted(expected), (rule, data))

    def test_edges_of_a_grid_and_of_any_graph(self):
        pairs = random.Random(1).sample(list(itertools.combinations(range(6), 2)), 9)
        for name in ("single_loop", "single_path", "connected_edges"):
            for edges, variables, arguments in [
                    (grid_edges(3, 3), [truths("across", 3, 2), truths("down", 2, 3)],
                     "across, down"), (pairs, [truths("used", 9)], "used, pairs")]:
                expected = [used for used in itertools.product([False, True], repeat=len(edges))
                            if is_shape(name, list(itertools.compress(edges, used)))]
                self.assert_solutions(variables, f"{name}({arguments})", expected, pairs=pairs)

    def test_islands_of_given_sizes(self):
        charts = {land: [part for part in regions(land, 3, 4) if land[min(part)]]
                  for land in itertools.product([False, True], repeat=12)}
        for seed in range(12):
            chance = random.Random(seed)
            sizes = {cell: chance.randint(1, 9 // (1 + seed % 3))
                     for cell in chance.sample(range(12), 1 + seed % 3)}
            expected = [land for land, islands in charts.items() if len(islands) == len(sizes)
                        and all([sizes[cell] for cell in part if cell in sizes] == [len(part)]
                                for part in islands)]
            self.assert_solutions([truths("land", 3, 4)], "islands(land, sizes)", expected,
                                  sizes=[[sizes.get(r * 4 + c, 0) for c in range(4)]
                                         for r in range(3)])

    def test_islands_of_unknown_sizes(self):
        expected = []
        for land in itertools.product([False, True], repeat=9):
            islands = [part for part in regions(land, 3, 3) if land[min(part)]]
            for anchors in itertools.product(*islands):
                sizes = dict(zip(anchors, map(len, islands)))
                if max(sizes.values(), default=0) <= 3:
                    expected.append(land + tuple(sizes.get(cell, 0) for cell in range(9)))
        for seed in (0, 1):
            self.assert_solutions(
                [truths("land", 3, 3), {"names": "size", "shape": [3, 3], "min": 0, "max": 3}],
                "islands(land, size)", expected, "--seed", seed)

    def test_a_fillomino_by_region_sizes(self):
        expected = [cells for cells in itertools.product(range(1, 5), repeat=6)
                    if all(len(part) == cells[min(part)] for part in regions(cells, 2, 3))]
        self.assert_solutions(
            [{"names": "g", "shape": [2, 3], "min": 1, "max": 4}],
            "all(x == y for a, b in zip(g, region_sizes(g, 4)) for x, y in zip(a, b))", expected)

    def test_shapes_that_do_not_fit_are_refused(self):
        for rule, phrase in [("single_loop(a, a)", "h rows of w - 1 edges across"),
                             ("single_path(a[0], [[0, 0], [0, 1]])", "joins two points"),
                             ("islands(a, [[1]])", "the same shape"),
                             ("not single_loop(a[0], [[0, 1], [1, 2]])", "single_loop")]:
            self.write("m.json", {"variables": [truths("a", 2, 2)], "constraints": [rule]})
            self.refuses(["solve", "m.json"], phrase)
