"""The package as it is installed and documented."""

import contextlib
import inspect
import io
import subprocess
import sys
from pathlib import Path

import weft
from common import ROADS, ROOT, InFolder, run_weft
from manual import PAGES, blocks_of


class Package(InFolder):
    def test_pip_installs_the_committed_tree_from_a_git_url(self):
        if not (ROOT / ".git").exists():
            self.skipTest("this is not a git checkout")
        subprocess.run([sys.executable, "-m", "venv", "--system-site-packages", "--without-pip",
                        "venv"], check=True)
        # A build without optimisation is several times as quick, and must give the same maps.
        subprocess.run(["venv/bin/python", "-m", "pip", "install", "--quiet", "--no-index",
                        "--no-build-isolation", "--config-settings=setup-args=-Doptimization=0",
                        f"git+{ROOT.as_uri()}"], check=True)
        script = f"import weft; print(weft.generate({str(ROADS)!r}, seed=9))"
        self.assertEqual(subprocess.check_output(["venv/bin/python", "-c", script]),
                         run_weft("generate", ROADS, "--seed=9"))

    def test_all_that_is_public_has_a_docstring(self):
        for name in weft.__all__:
            thing = getattr(weft, name)
            members = [member for key, member in vars(thing).items() if not key.startswith("_")
                       and (callable(member) or isinstance(member, property))]
            for each in [thing, *members]:
                self.assertTrue(inspect.getdoc(each), f"{name}: {each}")

    def test_the_manual_s_blocks_run_and_print_what_they_say(self):
        Path("docs").symlink_to(ROOT / "docs")
        for page in PAGES:
            names, printed = {}, None
            for block in blocks_of(page):
                if block.language == "python":
                    with contextlib.redirect_stdout(io.StringIO()) as printed:
                        exec(compile(block.text, block.place, "exec"), names)
                elif "printed" in block.marks:
                    self.assertEqual(printed.getvalue(), block.text, block.place)
