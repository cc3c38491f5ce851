"""The rules that random levels are made from. What can be walked on has the tag "open"."""


def tile(name, sockets, weight, walkable=True):
    return {"name": name, "sockets": sockets.split("|"), "weight": weight, "rotate": True,
            "tags": ["open"] * walkable}


def cornered(name, corners, weight):
    return {"name": name, "corners": list(corners), "weight": weight, "rotate": True,
            "tags": ["open"] * (corners.count("L") >= 2)}


def sampled(name, pattern):
    return {"sample": {"file": name, "pattern": pattern, "symmetry": 8, "wrap": True},
            "tiles": [{"name": "#", "weight": 1}, {"name": ".", "weight": 1, "tags": ["open"]}]}


SAMPLES = {
    "vaults.txt": """\
##################
#....####......###
#....####......###
#..............###
#....####......###
##.######......###
##.#########.#####
##.#########.#####
#....######...####
..................
#....######...####
#....#######.#####
############.#####
""",
    "flats.txt": """\
####.#######.######
#......#.......#...
#......#.......#...
#..............#...
.......#...........
#......#.......#...
#......####.#######
#......#.....#.....
###.####.....#.....
#......#...........
#......#.....#.....
#............#.....
#......#.....#.....
""",
    "grotto.txt": """\
###...######
##.....##...
#...#.......
...###....##
...###...###
#...#...####
##......####
####.....###
""",
}

# Each has its rules, where one walks, and the socket that closes a map, if there is one.
TILESETS = {
    "cave": ({"tiles": [tile("wall", "a|a|a|a", 1, False), tile("floor", "a|a|a|a", 1.2)]},
             {"tiles": "open"}, None),
    "pipes": ({"tiles": [tile("none", "n|n|n|n", 1, False), tile("line", "p|n|p|n", 1),
                         tile("bend", "p|p|n|n", 1), tile("fork", "p|p|p|n", 0.5)]},
              {"via": "p"}, "n"),
    "roads": ({"tiles": [tile("field", "g|g|g|g", 8, False), tile("line", "r|g|r|g", 3),
                         tile("bend", "r|r|g|g", 0.5), tile("fork", "r|r|r|g", 0.4),
                         tile("cross", "r|r|r|r", 0.2), tile("house", "r|g|g|g", 0.2)]},
              {"via": "r"}, "g"),
    "keep": ({"tiles": [tile("rock", "r|r|r|r", 3, False), tile("floor", "f|f|f|f", 8),
                        tile("wall", "r|a b|f|b a", 1, False),
                        tile("corner", "r|a b|b a|r", 0.4, False),
                        tile("gate", "t|a b|f|b a", 0.2), tile("tunnel", "t|r|t|r", 0.6),
                        tile("turn", "t|t|r|r", 0.1), tile("split", "t|t|t|r", 0.03)]},
             {"tiles": "open"}, "r"),
    "coast": ({"tiles": [cornered("sea", "SSSS", 4), cornered("land", "LLLL", 4),
                         cornered("cape", "LSSS", 0.6), cornered("shore", "LLSS", 0.6),
                         cornered("bay", "LLLS", 0.6)]},
              {"tiles": "open"}, "S"),
    "vaults": (sampled("vaults.txt", 3), {"tiles": "open"}, None),
    "flats": (sampled("flats.txt", 3), {"tiles": "open"}, None),
    "grotto": (sampled("grotto.txt", 2), {"tiles": "open"}, None),
}
