"""One map, finished or in the making."""

from __future__ import annotations

import io
import operator
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ._display import Animation, Progress, ProgressOption
from ._errors import GaveUp, Impossible, InputError
from ._inputs import to_json, to_options
from ._native import (NONE, SLICE_WORK, Exclusive, Pointer, ask, call, create, ffi, lib, present,
                      seed_of)
from ._palette import Palette, Tile, names_of
from ._writing import LARGE_PREVIEW, SMALL_PREVIEW, Writable

if TYPE_CHECKING:
    from ._model import Model

Cell: TypeAlias = Sequence[SupportsIndex]

FAILURES = {lib.WEFT_STATE_IMPOSSIBLE: Impossible, lib.WEFT_STATE_GAVE_UP: GaveUp}


class Map(Writable):
    """A map, which `generate` gives finished and `Model.start` with every cell still open.

    A cell is (x, y) or (x, y, z), and a negative number counts from the far side. Arrays are
    indexed the other way round, [y, x] or [z, y, x]. In a notebook a map shows as a picture.
    """

    model: Model
    seed: int

    def __init__(self, model: Model, seed: SupportsIndex | None = None, **search: object) -> None:
        self.model, self.seed = model, seed_of(seed)
        self._context = model._host.context
        self._wave = Exclusive(create(lib.weft_wave_new, lib.weft_wave_free, model._generator,
                                      self.seed, to_options(search)))
        self._state = lib.WEFT_STATE_RUNNING
        self._cells: NDArray[np.int32] | None = None

    def _ask(self, function: Pointer, *arguments: object) -> Any:
        with self._wave as wave:
            return ask(function, wave, *arguments)

    def _array(self, function: Pointer, kind: str, dtype: type, *arguments: object) -> Any:
        array: NDArray[Any] = np.empty(self.model.size[::-1], dtype)
        with self._wave as wave:
            call(function, wave, *arguments, ffi.from_buffer(kind + "[]", array), array.size)
        return array

    def _index(self, cell: Cell) -> int:
        size, point = self.model.size, [operator.index(number) for number in cell]
        if len(point) != len(size) or not all(-n <= at < n for at, n in zip(point, size)):
            raise InputError(f"a map of size {size} has no cell {tuple(point)}")
        return int(np.ravel_multi_index(point[::-1], size[::-1], mode="wrap"))

    # Reading

    @property
    def size(self) -> tuple[int, ...]:
        """(width, height), or (width, height, depth)."""
        return self.model.size

    @property
    def palette(self) -> Palette:
        """What the numbers of `cells` stand for."""
        return self.model.palette

    @property
    def solved(self) -> bool:
        """Whether every cell is decided, and every constraint holds."""
        return bool(self._state == lib.WEFT_STATE_SOLVED)

    @property
    def cells(self) -> NDArray[np.int32]:
        """Each cell's index in the palette, or -1 in a hole and where it is open. Read-only."""
        cells = self._cells
        if cells is None:
            cells = self._array(lib.weft_wave_cells, "uint32_t", np.int32)
            cells.flags.writeable = False
            self._cells = cells if self.solved else None
        return cells

    @property
    def names(self) -> NDArray[np.str_]:
        """The name of each cell's tile, or "" where it has none."""
        return names_of(self.palette, self.cells)

    @property
    def walks(self) -> list[list[tuple[int, ...]]]:
        """For each "path" constraint, the cells of a walk that can be played."""
        paths = range(lib.weft_generator_path_count(self.model._generator))
        return [[tuple(cell) for cell in self._ask(lib.weft_wave_walk, path)] for path in paths]

    @property
    def stats(self) -> dict[str, Any]:
        """What `weft generate --stats` reports: counts, seconds, the shares of tiles, and so on."""
        return {**self._ask(lib.weft_wave_stats, ffi.NULL), "seed": self.seed}

    @property
    def cost(self) -> float:
        """How far the finished map is from its model's preferences. Less is better."""
        cost = ffi.new("double *")
        with self._wave as wave:
            call(lib.weft_wave_cost, wave, cost)
        return float(cost[0])

    @property
    def progress(self) -> float:
        """How far the search is, from 0 to 1."""
        with self._wave as wave:
            return float(lib.weft_wave_progress(wave))

    @property
    def entropy(self) -> NDArray[np.float32]:
        """How undecided each cell is, in bits."""
        bits: NDArray[np.float32] = self._array(lib.weft_wave_entropy, "float", np.float32)
        return bits

    def candidates(self, cell: Cell) -> NDArray[np.float64]:
        """For each entry of the palette, how likely the cell is to show it."""
        shares = np.empty(len(self.palette))
        with self._wave as wave:
            call(lib.weft_wave_candidates, wave, self._index(cell),
                 ffi.from_buffer("double[]", shares), shares.size)
        return shares

    def regions(self, **way: object) -> NDArray[np.int32]:
        """A number for the connected region of each walkable cell, and -1 for any other.

        `tiles` or `via` says what is walkable, as in a "connected" constraint.
        """
        numbers: NDArray[np.int32] = self._array(lib.weft_wave_regions, "uint32_t", np.int32,
                                                 to_json(way))
        return numbers

    # Searching

    def _change(self, function: Pointer, *arguments: object) -> Any:
        with self._wave as wave:
            try:
                return call(function, wave, *arguments)
            except BaseException:
                # The function that raised has let through what it might have rejected.
                if present.is_spoilt:
                    self._state, self._cells = lib.WEFT_STATE_RUNNING, None
                    call(lambda _: lib.weft_wave_reset(wave, self.seed))
                raise

    def _search(self, function: Pointer, *arguments: object) -> bool:
        self._state, self._cells = lib.WEFT_STATE_RUNNING, None
        self._state = self._change(function, *arguments)
        if self._state in FAILURES:
            raise FAILURES[self._state](self._ask(lib.weft_wave_explain), self)
        return bool(self._state == lib.WEFT_STATE_RUNNING)

    def solve(self, progress: ProgressOption = True) -> Map:
        """Searches until the map is finished, and returns it. Raises Impossible or GaveUp.

        After KeyboardInterrupt it can be called again, and goes on to the same map. An exception in
        a constraint's function resets the map.
        """
        with Progress(progress) as shown:
            while self._search(lib.weft_wave_step, SLICE_WORK):
                if shown.is_due():
                    shown.update(self.progress)
            if callable(progress):
                progress(1.0)
        return self

    def step(self, work: int = 65536) -> bool:
        """Searches for a few milliseconds at most, and returns whether there is more to do."""
        if not 0 < operator.index(work) < 2**64:
            raise InputError(f"the work of a step must be from 1 to 2**64 - 1, not {work}")
        return self._search(lib.weft_wave_step, work)

    def decide(self) -> bool:
        """Decides one cell and works out what follows. Returns whether there is more to do."""
        return self._search(lib.weft_wave_decide)

    def propagate(self) -> bool:
        """Works out what follows from the pins and decisions. Returns whether there is more."""
        return self._search(lib.weft_wave_propagate)

    def cancel(self) -> None:
        """Makes the search raise GaveUp, or stop improving, until a reset. For any thread."""
        lib.weft_wave_cancel(self._wave.pointer)

    # Changing

    def _reopen(self, solve: bool) -> Map:
        was_solved, self._state, self._cells = self.solved, lib.WEFT_STATE_RUNNING, None
        return self.solve() if solve and was_solved else self

    def reset(self, seed: SupportsIndex | None = None) -> Map:
        """Opens every cell, to start again with this seed or a random one. Pins stay."""
        self.seed = seed_of(seed)
        self._change(lambda wave, _: lib.weft_wave_reset(wave, self.seed))
        return self._reopen(solve=False)

    def pin(self, cell: Cell, tiles: str | Iterable[str], *, solve: bool = True) -> Map:
        """Holds a cell to the tiles with some names or tags, or raises Refused.

        A finished map is mended at once, unless `solve` is false.
        """
        self._change(lib.weft_wave_pin, self._index(cell),
                     to_json(tiles if isinstance(tiles, str) else list(tiles)))
        return self._reopen(solve)

    def unpin(self, cell: Cell | None = None, *, solve: bool = True) -> Map:
        """Removes the pins of a cell, or all pins."""
        index = NONE if cell is None else self._index(cell)
        self._change(lambda wave, _: lib.weft_wave_unpin(wave, index))
        return self._reopen(solve)

    def redo(self, at: Cell, size: Cell, *, solve: bool = True) -> Map:
        """Opens an area again. A finished map fills it anew at once, unless `solve` is false."""
        self._change(lib.weft_wave_redo, to_json({"at": at, "size": size}))
        return self._reopen(solve)

    def choose(self, cell: Cell, tile: Tile | int | None = None) -> bool:
        """Decides a cell, as the search would: it may take that back. Raises Refused.

        `tile` is an entry of the palette or its index, and by default one is drawn by weight.
        Returns whether there is more to do.
        """
        number = tile.number if isinstance(tile, Tile) else tile
        if number is not None and not 0 <= operator.index(number) < len(self.palette):
            raise InputError(f"the palette has no entry {number}")
        self._change(lib.weft_wave_collapse, self._index(cell), NONE if number is None else number)
        return self.propagate()

    def undo(self) -> bool:
        """Takes back the latest decision. Returns false if there is none."""
        undone = bool(self._change(lambda wave, _: lib.weft_wave_undo(wave)))
        if undone:
            self._reopen(solve=False)
        return undone

    # Showing

    def _write(self, output: Pointer, name: Pointer, options: dict[str, object]) -> None:
        with self._wave as wave:
            call(lib.weft_wave_write, wave, output, name, to_options(options))

    def _picture_side(self) -> int:
        width, height = ffi.new("uint32_t *"), ffi.new("uint32_t *")
        with self._wave as wave:
            call(lib.weft_wave_render, wave, ffi.NULL, ffi.NULL, 0, width, height)
        return int(max(width[0], height[0]))

    def _preview_scale(self) -> int:
        return min(max(SMALL_PREVIEW // self._picture_side(), 1), int(lib.weft_limit(b"scale")))

    def animation(self, **options: object) -> Animation:
        """The search for this map, replayed. It takes `duration`, `fps`, `scale` and `walks`."""
        options.setdefault("scale", self._preview_scale())
        return Animation(self.to_bytes("gif", **options))

    def _overview(self) -> Image.Image:
        """The map with a few pixels for each cell."""
        width, height = self.size[0], int(np.prod(self.size[1:]))
        side = max(LARGE_PREVIEW // 2 // max(width, height), 1)
        pixels = np.empty((height * side, width * side, 4), np.uint8)
        with self._wave as wave:
            call(lib.weft_wave_blend, wave, side, side, ffi.from_buffer(pixels), pixels.size)
        return Image.fromarray(pixels)

    def _repr_png_(self) -> bytes:
        if self._picture_side() <= LARGE_PREVIEW:
            return self.to_bytes("png", scale=self._preview_scale(), walks=self.solved,
                                 trouble=self._state in FAILURES)
        png = io.BytesIO()
        self._overview().save(png, "png")
        return png.getvalue()

    def __repr__(self) -> str:
        size = "x".join(map(str, self.size))
        return f"<weft.Map {size}, seed {self.seed}, {'solved' if self.solved else 'unfinished'}>"
