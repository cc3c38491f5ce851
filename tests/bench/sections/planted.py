"""How many random models solve on every seed, of those that are sure to have a map."""

import statistics
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from measure import SOLVED, run_weft, table

sys.path.append(str(Path(__file__).resolve().parents[2] / "levels"))
from planting import plant  # noqa: E402

TITLE = "Random levels"
NEEDS = []

MODELS, FIRST, SECONDS = 200, 1000, 2


def report(options):
    yield (f"Models {FIRST} to {FIRST + MODELS - 1} of tests/levels/planting.py, on seeds 1 to "
           f"{options.seeds}. A run is a whole process, and has {SECONDS} s.\n")
    limited = Namespace(**vars(options) | {"time_limit": SECONDS})
    with tempfile.TemporaryDirectory() as folder:
        models = [plant(options.weft.resolve(), Path(folder), FIRST + k)[0] for k in range(MODELS)]
        runs = [[run_weft(limited, "generate", model, "--seed", seed)
                 for seed in range(1, options.seeds + 1)] for model in models]
    solved = sorted(run.seconds for seeds in runs for run in seeds if run.status == SOLVED)
    steady = sum(all(run.status == SOLVED for run in seeds) for seeds in runs)
    yield from table(
        ["Models", "Solved on every seed", "Runs solved", "Median, ms", "99th percentile",
         "Slowest seed"],
        [[MODELS, f"{steady / MODELS:.1%}", f"{len(solved)} of {MODELS * options.seeds}",
          *(f"{1000 * seconds:.0f}" for seconds in
            (statistics.median(solved), solved[len(solved) * 99 // 100], solved[-1]))]])
