"""The high-level API as others get it: installed, and cross-compiled for Windows.

These build the committed tree.
"""

import ctypes
import os
import re
import shlex
import shutil

from test_install import HERE, ROOT, Scratch, build, run

EXAMPLES = ROOT / "docs/examples"
PROMISED = set((HERE / "api_symbols.txt").read_text().split())
EXPERT = set((HERE / "symbols.txt").read_text().split())


def exported_by(library):
    return set(re.findall(r" T (\w+)", run("nm", "-D", library)))


class Installed(Scratch):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.lib = cls.folder / "prefix/lib"
        build(cls.folder / "clone", cls.folder / "build", "-Dtests=false", "--libdir=lib",
              "--prefix", cls.lib.parent)
        run("meson", "install", "-C", cls.folder / "build")
        cls.env = os.environ | {"PKG_CONFIG_PATH": str(cls.lib / "pkgconfig"),
                                "LD_LIBRARY_PATH": str(cls.lib)}

    def test_one_library_exports_both_tiers_and_nothing_else(self):
        self.assertEqual(exported_by(self.lib / "libweft.so.0"), PROMISED | EXPERT)
        needed = run("readelf", "-d", self.lib / "libweft.so.0")
        self.assertEqual(re.findall(r"\[libweft.*\]", needed), ["[libweft.so.0]"])

    def test_the_header_declares_what_is_promised(self):
        header = (self.lib.parent / "include/weft/weft.h").read_text()
        self.assertEqual(set(re.findall(r"^WEFT_API [^(]*?(\w+)\(", header, re.M)), PROMISED)

    def test_the_lite_library_needs_no_pictures_or_xml(self):
        library = self.lib / "libweft-lite.so.0"
        needed = run("readelf", "-d", library)
        self.assertEqual(re.findall(r"png|expat|gif|zstd|libz\.|cjson", needed), ["cjson"])
        lacking = {name for name in PROMISED - exported_by(library)
                   if not name.startswith(("weft_puzzle_", "weft_job_list_"))}
        self.assertEqual(lacking, {"weft_generator_check", "weft_generator_write_poses",
                                   "weft_output_to_disk"})

    def test_the_example_links_shared_and_static(self):
        maps = set()
        for name, linking in (("shared", []), ("static", ["--static"])):
            flags = shlex.split(run("pkg-config", "--cflags", "--libs", "weft", *linking,
                                    env=self.env))
            flags = ["-l:libweft.a" if linking and each == "-lweft" else each for each in flags]
            program = self.folder / name
            run("cc", EXAMPLES / "level.c", "-o", program, *flags)
            self.assertEqual("libweft.so" in run("readelf", "-d", program), not linking)
            run(program, EXAMPLES / "roads.json", f"{program}.csv", env=self.env)
            maps.add(program.with_suffix(".csv").read_text())
        self.assertEqual([len(each.splitlines()) for each in maps], [20])

    def test_a_foreign_caller_gets_the_program_s_map(self):
        weft = ctypes.CDLL(str(self.lib / "libweft.so.0"))

        def call(name, *arguments):
            function = getattr(weft, "weft_" + name)
            function.restype = ctypes.c_void_p
            return ctypes.c_void_p(function(*arguments))

        model = EXAMPLES / "roads.json"
        generator = call("generator_load", None, bytes(model), None, None)
        wave = call("wave_new", generator, ctypes.c_uint64(7), None, None)
        memory = call("output_to_memory", None, None)
        call("wave_solve", wave, None)
        call("wave_write", wave, memory, b"map.csv", None, None)
        self.assertEqual(
            ctypes.string_at(call("output_bytes", memory, ctypes.c_size_t(0), None)).decode(),
            run(self.lib.parent / "bin/weft", "generate", model, "--seed", 7, "--to", "csv"))


class Windows(Scratch):
    """There is no cJSON for Windows to link with, so the core stands for the libraries."""

    COMPILER = "x86_64-w64-mingw32-gcc"

    def exports(self, path):
        tables = run("x86_64-w64-mingw32-objdump", "-p", path)
        return set(re.findall(r"^\t\[ *\d+\] (\w+)$", tables, re.M))

    def include_folder(self):
        folder = self.folder / "include"
        folder.mkdir(exist_ok=True)
        for header in ("uthash.h", "cjson/cJSON.h"):
            shutil.copy(f"/usr/include/{header}", folder)
        return folder

    def test_a_dll_exports_the_public_functions_alone(self):
        cross = self.folder / "cross.ini"
        cross.write_text(
            f"[binaries]\nc = '{self.COMPILER}'\nar = 'x86_64-w64-mingw32-ar'\n"
            f"[built-in options]\nc_args = ['-I{self.include_folder()}']\n"
            "[host_machine]\nsystem = 'windows'\ncpu_family = 'x86_64'\n"
            "cpu = 'x86_64'\nendian = 'little'\n")
        folder = self.folder / "build"
        build(self.folder / "clone", folder, "-Dfrontends=false", "--default-library=shared",
              "--werror", "--cross-file", cross)
        exported = set().union(*map(self.exports, folder.glob("*/*.dll")))
        self.assertLessEqual({"weft_solver_new", "weft_map_new"}, exported)
        self.assertLessEqual(exported, EXPERT)
        run(self.COMPILER, HERE / "client.c", f"-I{ROOT}/csp/include", f"-I{ROOT}/wfc/include",
            *folder.glob("*/*.dll.a"), "-o", folder / "client.exe")

    def test_the_api_is_marked_for_export_only_in_a_dll(self):
        clone = self.folder / "clone"
        includes = [f"-I{each}" for pattern in ("*/include", "frontends/*/include")
                    for each in clone.glob(pattern)]
        for defines, expected in ((["-DWEFT_BUILD_DLL"], PROMISED), ([], set())):
            assembly = "".join(
                run(self.COMPILER, "-S", "-o", "-", "-D__USE_MINGW_ANSI_STDIO=1", *defines,
                    *includes, f"-I{self.include_folder()}", source)
                for source in clone.glob("frontends/api/*.c"))
            self.assertEqual(set(re.findall(r'-export:\\"(\w+)', assembly)), expected)
