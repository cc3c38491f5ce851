"""What the sections share: running weft under a clock, and laying out tables."""

import json
import statistics
import subprocess
import tempfile
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

SMALL, LARGE = 256, 1024
SOLVED, IMPOSSIBLE, GAVE_UP = 0, 1, 3


@dataclass
class Run:
    status: int
    seconds: float  # of the whole process
    megabytes: float  # at its peak
    stats: list[dict]  # one for each map


def run_weft(options: Namespace, *arguments: object) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        memory, stats = Path(scratch, "memory"), Path(scratch, "stats")
        # A child of Python would count Python's memory in its own peak.
        command = ["time", "--quiet", "--format=%M", f"--output={memory}", options.weft.resolve(),
                   *arguments, "--threads", 1, "--time-limit", options.time_limit,
                   f"--stats={stats}"]
        start = time.perf_counter()
        process = subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL,
                                 stderr=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - start
        if process.returncode not in (SOLVED, IMPOSSIBLE, GAVE_UP):
            process.check_returncode()
        return Run(process.returncode, seconds, int(memory.read_text()) * 1024 / 1e6,
                   [json.loads(line) for line in stats.read_text().splitlines()])


def table(header: list[str], rows: Iterable[list[object]]) -> Iterator[str]:
    """The first column is a name, and the others are figures."""
    yield f"| {' | '.join(header)} |"
    yield "|---|" + "--:|" * (len(header) - 1)
    for row in rows:
        yield f"| {' | '.join(map(str, row))} |"


def median_seconds(runs: list[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def failures(runs: list[Run]) -> str:
    failed = sum(run.status != SOLVED for run in runs)
    return f"{failed} of {len(runs)} unsolved" if failed else ""


def scaling_row(options: Namespace, name: str, arguments: list[object]) -> list[object]:
    small, large = ([run_weft(options, "generate", *arguments, "--size", f"{side}x{side}",
                              "--seed", seed) for seed in range(1, options.seeds + 1)]
                    for side in (SMALL, LARGE))
    row = [name, small[0].stats[0]["values"]]
    for runs in (small, large):
        row += [failures(runs) or f"{median_seconds(runs):.3f}",
                f"{max(run.megabytes for run in runs):.0f}"]
    growth = median_seconds(large) / median_seconds(small)
    return [*row, "" if failures(small + large) else f"{growth:.0f}x"]


def scaling_table(options: Namespace, cases: dict[str, list[object]]) -> Iterator[str]:
    """Each case is a name, and the arguments that follow `weft generate`."""
    yield (f"The median time and the highest peak memory over seeds 1 to {options.seeds}, for a "
           "whole process that reads the rules, solves and writes the map as text.\n")
    yield from table(
        ["Rules", "Values", f"{SMALL}², s", "MB", f"{LARGE}², s", "MB", "Growth in time"],
        (scaling_row(options, name, arguments) for name, arguments in cases.items()))
