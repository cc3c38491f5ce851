"""Speed on artists' maps, and whether propagating within a horizon changes what is made."""

import tempfile
from collections import Counter
from pathlib import Path
from statistics import geometric_mean, mean

from measure import run_weft, table

from .peers import run_peer
from .resemble import rows_of, windows

TITLE = "Game maps"
NEEDS = ["samples"]

SIDE, PEER_SECONDS = 128, 10
FULL = ["--propagation", "full"]


def series(options, path, first_seed, *arguments):
    """The mean seconds of some maps, and the counts of the 2x2 windows in them all."""
    seconds, counts = [], Counter()
    with tempfile.TemporaryDirectory() as scratch:
        result = Path(scratch, "map.tmj")
        for seed in range(first_seed, first_seed + options.seeds):
            seconds.append(run_weft(options, "generate", path, "--size", f"{SIDE}x{SIDE}",
                                    "--seed", seed, "-o", result, *arguments).seconds)
            counts += windows(rows_of(result), 2)
    return mean(seconds), counts


def distance(counts, others):
    return (counts - others).total() / counts.total()


def peer_time(program, path):
    maps, seconds = run_peer(program, path, SIDE, PEER_SECONDS)
    return f"{1000 * seconds:,.0f}" if maps else "none"


def rows(options):
    measured = []
    for path in sorted(options.samples.glob("*.tmj")):
        usual, made = series(options, path, 1)
        full, made_in_full = series(options, path, 1 + options.seeds, *FULL)
        _, made_again = series(options, path, 1 + 2 * options.seeds, *FULL)
        measured.append((full / usual, distance(made, made_in_full),
                         distance(made_again, made_in_full)))
        gain, *distances = measured[-1]
        yield [path.stem, f"{1000 * usual:,.0f}", *(peer_time(peer, path) for peer in options.peer),
               f"{1000 * full:,.0f}", f"{gain:.1f}x",
               *(f"{each:.2f}" for each in distances)]
    gains, *distances = zip(*measured)
    yield ["Mean", *[""] * (2 + len(options.peer)), f"{geometric_mean(gains):.1f}x",
           *(f"{mean(each):.2f}" for each in distances)]


def report(options):
    yield (f"A whole process that learns the sample and writes a map of {SIDE}x{SIDE}, as the mean "
           f"over {options.seeds} seeds. Each distance is the total variation between the 2x2 "
           "windows of two series of maps with different seeds.\n")
    yield from table(["Sample", "weft, ms", *(peer.stem for peer in options.peer),
                      "weft, full propagation", "Ratio to default",
                      "Distance: default to full", "Full to full"], rows(options))
