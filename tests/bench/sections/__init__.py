"""The sections of the benchmark, in the order they are printed.

Each is a module with a TITLE, the options that it NEEDS, and report(options), which yields lines.
"""

from . import examples, jobs, large, levels, minizinc, race, sudoku

SECTIONS = {"examples": examples, "large": large, "levels": levels, "jobs": jobs, "race": race,
            "sudoku": sudoku, "minizinc": minizinc}
