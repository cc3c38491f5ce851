"""Paths to every goal, ground, jumps, and moves that must be made."""

import json
from pathlib import Path

from support import EXAMPLES, Case, json_lines
from test_pack import PackCase

SHOWCASE = EXAMPLES / "showcase" / "side-scroller.json"
GLYPHS = {".": "air", "o": "coin", "#": "rock", "^": "spike"}
WEIGHTS = {"air": 4, "coin": 0.01, "rock": 1, "spike": 0.1}
TILES = [{"name": name, "sockets": ["any"] * 4, "weight": weight,
          "tags": ["open"] * (name in ("air", "coin"))} for name, weight in WEIGHTS.items()]
JUMP = {"jump": {"height": 2, "reach": 4}, "ground": "rock"}
COINS = {"tiles": "coin", "every": True}
LEAPS = [{"step": [1, 0]}, {"step": [2, 0], "solid": [[1, 0]], "tags": ["leap", "hard"]}]


def path(start=None, goal=None, kind="path", **keys):
    return {"type": kind, "tiles": "open", "from": start or {"at": [0, -2]},
            "to": goal or {"at": [-1, -2]}, **keys}


def count(tiles, number):
    return {"type": "count", "tiles": tiles, "min": number, "max": number}


def model(size, *constraints, **keys):
    return {"size": size, "tiles": TILES, "constraints": list(constraints), **keys}


class Meaning(Case):
    """Drawn levels, which `verify` judges."""

    def judge(self, rows, constraint, fault=None):
        self.write("model.json", model([len(rows[0]), len(rows)], constraint))
        self.write("map.csv", "".join(",".join(map(GLYPHS.get, row)) + "\n" for row in rows))
        run = self.weft("verify", "model.json", "map.csv", status=1 if fault else 0)
        self.assertIn(fault or "", run.stdout + run.stderr)

    def test_every_goal_and_every_start(self):
        rows, door = ["o.#o", "..##"], {"at": [0, 1]}
        self.judge(rows, path(door, {"tiles": "coin"}))
        self.judge(rows, path(door, COINS), "this goal cannot be reached")
        self.judge(rows, path(COINS, door), "no goal can be reached from this start")
        self.judge(["o..o", "..##"], path(door, COINS))

    def test_spikes_carry_nobody(self):
        rows = ["......"] * 3 + ["#^^^^#"]
        self.judge(rows, path(jump=JUMP["jump"]))
        self.judge(rows, path(**JUMP), "not to the goal")
        self.judge(rows, path(kind="no_path", **JUMP))

    def test_a_jump_keeps_under_its_arc(self):
        for gap, rise, clears in ((3, 0, True), (4, 0, False), (2, 1, True), (3, 1, False),
                                  (1, 2, True), (2, 2, False), (0, 3, False)):
            with self.subTest(gap=gap, rise=rise):
                rows = ["." * (gap + 1) + ".#"[y > 3 - rise] for y in range(4)]
                kind = "path" if clears else "no_path"
                self.judge(rows + ["#" + "^" * gap + "#"],
                           path(goal={"at": [-1, 3 - rise]}, kind=kind, **JUMP))

    def test_a_long_jump_needs_headroom(self):
        self.judge(["..#..", ".....", ".....", "#^^^#"], path(goal={"at": [-1, 2]},
                                                              kind="no_path", **JUMP))

    def test_a_deadly_fall_is_no_trap_and_a_pit_is(self):
        deadly = path(**JUMP, traps=False, deadly_falls=True, start={"at": [0, 2]},
                      goal={"at": [-1, 2]})
        shaft = ["...."] * 3 + ["#.##"] * 3
        self.judge(shaft + ["#^##"], deadly)
        self.judge(shaft + ["#^##"], deadly | {"deadly_falls": False}, "then not to the goal")
        self.judge(shaft + ["####"], deadly, "then not to the goal")

    def test_a_bound_is_on_the_walk_that_takes_fewest(self):
        rows = ["..........."] * 3 + ["#^^^##^^###"]
        for bound, fault in (({"moves": "long", "min": 1, "max": 1}, None),
                             ({"moves": "long", "min": 2}, "too few"),
                             ({"moves": "across-3", "min": 2}, None),
                             ({"moves": "jump", "max": 1}, "too many"),
                             ({"moves": "long", "area": [4, 0, 7, 4], "max": 0}, None),
                             ({"moves": "long", "area": [4, 0, 7, 4], "min": 1}, "too few")):
            with self.subTest(bound=bound):
                self.judge(rows, path(**JUMP, takes=[bound]), fault)

    def test_listed_moves_have_their_own_tags(self):
        ends = {"at": [0, 0]}, {"at": [-1, 0]}
        self.judge([".#..#."], path(*ends, moves=LEAPS, takes=[{"moves": "hard", "min": 2}]))
        self.judge([".#...."], path(*ends, moves=LEAPS, takes=[{"moves": "leap", "min": 2}]),
                   "too few")

    def test_the_listed_walk_hops_only_where_it_must(self):
        pins = [{"type": "pin", "side": "north", "depth": 3, "tiles": "air"},
                {"type": "pin", "at": [6, 3], "tiles": "spike"},
                {"type": "count", "side": "south", "tiles": "rock", "min": 11}]
        for keys, columns in (({}, [0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11]), ({"max_steps": 3}, None)):
            self.write("model.json", model([12, 4], *pins, path(**JUMP, **keys)))
            run = self.weft("generate", "model.json", "--to", "json")
            walk = json.loads(run.stdout)["walks"][0]
            if columns:
                self.assertEqual(walk, [[x, 2] for x in columns])
            else:
                self.assertEqual(len(walk), 4)

    def test_mistakes_are_named(self):
        long = {"moves": "long", "min": 1}
        for keys, phrase in (({"ground": "rock"}, "there are no moves"),
                             ({"takes": [long]}, "there are no moves"),
                             ({"jump": {"height": 0, "reach": 0}}, "at least 1"),
                             ({"jump": {"height": 9, "reach": 9}}, "too many moves"),
                             ({"jump": {"height": 2 ** 31 - 1, "reach": 1}}, "too many moves"),
                             ({**JUMP, "takes": [long | {"moves": "lonk"}]}, 'mean "long"'),
                             ({**JUMP, "takes": [long | {"max": 0}]}, "above its max"),
                             ({**JUMP, "takes": [{"moves": "long"}]}, '"min" or "max"'),
                             ({**JUMP, "takes": [long] * 33}, "the limit is 32"),
                             ({**JUMP, "deadly_falls": True}, "no traps"),
                             ({"kind": "no_path", "goal": COINS}, 'unknown key "every"')):
            with self.subTest(keys=keys):
                self.write("model.json", model([8, 8], path(**keys)))
                self.refuses(["generate", "model.json"], "constraints[0]", phrase)

    def test_a_walled_in_goal_is_proved_impossible(self):
        walls = {"type": "pin", "area": [3, 0, 1, 6], "tiles": "rock"}
        coin = {"type": "pin", "at": [5, 0], "tiles": "coin"}
        self.write("model.json", model([6, 6], walls, coin, path(goal=COINS)))
        self.weft("generate", "model.json", status=1)


