"""How time and memory grow with the map, on classic rules."""

from measure import scaling_table

TITLE = "Large maps from classic rules"
NEEDS = ["classic"]

CASES = {
    "Summer": ["tilesets/Summer.xml"],
    "Castle": ["tilesets/Castle.xml"],
    "Circuit, Turnless": ["tilesets/Circuit.xml", "--subset", "Turnless"],
    "Knots, Standard": ["tilesets/Knots.xml", "--subset", "Standard"],
    "FloorPlan": ["tilesets/FloorPlan.xml"],
    "Dungeon, N=3": ["samples/Dungeon.png"],
}


def report(options):
    return scaling_table(options, {name: [options.classic / path, *rest]
                                   for name, (path, *rest) in CASES.items()})
