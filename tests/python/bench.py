"""Measures what Python adds, and prints the table of docs/performance.md."""

import os
import statistics
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import weft
from common import ROADS, run_weft

ROUNDS, SMALL_MAPS = 15, 500
IN_C = Path(os.environ["WEFT"]).parent / "tests" / "bench" / "small_maps"


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*measures):
    """The measures take turns, so that a change in the machine's speed meets them all."""
    rounds = [[measure() for measure in measures] for _ in range(ROUNDS)]
    return [statistics.median(column) for column in zip(*rounds)]


def beside_a_busy_thread(work):
    worker = threading.Thread(target=work)
    worker.start()
    while worker.is_alive():
        pass


def main(file):
    small, large = weft.Model(ROADS, size=(32, 32)), weft.Model(ROADS, size=(512, 512))
    rows = {
        "512x512, from the file to a file: the command line, Python": medians(
            lambda: timed(lambda: run_weft("generate", ROADS, "--size=512x512", "--seed=1",
                                           "-o", file)),
            lambda: timed(lambda: weft.generate(ROADS, size=(512, 512), seed=1)
                          .save(file))),
        "32x32, from a loaded model to its cells: C, Python": medians(
            lambda: float(subprocess.check_output([IN_C, ROADS, str(SMALL_MAPS)])) / SMALL_MAPS,
            lambda: timed(lambda: [small.generate(seed).cells for seed in range(SMALL_MAPS)])
            / SMALL_MAPS),
        "Four maps of 512x512: one thread, two": medians(
            *(lambda count=count: timed(
                lambda: list(ThreadPoolExecutor(count).map(large.generate, range(4))))
              for count in (1, 2))),
        "512x512: alone, beside a thread that runs Python": medians(
            lambda: timed(lambda: large.generate(1)),
            lambda: timed(lambda: beside_a_busy_thread(lambda: large.generate(1)))),
    }
    print("| Roads | First, ms | Second, ms |\n|---|--:|--:|")
    for name, seconds in rows.items():
        print(f"| {name} | " + " | ".join(f"{1000 * each:.3g}" for each in seconds) + " |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder) / "map.json")
