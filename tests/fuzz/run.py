"""Runs the fuzzers that are built in a folder. What they learn or find stays in its work/."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "docs/examples"
MODELS = ROOT / "tests/release/version1/models"
SEEDS = [ROOT / "tests/fuzz/samples", MODELS.parent, EXAMPLES]
# The same few inputs each time, so that a check does not pass or fail by chance.
BRIEFLY = ["-seed=1", "-runs=3000"]


def fuzz(program, options):
    work = options.build / "work" / program.name
    (work / "corpus").mkdir(parents=True, exist_ok=True)
    # A model finds the files that it names beside it.
    for folder in (MODELS.parent, MODELS, EXAMPLES, EXAMPLES / "meadow"):
        shutil.copytree(folder, work, dirs_exist_ok=True)
    length = [f"-max_total_time={options.seconds}"] if options.seconds else BRIEFLY
    process = subprocess.run(
        [program, *length, "-max_len=4096", "-timeout=60", "corpus", *SEEDS], cwd=work,
        stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if process.returncode != 0:
        print(f"{process.stderr[-6000:]}\n{program.name} failed in {work}", flush=True)
    else:
        print(f"{program.name}: {re.search('Done .*', process.stderr)[0]}", flush=True)
    return process.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda text: Path(text).resolve())
    parser.add_argument("seconds", type=int, nargs="?", help="for each; by default a few inputs")
    parser.add_argument("names", nargs="*", help="by default all")
    options = parser.parse_args()
    folder = options.build / "tests/fuzz"
    programs = [folder / f"fuzz_{name}" for name in options.names] or sorted(
        path for path in folder.glob("fuzz_*") if path.is_file())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda program: fuzz(program, options), programs))
    sys.exit(0 if passed and all(passed) else 1)


if __name__ == "__main__":
    main()
