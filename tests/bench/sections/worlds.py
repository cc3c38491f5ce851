"""What a world costs beside a plain map, and how its blocks fare."""

import json
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

from measure import table

TITLE = "Worlds"
NEEDS = []

FOLDER = Path(__file__).resolve().parents[3] / "docs" / "examples"
NAMES = ["roads", "pipes", "terrain", "dungeon", "island"]
CLASSIC = ["tilesets/Castle.xml", "tilesets/Summer.xml", "tilesets/Circuit.xml",
           "samples/Dungeon.png"]
SIDE, CHUNK = 512, 32


def endless_example(name, scratch):
    """The example less its placed constraints, which a world refuses."""
    model = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    model["constraints"] = [rule for rule in model.get("constraints", [])
                            if rule["type"] == "connected"]
    if (FOLDER / name).is_dir():
        Path(scratch, name).symlink_to(FOLDER / name)
    path = Path(scratch, f"{name}.json")
    path.write_text(json.dumps(model), "utf-8")
    return path


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(options, *arguments):
    command = [options.weft.resolve(), *arguments, "--threads", 1, "--stats"]
    start = processor_seconds()
    process = subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL,
                             stderr=subprocess.PIPE, text=True, check=True)
    return processor_seconds() - start, json.loads(process.stderr.splitlines()[-1])


def row(options, path):
    first, whole, plain, tallies = [], [], [], []
    for seed in range(1, options.seeds + 1):
        world = ["world", path, "--seed", seed, "--region"]
        first.append(timed(options, *world, f"0,0,{CHUNK}x{CHUNK}")[0])
        seconds, stats = timed(options, *world, f"0,0,{SIDE}x{SIDE}")
        whole.append(seconds)
        tallies.append(stats)
        bounded = ["generate", path, "--seed", seed, "--size", f"{SIDE}x{SIDE}"]
        plain.append(timed(options, *bounded)[0])
    first, whole, plain = map(statistics.median, (first, whole, plain))
    further = (whole - first) / ((SIDE // CHUNK) ** 2 - 1)
    return [path.name, f"{first * 1e3:.0f}", f"{further * 1e3:.2f}", f"{whole / plain:.1f}x",
            *(sum(stats[key] for stats in tallies) for key in ("blocks", "retries", "fallbacks"))]


def report(options):
    yield (f"Median processor time of whole processes over seeds 1 to {options.seeds}, for a "
           f"region of {SIDE}x{SIDE} and a plain map of that size in alternate runs. The first "
           f"chunk of {CHUNK}x{CHUNK} includes finding the base. Blocks are summed.\n")
    with tempfile.TemporaryDirectory() as scratch:
        paths = [endless_example(name, scratch) for name in NAMES]
        paths += [Path(options.classic, name) for name in CLASSIC if options.classic]
        yield from table(["Rules", "First chunk, ms", "Each further, ms", "Against a plain map",
                          "Blocks", "Retried", "Fell back"], (row(options, path) for path in paths))
