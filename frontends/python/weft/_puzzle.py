"""Logic puzzles."""

from __future__ import annotations

import json
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, SupportsIndex, TypeAlias

from ._display import Progress, html_table
from ._errors import GaveUp, Impossible, InputError
from ._functions import as_predicate, judge, listed
from ._inputs import is_path, to_json, to_options
from ._native import (SLICE_WORK, FilePath, Host, Pointer, ask, call, create, encode_path, ffi, lib,
                      seed_of)
from ._writing import capture

Functions: TypeAlias = Mapping[str, Callable[..., object]]

LOADING_KEYS = {"functions", "format", "index", "free", "data"}


class Solution(dict[str, Any]):
    """A puzzle's answer: the value of each name. In a notebook it shows as a table."""

    objective: int | None = None
    """The value of what the puzzle minimises or maximises."""

    def _repr_html_(self) -> str:
        return html_table(self if self.objective is None else {**self, "objective": self.objective})


def spell_call(constraint: Any, functions: dict[str, Callable[..., object]]) -> Any:
    """Turns a function among the constraints into an expression that calls it."""
    if not callable(constraint):
        return constraint
    predicate = as_predicate(constraint)
    name = f"function_{len(functions) + 1}_"
    functions[name] = predicate.function
    return f"{name}({', '.join(map(str, predicate.scope))})"


