"""Whether the time and memory for each cell stay level as a map grows."""

from measure import SMALL, failures, median_seconds, run_weft, table

from .large import CASES

TITLE = "Time and memory for each cell"
NEEDS = ["classic", "levels"]

HUGE = 2048
CONNECTED = ["pipes", "roads", "dungeon"]


def row(options, name, arguments):
    small, huge = ([run_weft(options, "generate", *arguments, "--size", f"{side}x{side}",
                             "--seed", seed) for seed in range(1, options.seeds + 1)]
                   for side in (SMALL, HUGE))
    before, after = median_seconds(small) / SMALL**2, median_seconds(huge) / HUGE**2
    return [name, small[0].stats[0]["values"], failures(small) or f"{before * 1e9:.0f}",
            failures(huge) or f"{after * 1e9:.0f}", f"{after / before:.1f}x",
            f"{max(run.megabytes for run in huge) * 1e6 / HUGE**2:.0f}"]


def report(options):
    cases = {name: [options.classic / path, *rest] for name, (path, *rest) in CASES.items()}
    cases |= {f"{name}, connected": [options.levels / f"{name}.json"] for name in CONNECTED}
    yield (f"The median time and the highest peak memory over seeds 1 to {options.seeds}, for a "
           "whole process, divided by the cells.\n")
    yield from table(["Rules", "Values", f"{SMALL}², ns", f"{HUGE}², ns", "Growth", "Bytes"],
                     (row(options, name, arguments) for name, arguments in cases.items()))
