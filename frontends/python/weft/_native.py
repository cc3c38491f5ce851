"""Calls into the C library, and its calls back.

cffi releases the interpreter's lock for each call. An exception cannot pass through C, so one that
is raised in a callback interrupts the call, and is raised again when that has returned.
"""

import json
import operator
import os
import random
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, SupportsIndex, TypeAlias

from ._declarations import ffi as _ffi
from ._errors import Error, FileError, GaveUp, InputError, LimitError, Refused

Pointer: TypeAlias = Any
Judge: TypeAlias = Callable[[list[Any]], bool]
FilePath: TypeAlias = str | os.PathLike[str]

ffi: Any = _ffi
lib: Any = ffi.dlopen(str(Path(__file__).parent / "lib" / "libweft.so"))

VERSION: str = ffi.string(lib.weft_version()).decode()
NONE = 2**32 - 1

# A search comes back to Python after this much work, some tens of milliseconds, to show progress.
SLICE_WORK = 1 << 21

EXCEPTIONS: dict[int, Callable[[str], Exception]] = {
    lib.WEFT_ERROR_MEMORY: MemoryError,
    lib.WEFT_ERROR_INPUT: InputError,
    lib.WEFT_ERROR_LIMIT: LimitError,
    lib.WEFT_ERROR_FILE: FileError,
    lib.WEFT_ERROR_REFUSED: Refused,
    lib.WEFT_ERROR_GAVE_UP: lambda message: GaveUp({"message": message}),
}


class Call(threading.local):
    """What the callbacks keep during a thread's present call."""

    def __init__(self) -> None:
        self.exception: BaseException | None = None
        self.is_spoilt = False  # a constraint's function went unanswered in the latest call
        self.answers: dict[tuple[Judge, bytes], bool] = {}
        self.progress: Callable[[float], object] | None = None


present = Call()


@dataclass
class Host:
    """What a model or a puzzle has from Python. It must outlive every call on their handles."""

    files: Mapping[bytes, bytes] = field(default_factory=dict)
    judges: Sequence[Judge] = ()

    def __post_init__(self) -> None:
        self.buffers = {path: ffi.from_buffer(content) for path, content in self.files.items()}
        # It refers to these two and not to the host, so as to make no cycle.
        self.user = ffi.new_handle((self.buffers, self.judges))
        self.context = create(lib.weft_context_new, lib.weft_context_free, ffi.NULL)
        lib.weft_context_set_overlay(self.context, read_file, self.user)
        lib.weft_context_set_functions(self.context, call_function, self.user)
        lib.weft_context_set_interrupt(self.context, lib.weft_python_poll, INTERRUPT)
        lib.weft_context_set_progress(self.context, tell_progress, ffi.NULL)


def hold_exception(_kind: object, exception: BaseException, traceback: Any) -> None:
    if present.exception is None:
        present.exception = exception.with_traceback(traceback)
    lib.weft_python_hurry()


def spoil(kind: object, exception: BaseException, traceback: Any) -> None:
    present.is_spoilt = True
    hold_exception(kind, exception, traceback)


def callback(kind: str, failed: object = None, on_error: Callable[..., None] = hold_exception
             ) -> Callable[[Callable[..., object]], Pointer]:
    return lambda function: ffi.callback(kind + " *", function, failed, on_error)


# Merely running Python code lets it handle a signal, and so raise KeyboardInterrupt.
@callback("weft_interrupt_callback", failed=True)
def is_interrupted(_user: Pointer) -> bool:
    return present.exception is not None


INTERRUPT = ffi.new("weft_interrupt_callback **", is_interrupted)


@callback("weft_read_callback")
def read_file(user: Pointer, path: Pointer, size: Pointer) -> Pointer:
    buffers, _ = ffi.from_handle(user)
    content = buffers.get(ffi.string(path))
    if content is None:
        return ffi.NULL
    size[0] = len(content)
    return content


@callback("weft_function_callback", failed=True, on_error=spoil)
def call_function(user: Pointer, function: int, arguments: Pointer) -> bool:
    if present.exception is not None:
        present.is_spoilt = True
        return True
    _, judges = ffi.from_handle(user)
    judge, text = question = judges[function], ffi.string(arguments)
    answer = present.answers.get(question)
    if answer is None:
        answer = present.answers[question] = judge(json.loads(text))
    return answer


@callback("weft_progress_callback")
def tell_progress(_user: Pointer, done: float) -> None:
    if present.progress and present.exception is None:
        present.progress(done)


def call(function: Pointer, *arguments: object, free: Pointer = None) -> Any:
    """Calls a function whose last argument is an error. `free` is for a result that we own."""
    error = ffi.new("weft_error *")
    present.is_spoilt = False
    try:
        result = function(*arguments, error)
    finally:
        held, present.exception = present.exception, None
        present.answers.clear()
    if free and result:
        result = ffi.gc(result, free)
    if held is not None:
        raise held
    if error.status:
        raise EXCEPTIONS[error.status](decode(error.message))
    return result


def create(function: Pointer, free: Pointer, *arguments: object) -> Pointer:
    """Makes a handle, which is freed once nothing refers to it."""
    return call(function, *arguments, free=free)


def ask(function: Pointer, *arguments: object) -> Any:
    """Calls a function that answers in JSON."""
    return json.loads(decode(call(function, *arguments, free=lib.weft_free)))


def decode(text: Pointer) -> str:
    # A message may be cut short within a character, or quote a path that is not UTF-8.
    return str(ffi.string(text), "utf-8", "replace")


def encode_path(path: FilePath) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise InputError("a path cannot have a NUL in it")
    return encoded


def seed_of(seed: SupportsIndex | None) -> int:
    if seed is None:
        return random.SystemRandom().getrandbits(32)
    number = operator.index(seed)
    if not 0 <= number < 2**64:
        raise InputError(f"a seed must be from 0 to 2**64 - 1, and this is {number}")
    return number


class Exclusive:
    """Holds a handle that belongs to one call at a time. `with` waits for it, and gives it."""

    def __init__(self, pointer: Pointer) -> None:
        self.pointer = pointer
        self._lock = threading.RLock()
        self._is_busy = False

    def __enter__(self) -> Pointer:
        self._lock.acquire()
        if self._is_busy:
            self._lock.release()
            raise Error("a function that weft calls cannot use the search that is calling it")
        self._is_busy = True
        return self.pointer

    def __exit__(self, *_: object) -> None:
        self._is_busy = False
        self._lock.release()
