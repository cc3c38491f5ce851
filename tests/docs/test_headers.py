"""What the public headers promise of all their structs is tested on each."""

import re
import unittest

from manual import ROOT, read

# Only the library fills it.
OUTPUTS = {"weft_stats"}


class Headers(unittest.TestCase):
    def test_each_reserved_tail_is_shown_to_be_checked(self):
        headers = [path for layer in ["csp", "wfc", "frontends"]
                   for path in (ROOT / layer).rglob("include/weft/*.h")]
        with_tails = {name for path in headers
                      for name in re.findall(r"reserved\[.*\];\n} (\w+);", read(path))}
        tested = set(re.findall(r"REFUSES\((weft_\w+),", read(ROOT / "tests/formats/reserved.c")))
        self.assertIn("weft_options", with_tails)
        self.assertEqual(with_tails - OUTPUTS, tested)
