"""Every job of the classic samples.xml: how each ends, and which take longest."""

from collections import Counter, defaultdict
from statistics import mean

from measure import run_weft, table

TITLE = "The jobs of samples.xml"
NEEDS = ["classic"]

SLOWEST = 10
OUTCOMES = ["solved", "unfinished", "impossible", "gave-up"]


def job_row(maps):
    job = maps[0]
    times = [1000 * line["seconds"] for line in maps]
    return [f"{job['job']} {job['name']}", "x".join(map(str, job["size"])), job["values"],
            f"{mean(times):.1f}", f"{max(times):.1f}",
            f"{mean(line['conflicts'] for line in maps):.0f}"]


def report(options):
    run = run_weft(options, "batch", options.classic / "samples.xml", "--seed", 1,
                   "--maps", options.seeds)
    jobs = defaultdict(list)
    for line in run.stats:
        jobs[line["job"]].append(line)
    outcomes = Counter(line["outcome"] for line in run.stats)

    yield "One process that writes no maps. An unfinished map is one that its job's `limit` ends.\n"
    yield from table(["Seeds", "Jobs", *map(str.capitalize, OUTCOMES), "Seconds", "Peak MB"],
                     [[f"1 to {options.seeds}", len(jobs), *(outcomes[key] for key in OUTCOMES),
                       f"{run.seconds:.2f}", f"{run.megabytes:.0f}"]])
    yield "\nThe jobs with the longest searches, per map:\n"
    ranked = sorted(jobs.values(), key=lambda maps: -sum(line["seconds"] for line in maps))
    yield from table(["Job", "Size", "Values", "Mean ms", "Worst ms", "Conflicts"],
                     map(job_row, ranked[:SLOWEST]))
