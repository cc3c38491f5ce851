"""The tiles that a cell can show."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError


class Tile(str):
    """One entry of a palette: a tile as it is turned and mirrored. As a string it is its name."""

    number: int
    """Its index in the palette."""
    turns: int
    """How often it is turned clockwise, after any mirroring."""
    mirrored: bool
    tags: frozenset[str]
    layers: dict[str, str]
    """In a model with layers: the name of what lies on each layer above the lowest."""

    @property
    def name(self) -> str:
        """The name as a plain string."""
        return str(self)


Palette = Sequence[Tile]


def read_palette(entries: Iterable[Mapping[str, Any]]) -> Palette:
    palette = []
    for number, entry in enumerate(entries):
        tile = Tile(entry["name"])
        tile.number, tile.turns, tile.mirrored = number, entry["turns"], entry["mirrored"]
        tile.tags = frozenset(entry["tags"])
        tile.layers = {each["layer"]: each["name"]
                       for each in entry.get("layers", []) if "layer" in each}
        palette.append(tile)
    return tuple(palette)


def names_of(palette: Palette, cells: NDArray[np.int32]) -> NDArray[np.str_]:
    # The index of a cell without a tile is -1, and so picks the empty name.
    return np.array([*palette, ""])[cells]


def tiles_meant(palette: Palette, choice: object) -> list[Tile]:
    """The entries that an index, a name or a tag stands for."""
    if isinstance(choice, str):
        found = ([tile for tile in palette if choice == tile]
                 or [tile for tile in palette if choice in tile.tags])
    else:
        found = [tile for tile in palette if choice == tile.number]
    if not found:
        raise InputError(f"the palette has no tile {choice!r}")
    return found


def paint_constraint(palette: Palette, fill: NDArray[Any]) -> dict[str, Any]:
    """The constraint that keeps the cells of an array that are not -1, "" or None."""
    entries: dict[object, int] = {}
    cells = [None if choice in (-1, "", None) else entries.setdefault(choice, len(entries))
             for choice in fill.ravel().tolist()]
    return {
        "type": "paint",
        "palette": [[{"name": tile, "turns": tile.turns, "mirrored": tile.mirrored}
                     for tile in tiles_meant(palette, choice)] for choice in entries],
        "cells": np.array(cells, object).reshape(fill.shape),
    }
