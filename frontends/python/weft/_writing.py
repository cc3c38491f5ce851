"""What maps and the regions of worlds share: files, bytes and pictures."""

import io
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ._errors import InputError
from ._native import FilePath, Pointer, call, create, encode_path, ffi, lib

# A notebook's picture is enlarged up to the first size, and is no larger than the second.
SMALL_PREVIEW, LARGE_PREVIEW = 512, 2048


def capture(write: Callable[[Pointer], object], context: Pointer) -> bytes:
    """The one file that `write` gives to an output."""
    output = create(lib.weft_output_to_memory, lib.weft_output_free, context)
    write(output)
    if lib.weft_output_count(output) > 1:
        raise InputError("that format takes several files here, so use save")
    size = ffi.new("size_t *")
    content = lib.weft_output_bytes(output, 0, size)
    return bytes(ffi.buffer(content, size[0]))


class Writable(ABC):
    """Some cells that can be saved and drawn."""

    _context: Pointer

    @property
    @abstractmethod
    def cells(self) -> NDArray[np.int32]:
        """Each cell's index in the palette."""

    @abstractmethod
    def _write(self, output: Pointer, name: Pointer, options: dict[str, object]) -> None: ...

    def save(self, path: FilePath, **options: object) -> None:
        """Writes a file, whole or not at all, in the format that its extension stands for.

        `format` overrides the extension. A picture takes `scale`, `walks=True` to draw the walks,
        and `trouble=True` to mark where a search failed. A GIF also takes `duration` and `fps`.
        """
        output = create(lib.weft_output_to_disk, lib.weft_output_free, self._context)
        try:
            self._write(output, encode_path(path), options)
            call(lib.weft_output_commit, output)
        finally:
            # A traceback would keep the output alive, and with it its temporary files.
            ffi.release(output)

    def to_bytes(self, format: str, **options: object) -> bytes:
        """What `save` would write in a format such as "json", "text" or "png"."""
        return capture(lambda output: self._write(output, ffi.NULL, {"format": format, **options}),
                       self._context)

    def image(self, **options: object) -> Image.Image:
        """The picture, with the options of `save`."""
        return Image.open(io.BytesIO(self.to_bytes("png", **options))).convert("RGBA")

    def __str__(self) -> str:
        return self.to_bytes("text").decode().removesuffix("\n")

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.cells, dtype)
