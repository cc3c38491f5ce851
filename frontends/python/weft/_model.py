"""A loaded map model, and the one-call functions that load one."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from ._display import ProgressOption
from ._errors import InputError
from ._functions import Predicate, as_predicate, listed
from ._inputs import File, Files, is_grid, learning_model, size_of, to_grid, to_json, to_options
from ._map import Map
from ._native import Host, Pointer, ask, create, encode_path, ffi, lib
from ._palette import Palette, Tile, paint_constraint, read_palette
from ._reports import Report
from ._world import World

SEARCH_KEYS = {"time_limit", "work_limit", "decision_limit", "propagation", "order", "recovery",
               "effort"}
WORLD_KEYS = {"block_size", "max_period", "cache_bytes"}


def function_option(predicate: Predicate) -> dict[str, object]:
    sides = [place.replace("_", "-") for place in predicate.scope if isinstance(place, str)]
    if len(sides) == len(predicate.scope):
        return {"name": predicate.name, "around": sides}
    return {"name": predicate.name, "cells": predicate.scope}


def judge_tiles(predicate: Predicate, palette: list[Tile], numbers: list[int]) -> bool:
    return predicate(*[palette[number] for number in numbers])


class Model:
    """Tiles, what fits beside what, a size and constraints: loaded once, for any number of maps.

    `source` is one of these:

    - the path of a model, a sample or a tileset
    - a model as a dict, in which a picture, a Map or a drawing can stand for any file
    - a picture as a sample: a Pillow image, or an array of uint8 pixels, [y, x, 3 or 4]
    - a drawing as a sample: a text of several lines, with a character for each cell
    - an array as a sample, of whole numbers or of names. A number is its own index in the palette
    - another Model, to which the options add

    The options are those of `weft generate`, such as `size=(64, 48)`, `wrap="xy"`, `pattern=3`,
    `symmetry="mirror"`, `connected="floor"` and `resemble=True`. `constraints` and `preferences`
    add to the model's own, and a constraint may be a function; see Predicate. `fill` is a partly
    painted map to complete: a file, or an array of indices, names or tags with -1 or "" where it is
    open. `mask` is a file, or an array that is false in the holes.

    A model never changes, and threads can share it.
    """

    size: tuple[int, ...]
    """(width, height), or (width, height, depth)."""

    def __init__(self, source: Source, **options: Any) -> None:
        self._files: Files = Files()
        self._options: dict[str, Any] = {"constraints": [], "preferences": []}
        self._predicates: list[Predicate] = []
        self._unseen: set[str] = set()  # tiles that only fill the gaps in a sample's numbers
        self._path: str = self._take_source(source)
        fill = to_grid(options.pop("fill")) if is_grid(options.get("fill")) else None
        self._take_options(options)
        if fill is not None:
            # Only the loaded model can tell which tiles the fill's numbers and tags stand for.
            self._options["size"] = options.get("size") or size_of(fill)
            self._load()
            self._options["constraints"].append(paint_constraint(self.palette, fill))
        self._load()

    def _take_constraints(self, constraints: object) -> list[Any]:
        """Keeps the functions, and returns the others."""
        given = listed(constraints)
        self._predicates += [as_predicate(each) for each in given if callable(each)]
        return [each for each in given if not callable(each)]

    def _take_source(self, source: Any) -> str:
        if isinstance(source, Model):
            self._files.update(source._files)
            self._options = json.loads(to_json(source._options))
            self._predicates += source._predicates
            self._unseen = source._unseen
            return source._path
        if is_grid(source):
            source, self._unseen = learning_model(to_grid(source))
        if not isinstance(source, Mapping):
            return self._files.path_of(source)
        if "constraints" in source:
            source = {**source, "constraints": self._take_constraints(source["constraints"])}
        model = self._files.replace_files(source)
        if isinstance(model.get("mask"), str):
            model["mask"] = {"file": model["mask"]}
        return self._files.add("model", ".json", to_json(model))

    def _take_options(self, options: dict[str, Any]) -> None:
        options = {key.removesuffix("_"): value for key, value in options.items()}
        options["constraints"] = self._take_constraints(options.get("constraints"))
        options["preferences"] = listed(options.get("preferences"))
        if isinstance(options.get("symmetry"), int):
            options["symmetry"] = str(options["symmetry"])
        for key, value in json.loads(to_json(self._files.replace_files(options))).items():
            is_added = key in ("constraints", "preferences")
            self._options[key] = self._options[key] + value if is_added else value

    def _loading_options(self) -> Pointer:
        functions = [function_option(predicate) for predicate in self._predicates]
        return to_options({**self._options, "functions": functions})

    def _load(self) -> None:
        # The judges hold this list and not the model, so that a model is freed as soon as it goes.
        tiles: list[Tile] = []
        self._host = Host(self._files,
                          [partial(judge_tiles, each, tiles) for each in self._predicates])
        self._generator = create(lib.weft_generator_load, lib.weft_generator_free,
                                 self._host.context, encode_path(self._path),
                                 self._loading_options())
        self._description: dict[str, Any] = ask(lib.weft_generator_describe, self._generator)
        self.size = tuple(self._description["size"])
        tiles += self.palette if self._predicates else []

    def __getstate__(self) -> tuple[Any, ...]:
        return self._files, self._path, self._options, self._predicates, self._unseen

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._files, self._path, self._options, self._predicates, self._unseen = state
        self._load()

    @cached_property
    def palette(self) -> Palette:
        """All that a cell can show: each tile in each of its poses."""
        return read_palette(self._description["palette"])

    @property
    def grid(self) -> str:
        """The shape of the cells: "square", "hex-pointy", "hex-flat" or "cube"."""
        return str(self._description["grid"])

    @property
    def tile_size(self) -> tuple[int, ...]:
        """The width and height of a tile's picture, in pixels."""
        return tuple(self._description["tile_size"])

    def start(self, seed: SupportsIndex | None = None, **search: object) -> Map:
        """A map with every cell still open, to pin, step or solve. The seed is random by default.

        `time_limit` is in seconds, and `effort` says how long preferences improve the map. A search
        also takes `work_limit`, `decision_limit`, `propagation`, `order` and `recovery`.
        """
        return Map(self, seed, **search)

    def generate(self, seed: SupportsIndex | None = None, *, progress: ProgressOption = True,
                 **search: object) -> Map:
        """A finished map, with the options of `start`. Raises Impossible or GaveUp.

        In a notebook a long run shows a bar, unless `progress` is false. A function there is told
        the share that is done instead.
        """
        return Map(self, seed, **search).solve(progress)

    def world(self, seed: SupportsIndex | None = None, **options: object) -> World:
        """An endless map. The options are `block_size`, `max_period` and `cache_bytes`."""
        return World(self, seed, **options)

    def check(self) -> Report:
        """Looks for what is wrong or odd in the rules, without making a map."""
        return Report(ask(lib.weft_generator_check, self._generator)).without(self._unseen)

    def verify(self, map: File) -> Report:
        """Judges a finished map: a Map, a file, or an array of this model's palette indices."""
        if isinstance(map, Map) and map.model is self:
            map = map.cells
        if is_grid(map):
            return self._verify_cells(to_grid(map))
        files = Files(self._files)
        path = encode_path(files.path_of(map))
        host = Host(files, self._host.judges)
        return Report(ask(lib.weft_verify_files, host.context, encode_path(self._path), path,
                          self._loading_options()))

    def _verify_cells(self, grid: Any) -> Report:
        if grid.dtype.kind not in "iu" or grid.min() < -1 or grid.max() >= len(self.palette):
            raise InputError(f"expected palette indices from 0 to {len(self.palette) - 1}, or -1")
        if size_of(grid) != self.size:
            return Model(self, size=size_of(grid)).verify(grid)
        cells = np.ascontiguousarray(grid, np.int32)
        return Report(ask(lib.weft_generator_verify, self._generator,
                          ffi.from_buffer("uint32_t[]", cells), cells.size))

    def pack(self) -> dict[str, Any]:
        """The model as a dict that names no file, gives the same maps, and has no pictures."""
        return dict(ask(lib.weft_generator_pack, self._generator))

    def __repr__(self) -> str:
        size = "x".join(map(str, self.size))
        return f"<weft.Model {size}, with a palette of {len(self.palette)}>"


