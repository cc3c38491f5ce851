"""The exceptions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._map import Map
    from ._puzzle import Solution


class Error(Exception):
    """What all of weft's own exceptions derive from."""


class InputError(Error, ValueError):
    """A model, a file or an argument makes no sense."""


class LimitError(InputError):
    """The input is beyond one of weft's stated limits."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class Refused(Error):
    """A pin or a choice contradicts what already holds. Nothing has changed."""


class Failure(Error):
    """A search has ended without a result.

    `explanation` says why, as data. `marks` are the cells to look at, and `map` is the map as the
    search left it, or None for a puzzle or a world.
    """

    def __init__(self, explanation: dict[str, Any], map: Map | None = None) -> None:
        super().__init__("\n".join([explanation["message"], *explanation.get("details", [])]))
        self.explanation = explanation
        self.marks: list[tuple[int, ...]] = [tuple(cell) for cell in explanation.get("marks", [])]
        self.map = map

    def __reduce__(self) -> tuple[Any, ...]:
        # A map cannot go to another process.
        return type(self), (self.explanation,), {**vars(self), "map": None}


class Impossible(Failure):
    """It is proved that there is no solution, whatever the seed."""

    @property
    def clash(self) -> list[dict[str, Any]]:
        """What cannot hold together: each a "constraint", and its "cell" if that was painted.

        It is empty if the tiles alone cannot fill the map.
        """
        return list(self.explanation.get("clash", {}).get("members", []))


class GaveUp(Failure):
    """A limit was reached or the search was cancelled. There may still be a solution.

    `best` is the best solution so far of a puzzle that has an objective, or None.
    """

    best: Solution | None = None

    @property
    def limit(self) -> str:
        """What ended the search, such as "time", "work" or "cancelled"."""
        return str(self.explanation.get("limit", "work"))
