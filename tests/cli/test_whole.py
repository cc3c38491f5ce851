"""Files appear whole or not at all: neither a full disk nor a kill harms older ones."""

import os
import resource
import signal
from pathlib import Path
from subprocess import DEVNULL

from support import EXAMPLES, LONER, PATIENCE, ROADS, Case

GENERATE = ["generate", "roads.json", "--seed", 1]
# Just too large to be kept in memory, so it is written while it is made.
WORLD = ["world", "plain.json", "--seed", 1, "--region", "0,0,65536x65", "--threads", 1]
PLAIN = {"tiles": [{"name": "a", "sockets": ["a"] * 4, "glyph": "."}]}

# Each is a command that wants an output's name, and the files that it replaces.
SEVERAL_OUTPUTS = [
    *((GENERATE, [f"a.{end}"]) for end in "png json csv txt".split()),
    ([*GENERATE, "--duration", 0.1], ["a.gif"]),
    (GENERATE, ["a.tmx", "a.tiles.png"]),
    (GENERATE, ["a.tmj", "a.tiles.png"]),
    (["generate", EXAMPLES / "towers.json", "--size", "6x6x4", "--seed", 1], ["a.vox"]),
    (WORLD, ["a.csv"]),
]
ONE_OUTPUT = [
    (["pack", "roads.json"], ["a.json"]),
    (["check", "roads.json"], ["a.png"]),
    (["invent", "sudoku", "--seed", 1], ["a.txt"]),
    *((["solve", "blank.sdk"], [f"a.{end}"]) for end in ("png", "json", "txt")),
]


def room_for(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Whole(Case):
    def setUp(self):
        super().setUp()
        self.write("roads.json", ROADS)
        self.write("plain.json", PLAIN)
        self.write("blank.sdk", "." * 81)

    def write_old(self, names):
        for name in names:
            self.write(name, "old")
        return names[0]

    def test_a_full_disk_under_each_output(self):
        for command, names in SEVERAL_OUTPUTS + ONE_OUTPUT:
            self.refuses([*command, "-o", self.write_old(names)], names[0], preexec_fn=room_for(16))

    def test_a_full_disk_under_statistics_a_partial_map_or_a_batch(self):
        self.write("loner.json", LONER)
        self.write_tileset("tilesets/Rails")
        self.write("jobs.xml", '<samples><simpletiled name="Rails" screenshots="1"/></samples>')
        self.write_old(["log", "a.txt", "maps/1-Rails-1.png", "maps/1-Rails-1.txt"])
        for command in ([*GENERATE, "--stats=log"],
                        ["generate", "loner.json", "--partial", "a.txt"],
                        ["batch", "jobs.xml", "--seed", 1, "-o", "maps"]):
            self.refuses(command, "File too large", preexec_fn=room_for(16))

    def test_files_that_fit_stay_old_if_another_does_not(self):
        command = ["generate", "plain.json", "--seed", 1, "-o", "a.txt", "-o", "a.tmx"]
        self.weft(*command)
        room = max(os.path.getsize("a.txt"), os.path.getsize("a.tiles.png"))
        self.assertLess(room, os.path.getsize("a.tmx"))
        self.write_old(["a.txt", "a.tmx", "a.tiles.png"])
        self.refuses(command, "a.tmx", preexec_fn=room_for(room))

    def assert_kill_spares(self, command, names):
        with self.subTest(command=command, names=names):
            self.write_old(names)
            process = self.start(*command, stdout=DEVNULL)
            self.wait_for_draft(process)
            process.kill()
            self.assertEqual(process.wait(PATIENCE), -signal.SIGKILL)
            self.assertEqual({Path(name).read_bytes() for name in names}, {b"old"})
        for draft in Path().glob(".*"):
            draft.unlink()

    def test_a_kill_under_each_output(self):
        # A further output that nobody reads keeps the run from ever finishing.
        os.mkfifo("pipe.txt")
        for command, names in SEVERAL_OUTPUTS:
            self.assert_kill_spares([*command, "-o", names[0], "-o", "pipe.txt"], names)

    def test_a_kill_among_endless_solutions_or_statistics(self):
        self.assert_kill_spares(["solve", "blank.sdk", "--all", "-o", "a.txt"], ["a.txt"])
        self.assert_kill_spares([*GENERATE, "--maps", 10**9, "--stats=log"], ["log"])
