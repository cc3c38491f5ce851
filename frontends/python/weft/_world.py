"""Maps without end."""

from __future__ import annotations

import math
import operator
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._display import Progress, ProgressOption
from ._errors import Error, InputError, LimitError
from ._inputs import to_options
from ._map import FAILURES
from ._native import Exclusive, Pointer, call, create, ffi, lib, present, seed_of
from ._palette import Palette, names_of
from ._writing import LARGE_PREVIEW, SMALL_PREVIEW, Writable

if TYPE_CHECKING:
    from ._model import Model

MOST_CELLS, FARTHEST = lib.weft_limit(b"cells"), lib.weft_limit(b"coordinate")

# A large region is read in bands of about this many cells, between which progress shows.
BAND_CELLS = 1 << 18


def axis_of(index: SupportsIndex | slice) -> range:
    if not isinstance(index, slice):
        return range(operator.index(index), operator.index(index) + 1)
    if index.start is None or index.stop is None:
        raise InputError("a world has no ends, so a slice of it needs both a start and a stop")
    return range(index.start, index.stop, 1 if index.step is None else index.step)


class World:
    """A map without end, of which any part can be had on its own. The parts of one seed agree.

    It slices like an array of palette indices, `world[y0:y1, x0:x1]`, or with a z before those
    among cubes. A negative y or x lies north or west of the origin. Threads can share it.
    """

    model: Model
    seed: int

    def __init__(self, model: Model, seed: SupportsIndex | None = None, **options: object) -> None:
        self.model, self.seed = model, seed_of(seed)
        state = ffi.new("weft_state *")
        try:
            self._first = create(lib.weft_endless_new, lib.weft_endless_free, model._generator,
                                 self.seed, to_options(options), state)
        except Error as error:
            if state[0] not in FAILURES:
                raise
            raise FAILURES[state[0]]({"message": str(error)}) from None
        self._threads = threading.local()

    @property
    def palette(self) -> Palette:
        """What the numbers in a slice stand for."""
        return self.model.palette

    def _handle(self) -> Exclusive:
        if not hasattr(self._threads, "handle"):
            self._threads.handle = Exclusive(
                create(lib.weft_endless_share, lib.weft_endless_free, self._first))
        handle: Exclusive = self._threads.handle
        return handle

    def region(self, at: Sequence[SupportsIndex], size: Sequence[SupportsIndex],
               progress: ProgressOption = True) -> Region:
        """The part from the cell (x, y) that has that width and height, to save or to look at."""
        return Region(self, at, size, progress)

    def __getitem__(self, key: tuple[SupportsIndex | slice, ...]) -> Any:
        if not isinstance(key, tuple) or len(key) != len(self.model.size):
            axes = "[z, y, x]" if len(self.model.size) == 3 else "[y, x]"
            raise InputError(f"this world is indexed as {axes}")
        rows, columns = axes_given = [axis_of(index) for index in key[-2:]]
        if not rows or not columns:
            cells = np.empty((*self.model.size[2:], len(rows), len(columns)), np.int32)
        else:
            at = [min(axis[0], axis[-1]) for axis in axes_given[::-1]]
            size = [abs(axis[-1] - axis[0]) + 1 for axis in axes_given[::-1]]
            cells = self.region(at, size).cells[..., ::rows.step, ::columns.step]
        # As in an array, a number drops its axis.
        kept: list[Any] = [slice(None) if isinstance(index, slice) else 0 for index in key[-2:]]
        return cells[tuple(list(key[:-2]) + kept)]

    def _repr_png_(self) -> bytes | None:
        return self.region((0, 0), (32, 32))._repr_png_()

    def __repr__(self) -> str:
        return f"<weft.World, seed {self.seed}>"


class Region(Writable):
    """A rectangle of a world, from `World.region`. It is made when it is read or saved."""

    def __init__(self, world: World, at: Sequence[SupportsIndex], size: Sequence[SupportsIndex],
                 progress: ProgressOption = True) -> None:
        self.world = world
        self.at = tuple(map(operator.index, at))
        self.size = tuple(map(operator.index, size))
        self._progress, self._context = progress, world.model._host.context
        if len(self.at) != 2 or len(self.size) != 2 or min(self.size) < 1:
            raise InputError("a region is at (x, y), and has a width and a height of 1 or more")
        if max(self.size) > MOST_CELLS or max(max(self.at), -min(self.at)) > FARTHEST:
            raise LimitError(f"a region lies within {FARTHEST} cells of the origin, and has at "
                             f"most {MOST_CELLS} cells a side")

    def _read_band(self, y: int, height: int) -> NDArray[np.int32]:
        band = np.empty((*self.world.model.size[2:], height, self.size[0]), np.int32)
        with self.world._handle() as handle:
            call(lib.weft_endless_cells, handle, self.at[0], y, self.size[0], height,
                 ffi.from_buffer("uint32_t[]", band), band.size)
        return band

    @property
    def cells(self) -> NDArray[np.int32]:
        """Each cell's index in the palette, as [y, x] or [z, y, x]."""
        width, height = self.size
        if math.prod((*self.size, *self.world.model.size[2:])) > MOST_CELLS:
            raise LimitError(f"an array has at most {MOST_CELLS} cells; save a larger region")
        block = lib.weft_endless_block_size(self.world._first)
        rows, bands = max(BAND_CELLS // width // block, 4) * block, []
        with Progress(self._progress) as shown:
            for top in range(0, height, rows):
                bands.append(self._read_band(self.at[1] + top, min(rows, height - top)))
                shown.update(min((top + rows) / height, 1))
        return np.concatenate(bands, axis=-2)

    @property
    def names(self) -> NDArray[np.str_]:
        """The name of each cell's tile."""
        return names_of(self.world.palette, self.cells)

    def _write(self, output: Pointer, name: Pointer, options: dict[str, object]) -> None:
        with Progress(self._progress) as shown, self.world._handle() as handle:
            present.progress = shown.update
            try:
                call(lib.weft_endless_write, handle, *self.at, *self.size, output, name,
                     to_options(options))
            finally:
                present.progress = None

    def _repr_png_(self) -> bytes | None:
        side = max(cells * pixels for cells, pixels in zip(self.size, self.world.model.tile_size))
        if side > 2 * LARGE_PREVIEW:
            return None
        return self.to_bytes("png", scale=min(max(SMALL_PREVIEW // side, 1), 64))

    def __repr__(self) -> str:
        return f"<weft.Region {self.size[0]}x{self.size[1]} at {self.at}, seed {self.world.seed}>"
