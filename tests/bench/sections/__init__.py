"""The sections of the benchmark, in the order they are printed.

Each is a module with a TITLE, the options that it NEEDS, and report(options), which yields lines.
"""

from . import (examples, game, games, huge, jobs, large, levels, minizinc, peers, pins, planted,
               preferences, race, resemble, setting, sudoku, worlds)

SECTIONS = {
    "examples": examples,
    "large": large,
    "levels": levels,
    "planted": planted,
    "preferences": preferences,
    "huge": huge,
    "game": game,
    "games": games,
    "resemble": resemble,
    "pins": pins,
    "jobs": jobs,
    "race": race,
    "peers": peers,
    "sudoku": sudoku,
    "setting": setting,
    "minizinc": minizinc,
    "worlds": worlds,
}
