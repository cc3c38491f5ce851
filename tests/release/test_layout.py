"""The folders of the source depend on each other in one declared order, and never in a circle."""

import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Each part may include only itself and those before it.
ORDER = [
    "csp",
    "wfc",
    "frontends/model",
    "frontends/render",
    "frontends/check",
    "frontends/formats",
    "frontends/puzzles",
    "frontends/api",
    "frontends/cli",
    "frontends/web/wasm",
    "frontends/python",
    "frontends/godot",
]

# These are written on the high-level API, and see nothing else but the toolbox.
CLIENTS = ["frontends/cli", "frontends/web/wasm", "frontends/python", "frontends/godot"]
FOR_CLIENTS = {"frontends/api/include/weft/weft.h", "csp/include/weft/base.h",
               "csp/include/weft/support.h"}

SOURCES = sorted(path.relative_to(ROOT) for top in ["csp", "wfc", "frontends"]
                 for path in (ROOT / top).rglob("*.[ch]") if "node_modules" not in path.parts)


def is_public(path):
    return path.parent.parts[-2:] == ("include", "weft")


def part_of(path):
    return next((part for part in ORDER if path.is_relative_to(part)), None)


def read_includes():
    """Pairs of a file and one of the project's that it includes."""
    public = {f"weft/{path.name}": path for path in SOURCES if is_public(path)}
    for path in SOURCES:
        text = (ROOT / path).read_text("utf-8")
        for name in re.findall(r'^\s*#\s*include "(.*)"', text, re.M):
            yield path, (ROOT / path.parent / name).resolve(strict=True).relative_to(ROOT)
        for name in re.findall(r"^\s*#\s*include <(weft/.*)>", text, re.M):
            yield path, public[name]


INCLUDES = list(read_includes())


def find_circle(includes):
    """Folders that include each other, directly or through others, or None."""
    folders = graphlib.TopologicalSorter()
    for path, header in includes:
        if path.parent != header.parent:
            folders.add(str(path.parent), str(header.parent))
    try:
        folders.prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


class Layout(unittest.TestCase):
    maxDiff = None

    def assert_never(self, forbidden):
        self.assertEqual([f"{path} includes {header}" for path, header in INCLUDES
                          if forbidden(path, header)], [])

    def test_the_order_has_every_source_and_no_empty_part(self):
        self.assertEqual({part_of(path) or str(path) for path in SOURCES}, set(ORDER))

    def test_no_part_includes_a_later_one(self):
        self.assert_never(
            lambda path, header: ORDER.index(part_of(header)) > ORDER.index(part_of(path)))

    def test_no_folders_include_each_other(self):
        self.assertIsNone(find_circle(INCLUDES))

    def test_a_circle_through_three_folders_would_be_found(self):
        chain = [(Path("a/x.c"), Path("a/b/x.h")), (Path("a/b/x.c"), Path("c/x.h"))]
        self.assertIsNone(find_circle(chain))
        self.assertEqual(set(find_circle([*chain, (Path("c/x.c"), Path("a/x.h"))])),
                         {"a", "a/b", "c"})

    def test_public_headers_include_nothing_private(self):
        self.assert_never(lambda path, header: is_public(path) and not is_public(header))

    def test_constraints_know_nothing_of_worlds(self):
        self.assert_never(lambda path, header: path.is_relative_to("wfc/constraints") and (
            header.is_relative_to("wfc/world") or header == Path("wfc/include/weft/world.h")))

    def test_clients_see_only_the_high_level_api(self):
        self.assert_never(lambda path, header: part_of(path) in CLIENTS
                          and part_of(header) != part_of(path)
                          and header.as_posix() not in FOR_CLIENTS)

    def test_formats_reach_the_disk_in_two_files_only(self):
        call = r"\b(fopen|open|opendir|scandir|stat|access|realpath|\w+_from_file)\("
        reaching = {path.as_posix() for path in SOURCES
                    if part_of(path) in ORDER[:ORDER.index("frontends/api")]
                    and re.search(call, (ROOT / path).read_text("utf-8"))}
        self.assertEqual(reaching, {"frontends/formats/io/disk.c", "frontends/formats/files.c"})
