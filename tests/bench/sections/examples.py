"""How time and memory grow with the map, on the models in docs/examples."""

from pathlib import Path

from measure import scaling_table

TITLE = "The examples"
NEEDS = []

FOLDER = Path(__file__).resolve().parents[3] / "docs" / "examples"
NAMES = ["roads", "pipes", "terrain", "side-scroller", "dungeon"]


def report(options):
    return scaling_table(options, {name: [FOLDER / f"{name}.json"] for name in NAMES})
