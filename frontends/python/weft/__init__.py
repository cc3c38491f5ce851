"""Tile maps by Wave Function Collapse, and logic puzzles, on one constraint solver.

    level = weft.generate("cave.json", size=(64, 48), seed=1)
    level.cells             # a NumPy array of palette indices, [y, x]
    level.save("cave.png")  # any format, by its extension
    weft.solve(puzzle)      # a dict from names to values, or None

To make many maps or to steer one, load a Model. To ask a puzzle several things, load a Puzzle.
"""

from ._display import Animation
from ._errors import Error, FileError, GaveUp, Impossible, InputError, LimitError, Refused
from ._functions import Predicate
from ._map import Map
from ._model import Model, check, generate, verify, world
from ._native import VERSION
from ._palette import Tile
from ._puzzle import Puzzle, Solution, count, solutions, solve
from ._reports import Report
from ._world import Region, World

__version__ = VERSION

__all__ = [
    "Animation", "Error", "FileError", "GaveUp", "Impossible", "InputError", "LimitError", "Map",
    "Model", "Predicate", "Puzzle", "Refused", "Region", "Report", "Solution", "Tile", "World",
    "check", "count", "generate", "solutions", "solve", "verify", "world",
]

# Tracebacks and pickles then name them as users do.
for _name in __all__:
    globals()[_name].__module__ = __name__
