"""MiniZinc models, solved beside a peer."""

import csv
import json
import re
import tempfile
from pathlib import Path

from measure import table
from processes import timed

TITLE = "MiniZinc"
NEEDS = ["models", "instances", "rival"]

SECONDS = 10


def answer(output: str, sense: str) -> str:
    if "=====UNSATISFIABLE=====" in output:
        return "unsat"
    objectives = re.findall(r"mzn-stat: objective=(-?\d+)", output)
    if sense in ("min", "max"):
        return f"{sense}={objectives[-1]}" if "==========" in output and objectives else ""
    return "sat" if "----------" in output else ""


def settings(configuration: Path) -> dict:
    """MiniZinc reads the file, since it takes more than JSON."""
    return json.loads(timed(["minizinc", "--solver-json", configuration], check=True)[1].stdout)


def solve(configuration: Path, command: list, files: list[Path], expected: str) -> float | None:
    """The solver's own seconds, or None if it does not give the expected answer in time."""
    with tempfile.TemporaryDirectory() as folder:
        flat = Path(folder, "model.fzn")
        timed(["minizinc", "--solver", configuration, "-c", "-O-", *files, "-o", flat], check=True)
        # The limit is on the clock, so it is doubled in case the machine is busy.
        seconds, process = timed([*command, "-s", "-t", 2000 * SECONDS, flat])
    right = answer(process.stdout, expected.split("=")[0]) == expected
    return seconds if right and seconds < SECONDS else None


def report(options):
    yield (f"Processor seconds of the solver on the flattened model, following its search "
           f"annotations. No right answer within {SECONDS} s counts as that.\n")
    rival = settings(options.rival.resolve())
    solvers = [(options.weft.resolve().with_suffix(".msc"), [options.weft, "flatzinc"]),
               (options.rival.resolve(), [rival["extraInfo"]["executable"]])]
    rows, results = [], []
    with options.instances.open() as listing:
        for each in csv.DictReader(listing, delimiter="\t"):
            names = [name for name in (each["model"], each["data"]) if name != "-"]
            files = [options.models / name for name in names]
            results.append([solve(*solver, files, each["kind"]) for solver in solvers])
            rows.append([Path(names[-1]).with_suffix(""),
                         *("none" if time is None else f"{time:.2f}" for time in results[-1])])
    rows.append(["solved", *(sum(time is not None for time in side) for side in zip(*results))])
    rows.append(["total", *(f"{sum(SECONDS if time is None else time for time in side):.1f}"
                            for side in zip(*results))])
    yield from table(["Instance", "weft", rival["name"]], rows)
