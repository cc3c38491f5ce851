"""MiniZinc models, solved beside a peer."""

import csv
import json
import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

from measure import table
from processes import interrupted_after, timed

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


@contextmanager
def flattened(configuration: Path, files: list[Path]):
    with tempfile.TemporaryDirectory() as folder:
        flat = Path(folder, "model.fzn")
        timed(["minizinc", "--solver", configuration, "-c", "-O-", *files, "-o", flat], check=True)
        yield flat


def solve(configuration: Path, command: list, files: list[Path], expected: str) -> float | None:
    """The solver's own seconds, or None if it does not give the expected answer in time."""
    with flattened(configuration, files) as flat:
        # The limit is on the clock, so it is doubled in case the machine is busy.
        seconds, process = timed([*command, "-s", "-t", 2000 * SECONDS, flat])
    right = answer(process.stdout, expected.split("=")[0]) == expected
    return seconds if right and seconds < SECONDS else None


def show_objective(flat: Path) -> str:
    """Has solutions print it, since an interrupted solver may give no statistics."""
    text = flat.read_text()
    name = re.search(r"(\w+);\s*$", text)[1]
    flat.write_text(re.sub(rf"^var [^:]+: {name}\b(?!.*output_var)", r"\g<0> :: output_var", text,
                           flags=re.MULTILINE))
    return name


def optimize(configuration: Path, command: list, files: list[Path]) -> list[str]:
    """The best objective of a free search, and the seconds that it took to prove, if it did."""
    with flattened(configuration, files) as flat:
        name = show_objective(flat)
        seconds, output = interrupted_after(SECONDS, [*command, "-f", "-a", flat])
    objectives = re.findall(rf"^{name} = (-?\d+);", output, re.MULTILINE)
    return [objectives[-1] if objectives else "none",
            f"{seconds:.2f}" if "==========" in output else ""]


def read_instances(options) -> list[tuple[Path, list[Path], str]]:
    """Each one's name, files and kind: sat, unsat, min=N, max=N or, if N is unknown, min or max."""
    instances = []
    with options.instances.open() as listing:
        for each in csv.DictReader(listing, delimiter="\t"):
            names = [name for name in (each["model"], each["data"]) if name != "-"]
            instances.append((Path(names[-1]).with_suffix(""),
                              [options.models / name for name in names], each["kind"]))
    return instances


def report_annotated(solvers: list, rival: str, instances: list):
    yield (f"Processor seconds of the solver on the flattened model, following its search "
           f"annotations. No right answer within {SECONDS} s counts as that.\n")
    rows, results = [], []
    for name, files, kind in instances:
        results.append([solve(*solver, files, kind) for solver in solvers])
        rows.append([name, *("none" if time is None else f"{time:.2f}" for time in results[-1])])
    rows.append(["solved", *(sum(time is not None for time in side) for side in zip(*results))])
    rows.append(["total", *(f"{sum(SECONDS if time is None else time for time in side):.1f}"
                            for side in zip(*results))])
    yield from table(["Instance", "weft", rival], rows)


def report_free(solvers: list, rival: str, instances: list):
    yield (f"\nThe best objective with -f within {SECONDS} processor seconds, and the seconds to "
           f"prove it optimal.\n")
    rows = [[name, kind[:3], *(cell for solver in solvers for cell in optimize(*solver, files))]
            for name, files, kind in instances]
    yield from table(["Instance", "Goal", "weft", "proved in", rival, "proved in"], rows)


def report(options):
    rival = settings(options.rival.resolve())
    solvers = [(options.weft.resolve().with_suffix(".msc"), [options.weft, "flatzinc"]),
               (options.rival.resolve(), [rival["extraInfo"]["executable"]])]
    instances = read_instances(options)
    for part, is_for in ((report_annotated, lambda kind: kind not in ("min", "max")),
                         (report_free, lambda kind: kind.startswith(("min", "max")))):
        chosen = [each for each in instances if is_for(each[2])]
        if chosen:
            yield from part(solvers, rival["name"], chosen)
