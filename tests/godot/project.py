"""A new Godot project with the add-on's zip unpacked into it, and the demo beside that."""

import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
ADDON = ROOT / "build-godot" / "weft-godot.zip"


class Project:
    def __init__(self, folder):
        self.folder = Path(folder) / "game"
        # The engine keeps its settings and caches there too.
        self.environment = os.environ | {f"XDG_{kind}_HOME": f"{folder}/{kind}"
                                         for kind in ("CONFIG", "DATA", "CACHE")}
        shutil.copytree(ROOT / "frontends/godot/demo", self.folder)
        shutil.copytree(HERE / "scripts", self.folder / "tests")
        zipfile.ZipFile(ADDON).extractall(self.folder)
        # An editor that comes upon an extension crashes if it quits at once, so it is told before.
        (self.folder / ".godot").mkdir()
        (self.folder / ".godot/extension_list.cfg").write_text("res://addons/weft/weft.gdextension")
        self.run("--import")
        shutil.copytree(ROOT / "docs/examples", self.folder / "examples")
        (self.folder / "examples/.gdignore").touch()

    def run(self, *arguments):
        """What the engine prints. It goes on after a script's error, so that is looked for."""
        command = [os.environ["GODOT"], "--headless", "--path", self.folder, *arguments]
        process = subprocess.run(command, env=self.environment, timeout=300, text=True,
                                 stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if process.returncode or re.search("^(SCRIPT )?(ERROR|WARNING)", process.stdout, re.M):
            raise AssertionError(f"status {process.returncode}:\n{process.stdout[-6000:]}")
        return process.stdout
