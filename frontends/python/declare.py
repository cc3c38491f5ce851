"""Turns C headers into the module through which cffi calls them: declare.py HEADER... MODULE"""

import re
import sys
from pathlib import Path

import cffi

# cffi reads plain declarations, and has no preprocessor.
NOT_DECLARATIONS = re.compile(r"^#.*$|\bWEFT_(API|BEGIN_DECLS|END_DECLS)\b", re.MULTILINE)


def main() -> None:
    *headers, module = sys.argv[1:]
    ffi = cffi.FFI()
    for header in headers:
        ffi.cdef(NOT_DECLARATIONS.sub("", Path(header).read_text("utf-8")))
    ffi.set_source("weft._declarations", None)  # type: ignore[arg-type]
    ffi.emit_python_code(module)


if __name__ == "__main__":
    main()
