"""What keeping a map connected costs, beside the same model without."""

import json
import tempfile
from pathlib import Path

from measure import LARGE, SMALL, failures, median_seconds, run_weft, table

TITLE = "Connected maps"
NEEDS = ["levels"]

NAMES = ["pipes", "roads", "cave", "dungeon", "rooms", "office"]


def without_connected(path: Path, folder: Path) -> Path:
    model = json.loads(path.read_text("utf-8"))
    model["constraints"] = [each for each in model["constraints"] if each["type"] != "connected"]
    for source in filter(None, map(model.get, ("sample", "tileset"))):
        source["file"] = str((path.parent / source["file"]).resolve())
    (folder / path.name).write_text(json.dumps(model), "utf-8")
    return folder / path.name


def row(options, name: str, folder: Path) -> list[object]:
    path = options.levels / f"{name}.json"
    figures, times = [name], []
    for side in (SMALL, LARGE):
        pairs = [[run_weft(options, "generate", model, "--size", f"{side}x{side}", "--seed", seed)
                  for model in (path, without_connected(path, folder))]
                 for seed in range(1, options.seeds + 1)]
        joined, loose = map(list, zip(*pairs))
        times.append(median_seconds(joined))
        figures += [failures(joined) or f"{times[-1]:.3f}",
                    f"{times[-1] / median_seconds(loose):.1f}x"]
    return [*figures, f"{times[1] / times[0]:.0f}x"]


def report(options):
    yield (f"The median time of a whole process over seeds 1 to {options.seeds}, and its ratio to "
           "that of the same model without `connected`, in alternate runs.\n")
    with tempfile.TemporaryDirectory() as folder:
        yield from table(["Model", f"{SMALL}², s", "Ratio", f"{LARGE}², s", "Ratio", "Growth"],
                         (row(options, name, Path(folder)) for name in NAMES))
