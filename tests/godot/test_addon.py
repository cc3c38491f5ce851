"""Runs the suites in scripts/ in the real engine, and judges what they leave behind."""

import os
import re
import subprocess
import tempfile
import textwrap
import unittest
import zipfile

from manual import ROOT, blocks_of
from project import ADDON, Project


def output_of(*command):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


class InTheEngine(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.project = Project(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.project.run("--script", "tests/be_strict.gd")

    def run_suite(self, name):
        self.assertIn("passed", self.project.run("--script", f"tests/{name}.gd"))

    def test_no_script_has_a_warning_or_lacks_a_type(self):
        self.run_suite("lint")

    def test_rules(self):
        self.run_suite("rules")

    def test_painting(self):
        self.run_suite("painting")

    def test_running(self):
        self.run_suite("running")

    def test_the_editor(self):
        settings = self.project.folder / "project.godot"
        usual = settings.read_text()
        self.addCleanup(settings.write_text, usual)
        settings.write_text(usual.replace('.cfg")', '.cfg", "res://tests/editor.cfg")'))
        self.assertIn("passed", self.project.run("--editor"))

    def test_the_demo_s_scenes_run(self):
        for scene in ["level.tscn", "world.tscn"]:
            self.project.run("--quit-after", "60", scene)

    def test_the_manual_s_scripts_make_a_connected_level_that_the_command_line_accepts(self):
        blocks = [block.text for block in blocks_of(ROOT / "docs/godot.md")
                  if block.language == "gdscript"]
        body = textwrap.indent("".join(blocks) + "get_tree().quit()", "\t")
        folder = self.project.folder
        (folder / "manual.gd").write_text(f"extends Node2D\nfunc _ready() -> void:\n{body}\n")
        scene = (folder / "level.tscn").read_text()
        (folder / "manual.tscn").write_text(scene.replace("level.gd", "manual.gd"))
        self.project.run("--quit-after", "3000", "manual.tscn")
        self.assertIn('"connected"', (folder / "rules.json").read_text())
        output_of(os.environ["WEFT"], "verify", folder / "rules.json", folder / "map.json")


class Libraries(unittest.TestCase):
    def test_each_exports_one_function_and_needs_only_the_system(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        linux, windows = (zipfile.ZipFile(ADDON).extract(f"addons/weft/bin/libweft.{kind}", folder)
                          for kind in ("so", "dll"))
        self.assertEqual(re.findall(r" T (\w+)", output_of("nm", "-D", linux)),
                         ["weft_godot_start"])
        self.assertLessEqual(set(re.findall(r"NEEDED +(\w+)", output_of("objdump", "-p", linux))),
                             {"libc", "libm", "ld"})
        tables = output_of("x86_64-w64-mingw32-objdump", "-p", windows)
        self.assertEqual(re.findall(r"^\t\[ *\d+\] (\w+)$", tables, re.M), ["weft_godot_start"])
        self.assertLessEqual(set(re.findall(r"DLL Name: (\w+)", tables)), {"KERNEL32", "msvcrt"})
