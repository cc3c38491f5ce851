"""Hexagons and cubes from models to files, checked against the models themselves."""

import itertools
import json
import struct
from pathlib import Path

from support import EXAMPLES, Case


def read_json(path):
    return json.loads(Path(path).read_text("utf-8"))


def sockets_of(model, pose, ring):
    tile = next(tile for tile in model["tiles"] if tile["name"] == pose["name"])
    drawn = ([(tile["corners"] * 2)[side:side + 2] for side in range(ring)] if "corners" in tile
             else [socket.split() for socket in tile["sockets"]])
    return [drawn[(side - pose.get("turns", 0)) % ring] for side in range(ring)] + drawn[ring:]


def hex_links(x, y):
    """Each side with its neighbour, and the side by which that looks back."""
    shift = y % 2
    beyond = ((x + shift, y - 1), (x + 1, y), (x + shift, y + 1),
              (x + shift - 1, y + 1), (x - 1, y), (x + shift - 1, y - 1))
    return zip(range(6), beyond, (3, 4, 5, 0, 1, 2))


def cube_links(x, y, z):
    beyond = ((x, y - 1, z), (x + 1, y, z), (x, y + 1, z), (x - 1, y, z), (x, y, z + 1),
              (x, y, z - 1))
    return zip(range(6), beyond, (2, 3, 0, 1, 5, 4))


