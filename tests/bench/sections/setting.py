"""Inventing the genres on the shelf, and how grades follow the levels of Simon Tatham's puzzles."""

import json
import re
import statistics
import subprocess
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from measure import table

TITLE = "Setting puzzles"
NEEDS = ["generators"]

SHELF = Path(__file__).resolve().parents[3] / "docs" / "examples" / "puzzles"
CLUES = {"skyscrapers": "left,right,top,bottom,height", "kakuro": "across,down", "akari": "board",
         "masyu": "pearls", "nurikabe": "size", "logic-grid": "clue"}
PUZZLES, TOWERS = 100, 6


def timed(*command: object, text: str | None = None) -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run([*map(str, command)], input=text, capture_output=True, text=True,
                          check=True)
    return done.stdout, time.perf_counter() - start


def genre_row(options: Namespace, genre: str) -> list[object]:
    rules, runs = SHELF / f"{genre}.json", []
    for seed in range(1, options.seeds + 1):
        data, seconds = timed(options.weft, "invent", rules, "--clues", CLUES[genre], "-r", seed)
        runs.append([seconds] + [timed(options.weft, "solve", rules, "--data", data, option)[1]
                                 for option in ("--unique", "--grade")])
    return [genre, *(f"{statistics.median(each):.2f} ({max(each):.2f})" for each in zip(*runs))]


def cells(description: str) -> str:
    """A letter stands for a run of blanks."""
    return re.sub("[a-z]", lambda run: "." * (ord(run[0]) - ord("a") + 1),
                  description).replace("_", "")


def grade_solo(options: Namespace, description: str) -> str:
    return timed(options.weft, "solve", "-", "--format=sudoku", "--grade",
                 text=cells(description))[0]


def grade_towers(options: Namespace, description: str) -> str:
    def rows(letters: str) -> list[str]:
        return [letters[k:k + TOWERS] for k in range(0, len(letters), TOWERS)]

    edges, _, givens = description.partition(",")
    clues = rows("".join(clue or "." for clue in edges.split("/")))
    data = {**dict(zip(["top", "bottom", "left", "right"], clues)),
            "height": rows(cells(givens) or "." * TOWERS ** 2)}
    return timed(options.weft, "solve", SHELF / "skyscrapers.json", "--data", json.dumps(data),
                 "--grade")[0]


def ranks(values: list[float]) -> list[float]:
    return [sum((other < value) + (other == value) / 2 for other in values) for value in values]


def grading_rows(options: Namespace) -> Iterator[list[object]]:
    for program, size, levels, grade in [("sgt-solo", "3x3", "tbiaeu", grade_solo),
                                         ("sgt-towers", TOWERS, "ehxu", grade_towers)]:
        count = -(-PUZZLES // len(levels))
        grades = [[float(grade(options, line.partition(":")[2]).split()[0]) for line in timed(
            options.generators / program, "--generate", count, f"{size}d{level}")[0].split()]
            for level in levels]
        agreement = statistics.correlation([k for k, each in enumerate(grades) for _ in each],
                                           ranks(sum(grades, [])))
        yield [f"{program} {size}", ", ".join(f"{statistics.median(each):.1f}" for each in grades),
               f"{agreement:.2f}"]


def report(options: Namespace) -> Iterator[str]:
    yield from table(["Genre", "Invent", "`--unique`", "`--grade`"],
                     (genre_row(options, genre) for genre in CLUES))
    yield ""
    yield from table(["Generator", "Median grade at each of its levels", "Rank correlation"],
                     grading_rows(options))
