"""Random models that have a map solve on every seed, within a limit on work.

WEFT_LEVELS=N tries N models in place of the usual few, and WEFT_FIRST_LEVEL=N starts at that one.
"""

import os
from pathlib import Path

from planting import SIZES, plant
from support import WEFT, Case, json_lines

FIRST, COUNT = int(os.environ.get("WEFT_FIRST_LEVEL", 0)), int(os.environ.get("WEFT_LEVELS", 24))
SEEDS = 2
MOST_WORK = 40_000_000  # a few seconds


class RandomLevels(Case):
    def test_each_solves_on_every_seed(self):
        for number in range(FIRST, FIRST + COUNT):
            with self.subTest(model=number):
                model, planted = plant(WEFT, Path(), number, SIZES[:5])
                self.weft("verify", model, self.write("planted.json", planted))
                self.weft("generate", model, "--seed", 1, "--maps", SEEDS, "--threads", 1,
                          "-o", "map-{seed}.json", "--stats=stats.txt")
                for stats in json_lines(Path("stats.txt").read_text()):
                    self.assertLess(stats["work"], MOST_WORK)
                    self.weft("verify", model, f"map-{stats['seed']}.json")
