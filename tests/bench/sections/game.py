"""How even the time for a small map is, as a running game would make them."""

from statistics import quantiles

from measure import run_weft, table

TITLE = "Small maps in a running game"
NEEDS = ["levels"]

SIDE, MAPS = 32, 1000
NAMES = ["roads", "pipes", "dungeon"]


def row(options, name):
    run = run_weft(options, "generate", options.levels / f"{name}.json", "--size", f"{SIDE}x{SIDE}",
                   "--seed", 1, "--maps", MAPS)
    cuts = quantiles((1000 * line["seconds"] for line in run.stats), n=100)
    return [name, f"{cuts[49]:.2f}", f"{cuts[98]:.2f}", f"{cuts[98] / cuts[49]:.1f}x"]


def report(options):
    yield f"The search for a connected {SIDE}x{SIDE} map, with one solver for {MAPS} seeds.\n"
    yield from table(["Model", "Median ms", "99th percentile", "Ratio"],
                     (row(options, name) for name in NAMES))
