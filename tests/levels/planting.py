"""Random level models that are sure to have a map.

A map is made from some rules, constraints that it obeys are read off it, and the weights are then
drawn anew, so that the search gets no help from how the map came about. Run by itself, this writes
models into a folder:  planting.py WEFT FOLDER FIRST END
"""

import copy
import itertools
import json
import random
import subprocess
import sys
from pathlib import Path

from tilesets import SAMPLES, TILESETS

SIZES = [(16, 16), (20, 20), (32, 24), (32, 32), (48, 32), (80, 25), (64, 64), (96, 64)]
TREES = ["cave", "pipes", "roads"]  # the rules that can be connected without loops
BLOCKS = {"cave": "floor", "keep": "floor", "coast": "land", "vaults": ".", "flats": ".",
          "grotto": "."}  # what a large tile may be like
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def beside(cell):
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS]


class Level:
    """A finished map, as a graph of its walkable cells."""

    def __init__(self, model, way, result):
        self.result = result
        self.width, self.height = model["size"]
        tiles = {tile["name"]: tile for tile in model["tiles"]}
        self.poses = {(x, y): result["palette"][index] for y, row in enumerate(result["cells"])
                      for x, index in enumerate(row)}
        cells = [cell for cell, pose in self.poses.items() if tiles[pose["name"]].get("tags")]
        self.onward = {cell: [] for cell in cells}
        for (x, y), others in self.onward.items():
            pose = self.poses[x, y]
            for side, (dx, dy) in enumerate(STEPS):
                facing = side - pose.get("turns", 0)
                socket = "via" in way and tiles[pose["name"]]["sockets"][facing]
                if (x + dx, y + dy) in self.onward and socket == way.get("via", False):
                    others.append((x + dx, y + dy))
        self.taken = {}  # the cells that have been given another tile, and its name
        self.layers = []  # as a map has them

    def flood(self, start, shut=()):
        """Each cell in reach, nearest first, and the one before it."""
        before, queue = {start: None}, [start]
        for cell in queue:
            for other in self.onward[cell]:
                if other not in before and other not in shut:
                    before[other] = cell
                    queue.append(other)
        return before

    def walk(self, start, goal):
        before, cells = self.flood(start), [goal]
        while cells[-1] != start:
            cells.append(before[cells[-1]])
        return cells[::-1]

    def longest_run(self):
        def run(x, y, dx, dy):
            length = 0
            while (x + length * dx, y + length * dy) in self.onward:
                length += 1
            return length

        return max(run(*cell, *step) for cell in self.onward for step in STEPS[1:3])

    def names(self):
        """The cells of each tile. A large one has those of all its pieces."""
        found = {}
        for cell, pose in self.poses.items():
            name = self.taken.get(cell, pose["name"]).partition("+")[0]
            found.setdefault(name, set()).add(cell)
        return found

    def shortest_run(self, name):
        cells = self.names()[name]
        return min(next(k for k in itertools.count() if (x + k * dx, y + k * dy) not in cells)
                   for x, y in cells for dx, dy in STEPS[1:3] if (x - dx, y - dy) not in cells)

    def region_sizes(self, name=None):
        left, sizes = set(self.names()[name] if name else self.onward), []
        while left:
            region = [left.pop()]
            for cell in region:
                found = left.intersection(beside(cell) if name else self.onward[cell])
                region += found
                left -= found
            sizes.append(len(region))
        return sizes

    def loops(self):
        def is_block(x, y):
            ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
            return all(ring[k] in self.onward.get(ring[k - 1], []) for k in range(4))

        edges = sum(map(len, self.onward.values())) // 2
        blocks = sum(is_block(*cell) for cell in self.onward)
        return edges - len(self.onward) + len(self.region_sizes()) - blocks

    def furthest(self, name, other):
        """The most steps from a cell with one tile to the nearest with another."""
        cells, reached, steps = self.names()[name], self.names()[other], 0
        while not cells <= reached:
            reached |= {each for cell in reached for each in beside(cell) if each in self.poses}
            steps += 1
        return steps

    def as_map(self):
        result = copy.deepcopy(self.result)
        for (x, y), name in self.taken.items():
            result["cells"][y][x] = len(result["palette"])
            result["palette"].append(self.poses[x, y] | {"name": name})
        return result | {"layers": self.layers}


