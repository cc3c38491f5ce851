"""weft as others get it: installed from a tarball, as a subproject, and cross-compiled.

These build the committed tree, several times over.
"""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LIBRARIES = ["weft-csp", "weft-wfc", "weft-model", "weft-formats"]


def run(*command, **options):
    process = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if process.returncode != 0:
        raise AssertionError(f"{command}:\n{process.stdout[-3000:]}\n{process.stderr[-3000:]}")
    return process.stdout


def build(source, folder, *options):
    run("meson", "setup", folder, source, *options)
    run("ninja", "-C", folder)


class Scratch(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        run("git", "clone", ROOT, cls.folder / "clone")


class Installed(Scratch):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        folder, cls.prefix = cls.folder, cls.folder / "prefix"
        run("meson", "setup", folder / "dist", folder / "clone", "-Dtests=false")
        run("meson", "dist", "-C", folder / "dist", "--no-tests", "--formats", "gztar")
        shutil.unpack_archive(next(folder.glob("dist/meson-dist/*.tar.gz")), folder / "source")
        build(next(folder.glob("source/*")), folder / "build", "-Dtests=false", "--libdir=lib",
              "--default-library=both", "--prefix", cls.prefix)
        run("meson", "install", "-C", folder / "build")
        shutil.rmtree(folder / "source")
        cls.env = os.environ | {"PKG_CONFIG_PATH": str(cls.prefix / "lib/pkgconfig"),
                                "LD_LIBRARY_PATH": str(cls.prefix / "lib"),
                                "MZN_SOLVER_PATH": str(cls.prefix / "share/minizinc/solvers")}

    def flags(self, *arguments):
        return shlex.split(run("pkg-config", "--cflags", "--libs", *arguments, env=self.env))

    def test_the_first_release_s_client_works_shared_and_static(self):
        for linking in ([], ["--static"]):
            run("cc", HERE / "client.c", "-o", self.folder / "client", *linking,
                *self.flags("weft-wfc", *linking))
            self.assertEqual(run(self.folder / "client", env=self.env), "92 ways\nconnected\n")

    def test_no_exported_function_has_gone_or_come_unlisted(self):
        exported = set()
        for name in LIBRARIES:
            library = self.prefix / f"lib/lib{name}.so.0"
            self.assertIn(f"[{library.name}]", run("readelf", "-d", library))
            exported |= set(re.findall(r" T (\w+)", run("nm", "-D", library)))
        self.assertEqual(exported, set((HERE / "symbols.txt").read_text().split()))

    def test_models_load_without_pictures_or_xml(self):
        needed = run("readelf", "-d", self.prefix / "lib/libweft-model.so.0")
        self.assertEqual(re.findall("png|expat|gif|zstd|cjson", needed), ["cjson"])

    def test_each_header_compiles_alone_as_c_and_as_c_plus_plus(self):
        headers = list(self.prefix.glob("include/weft/*.h"))
        self.assertGreater(len(headers), 20)
        for compiler, language in (("cc", "c"), ("c++", "c++")):
            run(compiler, "-fsyntax-only", "-Wall", "-Werror", f"-I{self.prefix}/include",
                "-x", f"{language}-header", *headers)

    def test_the_program_makes_a_map_and_has_a_manual_page(self):
        weft = self.prefix / "bin/weft"
        model = ROOT / "docs/examples/roads.json"
        text = run(weft, "generate", model, "--size", "9x4", env=self.env)
        self.assertEqual(list(map(len, text.splitlines())), [9] * 4)
        page = (self.prefix / "share/man/man1/weft.1").read_text()
        for command in re.findall(r"\n  weft (\w+)", run(weft, "--help", env=self.env)):
            self.assertRegex(page, rf"\.B[IR] {command} ")

    def test_minizinc_finds_it_by_name(self):
        model = 'include "globals.mzn"; array [1..3] of var 1..3: x; constraint circuit(x);'
        self.assertEqual(run("minizinc", "--solver", "weft", "-a", "-", input=model,
                             env=self.env).count("x = "), 2)


class Subproject(Scratch):
    def test_a_game_takes_the_core_from_git(self):
        game = self.folder / "game"
        (game / "subprojects").mkdir(parents=True)
        (game / "subprojects/weft.wrap").write_text(
            f"[wrap-git]\nurl = file://{self.folder}/clone\nrevision = HEAD\n")
        (game / "meson.build").write_text(
            "project('game', 'c')\n"
            "subproject('weft', default_options: ['frontends=false'])\n"
            "executable('game', 'client.c', dependencies: dependency('weft-wfc'))\n")
        shutil.copy(HERE / "client.c", game)
        build(game, game / "build")
        self.assertEqual(run(game / "build/game"), "92 ways\nconnected\n")


class Cross(Scratch):
    def build_core(self, triplet, system, processor):
        folder = self.folder / triplet
        # uthash is headers alone, and a cross compiler does not look among this machine's.
        (folder / "include").mkdir(parents=True)
        shutil.copy("/usr/include/uthash.h", folder / "include")
        (folder / "cross.ini").write_text(
            f"[binaries]\nc = '{triplet}-gcc'\nar = '{triplet}-ar'\n"
            f"[built-in options]\nc_args = ['-I{folder}/include']\n"
            f"[host_machine]\nsystem = '{system}'\ncpu_family = '{processor}'\n"
            f"cpu = '{processor}'\nendian = 'little'\n")
        build(self.folder / "clone", folder / "build", "-Dfrontends=false", "--werror",
              "--cross-file", folder / "cross.ini")
        return self.link(f"{triplet}-gcc", folder)

    def link(self, compiler, folder):
        run(compiler, "-static", HERE / "hashes.c", f"-I{ROOT}/csp/include",
            f"-I{ROOT}/wfc/include",
            folder / "build/wfc/libweft-wfc.a", folder / "build/csp/libweft-csp.a",
            "-o", folder / "hashes.exe")
        return folder / "hashes.exe"

    def test_the_core_links_for_windows(self):
        program = self.build_core("x86_64-w64-mingw32", "windows", "x86_64")
        self.assertEqual(program.read_bytes()[:2], b"MZ")

    def test_arm64_gives_the_same_maps(self):
        build(self.folder / "clone", self.folder / "build", "-Dfrontends=false")
        hashes = run(self.link("cc", self.folder))
        self.assertEqual(len(set(hashes.split())), 5)
        program = self.build_core("aarch64-linux-gnu", "linux", "aarch64")
        self.assertEqual(run("qemu-aarch64", program), hashes)