def read_vox(path):
    """The colour of each voxel, with y running south and the lowest corner at the origin."""
    data, at, chunks = Path(path).read_bytes(), 20, {}
    while at < len(data):
        size = struct.unpack_from("<I", data, at + 4)[0]
        chunks.setdefault(data[at:at + 4], []).append(data[at + 12:at + 12 + size])
        at += 12 + size
    moves = [move.split(b"_t")[1][4:].split() for move in chunks.get(b"nTRN", [])[1:]]
    voxels = {}
    for size, cells, move in zip(chunks[b"SIZE"], chunks[b"XYZI"], moves or [(0, 0, 0)]):
        start = [int(to) - side // 2 for to, side in zip(move, struct.unpack("<III", size))]
        for x, y, z, color in struct.iter_unpack("4B", cells[4:]):
            voxels[start[0] + x, -start[1] - y, start[2] + z] = chunks[b"RGBA"][0][
                4 * color - 4:4 * color - 1]
    low = [min(axis) for axis in zip(*voxels)]
    return {tuple(a - b for a, b in zip(spot, low)): color for spot, color in voxels.items()}


def write_vox(path, size, voxels):
    """With no palette, so the colours are MagicaVoxel's own."""
    body = (b"SIZE" + struct.pack("<5I", 12, 0, *size) + b"XYZI"
            + struct.pack("<3I", 4 + 4 * len(voxels), 0, len(voxels))
            + b"".join(bytes((x, size[1] - 1 - y, z, color)) for x, y, z, color in voxels))
    Path(path).write_bytes(b"VOX \x96\0\0\0MAIN" + struct.pack("<II", 0, len(body)) + body)
    return path


class Shapes(Case):
    def assert_fits_and_is_connected(self, cells, links, word):
        walkable = {spot for spot, sockets in cells.items() if word in sum(sockets, [])}
        for spot, sockets in cells.items():
            for side, other, back in links(*spot):
                self.assertTrue(other not in cells or sockets[side] == cells[other][back][::-1])
        reached = [min(walkable)]
        left = walkable - set(reached)
        for spot in reached:
            for side, other, _ in links(*spot):
                if word in cells[spot][side] and other in left:
                    left.remove(other)
                    reached.append(other)
        self.assertFalse(left)

    def test_the_island_fits_and_its_roads_join(self):
        model = read_json(EXAMPLES / "island.json")
        for seed in range(1, 4):
            self.weft("generate", EXAMPLES / "island.json", "--seed", seed, "-o", "m.json")
            made = read_json("m.json")
            self.assert_fits_and_is_connected(
                {(x, y): sockets_of(model, made["palette"][index], 6)
                 for y, row in enumerate(made["cells"]) for x, index in enumerate(row)},
                hex_links, "road")

    def test_towers_fit_and_join_whichever_axis_is_longest(self):
        model = read_json(EXAMPLES / "towers.json")
        for size in ("14x5x6", "5x14x6", "5x6x14"):
            names = ("m.json", "m.csv")
            self.weft("generate", EXAMPLES / "towers.json", "--seed", 1, "--size", size,
                      "-o", names[0], "-o", names[1], "-o", "m.png")
            made = read_json("m.json")
            self.assertEqual("x".join(map(str, made["size"])), size)
            self.assert_fits_and_is_connected(
                {(x, y, z): sockets_of(model, made["palette"][index], 4)
                 for z, rows in enumerate(made["cells"]) for y, row in enumerate(rows)
                 for x, index in enumerate(row)}, cube_links, "walk")
            for name in names:
                self.weft("verify", EXAMPLES / "towers.json", name)

    def test_voxel_art_turns_with_its_tile_in_a_scene_of_any_length(self):
        write_vox("t.vox", (2, 2, 1),
                  [(0, 0, 0, 1), (1, 0, 0, 216), (0, 1, 0, 255), (1, 1, 0, 255)])
        self.write("m.json", {"grid": "cube", "size": [131, 2, 2], "tiles": [
            {"name": "t", "sockets": ["a"] * 6, "image": "t.vox", "rotate": True}]})
        self.weft("generate", "m.json", "--seed", 1, "-o", "m.vox", "-o", "out.json")
        made, voxels = read_json("out.json"), read_vox("m.vox")
        ring = [b"\xff\xff\xff", b"\xee\0\0", b"\x11\x11\x11", b"\x11\x11\x11"]
        self.assertEqual(len(voxels), 131 * 4 * 4)
        for x, y, z in itertools.product(range(131), range(2), range(2)):
            turns = made["palette"][made["cells"][z][y][x]].get("turns", 0)
            self.assertEqual([voxels[2 * x + dx, 2 * y + dy, z]
                              for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))],
                             [ring[(corner - turns) % 4] for corner in range(4)])

    def test_a_voxel_sample_with_ground(self):
        floor = [(x, y, 0, 1) for x in range(5) for y in range(5)]
        write_vox("s.vox", (5, 5, 4), floor + [(2, 2, 1, 216), (2, 2, 2, 216)])
        self.weft("generate", "s.vox", "--ground", "--size", "9x8x4", "--seed", 1, "-o", "m.vox")
        voxels = read_vox("m.vox")
        posts = {(x, y) for x, y, z in voxels if z > 0}
        self.assertEqual(sum(z == 0 for _, _, z in voxels), 72)
        self.assertTrue(posts and all((x, y, 1) in voxels for x, y in posts))
        self.assertFalse({(x + 1, y) for x, y in posts} & posts)
        self.weft("verify", "s.vox", "m.vox", "--ground")

    def test_paths_and_symmetry_on_hexagons_and_cubes(self):
        for grid, size, far in (("hex-flat", [9, 7], [-1, -1]), ("cube", [5, 4, 3], [-1, -1, -1])):
            self.write("m.json", {"grid": grid, "size": size, "tiles": [
                {"name": name, "sockets": ["a"] * 6} for name in ("rock", "floor")],
                "constraints": [{"type": "symmetry", "kind": "left-right"},
                                {"type": "path", "tiles": "floor", "from": {"at": [0, 0]},
                                 "to": {"at": far}, "min_steps": 11}]})
            self.weft("generate", "m.json", "--seed", 1, "--walks", "-o", "o.json", "-o", "o.png")
            made = read_json("o.json")
            rows = sum(made["cells"], []) if grid == "cube" else made["cells"]
            self.assertEqual(rows, [row[::-1] for row in rows])
            self.assertGreaterEqual(len(made["walks"][0]), 12)
            self.assertEqual(made["walks"][0][-1], [side - 1 for side in size])

    def test_what_has_no_meaning_is_refused(self):
        hexes = {"grid": "hex-pointy", "size": [5, 5],
                 "tiles": [{"name": "t", "sockets": ["a"] * 6}]}
        for change, phrase in (
                ({"wrap": "y"}, "only if the height is even"),
                ({"size": [5, 5, 2]}, '"cube" grid'),
                ({"grid": "square"}, "four strings"),
                ({"constraints": [{"type": "symmetry", "kind": "left-right"}]}, "outline lacks"),
                ({"constraints": [{"type": "pin", "side": "up", "tiles": "t"}]}, "no such side"),
                ({"constraints": [{"type": "run", "tiles": "t", "max": 2, "axes": "y"}]}, "axis"),
                ({"constraints": [{"type": "path", "tiles": "t", "from": {"at": [0, 0]},
                                   "to": {"at": [1, 1]}, "moves": [{"step": [1, 0]}]}]}, "moves")):
            self.refuses(["generate", self.write("m.json", hexes | change)], phrase)
        self.refuses(["generate", self.write("m.json", hexes), "-o", "a.vox"], "map of cubes")
        self.refuses(["generate", EXAMPLES / "towers.json", "-o", "a.tmx"], "is flat")
        whole = Path(write_vox("a.vox", (2, 2, 2), [(0, 0, 0, 1)])).read_bytes()
        Path("a.vox").write_bytes(whole[:-2])
        self.refuses(["generate", "a.vox"], "cut short")
