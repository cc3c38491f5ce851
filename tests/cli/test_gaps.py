"""Samples with gaps, and maps with holes: nothing is learnt across one, and no seam beside one."""

import json
import random

from support import Case, windows


def pairs(rows):
    across = {("east", a, b) for row in rows for a, b in zip(row, row[1:])}
    down = {("south", a, b) for row, below in zip(rows, rows[1:]) for a, b in zip(row, below)}
    return {pair for pair in across | down if None not in pair}


def model(cells, **learning):
    names = list("abcde")
    return {"size": [9, 8], "tiles": [{"name": name} for name in names],
            "learn": [{"palette": names, "cells": cells, **learning}]}


def stripes(rng, gaps):
    return [[None if rng.random() < gaps else (x + 2 * y) % 5 for x in range(12)]
            for y in range(12)]


class Gaps(Case):
    def cells(self, *arguments):
        return json.loads(self.weft("generate", *arguments, "--to=json").stdout)["cells"]

    def test_a_map_has_only_what_lies_between_the_gaps(self):
        for seed, learning in enumerate([{"pattern": 2}, {"pattern": 3}, {"neighbors": 4}] * 2):
            sample = stripes(random.Random(seed), 0.1)
            self.write("model.json", model(sample, **learning))
            arguments = ["--seed", seed, *["--resemble", "--effort=0.05"] * (seed % 2)]
            made = self.cells("model.json", *arguments)
            self.assertLessEqual(windows(made, 2), windows(sample, 2))
            self.weft("pack", "model.json", "-o", "packed.json")
            self.assertEqual(self.cells("packed.json", *arguments), made)

    def test_a_sample_of_gaps_is_refused(self):
        for cells, words in [([[None] * 2] * 2, "is empty"), ([[0, 1], [2, None]], "has a gap")]:
            self.write("model.json", model(cells))
            self.assertIn(words, self.weft("generate", "model.json", status=2).stderr)

    def test_neighbours_fit_however_ragged_the_mask(self):
        for seed in range(12):
            rng = random.Random(seed)
            sample = stripes(rng, 0)
            mask = [[int(rng.random() < 0.7) for _ in range(9)] for _ in range(8)]
            self.write("model.json",
                       {**model(sample, pattern=2 + seed % 2), "mask": {"cells": mask}})
            self.assertLessEqual(pairs(self.cells("model.json", "--seed", seed)), pairs(sample))
