"""What the tests of the Python package share."""

import contextlib
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "docs" / "examples"
ROADS, DUNGEON = EXAMPLES / "roads.json", EXAMPLES / "constraints" / "locks.json"

# Any tile may lie beside any other.
FREE = {"size": [3, 2], "tiles": [{"name": name, "sockets": ["x"] * 4} for name in "abc"]}

# Dominoes on a board with an odd number of cells, which no search finds impossible in time.
HOPELESS = {
    "size": [41, 41],
    "tiles": [{"name": "half", "sockets": ["in", "out", "out", "out"], "rotate": True}],
    "constraints": [{"type": "edge", "side": "all", "socket": "out"}],
}

CAVE = """
    ############
    ##....###..#
    #......#...#
    #..##......#
    #..###...###
    ############
"""


def run_weft(*arguments):
    return subprocess.run([os.environ["WEFT"], *map(str, arguments)], check=True,
                          stdout=subprocess.PIPE).stdout


class InFolder(unittest.TestCase):
    """Each test starts in an empty folder."""

    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))
