"""The man page has the commands and the options of `weft help`, spelt the same, and no others."""

import re
import shlex

from checkout import Checkout
from manual import ROOT, read


def section(name):
    page = read(ROOT / "frontends/install/weft.1")
    return page.split(f".SH {name}\n")[1].split("\n.SH ")[0].replace("\\-", "-")


def entries(name):
    """The tags of a section's paragraphs, without their changes of font."""
    return [re.sub(r"\\f[BIR]", "", "".join(shlex.split(tag)[1:]))
            for tag in re.findall(r"^\.TP\n(.*)", section(name), re.MULTILINE)]


class ManPage(Checkout):
    def test_commands(self):
        usage = re.findall(r"^  weft (.*) \[OPTIONS\]$", self.weft("help").stdout, re.MULTILINE)
        self.assertTrue(usage)
        self.assertCountEqual(entries("COMMANDS"), usage)

    def test_options(self):
        # A word in capitals, or a list of numbers, after the name stands for its value.
        pattern = r"^  ((?:-\w, )?--\S+(?: [A-Z0-9]\S*)?)"
        options = re.findall(pattern, self.weft("help").stdout, re.MULTILINE)
        self.assertTrue(options)
        self.assertCountEqual(entries("OPTIONS"), options)

    def test_the_examples_run(self):
        examples = re.findall(r"^weft .*", section("EXAMPLES"), re.MULTILINE)
        self.assertTrue(examples)
        self.shell("\n".join(["cd docs/examples", *examples]))