class Puzzle:
    """A puzzle: a model as a dict, the path of a file, or a file's text with its `format`.

    A constraint of a dict may be a function, whose parameters name variables; see Predicate.
    `functions` gives others by the names that expressions call them by. `data` is an instance of
    the model, as a dict or a path. `index` picks one of a file of several grid puzzles.

    Each search takes a `seed`, which picks among the solutions, and a `time_limit` in seconds, at
    which it raises GaveUp. `progress=False` hides a notebook's bar. A puzzle never changes, and
    threads can share it.
    """

    def __init__(self, source: Mapping[str, Any] | FilePath, *, functions: Functions | None = None,
                 data: Mapping[str, Any] | FilePath | None = None, index: int = 0,
                 **options: object) -> None:
        if data is not None:
            options["data"] = to_json(data).decode() if isinstance(data, Mapping) else data
        named = dict(functions or {})
        if isinstance(source, Mapping) and "constraints" in source:
            calls = [spell_call(each, named) for each in listed(source["constraints"])]
            source = {**source, "constraints": calls}
        self._host = Host(judges=[partial(judge, function) for function in named.values()])
        self._file = self._read(source, to_options({**options, "functions": list(named)}))
        self._index = operator.index(index)
        if not 0 <= self._index < lib.weft_puzzle_file_count(self._file):
            raise InputError(f"the file has no puzzle at index {index}")
        description = ask(lib.weft_puzzle_file_describe, self._file, self._index)
        self._has_objective = bool(description["objective"])

    def _read(self, source: Any, options: Pointer) -> Pointer:
        free, context = lib.weft_puzzle_file_free, self._host.context
        if is_path(source):
            return create(lib.weft_puzzle_file_load, free, context, encode_path(source), options)
        if not isinstance(source, (Mapping, str)):
            raise TypeError(f"a puzzle is a dict, a path or a text, not a {type(source).__name__}")
        text = source.encode() if isinstance(source, str) else to_json(source)
        return create(lib.weft_puzzle_file_parse, free, context, text, len(text), options)

    def _start(self, seed: SupportsIndex, options: Mapping[str, object]) -> Pointer:
        search = create(lib.weft_puzzle_search_new, lib.weft_puzzle_search_free, self._file,
                        to_options(options))
        call(lib.weft_puzzle_search_start, search, self._index, seed_of(seed))
        return search

    def _each(self, search: Pointer, progress: bool) -> Iterator[None]:
        """Stops at each solution of a search."""
        found = 0
        with Progress(bool(progress)) as shown:
            while True:
                state = call(lib.weft_puzzle_search_step, search, SLICE_WORK)
                if state == lib.WEFT_STATE_SOLVED:
                    found += 1
                    yield
                elif state == lib.WEFT_STATE_GAVE_UP:
                    raise GaveUp(ask(lib.weft_puzzle_search_explain, search))
                elif state != lib.WEFT_STATE_RUNNING:
                    return
                if shown.is_due():
                    shown.show(f"{found} found")

    def _solution(self, search: Pointer) -> Solution:
        text = capture(lambda output: call(lib.weft_puzzle_search_write, search, output, ffi.NULL,
                                           b"json"), self._host.context)
        solution = Solution(json.loads(text))
        if self._has_objective:
            objective = ffi.new("int64_t *")
            call(lib.weft_puzzle_search_objective, search, objective)
            solution.objective = objective[0]
        return solution

    def solutions(self, *, seed: SupportsIndex = 0, progress: bool = True,
                  **options: object) -> Iterator[Solution]:
        """Each solution once or, with an objective, ever better ones up to the best."""
        search = self._start(seed, options)
        return (self._solution(search) for _ in self._each(search, progress))

    def solve(self, **options: Any) -> Solution | None:
        """A solution, or None if there is none. With an objective it is proved to be the best.

        At a limit it raises GaveUp, whose `best` is the best so far.
        """
        best = None
        try:
            for best in islice(self.solutions(**options), None if self._has_objective else 1):
                pass
        except GaveUp as failure:
            failure.best = best
            raise
        return best

    def count(self, limit: int | None = None, *, seed: SupportsIndex = 0, progress: bool = True,
              **options: object) -> int:
        """How many solutions there are, up to `limit`. `count(2) == 1` says that one is unique."""
        if self._has_objective:
            raise InputError("a puzzle with an objective gives ever better solutions, and not all")
        search = self._start(seed, {**options, "count_only": True})
        return sum(1 for _ in islice(self._each(search, progress), limit))

    def _explain(self, hints: str, time_limit: float | None) -> dict[str, Any]:
        options = to_options({"hints": hints, "time_limit": time_limit})
        told: dict[str, Any] = ask(lib.weft_puzzle_file_explain, self._file, self._index, options)
        if told["outcome"] in ("impossible", "gave_up"):
            raise (GaveUp if told["outcome"] == "gave_up" else Impossible)(told)
        return told

    def hints(self, *, all: bool = False, time_limit: float | None = None) -> list[dict[str, Any]]:
        """The simplest deductions that settle one more value or, with `all`, every one.

        Each has a "text" and the "clues" that it rests on. If there is no solution it raises
        Impossible, which names the clues that clash.
        """
        return list(self._explain("all" if all else "next", time_limit)["hints"])

    def grade(self, *, time_limit: float | None = None) -> float | None:
        """How hard it is, from 1 up, or None if it has several solutions. It raises as `hints`."""
        return self._explain("none", time_limit).get("grade")

    def invent(self, clues: str | Iterable[str], *, seed: SupportsIndex = 0,
               **options: object) -> dict[str, Any]:
        """The `data` of an instance with one solution, whose clues are those variables.

        It takes `symmetric` ("turn", "left-right" or "top-bottom"), `grade` (a word such as "easy",
        or the least and the most) and `time_limit`, and raises GaveUp if it finds none.
        """
        names = [clues] if isinstance(clues, str) else list(clues)
        made = create(lib.weft_puzzle_file_invent_from, lib.weft_puzzle_file_free, self._file,
                      seed_of(seed), to_options({**options, "clues": names}))
        return dict(json.loads(capture(
            lambda output: call(lib.weft_puzzle_file_write, made, 0, output, ffi.NULL, b"json"),
            self._host.context)))


Source: TypeAlias = Puzzle | Mapping[str, Any] | FilePath


def load(source: Source, options: dict[str, Any]) -> Puzzle:
    """Takes the options that are for loading out of `options`."""
    if isinstance(source, Puzzle):
        return source
    return Puzzle(source, **{key: options.pop(key) for key in LOADING_KEYS & options.keys()})


def solve(puzzle: Source, **options: Any) -> Solution | None:
    """A dict from names to values, or None if there is no solution. With an objective, the best.

    It takes what Puzzle and its searches do, as do `solutions` and `count`.
    """
    return load(puzzle, options).solve(**options)


def solutions(puzzle: Source, **options: Any) -> Iterator[Solution]:
    """Each solution of a puzzle once or, with an objective, ever better ones."""
    return load(puzzle, options).solutions(**options)


def count(puzzle: Source, limit: int | None = None, **options: Any) -> int:
    """How many solutions a puzzle has, up to `limit`."""
    return load(puzzle, options).count(limit, **options)
