"""Every model in docs/examples gives maps, which are checked here against the model itself."""

import json
from pathlib import Path

from support import EXAMPLES, Case, pixels, windows

SEEDS = 5


def sockets_of(model, pose):
    tiles = {tile["name"]: tile for tile in model["tiles"]}
    tile = tiles[pose["name"]]
    tile = tiles[tile.get("like", tile["name"])]
    if "corners" in tile:
        drawn = [(tile["corners"] * 2)[side:side + 2] for side in range(4)]
    else:
        drawn = [socket.split() for socket in tile["sockets"]]
    if pose.get("mirrored"):
        drawn = [drawn[-side][::-1] for side in range(4)]
    return [drawn[(side - pose.get("turns", 0)) % 4] for side in range(4)]


def sample_windows(sample):
    path = EXAMPLES / sample["file"]
    if path.suffix == ".txt":
        return windows(path.read_text("utf-8").splitlines(), sample["pattern"])
    rows = [["#%02x%02x%02x" % color for color in row] for row in pixels(path)]
    found = set()
    for _ in range(4):
        rows = list(zip(*rows[::-1]))
        for image in (rows, rows[::-1]):
            found |= windows(image, sample["pattern"], wrap=True)
    return found


class Examples(Case):
    def assert_obeys(self, model, result):
        palette = result["palette"]
        if "sample" in model:
            rows = [[palette[index]["name"] for index in row] for row in result["cells"]]
            self.assertLessEqual(windows(rows, model["sample"]["pattern"]),
                                 sample_windows(model["sample"]))
            return
        sockets = [sockets_of(model, pose) for pose in palette]
        for lines, side in ((result["cells"], 1), (zip(*result["cells"]), 2)):
            for first, second in {pair for line in lines for pair in zip(line, line[1:])}:
                self.assertEqual(sockets[first][side], sockets[second][side ^ 2][::-1])

    def test_each_solves_and_is_drawn(self):
        # Hexagons and cubes are checked in test_shapes.py, and Tiled's tiles in test_tiled.py.
        paths = [path for path in sorted(EXAMPLES.glob("*.json"))
                 if not {"grid", "tileset"} & set(json.loads(path.read_text("utf-8")))]
        self.assertGreaterEqual(len(paths), 5)
        for path in paths:
            with self.subTest(path.name):
                model = json.loads(path.read_text("utf-8"))
                self.weft("generate", path, "--seed", 1, "--maps", SEEDS, "-o", "{seed}.json",
                          "-o", "{seed}.png", "-o", "{seed}.txt")
                for seed in range(1, SEEDS + 1):
                    self.assert_obeys(model, json.loads(Path(f"{seed}.json").read_text("utf-8")))
                lines = Path("1.txt").read_text("utf-8").splitlines()
                self.assertEqual([len(line) for line in lines],
                                 [model["size"][0]] * model["size"][1])