class Planter:
    def __init__(self, weft, folder, number, sizes):
        self.weft, self.path, self.dice = weft, folder / "source.json", random.Random(number)
        self.kind = sorted(TILESETS)[number % len(TILESETS)]
        rules, self.way, self.border = TILESETS[self.kind]
        self.model = {"size": list(self.dice.choice(sizes)), **copy.deepcopy(rules)}
        self.level = None

    def chance(self, odds):
        return self.dice.random() < odds

    def add(self, kind, /, **keys):
        self.model["constraints"].append({"type": kind, **keys})

    def draw_weights(self, spread):
        for tile in self.model["tiles"]:
            tile["weight"] = round(tile["weight"] * spread ** self.dice.uniform(-1, 1), 4)

    def make_level(self):
        """Draws the constraints that must be there from the start. Returns whether a map came."""
        self.model["constraints"] = []
        if self.chance(0.85):
            options = [{}] * 4 + [{"dead_ends": False}] + [{"loops": False}] * (self.kind in TREES)
            self.add("connected", **self.way, **self.dice.choice(options))
        if self.border and self.chance(0.5):
            self.add("edge", side="all", socket=self.border)
        if self.chance(0.05):
            self.add("symmetry", kind="left-right")
        self.path.write_text(json.dumps(self.model))
        result = self.path.with_suffix(".map.json")
        command = [self.weft, "generate", self.path, "--seed", str(self.dice.randrange(1000))]
        command += ["--time-limit", "1", "-o", result]
        if subprocess.run(command, capture_output=True).returncode:
            return False
        self.level = Level(self.model, self.way, json.loads(result.read_text()))
        return len(self.level.onward) > self.level.width * self.level.height / 8

    def put(self, name, cells):
        """Adds a tile that is like the one in these cells, and asks for just that many."""
        self.model["tiles"].append({"name": name, "like": self.level.poses[cells[0]]["name"],
                                    "weight": 0.01, "tags": ["open"]})
        self.level.taken |= dict.fromkeys(cells, name)
        self.add("count", tiles=name, min=len(cells), max=len(cells))

    def read_share(self, left, width, margin):
        count = sum(left <= x < left + width for x, _ in self.level.onward)
        share = count / width / self.level.height
        bounds = {"min_share": round(max(share - margin, 0), 2),
                  "max_share": round(min(share + margin, 1), 2)}
        if self.chance(0.3):
            del bounds["max_share"]
        self.add("count", tiles="open", area=[left, 0, width, self.level.height], **bounds)

    def read_locks(self, walk):
        """Each door cuts the walk, and has a key before it. Spent ones may share a lock."""
        level = self.level
        places = self.dice.sample(walk[2:-1], min(max(len(walk) - 3, 0), 40))
        cuts = [cell for cell in places if walk[-1] not in level.flood(walk[0], {cell})]
        doors = sorted(cuts[:self.dice.randint(1, 4)], key=walk.index)
        ordered, spend, keys = self.chance(0.5), self.chance(0.5), {}
        for door in doors:
            early = level.flood(walk[0], {[*keys][-1]}) if ordered and keys else {}
            spots = [cell for cell in level.flood(walk[0], {door}) if cell not in level.taken
                     and cell not in [*doors, *keys.values(), walk[0]] and cell not in early]
            if spots:
                keys[door] = self.dice.choice(spots)
        groups = {}
        for door, key in keys.items():
            bases = level.poses[door]["name"], level.poses[key]["name"]
            if not (spend and groups and [*groups][-1][1] == bases):
                groups[len(groups), bases] = []
            groups[[*groups][-1]].append(door)
        for (number, _), cells in groups.items():
            self.put(f"key{number}", [keys[door] for door in cells])
            self.put(f"door{number}", cells)
        locks = [{"key": f"key{number}", "door": f"door{number}", "spend": spend}
                 for number, _ in groups]
        return {"locks": locks, "ordered": ordered} if locks else {}

    def read_path(self, with_tiles):
        start = self.dice.choice(list(self.level.onward))
        reach = list(self.level.flood(start))
        goal = self.dice.choice(reach[len(reach) // 2:])
        if goal == start:
            return
        walk, path = self.level.walk(start, goal), {"from": {"at": start}, "to": {"at": goal}}
        if with_tiles and self.chance(0.5):
            self.put("start", [start])
            self.put("exit", [goal])
            path = {"from": {"tiles": "start"}, "to": {"tiles": "exit"}}
        if self.chance(0.6):
            path["min_steps"] = int((len(walk) - 1) * self.dice.uniform(0.8, 1))
        if self.chance(0.2):
            path["max_steps"] = int((len(walk) - 1) * self.dice.uniform(1, 1.3))
        if with_tiles and self.chance(0.7):
            path |= self.read_locks(walk)
        if "via" not in self.way and "locks" not in path and self.chance(0.3):
            path |= self.read_moves(walk)
        self.add("path", **self.way, **path)
        if with_tiles and self.chance(0.4):
            self.read_treasure(start, reach[1:])
        apart = sorted(set(self.level.onward) - set(reach))
        if apart and self.chance(0.7):
            self.add("no_path", **self.way, **{"from": {"at": start}},
                     to={"at": self.dice.choice(apart)})

    def read_moves(self, walk):
        """The usual steps as moves. No walk goes east or west less often than its ends differ."""
        across = sum(a[0] != b[0] for a, b in zip(walk, walk[1:]))
        bound = {"min": abs(walk[0][0] - walk[-1][0]), "max": across + across // 4}
        moves = [{"step": step, "tags": "across" if step[0] else "along"} for step in STEPS]
        return {"moves": moves, "takes": [{"moves": "across", **bound}]}

    def read_treasure(self, start, reach):
        level = self.level
        base = level.poses[self.dice.choice(reach)]["name"]
        free = [cell for cell in reach
                if cell not in level.taken and level.poses[cell]["name"] == base]
        if free:
            self.put("gold", self.dice.sample(free, min(len(free), self.dice.randint(2, 12))))
            ends = self.dice.sample([{"at": start}, {"tiles": "gold", "every": True}], 2)
            self.add("path", **self.way, **dict(zip(["from", "to"], ends)))

    def read_chests(self):
        level, distance, chests = self.level, self.dice.randint(3, 8), []
        base = level.poses[self.dice.choice(list(level.onward))]["name"]
        free = [cell for cell in level.onward
                if cell not in level.taken and level.poses[cell]["name"] == base]
        for x, y in self.dice.sample(free, len(free)):
            if all(abs(x - a) + abs(y - b) >= distance for a, b in chests):
                chests.append((x, y))
        if chests:
            self.put("chest", chests[:1 + int(len(chests) * self.dice.uniform(0.5, 1))])
            self.add("apart", tiles="chest", min_distance=distance)

    def read_large_tiles(self):
        """Puts a tile of two cells on a few pairs of one that looks the same from every side."""
        level, name = self.level, BLOCKS.get(self.kind)
        free = {cell for cell in level.onward
                if cell not in level.taken and level.poses[cell] == {"name": name}}
        pairs = [(x, y) for x, y in sorted(free) if x % 2 == 0 and (x + 1, y) in free]
        pairs = self.dice.sample(pairs, min(len(pairs), self.dice.randint(1, 5)))
        if pairs:
            self.model["tiles"].append({"name": "cart", "like": name, "size": [2, 1],
                                        "rotate": True, "weight": 0.01, "tags": ["open"]})
            for x, y in pairs:
                level.taken |= {(x, y): "cart", (x + 1, y): "cart+1+0"}
            self.add("count", tiles="cart", min=len(pairs), max=len(pairs))

    def read_stamp(self):
        """Asks for a piece of the map, of which a few cells are left open."""
        level, width, height = self.level, self.dice.randint(2, 6), self.dice.randint(2, 6)
        left = self.dice.randrange(level.width - width)
        top = self.dice.randrange(level.height - height)
        cells = [[level.taken.get((x, y), level.poses[x, y]["name"])
                  for x in range(left, left + width)] for y in range(top, top + height)]
        cells[-1][-1] = None
        self.add("stamp", cells=cells, min=1, rotate=self.chance(0.5), mirror=self.chance(0.5))

    def around(self, number, spread):
        """A minimum and a maximum that the number is within."""
        return (int(number * self.dice.uniform(1 - spread, 1)),
                int(number * self.dice.uniform(1, 1 + spread)))

    def add_some(self, kind, bounds, **keys):
        chosen = self.dice.sample(sorted(bounds), self.dice.randint(1, len(bounds)))
        self.add(kind, **keys, **{key: bounds[key] for key in chosen})

    def read_regions(self):
        """Bounds the regions of what is walkable, or of one tile."""
        level, way = self.level, self.way
        if self.chance(0.6):
            way = {"tiles": self.dice.choice(sorted(level.names()))}
        sizes = level.region_sizes(None if way is self.way else way["tiles"])
        least, most = self.around(len(sizes), 0.3)
        self.add_some("regions", {"min": least, "max": most, "min_cells": min(sizes),
                                  "max_cells": self.around(max(sizes), 0.3)[1]}, **way)

    def read_loops(self):
        least, most = self.around(self.level.loops(), 0.3)
        self.add_some("regions", {"min_loops": least, "max_loops": most}, **self.way)

    def read_near(self):
        tiles, others = self.dice.sample(sorted(self.level.names()), 2)
        self.add("near", tiles=tiles, others=others,
                 max_distance=self.level.furthest(tiles, others))

    def read_shape(self):
        if self.chance(0.4):
            self.read_regions()
        if self.chance(0.15):
            self.read_loops()
        if self.chance(0.25) and len(self.level.names()) > 1:
            self.read_near()
        name = self.dice.choice(sorted(self.level.names()))
        if self.level.shortest_run(name) > 1:
            self.add("run", tiles=name, min=self.level.shortest_run(name))

    def read_layer(self):
        """Strews moss on what is open, and allows crates that would block the way."""
        level = self.level
        moss = set(self.dice.sample(sorted(level.onward), len(level.onward) // 10))
        self.model["layers"] = [{
            "name": "things", "on": "open", "hides": {"crate": ["open", *self.way.values()]},
            "tiles": [{"name": "moss", "weight": 0.1}, {"name": "crate", "weight": 0.05}]}]
        level.layers.append({"name": "things", "palette": [{"name": "empty"}, {"name": "moss"}],
                             "cells": [[int((x, y) in moss) for x in range(level.width)]
                                       for y in range(level.height)]})
        self.add("count", tiles="moss", min=len(moss))

    def read_slopes(self):
        """Heights that rise along the way from one cell, to which it then all runs down."""
        level, tiles = self.level, self.model["tiles"]
        mouth, steps = self.dice.choice(list(level.onward)), {None: -1}
        for cell, before in level.flood(mouth).items():
            steps[cell] = steps[before] + 1
        top = max(steps.values()) + 1
        heights = [[steps.get((x, y), top) / top for x in range(level.width)]
                   for y in range(level.height)]
        self.add("biomes", heights=heights, strength=self.dice.choice([0.05, 0.2]),
                 bands=[{"tiles": "open"}, {}, {"tiles": tiles[0]["name"]}])
        if len(steps) > len(level.onward) and "tiles" in self.way:
            self.add("downhill", **self.way, to="open", below=0.5 / top)

    def read_constraints(self):
        level = self.level
        mirrored = any(each["type"] == "symmetry" for each in self.model["constraints"])
        if self.chance(0.3):
            self.add("run", tiles="open", max=level.longest_run())
        if self.chance(0.7):
            self.read_share(0, level.width, 0.06)
        for left in [0, level.width // 2] * self.chance(0.4):
            self.read_share(left, level.width // 2, 0.08)
        if self.chance(0.8):
            self.read_path(with_tiles=not mirrored)
        if self.chance(0.4) and not mirrored:
            self.read_chests()
        if self.chance(0.3) and not mirrored:
            self.read_large_tiles()
        if self.chance(0.3):
            self.read_stamp()
        self.read_shape()
        if self.chance(0.25) and not mirrored:
            self.read_layer()
        elif self.chance(0.2):
            self.read_slopes()


def plant(weft, folder, number, sizes=SIZES):
    """Writes the model of this number into the folder. Returns its path and a map that obeys it."""
    (folder / "scratch").mkdir(exist_ok=True)
    for name, text in SAMPLES.items():
        (folder / name).write_text(text)
        (folder / "scratch" / name).write_text(text)
    for attempt in range(100):
        planter = Planter(weft, folder / "scratch", number + 1000 * len(TILESETS) * attempt, sizes)
        planter.draw_weights(2)
        if planter.make_level():
            planter.read_constraints()
            planter.draw_weights(2)
            path = folder / f"{planter.kind}-{number}.json"
            path.write_text(json.dumps(planter.model))
            return path, planter.level.as_map()
    raise RuntimeError(f"no map came for model {number}")


if __name__ == "__main__":
    Path(sys.argv[2]).mkdir(parents=True, exist_ok=True)
    for each in range(int(sys.argv[3]), int(sys.argv[4])):
        plant(sys.argv[1], Path(sys.argv[2]), each)
