"""What the end-to-end tests share: a scratch folder, small inputs, and ways to run weft."""

import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from PIL import Image

WEFT = os.path.abspath(os.environ["WEFT"])
EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
# Seconds after which a test counts as hung. The C tests read the same multiplier.
PATIENCE = 120 * float(os.environ.get("CK_TIMEOUT_MULTIPLIER", 1))

ROADS = {
    "weft": 1,
    "size": [12, 8],
    "tiles": [
        {"name": "field", "sockets": ["grass"] * 4, "weight": 3, "glyph": "."},
        {"name": "line", "sockets": ["road", "grass", "road", "grass"], "rotate": True},
        {"name": "bend", "sockets": ["road", "road", "grass", "grass"], "rotate": True},
    ],
}

# One tile that fits itself on no side.
LONER = {"weft": 1, "tiles": [{"name": "loner", "sockets": ["a", "b", "c", "d"], "glyph": "x"}]}


def dominoes(side):
    """Dominoes cannot cover an odd board, but a search takes for ever to prove it of a big one."""
    return {
        "weft": 1,
        "size": [side, side],
        "tiles": [{"name": "half", "sockets": ["in", "out", "out", "out"], "rotate": True}],
        "constraints": [{"type": "edge", "side": "all", "socket": "out"}],
    }


ENDLESS = dominoes(41)

SAMPLE = ["........",
          ".###....",
          ".#.#..#.",
          ".###....",
          "........",
          "....##..",
          "........"]
COLORS = {".": (250, 240, 200), "#": (30, 60, 90)}

TILESET = """<set>
  <tiles>
    <tile name="empty" symmetry="X"/>
    <tile name="line" symmetry="I"/>
  </tiles>
  <neighbors>
    <neighbor left="empty" right="empty"/>
    <neighbor left="empty" right="line"/>
    <neighbor left="line" right="line"/>
    <neighbor left="line 1" right="line 1"/>
  </neighbors>
  <subsets><subset name="Bare"><tile name="empty"/></subset></subsets>
</set>
"""


def windows(rows, side, wrap=False):
    height, width = len(rows), len(rows[0])
    margin = 0 if wrap else side - 1
    return {tuple(tuple(rows[(y + dy) % height][(x + dx) % width] for dx in range(side))
                  for dy in range(side))
            for y in range(height - margin) for x in range(width - margin)}


def pixels(path):
    with Image.open(path) as picture:
        colors = picture.convert("RGB")
    return [[colors.getpixel((x, y)) for x in range(colors.width)] for y in range(colors.height)]


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


class Case(unittest.TestCase):
    """Each test starts in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def write(self, name, content):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return name

    def draw(self, name, rows=SAMPLE):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        picture = Image.new("RGB", (len(rows[0]), len(rows)))
        picture.putdata([COLORS[letter] for row in rows for letter in row])
        picture.save(name)
        return name

    def write_tileset(self, stem):
        self.draw(f"{stem}/empty.png", ["..."] * 3)
        self.draw(f"{stem}/line.png", [".#."] * 3)
        return self.write(f"{stem}.xml", TILESET)

    def files(self):
        return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def weft(self, *arguments, status=0, **options):
        defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        run = subprocess.run([WEFT, *map(str, arguments)], timeout=PATIENCE, **defaults | options)
        self.assertIn(run.returncode, range(4) if status is None else [status], run.stderr)
        return run

    def start(self, *arguments, ignored=None, **options):
        def set_signals():
            # The tests may have been started in the background, where some are ignored.
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                signal.signal(number, signal.SIG_IGN if number == ignored else signal.SIG_DFL)

        process = subprocess.Popen([WEFT, *map(str, arguments)], preexec_fn=set_signals, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_for_draft(self, process):
        while not any(path.stat().st_size for path in Path().glob(".*")):
            self.assertIsNone(process.poll())
            time.sleep(0.005)

    def refuses(self, arguments, *phrases, **options):
        """Bad input: status 2, a message with these phrases, no result and no file touched."""
        with self.subTest(arguments=arguments):
            before = self.files()
            run = self.weft(*arguments, status=2, **options)
            for phrase in phrases:
                self.assertIn(phrase, run.stderr)
            self.assertFalse(run.stdout)
            self.assertEqual(self.files(), before)
