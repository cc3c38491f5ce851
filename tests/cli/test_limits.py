"""Input past a stated limit is refused before it takes the memory that it asks for."""

import base64
import resource
import struct
import subprocess
import zlib
from pathlib import Path

from support import ROADS, WEFT, Case

DEEP = 100_000


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


class Limits(Case):
    @classmethod
    def setUpClass(cls):
        # AddressSanitizer reserves terabytes of addresses, so it cannot start under the cap.
        probe = subprocess.run([WEFT, "--help"], capture_output=True, preexec_fn=cap_memory)
        cls.cap = {} if b"Sanitizer" in probe.stderr else {"preexec_fn": cap_memory}

    def refuses_capped(self, arguments, phrase):
        self.refuses(arguments, phrase, **self.cap)

    def test_a_huge_map(self):
        model = self.write("roads.json", ROADS | {"size": [60000, 60000]})
        self.refuses_capped(["generate", model], "cells")

    def test_a_huge_file(self):
        self.refuses_capped(["generate", self.write("big.txt", "ab\n" * 6_000_000)], "MiB")

    def test_a_picture_that_claims_to_be_huge(self):
        header = chunk(b"IHDR", struct.pack(">IIBBBBB", 60000, 60000, 8, 6, 0, 0, 0))
        data = chunk(b"IDAT", zlib.compress(bytes(1 << 20)))
        Path("big.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND", b""))
        self.refuses_capped(["generate", "big.png"], "pixels")

    def test_a_layer_that_unpacks_to_more_than_its_map(self):
        self.draw("tiles.png")
        data = base64.b64encode(zlib.compress(bytes(1 << 26))).decode()
        self.write("bomb.tmx", f"""
            <map orientation="orthogonal" width="4" height="4" tilewidth="1" tileheight="1">
              <tileset firstgid="1" name="t" tilewidth="1" tileheight="1" columns="8">
                <image source="tiles.png" width="8" height="7"/>
              </tileset>
              <layer name="ground" width="4" height="4">
                <data encoding="base64" compression="zlib">{data}</data>
              </layer>
            </map>""")
        self.refuses_capped(["generate", "bomb.tmx"], "more cells")

    def test_deep_json_and_xml(self):
        self.refuses_capped(["generate", self.write("deep.json", "[" * DEEP + "]" * DEEP)], "64")
        self.refuses_capped(["generate", self.write("deep.xml", "<set>" * DEEP)], "64")

    def test_a_deep_expression(self):
        for opening, closing in (("(", ")"), ("-", ""), ("not ", ""), ("abs(", ")")):
            model = {"weft": 1, "variables": [{"names": ["x"], "min": 1, "max": 2}],
                     "constraints": [opening * DEEP + "x" + closing * DEEP + " == 1"]}
            self.refuses_capped(["solve", self.write("long.json", model)], "deep")

    def test_a_deep_flatzinc_annotation(self):
        model = "var 1..2: x;\nsolve :: " + "f([" * DEEP + "])" * DEEP + " satisfy;\n"
        self.refuses_capped(["flatzinc", self.write("long.fzn", model)], "deep")

    def test_huge_puzzles(self):
        self.refuses_capped(["solve", self.write("big.non", "width 900000\nheight 900000\n")],
                            "250")
        self.refuses_capped(["solve", self.write("big.loopy", "90000x90000t0:a\n")], "250")
