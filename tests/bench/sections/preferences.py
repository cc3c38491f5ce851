"""How near to the shortest network the roads between five towns come, and in what time."""

import json
import random
import statistics
import tempfile
from pathlib import Path

from measure import failures, median_seconds, run_weft, table

TITLE = "Preferences"
NEEDS = []

MODEL = Path(__file__).resolve().parents[3] / "docs" / "examples" / "preferences" / "towns.json"
WIDTH, HEIGHT = 64, 40
EFFORTS = [0.1, 0.3, 1, 3]


def spanning_tree(towns):
    """The steps of the shortest tree whose branches each lead from one town to another."""
    joined, steps = towns[:1], 0
    while len(joined) < len(towns):
        distance, town = min((abs(a[0] - b[0]) + abs(a[1] - b[1]), b)
                             for a in joined for b in towns if b not in joined)
        joined.append(town)
        steps += distance
    return steps


def measure(options, effort, seed, path):
    cells = [(x, y) for x in range(2, WIDTH - 2, 2) for y in range(2, HEIGHT - 2, 2)]
    towns = random.Random(seed).sample(cells, 5)
    model = json.loads(MODEL.read_text("utf-8"))
    model["constraints"] = [{"type": "pin", "at": town, "tiles": "house"} for town in towns] + [
        each for each in model["constraints"] if each["type"] != "pin"]
    model |= {"size": [WIDTH, HEIGHT], "preferences": [{"type": "fewer", "tiles": "paved"}]}
    path.write_text(json.dumps(model), "utf-8")
    return run_weft(options, "generate", path, "--seed", seed, "--effort", effort), towns


def row(options, effort, path):
    runs, layouts = zip(*(measure(options, effort, seed, path)
                          for seed in range(1, options.seeds + 1)))
    if failures(runs):
        return [effort, failures(runs), "", ""]
    ratios = [(run.stats[0]["preferences"][0]["measure"] + len(towns)) / spanning_tree(towns)
              for run, towns in zip(runs, layouts)]
    return [effort, f"{median_seconds(runs):.3f}", f"{statistics.median(ratios):.2f}",
            f"{max(ratios):.2f}"]


def report(options):
    yield (f"Five towns at random on {WIDTH}x{HEIGHT}, with seeds 1 to {options.seeds}: the median "
           "time of a whole process, and the cells of the roads and towns as a multiple of the "
           "towns' minimum spanning tree.\n")
    with tempfile.TemporaryDirectory() as folder:
        yield from table(["Effort", "Time, s", "Median ratio", "Worst ratio"],
                         (row(options, effort, Path(folder, "towns.json")) for effort in EFFORTS))
