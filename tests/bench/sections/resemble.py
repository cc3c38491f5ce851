"""How close maps come to artists' samples, with and without the preference."""

import json
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean

from measure import run_weft, table

TITLE = "Maps that resemble their sample"
NEEDS = ["samples"]

SIDE, COPY_SIDE, BUSY_TILES = 64, 10, 5


def rows_of(path):
    layer = json.loads(path.read_text())["layers"][0]
    return [layer["data"][start:start + layer["width"]]
            for start in range(0, len(layer["data"]), layer["width"])]


def windows(rows, side):
    return Counter(tuple(tile for row in rows[y:y + side] for tile in row[x:x + side])
                   for y in range(len(rows) - side + 1) for x in range(len(rows[0]) - side + 1))


def distance(sample, made):
    wanted, present = windows(sample, 2), windows(made, 2)
    in_sample, in_map = wanted.total(), present.total()
    return sum(max(count / in_map - wanted[window] / in_sample, 0)
               for window, count in present.items())


def copied(sample, made):
    theirs = windows(sample, COPY_SIDE)
    busy = [window for window in windows(made, COPY_SIDE).elements()
            if len(set(window)) >= BUSY_TILES]
    return sum(window in theirs for window in busy) / max(len(busy), 1)


def figures(options, path, preferences, seed):
    with tempfile.TemporaryDirectory() as scratch:
        model, result = Path(scratch, "model.json"), Path(scratch, "map.tmj")
        model.write_text(json.dumps({"weft": 1, "size": [SIDE, SIDE], "preferences": preferences,
                                     "sample": {"file": str(path.resolve())}}))
        run = run_weft(options, "generate", model, "--seed", seed, "-o", result)
        sample, made = rows_of(path), rows_of(result)
    return (distance(sample, made), len(windows(made, 1)) / len(windows(sample, 1)),
            copied(sample, made), run.seconds)


def means(rows):
    return [mean(column) for column in zip(*rows)]


def rows(options):
    measured = []
    for path in sorted(options.samples.glob("*.tmj")):
        plain, resembling = (means(figures(options, path, preferences, seed)
                                   for seed in range(1, options.seeds + 1))
                             for preferences in ([], [{"type": "resemble"}]))
        measured.append(plain[:2] + resembling)
        yield [path.stem, *(f"{figure:.2f}" for figure in measured[-1])]
    yield ["Mean", *(f"{figure:.2f}" for figure in means(measured))]


def report(options):
    yield (f"Maps of {SIDE}x{SIDE}, as the mean over seeds 1 to {options.seeds}. The distance is "
           "the total variation between the 2x2 windows of map and sample. Tiles are the share of "
           "the sample's that the map uses. Copied is the share of the map's "
           f"{COPY_SIDE}x{COPY_SIDE} windows with at least {BUSY_TILES} kinds of tile that are in "
           "the sample.\n")
    yield from table(["Sample", "Plain: distance", "Tiles", "Resembling: distance", "Tiles",
                      "Copied", "Seconds"], rows(options))
