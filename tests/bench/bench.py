"""Measures weft, and prints the Markdown tables of docs/performance.md."""

import argparse
import platform
import re
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from sections import SECTIONS  # noqa: E402


def flags(section) -> str:
    return " and ".join(f"--{need}" for need in section.NEEDS)


def has_inputs(section, options: argparse.Namespace) -> bool:
    return all(getattr(options, need) for need in section.NEEDS)


def read_options() -> argparse.Namespace:
    listing = [f"  {name:10} {section.TITLE}" + (f" (needs {flags(section)})" * bool(section.NEEDS))
               for name, section in SECTIONS.items()]
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="\n".join(["sections:", *listing]),
        formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("weft", type=Path, metavar="WEFT", help="the program to measure")
    parser.add_argument("sections", nargs="*", metavar="SECTION",
                        help="default: all that have their inputs")
    parser.add_argument("--classic", type=Path, metavar="FOLDER",
                        help="holds the classic samples.xml, samples/ and tilesets/")
    parser.add_argument("--levels", type=Path, metavar="FOLDER",
                        help="holds the models pipes.json, roads.json, cave.json and so on")
    parser.add_argument("--samples", type=Path, metavar="FOLDER",
                        help="holds artists' maps of one layer each, as .tmj files")
    parser.add_argument("--pins", type=Path, metavar="PROGRAM",
                        help="times live pins: the build's tests/bench/pins")
    parser.add_argument("--race", type=Path, metavar="PROGRAM",
                        help="compares with another solver, run as PROGRAM WEFT SAMPLES.xml")
    parser.add_argument("--peer", type=Path, action="append", default=[], metavar="PROGRAM",
                        help="drives another library, as sections/peers.py describes; repeatable")
    parser.add_argument("--puzzles", type=Path, metavar="FOLDER",
                        help="holds sudoku/top1465.txt and the other lists")
    parser.add_argument("--models", type=Path, metavar="FOLDER",
                        help="a checkout of MiniZinc/minizinc-benchmarks")
    parser.add_argument("--instances", type=Path, metavar="FILE",
                        help="a tab-separated table of their model, data and kind: sat, unsat, "
                             "min=N, max=N or, with the optimum unknown, min or max")
    parser.add_argument("--generators", type=Path, metavar="FOLDER",
                        help="holds sgt-solo and sgt-towers, of Debian's sgt-puzzles")
    parser.add_argument("--rival", type=Path, metavar="FILE", help="another solver's .msc file")
    parser.add_argument("--seeds", type=int, default=3, metavar="N",
                        help="measure seeds 1 to N (default: 3)")
    parser.add_argument("--time-limit", type=float, default=120, metavar="S",
                        help="give up on a map after S seconds (default: 120)")
    options = parser.parse_intermixed_args()
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")
    for path in (options.weft, options.race, *options.peer,
                 options.classic and options.classic / "samples.xml"):
        if path and not path.is_file():
            parser.error(f"{path}: no such file")
    for name in options.sections:
        if name not in SECTIONS:
            parser.error(f"unknown section {name}; there are {', '.join(SECTIONS)}")
        if not has_inputs(SECTIONS[name], options):
            parser.error(f"{name} needs {flags(SECTIONS[name])}")
    return options


def processor() -> str:
    info = Path("/proc/cpuinfo")
    model = info.exists() and re.search(r"^model name\s*: (.*)", info.read_text(), re.MULTILINE)
    return model[1] if model else platform.machine()


def main() -> None:
    options = read_options()
    print(f"Measured on one core of: {processor()}.")
    for name in options.sections or SECTIONS:
        section = SECTIONS[name]
        if not has_inputs(section, options):
            print(f"bench: {name} is left out; it needs {flags(section)}", file=sys.stderr)
            continue
        print(f"\n## {section.TITLE}\n", flush=True)
        try:
            for line in section.report(options):
                print(line, flush=True)
        except subprocess.CalledProcessError as failure:
            sys.exit(f"bench: {name}: status {failure.returncode}\n{failure.stderr.strip()}")


if __name__ == "__main__":
    main()
