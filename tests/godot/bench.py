"""Prints the add-on's table of docs/performance.md."""

import tempfile

from project import Project

with tempfile.TemporaryDirectory() as folder:
    printed = Project(folder).run("--script", "tests/bench.gd")
print(printed[printed.index("|"):])
