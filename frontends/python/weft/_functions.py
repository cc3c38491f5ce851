"""Python's functions as constraints."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ._errors import InputError


class Predicate:
    """A function as a constraint, with what it is to be called on.

    On a map that is some cells, as in `Predicate(differ, (0, 0), (9, 9))`, or else "here" and the
    names of sides, for every cell that has those neighbours. The function gets a Tile for each.
    In a puzzle it is expressions, as in `Predicate(is_prime, "sum(grid[0])")`.

    Without a scope the function's own parameters name it, so a plain function needs no wrapping:
    `lambda here, east: here != east`. It must give the same answer for the same arguments.
    """

    def __init__(self, function: Callable[..., object], *scope: str | Sequence[int]) -> None:
        if not callable(function):
            raise TypeError(f"a predicate needs a function, not a {type(function).__name__}")
        self.function = function
        self.name: str = getattr(function, "__name__", type(function).__name__)
        self.scope = scope or self._parameters()

    def _parameters(self) -> tuple[str, ...]:
        names = tuple(
            each.name for each in inspect.signature(self.function).parameters.values()
            if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD)
        if not names:
            raise InputError(f"{self.name} has no parameters that say what it is about; "
                             "name its scope with weft.Predicate")
        return names

    def __call__(self, *arguments: object) -> bool:
        return judge(self.function, arguments)


def judge(function: Callable[..., object], arguments: Iterable[object]) -> bool:
    answer = function(*arguments)
    # A forgotten `return` would otherwise look like a proof that there is no solution.
    if answer is None:
        raise TypeError(f"{function!r} returned None; a constraint returns True or False")
    return bool(answer)


def as_predicate(function: Callable[..., object]) -> Predicate:
    return function if isinstance(function, Predicate) else Predicate(function)


def listed(constraints: object) -> list[Any]:
    """One constraint may stand for a list of them."""
    if isinstance(constraints, Iterable) and not isinstance(constraints, (str, Mapping)):
        return list(constraints)
    return [] if constraints is None else [constraints]
