"""What a pin costs on a large map that is finished, with the solving that mends the map."""

import json
import subprocess
from pathlib import Path
from statistics import median, quantiles

from measure import table

TITLE = "Live pins"
NEEDS = ["pins"]

SIDE = 1024
MODEL = Path(__file__).resolve().parents[3] / "docs/examples/roads.json"
CONNECTED = {"type": "connected", "via": "road"}
COUNT = {"type": "count", "tiles": "field", "min_share": 0.2, "max_share": 0.8}
CASES = {"roads": [], "connected": [CONNECTED], "connected, with a count": [CONNECTED, COUNT]}


def row(options, name):
    loading = json.dumps({"size": [SIDE, SIDE], "constraints": CASES[name]})
    printed = subprocess.run([options.pins, MODEL, loading, '"field"', '"cross"', '"bend"'],
                             check=True, stdout=subprocess.PIPE, text=True).stdout
    first, *later = map(float, printed.split())
    return [name, f"{first:.0f}", f"{median(later):.2f}", f"{quantiles(later, n=10)[8]:.2f}",
            f"{max(later):.1f}"]


def report(options):
    yield f"Milliseconds for a pin on a finished {SIDE}x{SIDE} map, and the solving after it.\n"
    yield from table(["Model", "First", "Median", "90th percentile", "Slowest"],
                     (row(options, name) for name in CASES))
