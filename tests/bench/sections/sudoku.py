"""Sudokus a second, beside Gecode with whichever settings suit each list best."""

import itertools
import statistics
import subprocess
import tempfile
from pathlib import Path

from measure import table
from processes import timed

TITLE = "Sudoku"
NEEDS = ["puzzles"]

LISTS = ["hardest_11plus_1000.txt", "top1465.txt", "17clue_1000.txt"]
SETTINGS = list(itertools.product(["value", "bounds", "domain"], ["size", "failures"]))


def build_peer(folder: Path) -> Path:
    source = Path(__file__).parents[1] / "gecode_sudoku.cpp"
    libraries = [f"-lgecode{name}" for name in ("search", "minimodel", "int", "kernel", "support")]
    subprocess.run(["g++", "-O2", "-DNDEBUG", source, "-o", folder / "peer", *libraries],
                   check=True, capture_output=True, text=True)
    return folder / "peer"


def row(options, peer: Path, name: str) -> list[object]:
    text = (options.puzzles / "sudoku" / name).read_text()
    # The weakest settings would take minutes.
    trial = ["prlimit", "--cpu=10", peer]
    best = min(SETTINGS, key=lambda setting: timed([*trial, *setting], input=text)[0])
    commands = [[options.weft, "solve", "-", "--format", "sudoku", "--threads", 1], [peer, *best]]
    runs = [[timed(command, input=text, check=True) for command in commands] for _ in range(5)]
    answers = {process.stdout for pair in runs for _, process in pair}
    if len(answers) != 1:
        raise RuntimeError(f"{name}: the answers differ")
    count = len(answers.pop().splitlines())
    ours, theirs = (count / statistics.median(run[0] for run in side) for side in zip(*runs))
    return [name, f"{ours:,.0f}", f"{theirs:,.0f}", ", ".join(best), f"{ours / theirs:.1f}x"]


def report(options):
    yield ("Puzzles a second to the first solution, by the processor time of a whole process: the "
           "median of five alternate runs. Gecode has the best of six settings.\n")
    with tempfile.TemporaryDirectory() as folder:
        peer = build_peer(Path(folder))
        yield from table(["List", "weft", "Gecode", "Its setting", "Ratio"],
                         (row(options, peer, name) for name in LISTS))
