"""Hands Python's objects to the library as what it reads: JSON, and files in memory."""

import io
import json
import os
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ._errors import InputError, LimitError
from ._native import FilePath, Pointer, encode_path, ffi, lib
from ._writing import Writable

Array: TypeAlias = NDArray[Any]

# What can stand for a file. A text of several lines is a drawing, with a character for each cell.
File: TypeAlias = FilePath | Image.Image | Array | Sequence[Any] | Writable

# The keys, of a model or of the options, whose value names a file.
FILE_KEYS = {"file", "image", "fill", "mask", "classes"}

MOST_TILES = lib.weft_limit(b"tiles")


def to_builtin(value: object) -> object:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, (set, frozenset)):
        return sorted(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"weft cannot take a {type(value).__name__} here")


def to_json(value: object) -> bytes:
    try:
        return json.dumps(value, default=to_builtin, allow_nan=False).encode()
    except ValueError as error:
        raise InputError(str(error)) from None


def to_options(options: Mapping[str, object]) -> Pointer:
    """None stands for the default."""
    given = {key: value for key, value in options.items() if value is not None}
    return to_json(given) if given else ffi.NULL


def is_drawing(value: object) -> bool:
    return isinstance(value, str) and "\n" in value


def is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike)) and not is_drawing(value)


def is_pixels(value: object) -> bool:
    """Any other array of three dimensions is a map of cubes."""
    return (isinstance(value, np.ndarray) and value.dtype == np.uint8 and value.ndim == 3
            and value.shape[2] in (3, 4))


def is_grid(value: object) -> bool:
    return isinstance(value, (np.ndarray, list, tuple)) and not is_pixels(value)


def to_grid(value: Any) -> Array:
    """An array of rows, or of layers of rows. A row may be a text, a character a cell."""
    if not isinstance(value, np.ndarray) and all(isinstance(row, str) for row in value):
        value = [list(row) for row in value]
    try:
        grid = np.asarray(value)
    except ValueError:
        raise InputError("the rows must be equally long") from None
    if grid.ndim not in (2, 3) or grid.size == 0:
        raise InputError(f"expected rows of cells or layers of rows, not the shape {grid.shape}")
    return grid


def size_of(grid: Array) -> tuple[int, ...]:
    return grid.shape[::-1]


def learning_model(sample: Array) -> tuple[dict[str, Any], set[str]]:
    """The model that learns from an array, and those of its tiles that the array lacks.

    There are such tiles because each number is to be the index of its own tile in the palette.
    """
    if sample.dtype.kind in "UO" and all(isinstance(name, str) for name in sample.flat):
        names, cells = np.unique(sample.astype(str), return_inverse=True)
    elif sample.dtype.kind in "biu":
        if sample.min() < 0 or sample.max() >= MOST_TILES:
            raise LimitError(f"the numbers of a sample must be from 0 to {MOST_TILES - 1}")
        names, cells = np.arange(int(sample.max()) + 1).astype(str), sample.astype(int)
    else:
        raise InputError(f"a sample holds whole numbers, texts or uint8 pixels, not {sample.dtype}")
    model = {
        "grid": "cube" if sample.ndim == 3 else "square",
        "tiles": [{"name": name, "glyph": name} if len(name) == 1 and name.isprintable()
                  else {"name": name} for name in names.tolist()],
        "learn": [{"palette": names, "cells": cells.reshape(sample.shape)}],
    }
    return model, set(np.delete(names, cells.ravel()))


class Files(dict[bytes, bytes]):
    """The files that a model has in memory, by their made-up paths."""

    def add(self, kind: str, extension: str, content: bytes) -> str:
        path = f"<{kind}>{extension}"
        if path.encode() in self:
            path = f"<{kind} {len(self) + 1}>{extension}"
        self[path.encode()] = content
        return path

    def path_of(self, value: object) -> str:
        if isinstance(value, Writable):
            return self.add("map", ".json", value.to_bytes("json"))
        if is_pixels(value):
            value = Image.fromarray(value)
        if isinstance(value, Image.Image):
            if 0 in value.size:
                raise InputError("the picture is empty")
            png = io.BytesIO()
            value.convert("RGBA").save(png, "png", compress_level=1)
            return self.add("image", ".png", png.getvalue())
        if isinstance(value, str) and is_drawing(value):
            return self.add("drawing", ".txt", textwrap.dedent(value).encode())
        if isinstance(value, (str, os.PathLike)):
            return PurePath(os.fsdecode(encode_path(value))).as_posix()
        raise TypeError(f"expected a path, a picture or a drawing, not a {type(value).__name__}")

    def add_mask(self, kept: Array) -> str:
        painting = {"size": size_of(kept), "palette": [{"name": "kept"}],
                    "cells": np.where(kept.astype(bool), 0, np.array(None))}
        return self.add("mask", ".json", to_json(painting))

    def replace_files(self, value: Any, key: str = "") -> Any:
        """A copy of a model or its options, with a path for each object that stands for a file."""
        if key == "mask" and is_grid(value):
            return self.add_mask(to_grid(value))
        if isinstance(value, Mapping):
            return {name: self.replace_files(item, name) for name, item in value.items()}
        if isinstance(value, (list, tuple)) and key != "cells":
            return [self.replace_files(item, key) for item in value]
        if key in FILE_KEYS and (isinstance(value, (Image.Image, Writable)) or is_pixels(value)
                                 or is_drawing(value)):
            return self.path_of(value)
        return value
