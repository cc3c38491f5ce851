"""Every fenced block of the manual, tried as a reader would: page by page, from the top down.

What follows the opening fence says how a block is checked. Any other block fails.

    sh [status=N]     runs in a scratch checkout, and ends with that status, or 0
    text output       is all that the commands just above printed; likewise `json output`
    ANY file=NAME     is saved under that name, which a later block must use
    ANY from=PATH     is an excerpt of that file, which is itself loaded or run
    meson             configures as a project that has weft among its subprojects
    js                is run by tests/web/manual.test.js
    python            is run by tests/python/test_package.py, and prints the next `text printed`
    gdscript          is run by tests/godot/test_addon.py
"""

import json
import re
import shutil
from pathlib import Path

from checkout import Checkout
from excerpts import has_json, has_lines
from manual import PAGES, ROOT, blocks_of, read
from support import EXAMPLES

# The only commands that are not run, by how they start.
NOT_RUN = {
    "./dev test": "it is what runs these tests",
    "./dev bench": "it takes many minutes, and other people's solvers and data",
    "./dev python": "tests/python builds and installs the package",
    "pip install": "likewise",
    "./dev godot": "tests/godot builds the add-on and unpacks it",
    "meson setup build-install": "tests/release/test_install.py does so for a scratch prefix",
    "meson install": "likewise",
}


class Reader(Checkout):
    printed = None  # by the latest commands

    def run_commands(self, block):
        commands = block.text.replace("\\\n", "").splitlines()
        script = "\n".join(each for each in commands if not each.startswith(tuple(NOT_RUN)))
        self.printed = self.shell(script, int(block.marks.get("status", 0)))

    def compare_output(self, block):
        self.assertIsNotNone(self.printed, "no command comes before it")
        parse = json.loads if block.language == "json" else str
        self.assertEqual(parse(block.text), parse(self.printed))
        self.printed = None

    def save(self, block, later):
        name = self.write(block.marks["file"], block.text)
        self.assertTrue(any(name in each.text for each in later), f"nothing uses {name}")

    def compare_excerpt(self, block):
        name = block.marks["from"]
        path = ROOT / name
        self.assertEqual(path.suffix, "." + block.language)
        if block.language == "json":
            self.assertTrue(has_json(json.loads(read(path)), json.loads(block.text)), name)
        else:
            self.assertTrue(has_lines(read(path), block.text), f"it is not in {name}")
        if block.language == "c":
            self.assertIn(f"'{path.stem}'", read(path.with_name("meson.build")), "no test runs it")
        else:
            command = "batch" if path.name == "samples.xml" else "generate"
            self.weft(command, name, "--seed", 3)

    def configure_project(self, block):
        self.write("project/meson.build", block.text)
        shutil.copy(EXAMPLES / "tiles.c", "project/game.c")
        Path("project/subprojects").mkdir()
        Path("project/subprojects/weft").symlink_to(ROOT)
        self.assertIn("weft: YES", self.shell("meson setup project/build project"))

    def check(self, block, later):
        kind = (block.language, *block.marks)
        if kind in (("sh",), ("sh", "status")):
            self.run_commands(block)
        elif kind in (("text", "output"), ("json", "output")):
            self.compare_output(block)
        elif kind[1:] == ("file",):
            self.save(block, later)
        elif kind[1:] == ("from",):
            self.compare_excerpt(block)
        elif kind == ("meson",):
            self.configure_project(block)
        elif kind not in (("js",), ("python",), ("gdscript",), ("text", "printed")):
            self.fail(f"nothing checks this block; {Path(__file__).name} says how to mark it")


def page_test(page):
    def test(self):
        blocks = blocks_of(page)
        for index, block in enumerate(blocks):
            with self.subTest(block.place):
                self.check(block, blocks[index + 1:])
        fences = re.findall("```+|~~~+", read(page))
        self.assertEqual(len(fences), 2 * len(blocks), "a fence is open, or was not understood")

    return test


Pages = type("Pages", (Reader,), {f"test_{page.stem}": page_test(page) for page in PAGES})


class Examples(Checkout):
    def test_the_game_reads_a_model_of_any_size(self):
        self.write("long.json", " " * 200_000 + read(EXAMPLES / "roads.json"))
        self.assertIn("a house", self.shell("build/docs/examples/game long.json"))


class Mistakes(Reader):
    def test_each_kind_of_mistake_is_caught(self):
        pages = {
            "nothing checks": "```c\nint x;\n```\n",
            "2 != 0": "```sh\nweft generate absent.json\ntrue\n```\n",
            "0 != 1": "```sh status=1\nweft --version\n```\n",
            "'b.n' != 'a.n'": "```sh\necho a\n```\n```text output\nb\n```\n",
            "nothing uses": "```json file=unused.json\n{}\n```\n",
            "not in docs": "```c from=docs/examples/boats.c\nweft_model_free(solver);\n```\n",
            "roads.json": '```json from=docs/examples/roads.json\n{"size": [28, 48]}\n```\n',
        }
        for complaint, text in pages.items():
            with self.subTest(text), self.assertRaisesRegex(AssertionError, complaint):
                for block in blocks_of(Path(self.write("page.md", text))):
                    self.check(block, [])

    def test_no_command_is_excused_in_vain(self):
        lines = [line for page in PAGES for block in blocks_of(page)
                 for line in block.text.splitlines()]
        for start in NOT_RUN:
            self.assertTrue(any(line.startswith(start) for line in lines), start)