class Levels(Case):
    def assert_solves(self, file, most_work, seeds=2):
        self.weft("generate", file, "--seed", 1, "--maps", seeds, "--threads", 1,
                  "-o", "map-{seed}.json", "--stats=stats.txt")
        for stats in json_lines(Path("stats.txt").read_text()):
            self.assertLess(stats["work"], most_work)
            self.weft("verify", file, f"map-{stats['seed']}.json")

    def test_treasure_in_caves_of_every_shape(self):
        rocky = [tile | {"weight": 8} if tile["name"] == "rock" else tile for tile in TILES]
        for keys in ({"size": [64, 64], "wrap": "xy"}, {"size": [32, 32], "grid": "hex-flat"},
                     {"size": [12, 12, 12], "grid": "cube"}):
            sockets = {"sockets": ["any"] * (6 if "grid" in keys else 4)}
            start = {"at": [0] * len(keys["size"])}
            for ends in ((start, COINS), (COINS, start)):
                with self.subTest(keys=keys, ends=ends):
                    level = model(None, count("coin", 20), path(*ends)) | keys
                    level["tiles"] = [tile | sockets for tile in rocky]
                    self.assert_solves(self.write("model.json", level), 2_000_000)

    def test_jumps_of_each_kind_can_be_asked_for(self):
        floor = {"type": "pin", "side": "south", "tiles": ["rock", "spike"]}
        for bound in ({"moves": "long", "min": 3}, {"moves": "high", "min": 2},
                      {"moves": "across-3", "max": 0}):
            with self.subTest(bound=bound):
                walk = path(goal={"at": [-1, 3]}, **JUMP, traps=False, deadly_falls=True,
                            takes=[bound])
                level = model([60, 14], floor, count("coin", 8), walk, path(goal=COINS, **JUMP))
                self.assert_solves(self.write("model.json", level), 10_000_000)

    def test_rivers_drain_without_a_struggle(self):
        shapes = {"land": "....", "spring": "r...", "mouth": "r...", "reach": "r.r.",
                  "bend": "rr..", "fork": "rrr."}
        tiles = [{"name": name, "sockets": ["river" if side == "r" else "dry" for side in sides],
                  "rotate": True, "weight": 8 if name == "land" else 0.5}
                 for name, sides in shapes.items()]
        level = {"size": [48, 48], "tiles": tiles, "constraints": [
            {"type": "edge", "side": "all", "socket": "dry"}, count("spring", 7), count("mouth", 3),
            {"type": "regions", "via": "river", "loops": False, "max": 3},
            {"type": "path", "via": "river", "from": {"tiles": "spring", "every": True},
             "to": {"tiles": "mouth"}}]}
        self.assert_solves(self.write("model.json", level), 1_000_000, seeds=4)

    def test_the_side_scroller_gets_harder(self):
        self.assert_solves(SHOWCASE, 15_000_000, seeds=3)
        for seed in (1, 2, 3):
            walk = json.loads(Path(f"map-{seed}.json").read_text())["walks"][0]
            leaps = [(x, abs(to[0] - x)) for (x, _), to in zip(walk, walk[1:])]
            self.assertEqual([max(size for x, size in leaps if x // 40 == third)
                              for third in range(3)], [3, 4, 5])


class Packing(PackCase):
    def test_jumps_tags_and_bounds_are_packed(self):
        takes = [{"moves": ["leap", "long"], "side": "west", "depth": 4, "max": 0}]
        walk = path(**JUMP, moves=LEAPS, takes=takes, traps=False, deadly_falls=True)
        level = model([16, 8], walk, count("coin", 2), path(goal=COINS, ground="rock", moves=LEAPS))
        self.assert_packs(self.write("model.json", level))
