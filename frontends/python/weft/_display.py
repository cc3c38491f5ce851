"""What a notebook shows: animations, tables and progress."""

import base64
import html
import sys
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from ._native import FilePath

# True shows a bar in a notebook once a run has turned out long. A function is told the share done.
ProgressOption: TypeAlias = bool | Callable[[float], object]

SECONDS_BEFORE_BAR, SECONDS_BETWEEN_UPDATES = 0.5, 0.1


class Animation:
    """A search as a GIF, which plays in a notebook."""

    def __init__(self, gif: bytes) -> None:
        self.gif = gif

    def save(self, path: FilePath) -> None:
        """Writes the GIF to a file."""
        Path(path).write_bytes(self.gif)

    def _repr_html_(self) -> str:
        encoded = base64.b64encode(self.gif).decode()
        return f'<img alt="The search for a map" src="data:image/gif;base64,{encoded}">'

    def __repr__(self) -> str:
        return f"<weft.Animation of {len(self.gif)} bytes>"


def html_row(values: Any) -> str:
    cells = values if isinstance(values, list) else [values]
    return "".join(f"<td>{html_cell(value)}</td>" for value in cells)


def html_cell(value: Any) -> str:
    if not isinstance(value, list):
        # A notebook would take what lies between two dollars for mathematics.
        return html.escape(str(value)).replace("$", "<span>$</span>")
    return "<table>" + "".join(f"<tr>{html_row(row)}</tr>" for row in value) + "</table>"


def html_table(values: Mapping[str, Any]) -> str:
    """A row for each name. A list lies along its row, and a grid is a table within it."""
    rows = []
    for name, value in values.items():
        is_grid = isinstance(value, list) and any(isinstance(item, list) for item in value)
        rows.append(f"<tr><th>{html_cell(name)}</th>{html_row([value] if is_grid else value)}</tr>")
    return f"<table>{''.join(rows)}</table>"


def is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return (ipython is not None and hasattr(ipython.get_ipython(), "kernel")
            and threading.current_thread() is threading.main_thread())


class Progress:
    """Shows how far a run is, for as long as a `with` lasts."""

    def __init__(self, option: ProgressOption) -> None:
        self._option = option
        self._start = time.monotonic()
        self._due = self._start + (0 if callable(option) else SECONDS_BEFORE_BAR)
        self._bar: Any = None

    def is_due(self) -> bool:
        return bool(self._option) and time.monotonic() >= self._due

    def update(self, done: float) -> None:
        if callable(self._option) and (done == 1 or self.is_due()):
            self._option(done)
            self._due = time.monotonic() + SECONDS_BETWEEN_UPDATES
        else:
            self.show(f"{done:.0%}", f' value="{done:.3f}"')

    def show(self, text: str, attributes: str = "") -> None:
        if not self.is_due():
            return
        now = time.monotonic()
        self._due = now + SECONDS_BETWEEN_UPDATES
        if is_in_notebook():
            text += f", {now - self._start:.0f} s"
            bar = f"<progress{attributes}></progress>"
            self._draw({"text/html": f"{bar} {text}", "text/plain": text})

    def _draw(self, bundle: dict[str, str]) -> None:
        from IPython.display import display
        if self._bar is None:
            self._bar = display(bundle, raw=True, display_id=True)
        else:
            self._bar.update(bundle, raw=True)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._draw({"text/html": "", "text/plain": ""})
