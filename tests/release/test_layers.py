"""Includes point one way: frontends to wfc to csp, through public headers only."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["csp", "wfc", "frontends"]


def layer_of(path):
    return path.relative_to(ROOT).parts[0]


class Layers(unittest.TestCase):
    def test_no_layer_reaches_up_or_into_another(self):
        sources = [path for layer in LAYERS for path in (ROOT / layer).rglob("*.[ch]")
                   if "node_modules" not in path.parts]
        public = {f"weft/{path.name}": path for path in sources if "include" in path.parts}
        self.assertIn("weft/solver.h", public)
        for path in sources:
            text = path.read_text("utf-8")
            for name in re.findall(r'#include "(.*)"', text):
                self.assertEqual(layer_of((path.parent / name).resolve()), layer_of(path), path)
            for name in re.findall(r"#include <(weft/.*)>", text):
                self.assertLessEqual(LAYERS.index(layer_of(public[name])),
                                     LAYERS.index(layer_of(path)), path)