Source: TypeAlias = File | Mapping[str, Any] | Model


def load(source: Source, options: dict[str, Any], keys: set[str]) -> tuple[Model, dict[str, Any]]:
    """The model, and those of the options that are not for loading it."""
    others = {key: options.pop(key) for key in keys & options.keys()}
    if isinstance(source, Model) and not options:
        return source, others
    return Model(source, **options), others


def generate(source: Source, *, seed: SupportsIndex | None = None, progress: ProgressOption = True,
             **options: Any) -> Map:
    """Makes one map. It takes what Model and Model.generate do, and raises Impossible or GaveUp."""
    model, search = load(source, options, SEARCH_KEYS)
    return model.generate(seed, progress=progress, **search)


def world(source: Source, *, seed: SupportsIndex | None = None, **options: Any) -> World:
    """Makes an endless map. It takes what Model and Model.world do."""
    model, others = load(source, options, WORLD_KEYS)
    return model.world(seed, **others)


def check(source: Source, **options: Any) -> Report:
    """Looks for what is wrong or odd in a model's rules. It takes what Model does."""
    return load(source, options, set())[0].check()


def verify(source: Source, map: File, **options: Any) -> Report:
    """Judges a finished map by a model, at the map's size. It takes what Model does."""
    return load(source, options, set())[0].verify(map)
