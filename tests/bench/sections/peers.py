"""weft beside other libraries, on the jobs of the classic samples.xml.

A peer is a program that is run as PROGRAM SAMPLES.xml JOB SECONDS. It makes that job's maps for so
long, finishes the one under way or gives it up, and prints how many it made and the seconds taken.
Run as PROGRAM MAP.tmj SIDE SECONDS, it has that long for one square map from the 2x2 patterns of
that sample, and prints the same.
"""

import subprocess
import time
import xml.etree.ElementTree as ElementTree
from statistics import geometric_mean

from measure import SOLVED, table

TITLE = "Against other libraries"
NEEDS = ["classic", "peer"]

SECONDS = 0.2
CLOSEST = 3


def run_peer(program, *arguments):
    run = subprocess.run([program.resolve(), *map(str, arguments)], capture_output=True, text=True,
                         check=True)
    maps, seconds = run.stdout.split()
    return int(maps), float(seconds)


def time_weft(options, samples, job, maps):
    """Returns None unless every map was made."""
    command = [options.weft.resolve(), "batch", samples, "--only", job, "--maps", maps, "--seed", 1,
               "--threads", 1, "--time-limit", options.time_limit]
    start = time.perf_counter()
    run = subprocess.run(list(map(str, command)), capture_output=True)
    return time.perf_counter() - start if run.returncode == SOLVED else None


def peer_row(options, program):
    samples = options.classic / "samples.xml"
    ratios, only_peer, only_weft = {}, 0, 0
    for number, job in enumerate(ElementTree.parse(samples).getroot(), 1):
        if "limit" in job.attrib:
            continue
        maps, theirs = run_peer(program, samples, number, SECONDS)
        ours = time_weft(options, samples, number, max(maps, 1))
        if maps and ours:
            ratios[f"{number} {job.get('name')}"] = theirs / ours
        only_peer += bool(maps and not ours)
        only_weft += bool(ours and not maps)
    closest = sorted(ratios, key=ratios.get)[:CLOSEST]
    return [program.stem, len(ratios), f"{geometric_mean(ratios.values()):.1f}x" if ratios else "",
            sum(ratio < 1 for ratio in ratios.values()) + only_peer, only_weft,
            ", ".join(f"{name} {ratios[name]:.1f}x" for name in closest)]


def report(options):
    yield (f"For each job the peer makes maps for {SECONDS} s, and one weft process then makes as "
           "many, start-up included.\n")
    yield from table(["Peer", "Jobs both finish", "weft's speed, geometric mean", "Jobs weft loses",
                      "Jobs only weft finishes", "Closest jobs"],
                     (peer_row(options, program) for program in options.peer))
